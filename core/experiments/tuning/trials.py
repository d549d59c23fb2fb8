"""Trials: a parser trained and scored without the test set. A search climbs by them, within a budget."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from core.evaluation.evaluation import evaluate
from core.evaluation.scores import Scoring
from core.experiments.cells import Stopwatch, parse_part
from core.experiments.data import Data, Part, blocks
from core.experiments.estimate import training_memory
from core.experiments.plan import Plan, Setup
from core.experiments.pools import Unit
from core.experiments.schedule import Procedure
from core.experiments.storage import reading
from core.progress import Progress
from core.representations import Representation

DEV = -1  # in place of a fold: train on train, and score on dev
HELD_OUT_FOLDS = 5
MIN_GAIN = 0.05  # points that a larger model must earn, as in MaltOptimizer
TIE = -1e-9  # the margin for a smaller one
SLOWEST = 10  # a trial is given up after this many times the first one's time
PATIENCE = 600.0  # seconds; but never sooner than this, since the machine may be busy


class Candidate(NamedTuple):
    representation: Representation
    setup: Setup


class Trial(NamedTuple):
    las: float | None  # None if it failed or ran out of time
    seconds: float


class OutOfTime(Exception):
    pass


class _Deadline(Progress):
    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds

    def update(self, done: float | None, stage: str) -> None:
        if time.monotonic() > self.end:
            raise OutOfTime


def trial_parts(data: Data, fold: int, folds: int, words: int) -> tuple[Part, Part]:
    """What a trial learns from and what it is scored on. Without dev, a fold of train stands in."""
    if fold == DEV and data.dev:
        return data.train.limited(words), data.dev
    if fold == DEV:
        fold = 1  # not the first, which the settings search has already fitted
    held_out = blocks(len(data.train.gold)) % (folds if folds > 1 else HELD_OUT_FOLDS) == fold
    return data.train.select(np.invert(held_out)).limited(words), data.train.select(held_out).limited(words)


def run_trial(
    data: Data,
    candidate: Candidate,
    split: tuple[int, int, int],
    seed: int,
    scoring: Scoring,
    limit: float,
    progress: Progress,
) -> bytes:
    if candidate.setup.parser == "builtin":
        from core.parsers.builtin import compile_kernels

        compile_kernels(progress)  # not at the budget's cost
    stopwatch, (training, target) = Stopwatch(), trial_parts(data, *split)
    try:
        output = parse_part(training, target, *candidate, seed, _Deadline(limit))
        summary = evaluate(target.gold, output.trees, candidate.representation, scoring).summary()
    except OutOfTime:
        summary = {}
    scores = {view: (summary.get(view) or {}).get("las") for view in ("within", "scores")}
    return json.dumps(scores | {"seconds": stopwatch.seconds()}).encode()


class Trials:
    """Scores candidates in one view, on the same folds."""

    def __init__(self, plan: Plan, train_words: int, view: str, on_dev: bool) -> None:
        self.plan, self.view = plan, view
        self.words = min(plan.trial_words or train_words, train_words)
        self.folds = [DEV] if on_dev else list(range(plan.trial_folds))

    def run(
        self, candidates: Sequence[Candidate], title: str, seed: int = 1, limit: float = float("inf")
    ) -> Procedure[list[Trial]]:
        files = yield [self._unit(own, fold, seed, title, limit) for own in candidates for fold in self.folds]
        by_fold = []
        for file in files:
            by_fold.append(Trial(None, 0.0))
            if file:
                with reading(file) as stored:
                    by_fold[-1] = Trial(stored[self.view], float(stored["seconds"]))
        count = len(self.folds)
        return [_mean(by_fold[first : first + count]) for first in range(0, len(by_fold), count)]

    def _unit(self, candidate: Candidate, fold: int, seed: int, title: str, limit: float) -> Unit:
        representation, setup = candidate
        identity = json.dumps([representation.to_json(), setup.identity(), fold, seed], sort_keys=True)
        task = partial(
            run_trial,
            candidate=candidate,
            split=(fold, self.plan.trial_folds, self.plan.trial_words),
            seed=seed,
            scoring=self.plan.scoring,
            limit=limit,
        )
        name = f"trials/{hashlib.sha256(identity.encode()).hexdigest()[:24]}.json"
        return Unit(name, f"{title} ({representation.name})", task, training_memory(setup, self.words))


def _mean(folds: Sequence[Trial]) -> Trial:
    scores = [trial.las for trial in folds if trial.las is not None]
    return Trial(fmean(scores) if len(scores) == len(folds) else None, sum(trial.seconds for trial in folds))


class Climb:
    """A greedy search. Its clock is the stored time of its trials, so resuming takes the same path."""

    def __init__(self, start: Candidate, trials: Trials, budget: float) -> None:
        self.best, self.trials, self.budget = start, trials, budget
        self.las: float | None = None
        self.spent = self.first_cost = self.cost = 0.0
        self.steps: list[dict[str, Any]] = []
        self._tried: dict[str, Trial] = {}

    def attempt(
        self, phase: str, candidates: Mapping[str, Candidate], margin: float = 0.0
    ) -> Procedure[str | None]:
        """Try the candidates, and keep the best if it gains over `margin`. Returns its title if it does.

        Raises OutOfTime when the budget has no room for some of them.
        """
        new = {title: own for title, own in candidates.items() if _key(own) not in self._tried}
        room = int((self.budget - self.spent) // self.cost) if self.cost else len(new)
        affordable = dict(list(new.items())[: max(room, 0)])
        limit = max(PATIENCE, SLOWEST * self.first_cost) if self.first_cost else float("inf")
        trials = yield from self.trials.run(list(affordable.values()), phase, limit=limit)
        scores = {
            title: trial.las for title, trial in zip(affordable, trials, strict=True) if trial.las is not None
        }
        winner = max(scores, key=scores.__getitem__, default=None)
        if winner is not None and self.las is not None and scores[winner] - self.las <= margin:
            winner = None
        for (title, candidate), trial in zip(affordable.items(), trials, strict=True):
            self._tried[_key(candidate)] = trial
            self.note(phase, title, trial, kept=title == winner)
            if title == winner:
                self.best, self.las, self.cost = candidate, trial.las, trial.seconds
                self.first_cost = self.first_cost or trial.seconds
        if len(affordable) < len(new):
            raise OutOfTime
        return winner

    def within(self, share: float, procedure: Procedure[None]) -> Procedure[None]:
        """Run a part of the search until it ends, or that share of the budget is spent."""
        budget = self.budget
        self.budget *= share
        with suppress(OutOfTime):
            yield from procedure
        self.budget = budget

    def note(self, phase: str, change: str, trial: Trial, kept: bool) -> None:
        self.spent += trial.seconds
        self.steps.append({"phase": phase, "change": change, **trial._asdict(), "kept": kept})

    def try_setups(
        self, phase: str, setups: Mapping[str, Setup], margin: float = 0.0
    ) -> Procedure[str | None]:
        candidates = {title: self.best._replace(setup=setup) for title, setup in setups.items()}
        return self.attempt(phase, candidates, margin)


def _key(candidate: Candidate) -> str:
    return json.dumps([candidate.representation.name, candidate.setup.identity()], sort_keys=True)
