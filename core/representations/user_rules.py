"""The rules that a user has loaded. They are kept in a folder, for the window and the command line alike."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.errors import FileError
from core.files import read_small_text, write_file
from core.folders import config_folder
from core.representations.catalogue import Catalogue
from core.representations.rules import Rule, built_in_rules, read_rule
from core.treebank import Treebank


def rules_folder() -> Path:
    return config_folder() / "rules"


def kept_rule_files() -> list[Path]:
    return sorted(rules_folder().glob("[!.]*.toml"))


def read_user_rule(path: Path) -> Rule | None:
    """None for an unchanged copy of a built-in rule, which needs no loading."""
    rule = read_rule(path)
    for built_in in built_in_rules():
        if rule.name == built_in.name:
            if rule.data != built_in.data:
                raise FileError(path, None, f"{rule.name} is built in; give your rule another name.")
            return None
    return rule


def user_catalogue(extra: Iterable[Path] = (), treebank: Treebank | None = None) -> Catalogue:
    """The kept rules, those that the treebank brought along and those in `extra`; the later ones win."""
    kept = filter(None, map(read_user_rule, kept_rule_files()))
    brought = map(Rule.from_data, treebank.header.rules if treebank is not None else ())
    return Catalogue([*kept, *brought, *filter(None, map(read_user_rule, extra))])


def keep_rule(path: Path, rule: Rule) -> None:
    with suppress(OSError):  # writing says what is wrong
        rules_folder().mkdir(parents=True, exist_ok=True)
    write_file(rules_folder() / f"{rule.name}.toml", read_small_text(path).encode())


def forget_rule(name: str) -> None:
    path = rules_folder() / f"{name}.toml"
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, None, f"Cannot remove it: {error.strerror}.") from error
