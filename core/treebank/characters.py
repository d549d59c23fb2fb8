"""A treebank's text without its spaces, which is the same however it is tokenised."""

import re
from typing import NamedTuple

import numpy as np

from core.treebank.column import TAB, Field, Flags, Ints, join_fields
from core.treebank.treebank import Treebank

# Unicode's category Zs, which the official scorer drops from forms.
_SPACES = list(map(chr, (0x20, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000)))
_RANGE = re.compile(rb"([0-9]+)-([0-9]+)\t([^\t\n]*)")
_RANGE_LINE = re.compile(rb"\n" + _RANGE.pattern)


class Characters(NamedTuple):
    """Offsets count bytes. A word of a multiword token has the span of the whole token."""

    text: bytes
    starts: Ints  # by word
    ends: Ints
    in_multiword: Flags
    cuts: Ints  # sentence `s` is text[cuts[s] : cuts[s + 1]]

    def token(self, word: int) -> str:
        return self.text[self.starts[word] : self.ends[word]].decode()


def characters_of(treebank: Treebank) -> Characters:
    offsets, lengths = treebank.extents(Field.FORM)
    token_of, in_multiword = np.arange(treebank.word_count), np.zeros(treebank.word_count, bool)
    for first, size, start, end in _multiword_tokens(treebank):
        token_of[first : first + size], in_multiword[first : first + size] = first, True
        lengths[first : first + size] = 1  # nothing but the separator
        offsets[first], lengths[first] = start, end - start + 1
    forms = join_fields(treebank.text, offsets, lengths).decode()
    for space in _SPACES:  # one character is found many times faster than its several bytes
        forms = forms.replace(space, "")
    joined = forms.encode()
    ends = np.flatnonzero(np.frombuffer(joined, np.uint8) == TAB) - np.arange(treebank.word_count)
    bounds = np.concatenate([[0], ends])
    return Characters(
        joined.replace(b"\t", b""), bounds[token_of], ends, in_multiword, bounds[treebank.trees.starts]
    )


def _multiword_tokens(treebank: Treebank) -> list[tuple[int, int, int, int]]:
    """The number of each one's first word, how many it has, and where its form starts and ends."""
    text, trees, bounds = treebank.text.data, treebank.trees, treebank.bounds
    # Only the lines between words are looked through.
    after = np.where(trees.ids == 1, treebank.spans[trees.sentence_of, 0], np.roll(bounds[:, -1], 1))
    words = np.flatnonzero(bounds[:, 0] - after > 1)
    return [
        (word, int(line[2]) - int(line[1]) + 1, *line.span(3))
        for word, start, end in zip(
            words.tolist(), after[words].tolist(), bounds[words, 0].tolist(), strict=True
        )
        if (line := _RANGE.match(text, start, end) or _RANGE_LINE.search(text, start, end))
    ]
