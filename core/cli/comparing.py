"""What the commands share that compare versions of a text."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import click

from core.cli.second_core import both
from core.cli.terminal import report_broken
from core.treebank import Treebank, read_treebank
from core.treebank.gaps import Gap
from core.wording import shortened

LARGE_FILE_BYTES = 4 * 2**20  # from here on, a second process saves more than it costs
LISTED_SENTENCES = 10  # of each version
LISTED_LETTERS = 50


def read_both(one: Path, other: Path, skip_broken: bool) -> tuple[Treebank, Treebank]:
    large = one.stat().st_size > LARGE_FILE_BYTES
    versions = both(partial(read_treebank, one), partial(read_treebank, other), large)
    for version in versions:
        stop_if_broken(version, skip_broken)
    return versions


def stop_if_broken(treebank: Treebank, skip_broken: bool) -> None:
    """Unfinished sentences are to be expected in a comparison, which lists them itself."""
    errors = treebank.errors().items()
    report_broken(
        {index: error for index, error in errors if not treebank.problems[index].unfinished}, skip_broken
    )


def print_left_out(sides: Mapping[str, list[Gap]], err: bool = False) -> None:
    advice = "" if err else "; --json lists them all"
    for name, gaps in sides.items():
        if gaps:
            click.echo(f"\nLeft out of {name}:", err=err)
        for gap in gaps[:LISTED_SENTENCES]:
            text = shortened(gap.text, LISTED_LETTERS)
            click.echo(f"  {gap.file}:{gap.line}: {f'“{text}” ' * bool(text)}{gap.cause}", err=err)
        if len(gaps) > LISTED_SENTENCES:
            click.echo(f"  and {len(gaps) - LISTED_SENTENCES:,} more{advice}", err=err)
