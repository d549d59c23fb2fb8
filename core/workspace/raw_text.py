"""A sentence's lines, for reading."""

import re
from typing import NamedTuple

from core.editing.annotation import annotation_of, text_with
from core.treebank import Sentence
from core.treebank.header import HYBRID_TREE_KEY

MOST_CHARACTERS = 500_000


class RawText(NamedTuple):
    lines: list[str]
    word_lines: dict[int, int]  # by word ID: its position among the lines


def raw_text(sentence: Sentence) -> RawText:
    """As edited, and with UD's arcs."""
    text = text_with(sentence, annotation_of(sentence))[:MOST_CHARACTERS]
    lines = [
        line
        for line in re.split(r"\r?\n", text)
        if line.strip() and not line.startswith(f"# {HYBRID_TREE_KEY} ")
    ]
    ids = {str(word): word for word in range(1, len(sentence) + 1)}
    firsts = (line.partition("\t")[0] for line in lines)
    return RawText(lines, {ids[first]: position for position, first in enumerate(firsts) if first in ids})
