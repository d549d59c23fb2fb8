"""Choices that are made before the test set is touched: settings, and the best representation.

The settings search follows MaltOptimizer (Ballesteros and Nivre 2012): analyse the data, choose the
algorithm, then select features and tune the learner. Each parser's steps are in the module of its name.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any

from core.errors import ParserError
from core.experiments.cells import Cell
from core.experiments.data import Data
from core.experiments.folder import Manifest, row_name
from core.experiments.plan import Setup
from core.experiments.plan_file import write_plan
from core.experiments.schedule import Procedure, Scheduler
from core.experiments.storage import make_folder
from core.experiments.tuning.best import find_best
from core.experiments.tuning.facts import analyse
from core.experiments.tuning.trials import Candidate, Climb, OutOfTime, Trials
from core.progress import Progress
from core.representations import Catalogue


def choose(
    manifest: Manifest, catalogue: Catalogue, data: Data, scheduler: Scheduler, progress: Progress
) -> None:
    """Records the choices in the manifest. One that is recorded is never made again."""
    plan = manifest.plan
    if plan.find_best and not manifest.searches:
        _choose_representation(manifest, catalogue, data, scheduler, progress)
    for parser in range(len(plan.parsers)) if plan.tuning != "none" else ():
        part = progress.part(parser / len(plan.parsers), (parser + 1) / len(plan.parsers))
        _choose_settings(manifest, parser, data, scheduler, part)
    manifest.save(scheduler.folder)


def _search(climb: Climb, title: str, steps: Callable[[], Procedure[None]]) -> Procedure[bool]:
    """Whether it ran to its end. If the first trial fails, `climb.las` stays None."""
    with suppress(OutOfTime):
        if (yield from climb.attempt("Start", {title: climb.best})):
            yield from steps()
            return True
    return False


def _run(
    searches: dict[Climb, Procedure[bool]], data: Data, scheduler: Scheduler, progress: Progress
) -> list[bool]:
    def share_done() -> float:
        return sum(min(climb.spent / climb.budget, 1) for climb in searches) / len(searches)

    return scheduler.run(list(searches.values()), data, progress, share_done=share_done)


def _record(kind: str, parser: int, name: str, climb: Climb, outcome: str) -> dict[str, Any]:
    return {"kind": kind, "parser": parser, "representation": name, "outcome": outcome, "steps": climb.steps}


def _why_it_failed(scheduler: Scheduler) -> str:
    return next(iter(scheduler.failures.values()), "It had no words to score.")


def _choose_representation(
    manifest: Manifest, catalogue: Catalogue, data: Data, scheduler: Scheduler, progress: Progress
) -> None:
    plan, baseline = manifest.plan, manifest.representations[0]
    if baseline.source == "pml":
        raise ParserError("PML has no UD to return to, so there is no common score to rank toggles by.")
    trials = Trials(plan, data.train.gold.word_count, "scores", on_dev=True)
    climb = Climb(Candidate(baseline, plan.parsers[0]), trials, 60 * plan.minutes)
    _run(
        {climb: _search(climb, baseline.name, partial(find_best, climb, catalogue))},
        data,
        scheduler,
        progress,
    )
    if climb.las is None:
        raise ParserError(f"The search could not start: {_why_it_failed(scheduler)}")
    winner = climb.best.representation
    manifest.representations += [winner] * (winner not in manifest.representations)
    count = len({step["change"] for step in climb.steps})
    outcome = (
        f"Of {count} tried in {climb.spent:.0f} s, {winner.name} is best on dev, with LAS {climb.las:.2f}."
    )
    manifest.searches.append(_record("representation", 0, winner.name, climb, outcome))


def _choose_settings(
    manifest: Manifest, parser: int, data: Data, scheduler: Scheduler, progress: Progress
) -> None:
    plan, setup = manifest.plan, manifest.plan.parsers[parser]
    crossing = plan.tuning == "cross-selection"
    waiting = [own for own in manifest.representations if row_name(parser, own.name) not in manifest.chosen]
    if not waiting:
        return
    trials = Trials(plan, data.train.gold.word_count, "within", on_dev=False)
    steps = import_module(f"{__name__}.{setup.parser}").steps
    climbs = {
        Climb(Candidate(own, setup), trials, 60 * plan.minutes): analyse(data.train, own) for own in waiting
    }
    searches = {
        climb: _search(climb, "as given", partial(steps, climb, facts)) for climb, facts in climbs.items()
    }
    completed = _run(searches, data, scheduler, progress.part(0, 0.7 if crossing else 1))

    found: dict[str, Setup] = {}
    for (climb, facts), complete in zip(climbs.items(), completed, strict=True):
        name = climb.best.representation.name
        if climb.las is None:
            for seed in range(1, plan.seeds + 1):
                failure = f"The settings search could not start: {_why_it_failed(scheduler)}"
                manifest.failures[Cell(name, parser, seed).file] = failure
            continue
        found[name] = climb.best.setup
        ending = "ran to its end" if complete else "used up its time"
        gain = f"LAS on held-out train went from {climb.steps[0]['las']:.2f} to {climb.las:.2f}"
        outcome = f"{facts} The search {ending} after {len(climb.steps)} trials; {gain}."
        manifest.searches.append(_record("settings", parser, name, climb, outcome))
    if crossing and found:
        found = _cross_select(manifest, parser, found, data, scheduler, progress.part(0.7, 1))
    make_folder(scheduler.folder / "settings")
    for name, own in found.items():
        manifest.chosen[row_name(parser, name)] = own
        reusable = replace(
            plan, representations=(name,), parsers=(own,), tuning="none", train="", dev="", test=""
        )
        write_plan(reusable, scheduler.folder / "settings" / f"{row_name(parser, name)}.toml")


def _cross_select(
    manifest: Manifest,
    parser: int,
    found: dict[str, Setup],
    data: Data,
    scheduler: Scheduler,
    progress: Progress,
) -> dict[str, Setup]:
    """Every search's settings on every representation's dev set (Silveira and Manning 2015)."""
    trials = Trials(manifest.plan, data.train.gold.word_count, "within", on_dev=True)
    climbs = {
        own.name: Climb(Candidate(own, found[own.name]), trials, float("inf"))
        for own in manifest.representations
        if own.name in found
    }
    # Its own settings come first, so that they win a tie.
    procedures = [
        climb.try_setups("Cross-selection", {name: found[name]} | found) for name, climb in climbs.items()
    ]
    for (name, climb), winner in zip(climbs.items(), scheduler.run(procedures, data, progress), strict=True):
        whose = "its own settings" if winner in (None, name) else f"the settings found for {winner}"
        manifest.searches.append(_record("cross-selection", parser, name, climb, f"Best on dev: {whose}."))
    return {name: climb.best.setup for name, climb in climbs.items()}
