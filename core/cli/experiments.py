"""What `experiment`, `tune` and `best` share: the options that make a plan, and running it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, print_table, warn
from core.errors import TreebenchError
from core.parsers.registry import PARSERS, get_parser

if TYPE_CHECKING:
    from core.experiments.entries import Table
    from core.experiments.plan import Plan, Setup
    from core.experiments.results import Results

_FILE = click.Path(exists=True)
_COUNT = click.IntRange(min=1)

# An option that is not given is None, and leaves the plan's value alone.
_OPTIONS = [
    click.option("--train", type=_FILE, help="The treebank to learn from."),
    click.option("--dev", type=_FILE, help="For choices; by default a part of train."),
    click.option("--test", type=_FILE, help="By default a held-out share of train."),
    click.option("--held-out", type=float, metavar="SHARE", help="Without --test; 0.1 by default."),
    click.option("--train-words", type=_COUNT, metavar="N", help="Learn from only about N words of train."),
    click.option(
        "-r", "--representation", "names", multiple=True, help="Repeat it; the first is the baseline."
    ),
    click.option(
        "--parser", "parsers", type=click.Choice(list(PARSERS)), multiple=True, help="May be repeated."
    ),
    click.option(
        "--set",
        "changes",
        metavar="KEY=VALUE",
        multiple=True,
        help="A setting; repeat a key to compare values.",
    ),
    click.option("--seeds", type=_COUNT, metavar="N", help="Three by default."),
    click.option("--tags", type=click.Choice(["gold", "automatic"])),
    click.option("--punct/--no-punct", "punctuation", default=None, help="Whether punctuation is scored."),
    click.option("--subtypes/--no-subtypes", default=None, help="Whether whole labels are compared."),
    click.option("--minutes", type=float, help="The time budget of each search, on one core; 10 by default."),
    click.option(
        "--trial-words", type=_COUNT, metavar="N", help="A search's trials learn from about N words."
    ),
    click.option("--trial-folds", type=_COUNT, metavar="N", help="Cross-validate each trial of settings."),
    click.option("-o", "--output", "folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path)),
    click.option("--jobs", type=_COUNT, metavar="N", help="Cells at a time; by default as many as fit."),
    click.option("--scheduler", metavar="ADDRESS", help="Run the cells on this Dask cluster."),
    click.option("--no-cache", is_flag=True, help="Train again even where a result is in the cache."),
    click.option("--estimate", "only_estimate", is_flag=True, help="Say how long it would take, and stop."),
    click.option(
        "--write-plan", type=click.Path(dir_okay=False, path_type=Path), help="Save as TOML, and stop."
    ),
    options.as_json,
    options.rules,
    options.reading,
]


def plan_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def carry_out(
    plan: Plan,
    folder: Path | None,
    jobs: int | None,
    scheduler: str | None,
    no_cache: bool,
    only_estimate: bool,
    write_plan: Path | None,
    as_json: bool,
    rules: tuple[Path, ...],
    **given: Any,
) -> Results | None:
    """Lay the options over the plan, run it and print its results. None if it was not to be run."""
    from core.experiments import plan_file
    from core.experiments.estimate import estimate_plan
    from core.experiments.run import Running, run_experiment

    plan = _amended(plan, **given)
    if write_plan:
        plan_file.write_plan(plan, write_plan)
        return None
    if only_estimate:
        estimate = estimate_plan(plan, jobs)
        print_json(estimate._asdict() | {"seconds": estimate.seconds}) if as_json else click.echo(estimate)
        return None
    if not folder:
        raise click.UsageError("Name a folder for the experiment with -o.")
    if not scheduler:
        click.echo(f"{estimate_plan(plan, jobs)} If it is stopped, the same command resumes it.", err=True)
    with Bar() as progress:
        results = run_experiment(plan, folder, Running(jobs, scheduler, not no_cache, rules), progress)
    print_results(results, as_json)
    if missing := results.cell_count - results.cells_done:
        cause = next((cause for row in results.rows for cause in row.failures), "")
        raise TreebenchError(
            f"{missing} of {results.cell_count} cells failed; resuming tries them again. {cause}"
        )
    return results


def _amended(
    plan: Plan, names: tuple[str, ...], parsers: tuple[str, ...], changes: tuple[str, ...], **given: Any
) -> Plan:
    from core.experiments.plan import Setup
    from core.treebank.decoding import DEFAULT_ENCODING

    values = {key: value for key, value in given.items() if value is not None}
    values["skip_broken"] |= plan.skip_broken
    values["encoding"] = DEFAULT_ENCODING.get() or plan.encoding
    if "held_out" in values or "folds" in values:
        if "test" in values or {"held_out", "folds"} <= values.keys():
            raise click.UsageError("Give only one of --test, --held-out and --folds.")
        plan = replace(plan, test="", folds=0)
    grid = _grid([Setup(name) for name in parsers] or plan.parsers, changes)
    return replace(plan, parsers=grid, representations=names or plan.representations).updated(values)


def _grid(setups: Sequence[Setup], changes: tuple[str, ...]) -> tuple[Setup, ...]:
    """Each parser with every combination of the values given for its settings. A key may come again."""
    choices: dict[str, list[str]] = {}
    for key, value in (change.partition("=")[::2] for change in changes):
        choices.setdefault(key, []).append(value)
    known = [{option.key for option in get_parser(setup.parser).OPTIONS} for setup in setups]
    unknown = choices.keys() - set().union(*known)  # these go to every parser, which then names its own
    grid = []
    for setup, own in zip(setups, known, strict=True):
        keys = [key for key in choices if key in own | unknown]
        for values in product(*map(choices.__getitem__, keys)):
            grid.append(setup.changed(**dict(zip(keys, values, strict=True))).portable())
    return tuple(grid)


def print_results(results: Results, as_json: bool, every_table: bool = False) -> None:
    from core.experiments.tables import conclusion, tables, task_tables

    for notice in results.notices:
        warn(notice)
    if as_json:
        print_json(results.to_json())
        return
    click.echo(f"{results.plan.title}. {results.data_summary()}")
    for search in results.searches:
        click.echo(click.wrap_text(f"{search['representation']}: {search['outcome']}", 100, "", "  "))
    of_tasks = task_tables(results)
    for table in tables(results):
        if every_table or table.title.startswith(("Results", "Table")) or table in of_tasks:
            print_captioned(table)
    if answer := conclusion(results):
        click.echo("\n" + click.wrap_text(answer, 100))


def print_captioned(table: Table) -> None:
    click.echo(f"\n{table.title}")
    starred = [any(entry.marked for entry in column) for column in zip(*table.rows, strict=True)]
    rows = [
        [entry.text + ("*" if entry.marked else " " * room) for entry, room in zip(row, starred, strict=True)]
        for row in table.rows
    ]
    print_table([table.header, *rows])
    click.echo(click.wrap_text(table.caption, 100))
