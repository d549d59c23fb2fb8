"""treebench stats"""

from __future__ import annotations

from pathlib import Path

import click

from core.cli import options
from core.cli.terminal import (
    Bar,
    print_json,
    print_table,
    read_whole,
)


@click.command("stats")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("-r", "--representation", "name", help="By default, the one that IN is in.")
@options.as_json
@options.rules
@options.reading
def command(path: Path, name: str | None, as_json: bool, rules: tuple[Path, ...], skip_broken: bool) -> None:
    """Count changed words, crossing arcs, arc lengths, depths and labels."""
    from core.evaluation.statistics import TITLES, measure
    from core.representations import as_gold
    from core.representations.user_rules import user_catalogue

    treebank = read_whole(path, skip_broken)
    name = name or treebank.header.representation or "ud"
    representation = user_catalogue(rules, treebank).representation(name, treebank.source)
    with Bar() as progress:
        summary = measure(as_gold(treebank), representation, progress).summary()
    if as_json:
        print_json(summary)
    else:
        print_table([["", representation.name], *([title, summary[key]] for key, title in TITLES.items())])
