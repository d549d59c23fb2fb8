"""treebench downstream"""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, warn
from core.downstream.tasks import LEARNERS, TASKS, TREES
from core.errors import FileError, TreebenchError
from core.parsers.registry import DEFAULT_PARSER, PARSERS

if TYPE_CHECKING:
    from core.downstream.results import StudyResults

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("downstream")
@click.argument(
    "tasks", metavar="ner|frames|coref...", type=click.Choice(list(TASKS)), nargs=-1, required=True
)
@click.option("--data", metavar="DIR", type=_FOLDER, required=True, help="A folder of annotated files.")
@click.option("--treebank", metavar="DIR", type=_FOLDER, help="Their trees, if those are somewhere else.")
@click.option("-r", "--representation", "names", multiple=True, help="May be repeated; ud by default.")
@click.option("--preset", metavar="hybrid-16|function-heads", help="All the representations of a study.")
@click.option(
    "--trees",
    type=click.Choice(list(TREES)),
    multiple=True,
    default=["parsed"],
    show_default=True,
    help="May be repeated; add none to learn whether syntax helps.",
)
@click.option("--quick", is_flag=True, help="A first answer: no jackknifing, and fewer iterations.")
@click.option("--parser", type=click.Choice(list(PARSERS)), default=DEFAULT_PARSER, show_default=True)
@click.option("--set", "changes", metavar="KEY=VALUE", multiple=True, help="A setting of the parser.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True, help="The parser's.")
@click.option(
    "--learner",
    type=click.Choice(list(LEARNERS)),
    default="linear",
    show_default=True,
    help="For frames; the paper has decision trees.",
)
@click.option("--targets-from", metavar="REP|none", default="", help="Find frame targets in other trees.")
@click.option("--gazetteer", type=_FILE, help="Your own names: a name, a tab and a type on each line.")
@click.option("--word-lists", type=_FILE, help="A TOML file with a language's pronouns, for coref.")
@click.option("--score-on", type=click.Choice(["test", "dev"]), default="test", show_default=True)
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the answers here, for the window and for resuming.",
)
@click.option(
    "--chart", type=click.Path(dir_okay=False, path_type=Path), help="LAS against F1: .pdf, .svg or .png."
)
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Processes; by default as many as fit.")
@click.option("--no-cache", is_flag=True, help="Train again even where a result is in the cache.")
@options.as_json
@options.rules
@options.reading
def command(
    data: Path,
    treebank: Path | None,
    score_on: str,
    skip_broken: bool,
    names: tuple[str, ...],
    preset: str | None,
    parser: str,
    changes: tuple[str, ...],
    folder: Path | None,
    chart: Path | None,
    jobs: int | None,
    no_cache: bool,
    as_json: bool,
    rules: tuple[Path, ...],
    **given: Any,
) -> None:
    """Ask whether a representation helps named entities, frames or coreference."""
    from core.downstream.export import export_study
    from core.downstream.readers.folder import Data
    from core.downstream.run import run_study
    from core.downstream.study import Study
    from core.experiments import plan_file
    from core.experiments.formats import CHART_FORMATS, check_suffix
    from core.experiments.plan import Setup
    from core.treebank.decoding import DEFAULT_ENCODING

    if chart:  # now, so that no work is lost
        check_suffix(chart, CHART_FORMATS)
        if not chart.parent.is_dir():
            raise FileError(chart, None, "Its folder does not exist.")
    names += plan_file.preset(preset).representations if preset else ()
    setup = Setup(parser, dict(change.partition("=")[::2] for change in changes))
    where = Data(data, treebank, score_on, skip_broken, DEFAULT_ENCODING.get() or "")
    study = Study(where, representations=names or ("ud",), parser=setup, **given)
    with tempfile.TemporaryDirectory() as scratch, Bar() as progress:
        results = run_study(study, folder or Path(scratch), jobs, not no_cache, rules, progress)
    if results.failures and not results.rows:
        raise TreebenchError(results.failures[0])
    _print(results, as_json)
    if chart:
        export_study(results, chart)
    if results.failures:
        raise TreebenchError(f"Some systems failed; the same command tries them again. {results.failures[0]}")


def _print(results: StudyResults, as_json: bool) -> None:
    from core.cli.experiments import print_captioned
    from core.downstream.tables import tables

    for report in results.join_reports():
        click.echo(report, err=True)
    for notice in results.notices:
        warn(notice)
    if as_json:
        print_json(results.to_json())
        return
    for table in tables(results):
        print_captioned(table)
