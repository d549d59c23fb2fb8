"""The syntax of one sentence, and of a whole treebank."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.treebank.column import Column, Flags, Ints, ranges

NO_HEAD = -1


def base(label: str) -> str:
    """A label without its subtypes: `aux` for `aux:pass`."""
    return label.partition(":")[0]


class Tree(NamedTuple):
    """Heads and labels by word ID. Slot 0 is the root: its head is 0 and its label is empty.

    Several words may hang on the root. Nobody changes the lists of a tree that they were given.
    """

    heads: list[int]
    labels: list[str]

    @classmethod
    def as_written(cls, heads: Sequence[str], labels: Sequence[str]) -> Tree:
        """From the fields of words 1 and on. It may have cycles, and words with NO_HEAD."""
        valid = {str(head): head for head in range(len(heads) + 1)}
        return cls([0, *(valid.get(head, NO_HEAD) for head in heads)], ["", *labels])

    @property
    def words(self) -> range:
        return range(1, len(self.heads))

    def arc(self, word: int) -> tuple[int, str]:
        return self.heads[word], self.labels[word]

    def dependents(self) -> list[list[int]]:
        """The dependents of the root and of each word, in word order."""
        dependents: list[list[int]] = [[] for _ in self.heads]
        for word in self.words:
            dependents[self.heads[word]].append(word)
        return dependents

    def preorder(self) -> list[int]:
        """The root and then the words, each followed by its descendants."""
        dependents, order, waiting = self.dependents(), [], [0]
        while waiting:
            order.append(waiting.pop())
            waiting += reversed(dependents[order[-1]])
        return order

    def nonprojective_words(self) -> list[int]:
        """The words whose arc spans a word that its head does not dominate."""
        order = self.preorder()
        rank, size = [0] * len(order), [1] * len(order)
        for position in range(len(order) - 1, 0, -1):
            rank[order[position]] = position
            size[self.heads[order[position]]] += size[order[position]]
        found = []
        for word, head in enumerate(self.heads):
            spanned = rank[head + 1 : word] or rank[word + 1 : head]
            if spanned and not (rank[head] < min(spanned) and max(spanned) < rank[head] + size[head]):
                found.append(word)
        return found


@dataclass(frozen=True, eq=False)
class Trees:
    """The trees of many sentences, flat: sentence `s` owns the words `starts[s]:starts[s + 1]`.

    `heads` are word IDs within the sentence. Every word of a sentence without a tree has NO_HEAD.
    """

    starts: Ints
    heads: Ints
    labels: Column

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, sentence: int) -> Tree:
        words = slice(self.starts[sentence], self.starts[sentence + 1])
        labels = map(self.labels.values.__getitem__, self.labels.codes[words].tolist())
        return Tree([0, *self.heads[words].tolist()], ["", *labels])

    def __iter__(self) -> Iterator[Tree]:
        padded = self.starts + np.arange(len(self.starts))
        heads = np.insert(self.heads, self.starts[:-1], 0).tolist()
        codes = np.insert(self.labels.codes, self.starts[:-1], len(self.labels.values))
        labels = Column(codes, [*self.labels.values, ""]).strings()
        return (Tree(heads[start:end], labels[start:end]) for start, end in pairwise(padded.tolist()))

    @classmethod
    def of(cls, trees: Iterable[Tree]) -> Trees:
        heads: list[int] = []
        labels: list[str] = []
        starts = [0]
        for tree in trees:
            heads += tree.heads[1:]
            labels += tree.labels[1:]
            starts.append(len(heads))
        return cls(np.array(starts, np.int32), np.fromiter(heads, np.int32, len(heads)), Column.of(labels))

    def followed_by(self, other: Trees) -> Trees:
        return Trees(
            starts_from(np.concatenate([self.lengths, other.lengths])),
            np.concatenate([self.heads, other.heads]),
            Column.concatenate([self.labels, other.labels]),
        )

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def sentence_of(self) -> Ints:
        """For each word, the index of its sentence."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def ids(self) -> Ints:
        """For each word, its ID."""
        return ranges(np.ones(len(self), np.int32), self.lengths)

    @property
    def present(self) -> Flags:
        """For each sentence, whether it has a tree."""
        return (self.lengths > 0) & (self.count_by_sentence(self.heads == NO_HEAD) == 0)

    def locate(self, word: int) -> tuple[int, int]:
        """The sentence and the ID of a word that is numbered across all the sentences."""
        sentence = int(np.searchsorted(self.starts, np.int32(word), "right")) - 1
        return sentence, word - int(self.starts[sentence]) + 1

    def count_by_sentence(self, words: Flags) -> Ints:
        # The extra word keeps every start in range; `reduceat` gives an empty sentence the next word's value.
        counts = np.add.reduceat(np.append(words, False), self.starts[:-1], dtype=np.intp)
        return counts * (self.lengths > 0)

    def words_of(self, sentences: Ints) -> Ints:
        return ranges(self.starts[sentences], self.lengths[sentences])

    def select(self, sentences: Ints) -> Trees:
        words = self.words_of(sentences)
        return Trees(starts_from(self.lengths[sentences]), self.heads[words], self.labels.take(words))

    def with_sentences(self, sentences: Ints, trees: Trees) -> Trees:
        """These trees, with the given sentences replaced by `trees`."""
        words = self.words_of(sentences)
        index = {label: code for code, label in enumerate(self.labels.values)}
        heads, codes = self.heads.copy(), self.labels.codes.copy()
        heads[words], codes[words] = trees.heads, trees.labels.coded_by(index)
        return Trees(self.starts, heads, Column(codes, list(index)))

    def regrouped(self, starts: Ints) -> Trees:
        """The same arcs, with sentences joined or parted at these word numbers. No arc may cross one."""
        shifts = np.repeat(self.starts[:-1], self.lengths) - np.repeat(starts[:-1], np.diff(starts))
        return Trees(starts, self.heads + shifts * (self.heads > 0), self.labels)

    def blank(self) -> Trees:
        """The same words with no syntax."""
        count = len(self.heads)
        return Trees(self.starts, np.full(count, NO_HEAD, np.int32), Column(np.zeros(count, np.int32), ["_"]))

    def differs_from(self, other: Trees) -> Flags:
        """For each word, whether its head or its label differs."""
        return (self.heads != other.heads) | ~self.labels.agrees_with(other.labels)

    def depths(self) -> Ints:
        """For each word, the number of arcs up to the root; -1 on or below a cycle."""
        root = len(self.heads)
        above = np.where(self.heads > 0, self.starts[self.sentence_of] + self.heads - 1, root)
        above = np.append(above, root)
        depths = np.append(np.ones(root, np.int32), np.int32(0))
        # Each round doubles the distance jumped, so a few rounds cross the longest sentence.
        for _ in range(int(self.lengths.max(initial=0)).bit_length()):
            if above.min() == root:
                break
            depths += depths.take(above)
            above = above.take(above)
        return np.where(above == root, depths, -1)[:root]


def starts_from(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
