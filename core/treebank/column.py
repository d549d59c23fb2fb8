"""One field of every word, as small integers and a vocabulary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.treebank.copies import earlier_copies

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

TAB = 9


class Field(IntEnum):
    ID = 0
    FORM = 1
    LEMMA = 2
    UPOS = 3
    XPOS = 4
    FEATS = 5
    HEAD = 6
    DEPREL = 7
    DEPS = 8
    MISC = 9


class Column(NamedTuple):
    """Word `i` has `values[codes[i]]`. Values are distinct; after `take`, some may be unused."""

    codes: Ints
    values: list[str]

    @classmethod
    def of(cls, strings: Sequence[str]) -> Column:
        index: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, strings), np.int32, len(strings))
        return cls(codes, list(index))

    @classmethod
    def concatenate(cls, columns: Sequence[Column]) -> Column:
        index: dict[str, int] = {}
        codes = [column.coded_by(index) for column in columns]
        return cls(np.concatenate(codes) if codes else np.zeros(0, np.int32), list(index))

    def strings(self) -> list[str]:
        return np.array(self.values, dtype=object)[self.codes].tolist()

    def take(self, words: Ints | Flags | slice) -> Column:
        return Column(self.codes[words], self.values)

    def used_values(self) -> list[str]:
        counts = np.bincount(self.codes, minlength=len(self.values))
        return [self.values[code] for code in np.flatnonzero(counts)]

    def test(self, predicate: Callable[[str], bool]) -> Flags:
        """The predicate for every word, computed once for each distinct value."""
        codes, values = self._lightened()
        return np.array([predicate(value) for value in values], dtype=bool)[codes]

    def coded_by(self, index: dict[str, int], key: Callable[[str], str] = str) -> Ints:
        """The codes of `key(value)` in a shared index, which grows by the values that it lacks."""
        shared = [index.setdefault(key(value), len(index)) for value in self.values]
        return np.array(shared, dtype=np.int32)[self.codes]

    def agrees_with(self, other: Column, key: Callable[[str], str] = str) -> Flags:
        index: dict[str, int] = {}
        return self._lightened().coded_by(index, key) == other._lightened().coded_by(index, key)

    def _lightened(self) -> Column:
        """One sentence should not pay for the vocabulary of the treebank that it was taken from."""
        if len(self.codes) >= len(self.values):
            return self
        return Column.of([self.values[code] for code in self.codes.tolist()])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, one after another."""
    ends = np.cumsum(lengths, dtype=np.int32)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum(), dtype=np.int32)


def join_fields(text: Bytes, starts: Ints, lengths: Ints) -> bytes:
    """The fields, each followed by a tab. `lengths` count the separator after each field."""
    joined = text.take(ranges(starts, lengths))
    joined[np.cumsum(lengths) - 1] = TAB
    return joined.tobytes()


def decode_fields(text: Bytes, starts: Ints, lengths: Ints) -> Column:
    """Most fields repeat an earlier one, and NumPy sees that sooner than Python makes a string."""
    models = earlier_copies(text, starts, lengths - 1)
    is_new = models == np.arange(len(models))
    new = Column.of(join_fields(text, starts[is_new], lengths[is_new]).decode().split("\t")[:-1])
    codes = np.empty(len(models), np.int32)
    codes[is_new] = new.codes
    return Column(codes.take(models), new.values)
