"""Tasks as one more axis of an experiment: a study for each of its parsers, in a folder inside its own."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.downstream.corpus import DownstreamError
from core.downstream.results import StudyResults
from core.downstream.stored import DESCRIPTION, StudyFolder
from core.experiments.cells import Cell
from core.experiments.plan import Plan
from core.progress import Progress
from core.representations import Catalogue

if TYPE_CHECKING:
    from core.experiments.pools import Pool
    from core.experiments.stored import Experiment


def study_folder(experiment_folder: Path | str, parser: int = 0) -> Path:
    """For `stored.open_results` and for `answers`. `parser` is its place in the plan's parsers."""
    return Path(experiment_folder, "downstream", str(parser + 1))


def stored_studies(folder: Path, plan: Plan) -> list[dict[str, Any]]:
    """For `Results.downstream`: each parser's results as JSON, as far as they have been begun."""
    folders = (study_folder(folder, parser) for parser in range(len(plan.parsers)))
    return [StudyFolder(own).results().to_json() for own in folders if (own / DESCRIPTION).exists()]


def studies(stored: list[dict[str, Any]]) -> list[StudyResults]:
    """From `Results.downstream`."""
    return list(map(StudyResults.from_json, stored))


class TaskStage:
    """It reads the data at once, so that a fault shows before the cells have run."""

    def __init__(self, plan: Plan, catalogue: Catalogue, use_cache: bool, progress: Progress) -> None:
        from core.downstream.readers.folder import Data
        from core.downstream.run import Prepared
        from core.downstream.study import Study

        data = Data(plan.task_folder, skip_broken=plan.skip_broken, encoding=plan.encoding)
        study = Study(data, plan.tasks, plan.representations, trees=("none", "parsed"))
        self.catalogue, self.prepared = catalogue, Prepared(study, catalogue, use_cache, progress)

    def run(self, experiment: Experiment, pool: Pool, progress: Progress) -> None:
        plan, failures = experiment.manifest.plan, []
        names = tuple(representation.name for representation in experiment.manifest.representations)
        for place, parser in enumerate(plan.parsers):
            setups = {name: experiment.setup(Cell(name, place)) for name in names}
            tuned = {name: setup for name, setup in setups.items() if setup and plan.tuning != "none"}
            self.prepared.plan(
                replace(self.prepared.study, representations=names, parser=parser, tuned=tuned),
                self.catalogue,
            )
            part = progress.part(place / len(plan.parsers), (place + 1) / len(plan.parsers))
            failures += self.prepared.run(study_folder(experiment.folder, place), pool, part).failures
        if failures:
            raise DownstreamError(f"Some tasks failed; resuming tries them again. {failures[0]}")
