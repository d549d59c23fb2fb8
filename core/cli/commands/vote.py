"""treebench vote"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.cli import options
from core.cli.terminal import Bar, advising_representation, emit, refuse_inputs, warn

if TYPE_CHECKING:
    from core.treebank.pairing import Pairing


@click.command("vote")
@click.argument("paths", metavar="PARSED...", type=options.INPUT, nargs=-1, required=True)
@click.option("-r", "--representation", "name", help="What those files are in that do not say so themselves.")
@options.careful
@options.output
@options.rules
@options.reading
def command(
    paths: tuple[Path, ...],
    name: str | None,
    careful: bool,
    output: Path | None,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Combine parses into one UD tree for each sentence of the first. Ties go to the earlier files."""
    from core.cli.comparing import stop_if_broken
    from core.parsers.model import as_parse
    from core.parsers.voting import vote
    from core.representations import to_ud
    from core.representations.careful import carefully
    from core.representations.recognition import representation_of
    from core.representations.user_rules import user_catalogue
    from core.treebank import read_treebank
    from core.treebank.pairing import pair

    refuse_inputs(output, *paths)
    catalogue, first = user_catalogue(rules), read_treebank(paths[0])
    voters, broken, seen = [], set(), 0.0
    for position, path in enumerate(paths):
        parsed = read_treebank(path) if position else first
        stop_if_broken(parsed, skip_broken)
        pairing = pair(first, parsed)
        broken |= _broken_in(pairing)
        seen = max(seen, parsed.header.seen_in_training)
        with advising_representation():
            representation = representation_of(
                parsed, None if parsed.header.representation else name, catalogue
            )
        if careful:
            representation = carefully(representation, parsed)
        voters.append(pairing.trees_over(first, to_ud(parsed, representation).trees))
        if absent := len(first) - int(voters[-1].present.sum()):
            warn(f"{path} has no tree for {absent:,} of the {len(first):,} sentences, so no vote there.")
        if extra := len(parsed) - len(pairing.sentences_in()[1]):
            warn(f"Left out {extra:,} of the {len(parsed):,} sentences of {path}, which {paths[0]} lacks.")
    with Bar() as progress:
        trees = vote(voters, progress)
    voted = as_parse(first, trees, catalogue.representation("ud", first.source), seen)
    emit(voted.without(sorted(broken)), output)


def _broken_in(pairing: Pairing) -> set[int]:
    """The first file's sentences whose counterparts are broken."""
    broken = {index for index, problem in pairing.parsed.problems.items() if not problem.unfinished}
    return {
        ours for ours, _, theirs, _ in pairing.stretches[~pairing.retokenised].tolist() if theirs in broken
    }
