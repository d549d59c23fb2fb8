"""An experiment's folder: what its results belong to, and the guard against mixing two experiments."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from core.errors import FileError
from core.experiments.plan import Plan, Setup
from core.experiments.storage import (
    check_format,
    file_name,
    held,
    holds_another,
    number,
    reading,
    typed,
    write_inside,
)
from core.parsers.registry import complete_settings
from core.representations import Representation

FORMAT = "treebench-experiment"
VERSION = 1

MANIFEST = "experiment.json"
PLAN = "plan.toml"  # with the paths of the data, for resuming

_MAY_CHANGE = {"title", "train", "dev", "test", "seeds", "representations", "parsers", "skip_broken"}
_MAY_CHANGE |= {"encoding"}  # the hashes of the data tell whether it mattered
_MAY_CHANGE |= {"tasks", "task_data"}  # a downstream study guards its own folder


@dataclass
class Manifest:
    plan: Plan  # its files by name only
    representations: list[Representation]
    data: dict[str, dict[str, Any]]  # for train, dev and test: name, sha256, sentences, words
    settings: list[Setup]  # the plan's parsers, with the defaults of the time filled in
    versions: dict[str, str]
    chosen: dict[str, Setup] = field(default_factory=dict)  # by `row_name`, where settings were tuned
    searches: list[dict[str, Any]] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # of the last run, by file
    notices: list[str] = field(default_factory=list)

    def save(self, folder: Path) -> None:
        data = vars(self) | {
            "plan": self.plan.to_data(),
            "representations": [representation.to_json() for representation in self.representations],
            "settings": list(map(astuple, self.settings)),
            "chosen": {row: setup.to_data() for row, setup in self.chosen.items()},
        }
        text = json.dumps({"format": FORMAT, "version": VERSION, **data}, indent=1)
        write_inside(folder, MANIFEST, text.encode())

    @classmethod
    def load(cls, folder: Path) -> Manifest:
        path = folder / MANIFEST
        if not path.is_file():
            raise FileError(folder, None, f"This is not an experiment's folder: it has no {MANIFEST}.")
        with reading(path) as data:
            check_format(data, FORMAT, VERSION)
            manifest = cls(
                Plan().updated(data["plan"]),
                [Representation.from_json(entry) for entry in data["representations"]],
                checked_data(data["data"]),
                [Setup(str(name), dict(settings), dict(files)) for name, settings, files in data["settings"]],
                {name: str(version) for name, version in data["versions"].items()},
                {row: Setup.from_data(setup) for row, setup in data["chosen"].items()},
                list(map(checked_search, data["searches"])),
                {name: str(message) for name, message in data["failures"].items()},
                [str(notice) for notice in data["notices"]],
            )
            if not manifest.representations:
                raise ValueError("no representations")
            return manifest

    def continued_by(self, new: Manifest, folder: Path) -> Manifest:
        """This experiment, grown by the seeds and representations of `new`. Any other change is refused."""
        old_plan, new_plan = self.plan.to_data(), new.plan.to_data()
        changes = [
            key.replace("_", " ")
            for key in old_plan
            if key not in _MAY_CHANGE and old_plan[key] != new_plan[key]
        ]
        changes += [
            f"{name} data"
            for name in ("train", "dev", "test")
            if self.data.get(name, {}).get("sha256") != new.data.get(name, {}).get("sha256")
        ]
        if list(map(_as_of_now, self.settings)) != list(map(_as_of_now, new.settings)):
            changes.append("parser settings")
        if new.plan.seeds < self.plan.seeds:
            changes.append(f"seeds (it has {self.plan.seeds})")
        if self.plan.find_best:
            new.representations += self.representations[len(self.plan.representations) :]
        closed = self.plan.find_best or self.plan.tuning == "cross-selection"  # choices involve every row
        if (
            new.representations[0] != self.representations[0]
            or not set(self.representations) <= set(new.representations)
            or (closed and len(self.representations) != len(new.representations))
        ):
            changes.append("representations")
        if changes:
            raise holds_another(folder, "experiment", changes)
        updates = [
            f"Begun with {name} {version}, and continued with {new.versions[name]}."
            for name, version in self.versions.items()
            if new.versions.get(name, version) != version
        ]
        notices = list(dict.fromkeys([*self.notices, *updates]))
        return replace(self, plan=new.plan, representations=new.representations, failures={}, notices=notices)


def _as_of_now(setup: Setup) -> Setup:
    """A later release may have other options."""
    defaults = complete_settings(setup.parser, {})
    return replace(setup, settings={key: setup.settings.get(key, value) for key, value in defaults.items()})


def checked_data(data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    names = [name for name in ("train", "dev", "test") if name != "dev" or name in data]
    return {name: typed(data[name], name=str, sha256=str, sentences=int, words=int) for name in names}


def checked_search(search: dict[str, Any]) -> dict[str, Any]:
    steps = [
        typed(step, phase=str, change=str, las=number, seconds=float, kept=bool) for step in search["steps"]
    ]
    return typed(search, kind=str, parser=int, representation=str, outcome=str) | {"steps": steps}


def gold_file(representation: Representation) -> str:
    """A copy of the test set, so that the folder opens anywhere. PML has another gold in each conversion."""
    own = f"-{file_name(representation.name)}" if representation.source == "pml" else ""
    return f"test{own}.conllu.gz"


def row_name(parser: int, representation: str) -> str:
    return f"{parser + 1}_{file_name(representation)}"


def check_apart(plan: Plan, folder: Path) -> None:
    """A treebank that is a folder takes in all below it, and so would take in the copy of the test set."""
    for path in filter(None, (plan.train, plan.dev, plan.test)):
        if folder.resolve().is_relative_to(Path(path).resolve()):
            raise FileError(folder, None, f"It is inside the treebank {path}. Name a folder outside it.")


@contextmanager
def claimed(folder: Path, manifest: Manifest) -> Iterator[Manifest]:
    """Begin an experiment in an empty folder, or go on with the same one. Nobody else can, meanwhile."""
    with held(folder, MANIFEST):
        if (folder / MANIFEST).exists():
            manifest = Manifest.load(folder).continued_by(manifest, folder)
        manifest.save(folder)
        yield manifest
