"""Carrying out a study with an experiment's scheduler, which brings the processes and the resuming."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from core.downstream import units
from core.downstream.coreference.language import language_of, read_language
from core.downstream.corpus import Corpus
from core.downstream.entities.gazetteer import read_gazetteer
from core.downstream.outcomes import Systems
from core.downstream.readers.folder import load_corpora
from core.downstream.results import StudyResults
from core.downstream.stored import ENTITY_TYPES, StudyFolder, claimed, outcome_file
from core.downstream.study import Study
from core.downstream.syntax import Parses
from core.downstream.tasks import NO_SYNTAX, TASKS, TREES, System
from core.downstream.units import Material, TreeSource
from core.experiments.estimate import training_memory
from core.experiments.pools import LocalPool, Pool, Unit
from core.experiments.schedule import Procedure, Scheduler
from core.experiments.storage import with_stored_rules
from core.parsers.runs import read_output
from core.progress import SILENT, Progress
from core.representations import Catalogue, Representation
from core.representations.user_rules import user_catalogue

WEIGHTS = {"train": 4, "test": 1}  # how long a parse takes, where a task takes 1
TASK_MEMORY_PER_WORD = 8000  # bytes


Watch = Callable[[StudyFolder], None]  # called at the start, and after each unit of work


def _ignore(stored: StudyFolder) -> None:
    pass


def run_study(
    study: Study,
    folder: Path,
    jobs: int | None = None,
    use_cache: bool = True,
    rules: Sequence[Path] = (),
    progress: Progress = SILENT,
    watch: Watch = _ignore,
) -> StudyResults:
    """Calling it again resumes it. Systems that fail are named in the results' `failures`."""
    prepared = Prepared(study, user_catalogue(rules), use_cache, progress)
    with closing(LocalPool(jobs)) as pool:
        return prepared.run(folder, pool, progress, watch)


def resume_study(folder: Path, progress: Progress = SILENT, watch: Watch = _ignore) -> StudyResults:
    """Every system that the folder has been asked for, on every one of its tasks."""
    stored, failures = StudyFolder(folder), []
    catalogue = with_stored_rules(user_catalogue(()), stored.representations.values())
    with closing(LocalPool()) as pool:
        for study in stored.studies_to_resume():
            whole = replace(study, representations=tuple(stored.representations))
            prepared = Prepared(whole, catalogue, True, progress)
            prepared.systems = stored.systems
            failures += prepared.run(folder, pool, progress, watch).failures
    return replace(StudyFolder(folder).results(), failures=failures)


class Prepared:
    """A study with its data read and checked."""

    def __init__(self, study: Study, catalogue: Catalogue, use_cache: bool, progress: Progress) -> None:
        study.check()
        progress.update(None, "Reading the annotations")
        self.corpora = load_corpora(study.data, list(dict.fromkeys(study.tasks)), progress)
        test = self.corpora.get("coref", self.corpora[study.tasks[0]]).test
        language = read_language(study.word_lists) if study.word_lists else language_of(test)
        gazetteer = read_gazetteer(study.gazetteer) if study.gazetteer else None
        self.material = Material(
            self.corpora, Systems(language, gazetteer, study.learner, study.quick), use_cache
        )
        for task, corpus in self.corpora.items():
            if task != "coref":
                corpus.training  # noqa: B018 (one message now, instead of one for every system)
        self.plan(study, catalogue)

    def plan(self, study: Study, catalogue: Catalogue) -> None:
        """Other representations or another parser for the same data."""
        self.study, self.parser = study, study.parser.portable()
        named = partial(catalogue.representation, source=self.corpora[study.tasks[0]].test.treebank.source)
        self.representations = {own.name: own for own in map(named, study.representations)}
        self.for_targets = None if study.targets_from in ("", "none") else named(study.targets_from)
        sources = [trees for trees in TREES if trees in study.trees and trees != "none"]
        self.systems = [NO_SYNTAX] * ("none" in study.trees)
        self.systems += [System(name, trees) for trees in sources for name in self.representations]

    def run(self, folder: Path, pool: Pool, progress: Progress, watch: Watch = _ignore) -> StudyResults:
        pairs = [(task, system) for system in self.systems for task in self.corpora]
        weights = {outcome_file(*pair): 1 for pair in pairs}
        for pair in pairs:
            weights |= {unit.name: WEIGHTS[part] for (_, part), unit in self._parse_units(*pair).items()}

        def share_done() -> float:
            done = sum(own for name, own in weights.items() if (folder / name).exists())
            return done / sum(weights.values())

        with claimed(folder, self._description(folder), self.corpora) as stored:
            scheduler, on_result = Scheduler(folder, pool), partial(watch, stored)
            on_result()
            procedures = [self._procedure(task, system, stored) for task, system in pairs]
            scheduler.run(procedures, self.material.packed(), progress, on_result, share_done)
            return replace(stored.results(), failures=list(dict.fromkeys(scheduler.failures.values())))

    def _phases(self, task: str, system: System) -> list[Representation | None]:
        """The system's own representation, and the one in which it finds frame targets."""
        own = None if system == NO_SYNTAX else self.representations[system.representation]
        return [own, self.for_targets if own and task == "frames" and self.study.targets_from else own]

    def _parse_units(self, task: str, system: System) -> dict[tuple[Representation, str], Unit]:
        parsed = filter(None, self._phases(task, system)) if system.trees == "parsed" else ()
        parts = ["test"] if task == "coref" else ["train", "test"]
        return {(own, part): self._parse_unit(task, part, own) for own in parsed for part in parts}

    def _procedure(self, task: str, system: System, stored: StudyFolder) -> Procedure[None]:
        corpus, needed = self.corpora[task], self._parse_units(task, system)
        typed = task == "frames" and bool(corpus.training.entities)
        extra = [Unit(ENTITY_TYPES, "Entity types for frames", units.run_entity_types)] * typed
        files = yield [*extra, *needed.values()]
        if None in files:
            return
        trees = {key: read_output(stored.folder / unit.name).trees for key, unit in needed.items()}
        parses = {other: Parses(trees.get((other, "train")), trees[other, "test"]) for other, _ in needed}
        source, for_targets = (
            TreeSource(other, parses.get(other)) if other else None for other in self._phases(task, system)
        )
        types = (stored.folder / ENTITY_TYPES).read_bytes() if typed else None
        work = partial(units.run_task, task=task, source=source, for_targets=for_targets, types=types)
        memory = TASK_MEMORY_PER_WORD * (corpus.train or corpus.test).treebank.word_count
        yield [Unit(outcome_file(task, system), f"{TASKS[task].title}: {system}", work, memory)]

    def _parse_unit(self, task: str, part: str, representation: Representation) -> Unit:
        """Tasks over the same sentences ask for the same file, so they are parsed once."""
        corpus, setup = self.corpora[task], self.study.tuned.get(representation.name, self.parser)
        training = corpus.parser_training or (corpus.train or corpus.test).treebank
        identity = [corpus.trees_fingerprint, part, representation.to_json(), setup.identity()]
        name = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:16]
        work = partial(
            units.run_parse,
            task=task,
            which=part,
            representation=representation,
            setup=setup,
            seed=self.study.seed,
        )
        title = f"Parsing {part} in {representation.name}"
        return Unit(f"parses/{name}.npz", title, work, training_memory(setup, training.word_count))

    def _description(self, folder: Path) -> dict[str, Any]:
        study, parsed = self.study, [own for own in self.systems if own.trees == "parsed"]
        targets_from = self.for_targets.name if self.for_targets else study.targets_from
        settings = {
            "seed": study.seed,
            "quick": study.quick,
            "learner": study.learner,
            "targets_from": targets_from,
        }
        settings |= {
            "scored_on": study.data.score_on,
            "parser": self.parser.title + " (tuned)" * bool(study.tuned),
        }
        return {
            "settings": settings,
            "parser": self.parser.identity(),
            "tasks": {
                task: self._describe_task(task, corpus) | {"study": study.to_data(folder)}
                for task, corpus in self.corpora.items()
            },
            "representations": [own.to_json() for own in self.representations.values()],
            "systems": self.systems,
            "parses": {
                task: {
                    name: self._parse_unit(task, "test", self.representations[name]).name
                    for name, _ in parsed
                }
                for task in self.corpora
            },
            "code": units.code_digest(),
        }

    def _describe_task(self, task: str, corpus: Corpus) -> dict[str, Any]:
        language, gazetteer = self.material.systems.language, self.study.gazetteer
        lists = language.name if task == "coref" else gazetteer.name if gazetteer else ""
        return {
            "identity": self.material.identity(task),
            "corpus": corpus.name,
            "documents": corpus.test.document_count,
            "jackknifed": corpus.parser_training is None and not self.study.quick,
            "lists": lists,
            "joins": [report._asdict() | {"text": str(report)} for report in corpus.reports],
        }
