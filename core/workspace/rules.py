"""Loading the user's own transforms into the workspace."""

from functools import partial
from pathlib import Path

from core.files import write_file
from core.representations import Catalogue
from core.representations.rules import read_rule
from core.representations.user_rules import forget_rule, keep_rule, kept_rule_files, read_user_rule
from core.workspace import tasks
from core.workspace.workspace import Workspace
from resources import RESOURCES

EXAMPLE = RESOURCES / "rules" / "dethead.toml"


class Rules:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def load_kept(self) -> None:
        """One that is damaged does not keep the others away."""
        space = self.workspace
        for path in kept_rule_files():
            with space.reporting():
                if rule := read_user_rule(path):
                    space.use_catalogue(space.catalogue.with_rules([rule.data]))

    def load(self, path: Path) -> None:
        """Keep the rule, switch it on, and check it on the open treebank."""
        space = self.workspace
        with space.reporting():
            rule = read_rule(path)
            if read_user_rule(path):
                keep_rule(path, rule)
                space.use_catalogue(space.catalogue.with_rules([rule.data]))
            if space.document.ready and space.document.has_ud:
                space.set_switches({rule.name: f"{rule.name}_f"})
                check = partial(tasks.check_rule, space.document.gold, rule.data)
                space.worker.request(("rule", rule.name), check, space.notified.emit)

    def forget(self, name: str) -> None:
        space = self.workspace
        space.set_switch(name, None)
        with space.reporting():
            forget_rule(name)
        space.use_catalogue(
            Catalogue(rule for rule in space.catalogue.user_rules.values() if rule.name != name)
        )

    def save_example(self, path: Path) -> None:
        with self.workspace.reporting():
            write_file(path, EXAMPLE.read_bytes())
