"""From a file to a parse of the open treebank. This runs in a child process."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.files import file_title
from core.progress import Progress
from core.representations import Catalogue
from core.representations.recognition import representation_of
from core.treebank import Column, Field, Treebank, read_treebank
from core.treebank.pairing import trees_over
from core.workspace.parse import Parse


def read_parse(
    path: Path, gold: Treebank, named: str | None, rules: Sequence[object], progress: Progress
) -> Parse:
    parsed = read_treebank(path)
    trees = trees_over(gold, parsed)
    representation = representation_of(parsed, named, Catalogue().with_rules(rules), gold)
    errors = {index: str(error) for index, error in parsed.errors().items()}
    name = file_title(path).removesuffix(representation.name).rstrip("-_. ") or "parse"
    return Parse(
        name,
        representation,
        trees,
        parsed.header.seen_in_training,
        errors,
        path,
        tags=_tags_over(gold, parsed),
    )


def _tags_over(gold: Treebank, parsed: Treebank) -> Column:
    readable = np.flatnonzero((gold.trees.lengths > 0) & (parsed.trees.lengths > 0))
    tags, codes = parsed.column(Field.UPOS), np.zeros(gold.word_count, np.int32)
    codes[gold.trees.words_of(readable)] = tags.codes[parsed.trees.words_of(readable)]
    return Column(codes, tags.values or ["_"])
