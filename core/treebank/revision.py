"""A treebank with some sentences replaced by edited ones, at a cost that does not grow with its size."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from core.treebank.column import Column, Field, Ints
from core.treebank.header import Header
from core.treebank.problem import Problem
from core.treebank.scan import scan
from core.treebank.sentence import Sentence
from core.treebank.tree import Tree, Trees, starts_from
from core.treebank.treebank import Treebank

_REVISED = ("text", "spans", "bounds", "written")


def sentence_for(original: Treebank, index: int, text: str) -> Treebank:
    """A treebank of one sentence, whose `text` has the same lines and words as the one that it replaces."""
    old, content = original.select(np.array([index])), np.frombuffer(text.encode(), np.uint8)
    new = scan(content, 0)
    shift = int(old.lines[0] - new.lines[0])
    problems = {0: new.problems[0]._replace(line=new.problems[0].line + shift)} if new.problems else {}
    return replace(
        old,
        text=content,
        spans=new.spans,
        bounds=new.bounds,
        written=new.trees,
        trees=new.trees,
        problems=problems,
    )


def revised(original: Treebank, edited: Mapping[int, Treebank]) -> Treebank:
    """The whole treebank. The edited sentences' text goes after the original's, and is pointed at there."""
    sentences, parts = np.array(list(edited), np.int32), list(edited.values())
    offsets = starts_from(np.array([len(each.text) for each in (original, *parts)]))[1:-1]
    spans, bounds = original.spans.copy(), original.bounds.copy()
    spans[sentences] = [part.spans[0] + offset for part, offset in zip(parts, offsets, strict=True)]
    bounds[original.trees.words_of(sentences)] = np.concatenate(
        [part.bounds + offset for part, offset in zip(parts, offsets, strict=True)]
    )
    trees = Trees.of(part.trees[0] for part in parts)
    return replace(
        original,
        text=np.concatenate([each.text for each in (original, *parts)]),
        spans=spans,
        bounds=bounds,
        written=original.written.with_sentences(sentences, trees),
        trees=original.trees.with_sentences(sentences, trees),
        problems=dict(_Problems(original.problems, edited)),
    )


class Revision(Treebank):
    """Single sentences and word numbers are at hand at once. Anything else first builds the whole.

    Sent to another process, it is built there, from the original's arrays that the process already has.
    """

    original: Treebank
    edited: Mapping[int, Treebank]

    def __init__(self, original: Treebank, edited: Mapping[int, Treebank]) -> None:
        vars(self).update(
            {name: value for name, value in vars(original).items() if name not in _REVISED},
            original=original,
            edited=edited,
            trees=_Trees(original, edited),
            problems=_Problems(original.problems, edited),
        )

    def __getattr__(self, name: str) -> Any:
        if name not in _REVISED:
            raise AttributeError(name)
        return getattr(self.whole, name)

    def __reduce__(self) -> tuple[Callable[..., Treebank], tuple[Any, ...]]:
        return revised, (self.original, self.edited)

    @cached_property
    def whole(self) -> Treebank:
        return revised(self.original, self.edited)

    def __len__(self) -> int:
        return len(self.original)

    def __getitem__(self, index: int) -> Sentence:
        return self.edited[index][0] if index in self.edited else self.original[index]

    @property
    def word_count(self) -> int:
        return self.original.word_count

    def select(self, sentences: Ints) -> Treebank:
        if len(sentences) != 1:
            return self.whole.select(sentences)
        return self.edited.get(int(sentences[0])) or self.original.select(sentences)

    def with_trees(self, trees: Trees, header: Header | None = None) -> Treebank:
        return self.whole.with_trees(trees, header)

    def with_columns(self, columns: Mapping[Field, Column]) -> Treebank:
        return self.whole.with_columns(columns)


class _Trees(Trees):
    _original: Treebank
    _edited: Mapping[int, Treebank]

    def __init__(self, original: Treebank, edited: Mapping[int, Treebank]) -> None:
        trees = original.trees
        vars(self).update(starts=trees.starts, lengths=trees.lengths, _original=original, _edited=edited)

    def __getattr__(self, name: str) -> Any:
        if name not in ("heads", "labels"):
            raise AttributeError(name)
        edited = Trees.of(each.trees[0] for each in self._edited.values())
        whole = self._original.trees.with_sentences(np.array(list(self._edited), np.int32), edited)
        vars(self).update(heads=whole.heads, labels=whole.labels)
        return vars(self)[name]

    def __reduce__(self) -> tuple[type[Trees], tuple[Any, ...]]:
        return Trees, (self.starts, self.heads, self.labels)

    def __getitem__(self, sentence: int) -> Tree:
        return self._edited[sentence].trees[0] if sentence in self._edited else self._original.trees[sentence]


class _Problems(Mapping[int, Problem]):
    def __init__(self, original: Mapping[int, Problem], edited: Mapping[int, Treebank]) -> None:
        self.original, self.edited = original, edited

    def __getitem__(self, index: int) -> Problem:
        return self.edited[index].problems[0] if index in self.edited else self.original[index]

    def __iter__(self) -> Iterator[int]:
        broken = {index for index, sentence in self.edited.items() if sentence.problems}
        return iter(sorted(broken.union(self.original.keys() - self.edited.keys())))

    def __len__(self) -> int:
        changes = (
            len(sentence.problems) - (index in self.original) for index, sentence in self.edited.items()
        )
        return len(self.original) + sum(changes)
