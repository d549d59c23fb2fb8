"""The lines of a treebank that are not words: comments, multiword tokens and empty nodes."""

import re
from typing import NamedTuple

import numpy as np

from core.search.request import ABSENT
from core.treebank import Column, Ints, Treebank
from core.treebank.column import ranges


class Lines(NamedTuple):
    sentences: Ints
    groups: list[list[str]]  # for each line, the groups of the expression

    def numbers(self, group: int) -> Ints:
        return np.array([int(groups[group]) for groups in self.groups], np.intp)


def find_lines(treebank: Treebank, expression: str) -> Lines:
    """The lines that begin with the expression, in the sentences that have a tree."""
    # A search for a line feed skips ahead, where one for "^" would try every byte.
    found = list(re.finditer(b"\n" + expression.encode(), b"\n" + treebank.text.data))
    offsets = np.array([line.start() for line in found], np.intp)
    firsts, ends = np.searchsorted(offsets, treebank.spans.T)
    counts = (ends - firsts) * treebank.trees.present
    groups = [[group.decode() for group in found[line].groups()] for line in ranges(firsts, counts).tolist()]
    return Lines(np.repeat(np.arange(len(treebank)), counts), groups)


def comments(treebank: Treebank, key: str) -> Column:
    """By sentence, the value of `# key = value`."""
    values = zip(treebank.comments(key), treebank.trees.present.tolist(), strict=True)
    return Column.of([value if present and value is not None else ABSENT for value, present in values])


def multiword_tokens(treebank: Treebank) -> Lines:
    """The groups are the first ID, the last ID and the form."""
    return find_lines(treebank, r"([0-9]+)-([0-9]+)\t([^\t]*)")


def empty_nodes(treebank: Treebank) -> Lines:
    """The groups are the two parts of the ID, and then the other nine fields."""
    return find_lines(treebank, r"([0-9]{1,4})\.([1-9][0-9]{0,3})" + r"\t([^\t\r\n]*)" * 9)
