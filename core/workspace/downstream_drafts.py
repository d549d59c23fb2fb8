"""Drafting a study of tasks alone, and the checks before it starts. The checks run in a worker."""

from pathlib import Path
from typing import NamedTuple

from core.downstream.readers.folder import Data, available_tasks
from core.downstream.study import Study
from core.downstream.tasks import TASKS
from core.errors import FileError, TreebenchError
from core.experiments.plan import Plan
from core.progress import Progress
from core.wording import counted


class Draft(NamedTuple):
    """A study on a folder of data alone. Its plan gives the tasks, the representations and the parser."""

    plan: Plan
    trees: tuple[str, ...] = ("none", "parsed")
    learner: str = "linear"
    quick: bool = False

    def study(self) -> Study:
        plan = self.plan
        if not plan.task_data:
            raise TreebenchError("Choose a folder of annotated data.")
        if not plan.tasks:
            raise TreebenchError("Tick at least one task.")
        if len(plan.parsers) > 1 or plan.find_best or plan.tuning != "none":
            raise TreebenchError("Tasks alone take one parser and no search. Run them in an experiment.")
        return Study(
            Data(Path(plan.task_data), skip_broken=plan.skip_broken, encoding=plan.encoding),
            plan.tasks,
            plan.representations,
            self.trees,
            plan.parsers[0],
            quick=self.quick,
            learner=self.learner,
        )


def recognise(folder: Path, progress: Progress) -> list[str]:
    if tasks := available_tasks(folder):
        return tasks
    expected = "FullStack’s layers, IOB2, Universal Propositions or CorefUD files"
    raise TreebenchError(f"Nothing here is annotated for a task. It takes {expected}, named train and test.")


def forecast_study(draft: Draft, progress: Progress) -> str:
    """It raises what would stop the study at its start, short of reading all the data."""
    study = draft.study()
    check_tasks(study.tasks, study.data.folder)
    rows = len(study.representations)
    systems = sum(1 if trees == "none" else rows for trees in study.trees) * len(study.tasks)
    parsing = (
        "No parser is trained."
        if "parsed" not in study.trees
        else "A parser is trained in each representation"
        + ("." if study.quick else ", and again on folds of the data, which takes most of the time.")
    )
    return f"{counted(systems, 'system')} to score. {parsing}"


def check_tasks(tasks: tuple[str, ...], folder: Path) -> None:
    present = available_tasks(folder)
    if absent := [TASKS[task].title.lower() for task in tasks if task not in present]:
        raise FileError(folder, None, f"Nothing here is annotated for {' or '.join(absent)}.")
