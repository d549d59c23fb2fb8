"""treebench parse"""

from pathlib import Path

import click

from core.cli import options
from core.cli.terminal import Bar, emit, read_whole, refuse_inputs, warn


@click.command("parse")
@click.argument("model_path", metavar="MODEL", type=options.INPUT)
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("--invert", is_flag=True, help="Write UD, not the model's representation.")
@options.output
@options.reading
def command(model_path: Path, path: Path, invert: bool, output: Path | None, skip_broken: bool) -> None:
    """Parse a CoNLL file, or a folder of them. Its own heads and labels are never read."""
    from core.evaluation.scores import seen_notice
    from core.parsers import model
    from core.parsers.model_file import load_model
    from core.representations import to_ud

    refuse_inputs(output, model_path, path)
    trained = load_model(model_path)
    with Bar() as progress:
        parsed = model.parse(trained, read_whole(path, skip_broken, need_trees=False), progress)
        if invert:
            parsed = to_ud(parsed, progress=progress)
    if seen := parsed.header.seen_in_training:
        warn(seen_notice(seen))
    emit(parsed, output)
