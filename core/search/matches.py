"""What a search found. It holds no treebank, so it can be sent to another process."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from core.errors import TreebenchError
from core.search.request import Block, Label
from core.treebank import Flags, Ints
from core.treebank.column import ranges

NodeId = int | str  # a word's ID, 0 for the anchor, or an empty node's ID such as "8.1"


def node_id(word: int, decimal: int) -> NodeId:
    return f"{word}.{decimal}" if decimal else word


@dataclass(frozen=True, eq=False)
class Matches:
    """Row `i` of every array is one match. Rows are in order of `place`."""

    pattern: Block
    plain: bool  # plain text, whose matches run from the node `first` to the node `last`
    enhanced: bool
    by_sentence: Ints  # the number of matches in each sentence of the treebank, kept or not
    sentences: Ints
    words: dict[str, Ints]  # by node name: word IDs; an empty node has that of the word before it
    decimals: dict[str, Ints]  # by node name: 1 for the empty node 8.1, and 0 for a word
    label_codes: dict[str, Ints]  # by edge name: places in `labels`
    labels: list[Label]

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def count(self) -> int:
        return int(self.by_sentence.sum())

    @property
    def complete(self) -> bool:
        """False if there were too many matches to keep. The counts are exact even then."""
        return len(self) == self.count

    @property
    def found_sentences(self) -> Ints:
        return np.flatnonzero(self.by_sentence)

    @property
    def edge_names(self) -> list[str]:
        return [edge.name for edge in self.pattern.edges if edge.named]

    def require_complete(self) -> None:
        if not self.complete:
            raise TreebenchError(
                f"There are {self.count:,} matches, and only {len(self):,} could be kept. "
                "Narrow the request to list or group them."
            )

    def node(self, row: int, name: str) -> NodeId:
        return node_id(self.words[name].item(row), self.decimals[name].item(row))

    def rows_in(self, sentence: int) -> range:
        return range(*np.searchsorted(self.sentences, np.array([sentence, sentence + 1], np.int32)).tolist())

    def place(self, row: int) -> tuple[int, ...]:
        """Rows are sorted by this: the sentence, and then two numbers for each node."""
        names = self.pattern.nodes_by_interest
        parts = (column[name].item(row) for name in names for column in (self.words, self.decimals))
        return self.sentences.item(row), *parts

    def word_of(self, row: int) -> int:
        """The ID of the word that a match is chiefly about; 0 if it has none."""
        found = (self.node(row, name) for name in self.pattern.nodes_by_interest)
        return next((node for node in found if isinstance(node, int) and node), 0)

    def words_in(self, rows: range) -> frozenset[int]:
        """The IDs of the words that these matches of one sentence hold."""
        part = slice(rows.start, rows.stop)
        if self.plain:
            found = [
                ranges(self.words["first"][part], (self.words["last"][part] - self.words["first"][part]) + 1)
            ]
        else:
            found = [words[part][self.decimals[name][part] == 0] for name, words in self.words.items()]
        return frozenset(word for ids in found for word in np.flatnonzero(np.bincount(ids)).tolist()) - {0}

    def select(self, rows: Flags) -> Matches:
        """Only these rows, such as those of one group."""
        return replace(
            self,
            by_sentence=np.bincount(self.sentences[rows], minlength=len(self.by_sentence)),
            sentences=self.sentences[rows],
            words={name: column[rows] for name, column in self.words.items()},
            decimals={name: column[rows] for name, column in self.decimals.items()},
            label_codes={name: column[rows] for name, column in self.label_codes.items()},
        )
