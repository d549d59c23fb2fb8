"""What commands read, and what they print."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.errors import FileError, TreebenchError, UnfinishedError
from core.progress import Progress

if TYPE_CHECKING:
    from core.treebank import Treebank

QUIET_SECONDS = 1.0  # work that is over by then needs no bar


class Bar(Progress):
    """A progress bar on standard error; where that is no terminal, a line for each stage."""

    def __init__(self) -> None:
        self.started, self.stage = time.monotonic(), ""
        self.bar: Any = None

    def __enter__(self) -> Bar:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()

    def update(self, done: float | None, stage: str) -> None:
        if done is not None and time.monotonic() - self.started < QUIET_SECONDS:
            return
        if not sys.stderr.isatty():
            if stage != self.stage:
                click.echo(stage if done is None else f"{done:4.0%} {stage}", err=True)
        else:
            if self.bar is None:
                from tqdm import tqdm

                self.bar = tqdm(total=1.0, leave=False, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")
            self.bar.set_description(stage, refresh=stage != self.stage)
            self.bar.update(0 if done is None else min(done, 1.0) - self.bar.n)
        self.stage = stage

    def warn(self, message: str) -> None:
        if self.bar is not None:
            self.bar.clear()
        warn(message)


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def report_broken(errors: Mapping[int, FileError], skip: bool) -> None:
    """Stop at the first broken sentence, or name each one that is left out."""
    if errors and not skip:
        first, *others = (errors[index] for index in sorted(errors))
        kinds = Counter("unfinished" if isinstance(error, UnfinishedError) else "broken" for error in others)
        counts = " and ".join(f"{count:,} {kind}" for kind, count in kinds.items())
        rest = f" Other sentences: {counts}." if others else ""
        raise TreebenchError(f"{first}{rest} --skip-broken leaves such sentences out.")
    for index, error in errors.items():
        warn(f"Left out sentence {index + 1}: {error}")


def read_whole(path: Path, skip_broken: bool, need_trees: bool = True) -> Treebank:
    """A file or a folder, with no broken sentence."""
    from core.treebank import read_treebank

    treebank = read_treebank(path)
    unfinished = sum(problem.unfinished for problem in treebank.problems.values())
    if need_trees and unfinished == len(treebank) > 0:
        cause = "No sentence has a whole tree yet, so it cannot be used as gold or training data."
        raise FileError(path, None, f"{cause} “treebench parse” can fill in the heads.")
    errors = treebank.errors(need_trees)
    report_broken(errors, skip_broken)
    return treebank.without(list(errors))


def emit(treebank: Treebank, output: Path | None) -> None:
    from core.treebank import to_bytes, write_treebank

    if output:
        write_treebank(treebank, output)
    else:
        click.echo(to_bytes(treebank), nl=False)


def print_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, indent=2))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """The first column is aligned left and the others right."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        click.echo("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return "-" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


@contextmanager
def advising_representation() -> Iterator[None]:
    from core.representations.recognition import UndeclaredRepresentation

    try:
        yield
    except UndeclaredRepresentation as error:
        advice = f"Pass -r with its representation (perhaps {error.guess}), or -r ud if it is UD after all."
        raise TreebenchError(f"{error} {advice}") from error


def refuse_inputs(output: Path | None, *inputs: Path | None) -> None:
    """For a command whose output does not hold all that its inputs do."""
    from core.files import same_file
    from core.treebank.finding import treebank_files

    if output and output.exists():
        files = (file for path in inputs if path for file in treebank_files(path))
        if any(same_file(output, file) for file in files):
            raise FileError(output, None, "The output may not replace an input; name another file.")
