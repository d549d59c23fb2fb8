"""Time every feature, through the command line and the window, beside the peers.

The table goes to standard output, and each row to standard error as it is measured. Without a PART, all are
run. The exit status is 1 if a measurement failed, but not if a target was missed.
"""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from benchmarks import commands, training, window
from benchmarks.data import SOURCES, Data
from benchmarks.processes import ROOT, run
from benchmarks.results import Row, markdown, with_growth

PARTS: dict[str, Callable[[Data], Iterator[Row]]] = {
    "help": commands.help_text,
    "convert": commands.converting,
    "stats": commands.counting,
    "eval": commands.scoring,
    "search": commands.searching,
    "render": commands.rendering,
    "train": training.training_and_parsing,
    "vote": training.voting,
    "suspect": training.suspecting,
    "start": window.starting,
    "window": window.sitting,
}
WITHOUT_A_PARSER = {"help", "convert", "stats", "search", "render"}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--on",
    "names",
    type=click.Choice(list(SOURCES), case_sensitive=False),
    multiple=True,
    help="Only on this data; it may be repeated. Growth needs 200k and 2M.",
)
@click.option("--full", is_flag=True, help="Also what takes many minutes, and all features in all languages.")
@click.option("--json", "json_path", type=click.Path(dir_okay=False, path_type=Path), help="Write JSON too.")
@click.option("--treebanks", type=click.Path(path_type=Path), default=ROOT.parent / "shared/data")
def main(
    parts: tuple[str, ...], names: tuple[str, ...], full: bool, json_path: Path | None, treebanks: Path
) -> None:
    parts, names, started = parts or tuple(PARTS), names or tuple(SOURCES), time.monotonic()
    if set(names) != {"sample"} and not treebanks.is_dir():
        raise click.UsageError(f"{treebanks} is absent. Name it with --treebanks, or run --on sample.")
    # An installed program has its bytecode, even where PYTHONDONTWRITEBYTECODE is set.
    run(sys.executable, "-m", "compileall", "-q", "core", "gui", "resources", "benchmarks", folder=ROOT)
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TREEBENCH_HOME=home, OPENBLAS_NUM_THREADS="1")
        if set(parts) - WITHOUT_A_PARSER:
            rows.append(training.compilation(Path(home)))
        for name in names:
            with tempfile.TemporaryDirectory() as folder:
                data = Data(name, treebanks.resolve(), Path(folder), full)
                for row in (row for part in parts for row in _measure(part, data)):
                    row.data = name
                    rows.append(row)
                    click.echo(f"{time.monotonic() - started:4.0f} s  {' | '.join(row.cells())}", err=True)

    rows = list(with_growth(rows, "200k", "2M"))
    verdicts = Counter(filter(None, map(Row.verdict, rows)))
    counts = ", ".join(f"{count} {word}" for word, count in verdicts.most_common())
    click.echo(f"{markdown(rows)}\n\n{counts}; in {(time.monotonic() - started) / 60:.1f} minutes.")
    if json_path:
        json_path.write_text(json.dumps([row.as_json() for row in rows], indent=2), "utf-8")
    sys.exit(any(row.failed for row in rows))


def _measure(part: str, data: Data) -> Iterator[Row]:
    """A part that fails does not cost the others' results."""
    try:
        yield from PARTS[part](data)
    except Exception as error:
        click.echo(repr(error), err=True)
        yield Row(part, None, note=str(error).strip().rpartition("\n")[2], failed=True)


if __name__ == "__main__":
    main()
