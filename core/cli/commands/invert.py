"""treebench invert"""

from functools import partial
from pathlib import Path

import click

from core.cli import options
from core.cli.second_core import converted
from core.cli.terminal import Bar, advising_representation, emit, read_whole, refuse_inputs


@click.command("invert")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("-r", "--representation", "name", help="What IN is in, if it does not say so itself.")
@options.careful
@click.option("--model", type=options.INPUT, help="The parser's model, whose counts --careful then uses too.")
@options.output
@options.rules
@options.reading
def command(
    path: Path,
    name: str | None,
    careful: bool,
    model: Path | None,
    output: Path | None,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Convert a treebank or a parse back to UD."""
    from core.representations import to_ud
    from core.representations.recognition import representation_of
    from core.representations.user_rules import user_catalogue

    if model and not careful:
        raise click.UsageError("--model is only of use with --careful.")
    refuse_inputs(output, model, path if skip_broken or path.is_dir() else None)
    treebank = read_whole(path, skip_broken)
    with advising_representation():
        representation = representation_of(treebank, name, user_catalogue(rules))
    if careful:
        from core.cli.careful import with_care
        from core.parsers.model_file import load_model

        representation = with_care(representation, treebank, load_model(model) if model else None)
    with Bar() as progress:
        inverted = converted(treebank, partial(to_ud, current=representation), progress)
    emit(inverted, output)
