"""treebench train"""

from pathlib import Path

import click

from core.cli import options
from core.cli.terminal import Bar, read_whole, refuse_inputs
from core.errors import FileError
from core.parsers.registry import DEFAULT_PARSER, PARSERS


@click.command("train")
@click.argument("path", metavar="TRAIN", type=options.INPUT)
@click.option("-r", "--representation", "name", help="By default, the one that TRAIN is in.")
@click.option("--parser", type=click.Choice(list(PARSERS)), default=DEFAULT_PARSER, show_default=True)
@click.option("--preset", help="fast (the default) or accurate; for MaltParser, tuned.")
@click.option("--set", "changes", metavar="KEY=VALUE", multiple=True, help="A setting of the parser.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, show_default=True)
@click.option(
    "-o", "--output", metavar="MODEL", type=click.Path(dir_okay=False, path_type=Path), required=True
)
@options.rules
@options.reading
def command(
    path: Path,
    name: str | None,
    parser: str,
    preset: str | None,
    changes: tuple[str, ...],
    seed: int,
    output: Path,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Train a parser on a treebank, in any representation."""
    from core.parsers import model
    from core.parsers.model_file import save_model
    from core.representations.user_rules import user_catalogue

    # Checked now, so that no training is lost.
    if not output.parent.is_dir():
        raise FileError(output, None, "Its folder does not exist.")
    refuse_inputs(output, path)
    settings = dict(change.partition("=")[::2] for change in changes) | ({"preset": preset} if preset else {})
    treebank = read_whole(path, skip_broken)
    name = name or treebank.header.representation or "ud"
    representation = user_catalogue(rules, treebank).representation(name, treebank.source)
    with Bar() as progress:
        trained = model.train(treebank, representation, parser, settings, seed, progress)
    save_model(trained, output)
