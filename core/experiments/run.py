"""Carry out a plan, or what is left of it."""

import platform
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from core.downstream.in_experiments import TaskStage
from core.errors import FileError, ParserError
from core.experiments.cells import run_cell, run_statistics, statistics_file
from core.experiments.data import Data, jackknife_train, load_data, tag_the_rest, with_tags
from core.experiments.estimate import estimate, training_memory
from core.experiments.folder import MANIFEST, PLAN, Manifest, check_apart, claimed, gold_file
from core.experiments.plan import Plan, PlanError, Setup
from core.experiments.plan_file import FILE_KEYS, write_plan
from core.experiments.pools import ClusterPool, LocalPool, Unit
from core.experiments.results import Results
from core.experiments.schedule import Scheduler, all_of
from core.experiments.storage import DAMAGE, read_json, remove_damaged, with_stored_rules
from core.experiments.stored import Experiment
from core.experiments.tuning import choose
from core.parsers.cache import program_digest
from core.parsers.malt.installation import find_jar, find_java
from core.progress import SILENT, Progress
from core.representations import Catalogue, convert
from core.representations.user_rules import user_catalogue
from core.treebank import write_treebank

CELLS_SHARE = 0.25  # of the time that cells and downstream tasks take together
INTERIM_DRAWS = 1000  # for the results that are shared on the way


@dataclass(frozen=True)
class Running:
    """How the work is done. None of this changes a result."""

    jobs: int | None = None  # by default, as many as cores and memory allow
    scheduler: str | None = None  # the address of a Dask scheduler
    use_cache: bool = True
    rules: Sequence[Path] = ()  # files with the user's own transforms, beside those that are kept


def run_experiment(
    plan: Plan,
    folder: Path | str,
    running: Running = Running(),
    progress: Progress = SILENT,
) -> Results:
    """Results so far go to `progress.share`. Cells that fail are named in their rows' `failures`."""
    folder = Path(folder)
    progress.update(None, "Reading the data")
    plan.check()
    check_apart(plan, folder)
    plan = replace(plan, parsers=tuple(setup.portable() for setup in plan.parsers))
    if not running.scheduler and any(setup.parser == "malt" for setup in plan.parsers):
        find_jar(), find_java()  # one message now, instead of one for every cell
    data = load_data(plan, progress)
    catalogue = _catalogue(folder, running, data)
    described = _describe(plan, data, catalogue)
    tasks = TaskStage(plan, catalogue, running.use_cache, progress) if plan.tasks else None
    pool = ClusterPool(running.scheduler) if running.scheduler else LocalPool(running.jobs)
    with closing(pool), claimed(folder, described) as manifest:
        write_plan(plan, folder / PLAN)
        _store_gold(data, manifest, folder)
        experiment, scheduler = Experiment(folder, manifest), Scheduler(folder, pool)
        for notice in manifest.notices:
            progress.warn(notice)
        _clear_damage(experiment)
        progress.share(experiment.results(INTERIM_DRAWS))

        tagged, tuned = _stage_ends(plan, data)
        if plan.tags == "automatic":
            data = _tag(data, scheduler, progress.part(0, tagged))
        if plan.tuning != "none" or plan.find_best:
            choose(manifest, catalogue, data, scheduler, progress.part(tagged, tuned))
        units = _units(experiment, data, running.use_cache)
        parsed = tuned + (1 - tuned) * CELLS_SHARE if tasks else 1
        scheduler.run(
            [all_of(units)], data, progress.part(tuned, parsed), _sharer(experiment, scheduler, progress)
        )
        if tasks:
            tasks.run(experiment, pool, progress.part(parsed, 1))
        return experiment.results()


def _catalogue(folder: Path, running: Running, data: Data) -> Catalogue:
    stored = Manifest.load(folder).representations if (folder / MANIFEST).exists() else []
    return with_stored_rules(user_catalogue(running.rules, data.train.gold), stored)


def _describe(plan: Plan, data: Data, catalogue: Catalogue) -> Manifest:
    representations = [
        catalogue.representation(name, data.train.gold.source) for name in plan.representations
    ]
    names = tuple(representation.name for representation in representations)
    if len(set(names)) < len(names):
        raise PlanError(f"{max(names, key=names.count)} is named more than once.")
    files: dict[str, Any] = {
        key: Path(path).absolute().name for key in FILE_KEYS if (path := getattr(plan, key))
    }
    whole_labels = plan.subtypes or data.train.gold.source == "pml"
    return Manifest(
        replace(plan, representations=names, subtypes=whole_labels, **files),
        representations,
        {name: part.describe() for name, part in data.parts().items()},
        [Setup(*setup.identity()) for setup in plan.parsers],
        _versions(plan),
    )


def _versions(plan: Plan) -> dict[str, str]:
    versions = {"Python": platform.python_version(), "parser code": program_digest()[:12]}
    for package in ("treebench", "numpy", "numba"):
        with suppress(PackageNotFoundError):  # a checkout need not be installed
            versions[package] = version(package)
    if any(setup.parser == "malt" for setup in plan.parsers):
        with suppress(ParserError):  # only a cluster's workers may have it
            versions["MaltParser"] = find_jar().name
    return versions


def _store_gold(data: Data, manifest: Manifest, folder: Path) -> None:
    gold = data.test.gold
    for name, representation in {gold_file(own): own for own in manifest.representations}.items():
        write_treebank(convert(gold, representation) if gold.source == "pml" else gold, folder / name)


def _clear_damage(experiment: Experiment) -> None:
    experiment.finished()
    for cell in experiment.damaged:
        (experiment.folder / cell.file).unlink()
    for name in ("statistics", "tags", "trials"):
        remove_damaged(experiment.folder.glob(f"{name}/*.json*"))


def _stage_ends(plan: Plan, data: Data) -> tuple[float, float]:
    """The shares of the whole that are done after tagging, and after tuning."""
    untuned = replace(plan, tuning="none", find_best=False)
    whole, tags_and_cells, cells = (
        estimate(own, data).core_seconds for own in (plan, untuned, replace(untuned, tags="gold"))
    )
    return (tags_and_cells - cells) / whole, 1 - cells / whole


def _tag(data: Data, scheduler: Scheduler, progress: Progress) -> Data:
    """Once for all cells. Train is jackknifed, so that its tags are as wrong as those of new text."""
    units = [Unit("tags/train.json.gz", "Tagging train", jackknife_train)]
    if any(part is not data.train for part in data.parts().values()):
        units.append(Unit("tags/others.json.gz", "Tagging dev and test", tag_the_rest))
    [files] = scheduler.run([all_of(units)], data, progress)
    stored = []
    for unit, file in zip(units, files, strict=True):
        if file is None:
            raise ParserError(f"{unit.title} failed: {scheduler.failures[unit.name]}")
        stored.append(read_json(file))
    try:
        return with_tags(data, stored)
    except DAMAGE as error:
        raise FileError(scheduler.folder / "tags", None, "The stored tags are damaged.") from error


def _units(experiment: Experiment, data: Data, use_cache: bool) -> list[Unit]:
    plan, units = experiment.manifest.plan, []
    for cell in experiment.cells():
        if setup := experiment.setup(cell):
            task = partial(
                run_cell,
                representation=experiment.representation(cell.representation),
                setup=setup,
                seed=cell.seed,
                scoring=plan.scoring,
                folds=plan.folds,
                use_cache=use_cache,
            )
            title = f"{cell.representation}, {plan.parsers[cell.parser].title}, seed {cell.seed}"
            units.append(Unit(cell.file, title, task, training_memory(setup, data.train.gold.word_count)))
    # Last, since these are short and so fill the time in which the last cells finish.
    return units + [
        Unit(statistics_file(own.name), f"Measuring {own.name}", partial(run_statistics, representation=own))
        for own in experiment.manifest.representations
    ]


def _sharer(experiment: Experiment, scheduler: Scheduler, progress: Progress) -> Callable[[], None]:
    manifest, cells = experiment.manifest, {cell.file for cell in experiment.cells()}
    shared, due = len(experiment.finished()), 0.0

    def on_result() -> None:
        nonlocal shared, due
        if new := scheduler.failures.keys() & cells - manifest.failures.keys():
            manifest.failures |= {name: scheduler.failures[name] for name in new}
            manifest.save(experiment.folder)
        started = time.monotonic()
        if started >= due and (new or len(experiment.finished()) > shared):
            shared = len(experiment.finished())
            progress.share(experiment.results(INTERIM_DRAWS))
            due = started + 5 * (time.monotonic() - started)  # a large grid must not wait for its statistics

    return on_result
