"""A study's folder, and files of results. Neither needs the data that the study ran on."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.downstream.corpus import Corpus, DownstreamError
from core.downstream.results import StudyResults
from core.downstream.study import Study
from core.downstream.summary import checked_outcome, summarise
from core.downstream.tasks import NO_SYNTAX, TASKS, TREES, System
from core.errors import FileError
from core.experiments.storage import (
    check_format,
    damage_to,
    file_name,
    held,
    holds_another,
    reading,
    remove_damaged,
    write_inside,
)
from core.experiments.stored_parses import read_parse
from core.progress import SILENT, Progress
from core.representations import Representation, transform
from core.treebank import Treebank, read_treebank, to_bytes
from resources import RESOURCES

FORMAT = "treebench-downstream-study"
VERSION = 1
DESCRIPTION = "study.json"
ENTITY_TYPES = "entity-types.json"
SHIPPED_FOLDER = RESOURCES / "downstream" / "results"


def shipped_results() -> list[Path]:
    """The results of docs/downstream-results.md, for `open_results`. They have figures, but no sentences."""
    return sorted(SHIPPED_FOLDER.glob("*.json"))


def open_results(source: Path | str, progress: Progress = SILENT) -> StudyResults:
    """From a study's folder, finished or not, or from a file of its results as JSON."""
    source = Path(source)
    if source.is_dir():
        return StudyFolder(source).results()
    with reading(source) as data:
        return StudyResults.from_json(data)


def outcome_file(task: str, system: System) -> str:
    return f"{task}/{system.trees}_{file_name(system.representation)}.json.gz"


def _sentences_file(task: str) -> str:
    return f"{task}/test.conllu.gz"


@contextmanager
def claimed(folder: Path, description: dict[str, Any], corpora: dict[str, Corpus]) -> Iterator[StudyFolder]:
    """Begin a study in an empty folder, or go on with the same one, which may gain tasks and systems."""
    description = json.loads(json.dumps({"format": FORMAT, "version": VERSION, **description}))
    with held(folder, DESCRIPTION):
        if (folder / DESCRIPTION).exists():
            with damage_to(folder / DESCRIPTION):
                description = _continued(StudyFolder(folder), description)
        write_inside(folder, DESCRIPTION, json.dumps(description, indent=1).encode())
        for task, corpus in corpora.items():
            write_inside(folder, _sentences_file(task), to_bytes(corpus.test.treebank))
            remove_damaged(folder.glob(f"{task}/*.json.gz"))
        remove_damaged(folder.glob(ENTITY_TYPES))
        remove_damaged(folder.glob("parses/*.npz"), read_parse)
        yield StudyFolder(folder)


def _continued(stored: StudyFolder, new: dict[str, Any]) -> dict[str, Any]:
    """The old study joined with the new one. Figures that could not stand side by side are refused."""
    old = stored.description
    changes = [
        key.replace("_", " ") for key, value in new["settings"].items() if old["settings"].get(key) != value
    ]
    changes += ["parser settings"] * (old["parser"] != new["parser"])
    changes += [
        f"the data or the lists of {TASKS[task].title.lower()}"
        for task, own in new["tasks"].items()
        if old["tasks"].get(task, own)["identity"] != own["identity"]
    ]
    representations = {own["name"]: own for own in old["representations"]}
    changes += [
        own["name"] for own in new["representations"] if representations.setdefault(own["name"], own) != own
    ]
    if changes:
        raise holds_another(stored.folder, "study", changes)
    return new | {
        "tasks": old["tasks"] | new["tasks"],
        "representations": list(representations.values()),
        "systems": old["systems"] + [own for own in new["systems"] if own not in old["systems"]],
        "parses": {
            task: old["parses"].get(task, {}) | new["parses"].get(task, {})
            for task in old["tasks"] | new["tasks"]
        },
        "mixed_code": old.get("mixed_code", False) or old["code"] != new["code"],
    }


class StudyFolder:
    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        if not (self.folder / DESCRIPTION).is_file():
            raise FileError(
                folder, None, f"This is not the folder of a downstream study: it has no {DESCRIPTION}."
            )
        with reading(self.folder / DESCRIPTION) as data:
            check_format(data, FORMAT, VERSION)
            self.description: dict[str, Any] = data
            self.systems = [System(*map(str, system)) for system in data["systems"]]
            self.representations = {
                own["name"]: Representation.from_json(own) for own in data["representations"]
            }
            self.tasks = StudyResults.from_json(summarise(data, {}).to_json()).tasks
            if any(
                own.trees not in TREES or own.representation not in self.representations
                for own in self.systems
                if own != NO_SYNTAX
            ):
                raise ValueError("systems that the study does not have")

    def results(self) -> StudyResults:
        """A damaged outcome is named, and counts as not done."""
        outcomes, faults = {}, []
        for task, system in self.finished():
            try:
                with reading(self.folder / outcome_file(task, system)) as outcome:
                    outcomes[task, system] = checked_outcome(
                        outcome, task, system, self.tasks[task]["documents"]
                    )
            except FileError as error:
                faults.append(f"{error} Resuming makes it again.")
        results = summarise(self.description, outcomes)
        results.notices += faults
        return results

    def studies_to_resume(self) -> list[Study]:
        """With the paths of the data as they last were. Each task may have come with data of its own."""
        with reading(self.folder / DESCRIPTION) as data:
            asked = [Study.from_data(data["tasks"][task]["study"], self.folder) for task in self.tasks]
        return [study for place, study in enumerate(asked) if study not in asked[:place]]

    def outcome_path(self, task: str, system: System) -> Path:
        if (task, system) not in self.finished():
            raise DownstreamError(f"The study has no answers of {system} for {TASKS[task].title.lower()}.")
        return self.folder / outcome_file(task, system)

    def sentences(self, task: str) -> Treebank:
        """The task's test sentences, with their gold UD trees."""
        return read_treebank(self.folder / _sentences_file(task))

    def given_trees(self, task: str, system: System, gold: Treebank) -> Treebank:
        """`gold` with the trees that the system was given; without syntax, as it is."""
        if system.trees == "none":
            return gold
        representation = self.representations[system.representation]
        if system.trees == "gold":
            return gold.with_trees(transform(gold, representation)[0], representation.header)
        with reading(self.folder / DESCRIPTION) as data:
            path = self.folder / "parses" / Path(data["parses"][task][system.representation]).name
        return gold.with_trees(read_parse(path, gold).trees, representation.header)

    def finished(self) -> list[tuple[str, System]]:
        pairs = [(task, system) for task in self.tasks for system in self.systems]
        return [pair for pair in pairs if (self.folder / outcome_file(*pair)).exists()]
