"""treebench compare"""

from pathlib import Path

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, print_table, read_whole


@click.command("compare")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option(
    "-r", "--representation", "names", multiple=True, required=True, help="Once for each to compare."
)
@options.as_json
@options.rules
@options.reading
def command(
    path: Path, names: tuple[str, ...], as_json: bool, rules: tuple[Path, ...], skip_broken: bool
) -> None:
    """Set the statistics of representations side by side, with the LAS between each pair."""
    from core.evaluation.comparison import compare
    from core.evaluation.statistics import TITLES
    from core.representations import as_gold
    from core.representations.user_rules import user_catalogue

    treebank = read_whole(path, skip_broken)
    catalogue = user_catalogue(rules, treebank)
    representations = [catalogue.representation(name, treebank.source) for name in names]
    with Bar() as progress:
        summary = compare(as_gold(treebank), representations, progress).summary()
    if as_json:
        print_json(summary)
        return
    # Names are too long to head columns, so the rows of the first table number them.
    numbers = range(1, len(names) + 1)
    between = zip(numbers, summary["representations"], summary["las"], strict=True)
    print_table(
        [
            ["LAS, with punctuation and subtypes", *numbers],
            *([f"{number} {name}", *row] for number, name, row in between),
            [""] * (len(names) + 1),
            *([title, *(each[key] for each in summary["statistics"])] for key, title in TITLES.items()),
        ]
    )
