"""The hits of a search, and the user's place among them."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from core.search import UNDEFINED, Matches
from core.treebank import Field, Sentence

CONTEXT_WORDS = 14
GAP_WORDS = 5  # more than this between two matched words are cut short

Place = tuple[int, ...]  # the beginning of a `Matches.place`. It outlives the matches, and even the hit.


class Piece(NamedTuple):
    """Of a hit in its context."""

    text: str
    found: bool = False
    names: str = ""


def group_title(values: tuple[str, ...]) -> str:
    return " · ".join("(none)" if value == UNDEFINED else value for value in values)


class Hits:
    def __init__(self, matches: Matches) -> None:
        self.matches, self.count = matches, matches.count
        self.sentences = matches.found_sentences
        self._before = np.cumsum(matches.by_sentence) - matches.by_sentence  # by sentence

    def __len__(self) -> int:
        """Those at hand, which of millions are only a stretch."""
        return len(self.matches)

    def number(self, row: int) -> int:
        """Among all hits, from 1."""
        return self._before.item(self.matches.sentences[0]) + row + 1

    def place(self, row: int) -> Place:
        """A hit that has its word to itself is known by that word, so it stays the same under a new head."""
        place = self.matches.place(row)
        return place[:3] if len(self.rows_at(place[:3])) == 1 else place

    def rows_at(self, place: Place) -> range:
        """If there is no such hit, the empty range where it would be."""

        def key(row: int) -> Place:
            return self.matches.place(row)[: len(place)]

        rows = range(len(self))
        return range(bisect_left(rows, place, key=key), bisect_right(rows, place, key=key))

    def sentence_beyond(self, sentence: int, step: int) -> int:
        """The next or previous one with a hit. The ends wrap round."""
        position = np.searchsorted(self.sentences, sentence + (step > 0)) - (step < 0)
        return self.sentences.item(position % len(self.sentences))

    def start_for(self, sentence: int, start: int, room: int) -> int:
        """Where a stretch of `room` hits must begin to reach the sentence. This one began at `start`."""
        if self.matches.complete or (len(self) and start <= sentence <= self.matches.sentences[-1]):
            return start
        spare = max(0, room - self.matches.by_sentence.item(sentence))
        return int(np.searchsorted(self._before, self._before[sentence] - spare // 2))

    def in_context(self, row: int, sentence: Sentence) -> list[Piece]:
        """The words before the hit come first, even if there are none."""
        matches, found = self.matches, sorted(self.matches.words_in(range(row, row + 1)))

        def between(first: int, end: int) -> str:
            words = range(max(1, first), min(end, len(sentence) + 1))
            return " ".join(sentence.field(word, Field.FORM) for word in words)

        if not found:
            return [Piece(between(1, 3 * CONTEXT_WORDS))]
        pieces = [Piece(between(found[0] - CONTEXT_WORDS, found[0]))]
        for word, following in zip(found, [*found[1:], None], strict=True):
            names = [name for name in matches.words if not matches.plain and matches.node(row, name) == word]
            pieces.append(Piece(between(word, word + 1), True, " ".join(names)))
            if following is None:
                pieces.append(Piece(between(word + 1, word + 1 + CONTEXT_WORDS)))
            elif following - word > GAP_WORDS + 1:
                pieces.append(Piece(f"{between(word + 1, word + 3)} … {between(following - 2, following)}"))
            elif following - word > 1:
                pieces.append(Piece(between(word + 1, following)))
        return pieces
