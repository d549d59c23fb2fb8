"""Arguments and options that several commands share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

INPUT = click.Path(exists=True, path_type=Path)

output = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write; .gz, .xz and .bz2 are packed. Standard output by default.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")
careful = click.option("--careful", is_flag=True, help="Repair a parser's complements before inverting them.")
rules = click.option(
    "--rule", "rules", type=INPUT, multiple=True, help="A TOML file with a transform of your own, for -r."
)


def _use_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name:
        from core.treebank.decoding import DEFAULT_ENCODING, known_encoding

        context.call_on_close(partial(DEFAULT_ENCODING.reset, DEFAULT_ENCODING.set(known_encoding(name))))


encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_use_encoding,
    expose_value=False,
    help="Of treebanks that are not Unicode, such as latin-1 or cp1257.",
)


def reading(command: _Command) -> _Command:
    """For a command that reads treebanks, so `--encoding` comes with it."""
    meaning = "Leave broken and unfinished sentences out, and name them."
    return click.option("--skip-broken", is_flag=True, help=meaning)(encoding(command))
