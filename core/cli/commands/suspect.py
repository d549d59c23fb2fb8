"""treebench suspect"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, print_table, report_broken

if TYPE_CHECKING:
    from core.suspects.finding import Suspect
    from core.treebank import Treebank


@click.command("suspect")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("--top", type=click.IntRange(min=1), default=100, show_default=True, help="How many to list.")
@options.as_json
@options.reading
def command(path: Path, top: int, as_json: bool, skip_broken: bool) -> None:
    """Rank the gold arcs against which cross-validated parsers agree with each other. Arcs are in UD."""
    from core.representations import as_gold
    from core.suspects.finding import VOTERS, find_suspects
    from core.suspects.rows import COLUMNS, suspect_row
    from core.treebank import read_treebank

    treebank = read_treebank(path)
    if treebank.trees.present.any():  # broken sentences stay in place, so that the others keep their numbers
        report_broken(treebank.errors(), skip_broken)
    with Bar() as progress:
        gold = as_gold(treebank, progress)
        found = find_suspects(gold, top, progress=progress)
    suspects = [found[place] for place in range(len(found))]
    if as_json:
        print_json({"parsers": VOTERS, "suspects": [_described(gold, suspect) for suspect in suspects]})
    elif suspects:
        print_table([COLUMNS, *(suspect_row(gold, suspect) for suspect in suspects)])
    else:
        click.echo("The parsers agree against gold nowhere.")


def _described(gold: Treebank, suspect: Suspect) -> dict[str, Any]:
    from core.treebank import Field

    sentence = gold[suspect.sentence]
    return {
        "sentence": suspect.sentence + 1,
        "sent_id": sentence.comment("sent_id"),
        "word": suspect.word,
        "form": sentence.field(suspect.word, Field.FORM),
        "gold": dict(zip(("head", "label"), suspect.gold, strict=True)),
        "suggested": dict(zip(("head", "label"), suspect.suggested, strict=True)),
        "votes": suspect.votes,
    }
