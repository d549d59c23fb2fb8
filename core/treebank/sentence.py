"""One sentence of a treebank. It is only a view, so making one costs next to nothing."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from core.treebank.column import Field
from core.treebank.problem import Problem
from core.treebank.tree import Tree

if TYPE_CHECKING:
    from core.treebank.treebank import Treebank


def comment_pattern(key: str) -> str:
    """With the line feed before it, which is found many times faster than the start of a line."""
    equals = "[ \t=]+" if key == "sent_id" else " *="  # UD v1 wrote no "=" there
    return rf"\n#[ \t]*{re.escape(key)}{equals}(.*)"


class MultiwordToken(NamedTuple):
    first: int
    last: int
    form: str


class Sentence:
    """Words are named by their IDs, from 1."""

    __slots__ = ("first", "index", "treebank")

    def __init__(self, treebank: Treebank, index: int, first: int) -> None:
        self.treebank, self.index, self.first = treebank, index, first

    def __len__(self) -> int:
        return int(self.treebank.trees.starts[self.index + 1]) - self.first

    def field(self, word: int, which: Field) -> str:
        treebank, row = self.treebank, self.first + word - 1
        if which in treebank.replaced:
            column = treebank.replaced[which]
            return column.values[column.codes[row]]
        bounds = treebank.bounds
        return str(treebank.text.data[bounds.item(row, which) : bounds.item(row, which + 1) - 1], "utf-8")

    def fields(self, which: Field) -> list[str]:
        """One field by word ID; slot 0 is empty."""
        return ["", *(self.field(word, which) for word in range(1, len(self) + 1))]

    @property
    def tree(self) -> Tree:
        return self.treebank.trees[self.index]

    @property
    def problem(self) -> Problem | None:
        return self.treebank.problems.get(self.index)

    def written_arcs(self) -> Tree:
        """What can be drawn of a broken tree. It may have cycles, and words with NO_HEAD."""
        return Tree.as_written(self.fields(Field.HEAD)[1:], self.fields(Field.DEPREL)[1:])

    @property
    def raw(self) -> str:
        """The lines as they stand in the file."""
        start, end = self.treebank.spans[self.index]
        return str(self.treebank.text.data[start:end], "utf-8")

    def comment(self, key: str) -> str | None:
        """The value of `# key = value`."""
        values = re.findall(comment_pattern(key), "\n" + self.raw)
        return values[-1].strip() if values else None

    @property
    def text(self) -> str:
        return self.comment("text") or " ".join(self.fields(Field.FORM)[1:])

    def multiword_tokens(self) -> list[MultiwordToken]:
        lines = re.findall(r"^([0-9]+)-([0-9]+)\t([^\t]*)", self.raw, re.MULTILINE) if len(self) else []
        return [MultiwordToken(int(first), int(last), form) for first, last, form in lines]
