"""From files to a parse of the open treebank. This runs in a child process."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.files import file_title
from core.progress import Progress
from core.representations import Catalogue
from core.representations.recognition import representation_of
from core.treebank import Column, Field, Treebank, read_treebank
from core.treebank.gaps import Why, find_gaps
from core.treebank.pairing import UNPAIRED, Pairing, pair
from core.workspace.parse import Parse

RETOKENISED = (
    "The parse tokenises or splits this sentence differently. It is scored by alignment, without blame."
)


def read_parse(
    path: Path | tuple[Path, ...],
    gold: Treebank,
    named: str | None,
    rules: Sequence[object],
    progress: Progress,
    encoding: str | None = None,
) -> Parse:
    parsed = read_treebank(path, encoding)
    pairing = pair(gold, parsed)
    representation = representation_of(parsed, named, Catalogue().with_rules(rules), gold)
    title = file_title(path if isinstance(path, Path) else path[0] if len(path) == 1 else path[0].parent)
    parse = Parse(
        title.removesuffix(representation.name).rstrip("-_. ") or "parse",
        representation,
        parsed.trees,
        parsed.header.seen_in_training,
        path=path,
        encoding=encoding,
        tags=_tags_over(gold, pairing),
    )
    return laid_over(gold, parse, pairing)


def laid_over(gold: Treebank, parse: Parse, pairing: Pairing) -> Parse:
    """The parse with its trees over gold's words, and with the reasons for those that it lacks."""
    parse = replace(parse, trees=pairing.trees_over(gold))
    if pairing.parsed.problems or not pairing.is_plain:
        _note_gaps(parse, gold, pairing)
    return parse


def _note_gaps(parse: Parse, gold: Treebank, pairing: Pairing) -> None:
    ours, theirs = find_gaps(gold, pairing, with_problems_of_gold=False)
    parse.pairing, parse.gaps = pairing, (ours, theirs)
    paired = set(pairing.sentences_in()[1].tolist())
    parse.extra = [(gap.file, gap.line, gap.text) for gap in theirs if gap.sentence not in paired]

    errors = dict.fromkeys(pairing.overlaps, RETOKENISED) | {gap.sentence: gap.cause for gap in ours}
    faults = {gap.sentence: gap for gap in theirs if gap.why is not Why.UNMATCHED}
    for start, end, their_start, their_end in pairing.stretches.tolist() if faults else ():
        if fault := next((faults[each] for each in range(their_start, their_end) if each in faults), None):
            errors |= dict.fromkeys(range(start, end), f"{fault.file}:{fault.line}: {fault.cause}")
    parse.errors = dict(sorted(errors.items()))


def _tags_over(gold: Treebank, pairing: Pairing) -> Column:
    tags, codes = pairing.parsed.column(Field.UPOS), np.zeros(gold.word_count, np.int32)
    linked = pairing.links != UNPAIRED
    codes[pairing.links[linked]] = tags.codes[linked]
    return Column(codes, tags.values or ["_"])
