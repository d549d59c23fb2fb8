"""treebench transform"""

from functools import partial
from pathlib import Path

import click

from core.cli import options
from core.cli.second_core import converted
from core.cli.terminal import Bar, emit, read_whole, refuse_inputs


@click.command("transform")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("-r", "--representation", "name", required=True, help="Such as casehead_p+cophead_f.")
@options.output
@options.rules
@options.reading
def command(path: Path, name: str, output: Path | None, rules: tuple[Path, ...], skip_broken: bool) -> None:
    """Write a treebank in another representation."""
    from core.representations import convert
    from core.representations.user_rules import user_catalogue

    refuse_inputs(output, path if skip_broken or path.is_dir() else None)
    treebank = read_whole(path, skip_broken)
    representation = user_catalogue(rules, treebank).representation(name, treebank.source)
    with Bar() as progress:
        transformed = converted(treebank, partial(convert, target=representation), progress)
    emit(transformed, output)
