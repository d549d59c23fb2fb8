"""How long an experiment will take, and how much memory a cell needs. Both are rough."""

import math
from typing import NamedTuple

from core.experiments.data import Data, load_data
from core.experiments.plan import Plan, Setup
from core.experiments.pools import core_count, free_memory
from core.parsers.registry import complete_settings
from core.progress import SILENT, Progress
from core.wording import counted

TYPICAL_TRIALS = 60  # in a search that runs to its end
TUNED_SLOWDOWN = 2.5  # tuned settings have more features, or a beam
JACKKNIFE_TRAININGS = 5  # five folds on four fifths of the data each, and one on all
TASK_SECONDS_PER_WORD = 1e-4
TAGGER_SECONDS_PER_WORD = 2e-5


class Estimate(NamedTuple):
    cells: int
    core_seconds: float
    jobs: int

    @property
    def seconds(self) -> float:
        return self.core_seconds / self.jobs

    def __str__(self) -> str:
        at_once = "one at a time" if self.jobs == 1 else f"{self.jobs} at a time"
        return f"{counted(self.cells, 'cell')}, {at_once}: about {duration(self.seconds)}."


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{5 * math.ceil(seconds / 5)} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"


def training_seconds(setup: Setup, words: float) -> float:
    """From runs on the English Web Treebank, on one core."""
    if setup.parser == "malt":
        return (2 + 3e-4 * words) * (TUNED_SLOWDOWN if setup.settings.get("preset") == "tuned" else 1)
    settings = complete_settings(setup.parser, setup.settings)
    return 0.3 + 2.5e-5 * words * (10 if settings["preset"] == "accurate" else 1)


def training_memory(setup: Setup, words: int) -> int:
    return 2**28 + words * (8000 if setup.parser == "malt" else 1000)


def estimate_plan(plan: Plan, jobs: int | None = None, progress: Progress = SILENT) -> Estimate:
    """Reads the data, so it also finds what is wrong with the files."""
    plan.check()
    return estimate(plan, load_data(plan), jobs)


def estimate(plan: Plan, data: Data, jobs: int | None = None) -> Estimate:
    """For a run from the start on this machine, with nothing in the cache."""
    words, rows = data.train.gold.word_count, len(plan.representations) + plan.find_best
    trial_words = min(plan.trial_words or words, words)
    seconds = 5 * TAGGER_SECONDS_PER_WORD * words if plan.tags == "automatic" else 0.0
    for setup in plan.parsers:
        slowdown = 1 if plan.tuning == "none" else TUNED_SLOWDOWN
        cell, trial = (slowdown * training_seconds(setup, own) for own in (words, trial_words))
        seconds += rows * plan.seeds * cell * max(plan.folds - 1, 1)
        seconds += rows * bool(plan.tasks) * (JACKKNIFE_TRAININGS * cell + TASK_SECONDS_PER_WORD * words)
        search = max(trial, min(60 * plan.minutes, TYPICAL_TRIALS * trial * plan.trial_folds))
        seconds += search * (plan.find_best + rows * (plan.tuning != "none"))
        seconds += rows * rows * trial * (plan.tuning == "cross-selection")
    cells = rows * len(plan.parsers) * plan.seeds
    fitting = free_memory() // max(training_memory(setup, words) for setup in plan.parsers)
    return Estimate(cells, seconds, max(1, min(jobs or core_count(), fitting, cells)))
