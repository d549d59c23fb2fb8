"""The sentence list: which sentences it holds, and in what order."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from core.drawing.diagram import Mark
from core.editing.marks import ReviewMark, Status
from core.evaluation.blame import Blame
from core.events import Event
from core.treebank import Ints
from core.workspace.panes import BLAME_MARKS
from core.workspace.workspace import Workspace

Measure = Callable[[Workspace], Ints | None]  # a number for each sentence; None while it is unknown


def _errors(*kinds: Blame) -> Measure:
    return lambda space: (
        np.sum([space.review.by_sentence[kind] for kind in kinds], 0) if space.review else None
    )


def _changed(space: Workspace) -> Ints | None:
    return space.changes.words if space.changes else None


def _among(space: Workspace, sentences: Iterable[int]) -> Ints:
    chosen = np.zeros(len(space.document.gold), np.int8)
    chosen[np.fromiter(sentences, np.intp)] = 1
    return chosen


def _without_tree(space: Workspace) -> Ints:
    document = space.document
    chosen = _among(space, document.parse.errors if document.parse else ())
    chosen[document.history.without_tree()] = 1
    return chosen


def _marked(wanted: Callable[[ReviewMark], object]) -> Callable[[Workspace], Ints]:
    return lambda space: _among(
        space, (index for index, mark in space.document.marks.items() if wanted(mark))
    )


_reviewed = _marked(lambda mark: mark.status is Status.REVIEWED)


def _lengths(space: Workspace) -> Ints:
    return space.document.gold.trees.lengths


FILTERS: dict[str, Measure | None] = {
    "All sentences": None,
    "Changed by the toggles": _changed,
    "With any error": _errors(Blame.PARSER, Blame.INTRODUCED),
    "With an introduced error": _errors(Blame.INTRODUCED),
    "With a parser error": _errors(Blame.PARSER),
    "With a forgiven error": _errors(Blame.FORGIVEN),
    "Without a tree": _without_tree,
    "Edited": lambda space: _among(space, space.document.history.edited),
    "Reviewed": _reviewed,
    "Not reviewed": lambda space: 1 - _reviewed(space),
    "Doubtful": _marked(lambda mark: mark.status is Status.DOUBTFUL),
    "With a note": _marked(lambda mark: mark.note),
}
ORDERS: dict[str, Measure | None] = {  # the largest come first
    "File order": None,
    "Most errors": _errors(Blame.PARSER, Blame.INTRODUCED),
    "Most introduced": _errors(Blame.INTRODUCED),
    "Most changed": _changed,
    "Longest": _lengths,
    "Shortest": lambda space: -_lengths(space),
}


class Selection(NamedTuple):
    """Sentences that something else has picked, such as those behind a figure."""

    title: str
    sentences: Ints


class Listing:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.filter, self.order = next(iter(FILTERS)), next(iter(ORDERS))
        self.selection: Selection | None = None  # takes the filter's place
        self.sentences: Ints = np.zeros(0, int)
        self.changed: Event[[]] = Event()
        workspace.opened.subscribe(lambda: self.set_filter(next(iter(FILTERS))))
        workspace.results_changed.subscribe(self._update)
        workspace.marked.subscribe(self._update)

    def set_filter(self, name: str) -> None:
        self.filter, self.selection = name, None
        self._update(chosen=True)

    def set_order(self, name: str) -> None:
        self.order = name
        self._update(chosen=True)

    def show_only(self, selection: Selection) -> None:
        self.selection = selection
        self._update(chosen=True)

    def renew_selection(self, selection: Selection | None) -> None:
        """As `show_only`, but the sentence on show stays."""
        self.selection = selection
        self._update()

    def row_of(self, index: int) -> int | None:
        if index < len(self.sentences) and self.sentences[index] == index:  # as in the whole list
            return index
        rows = np.flatnonzero(self.sentences == index)
        return int(rows[0]) if len(rows) else None

    def step(self, step: int) -> None:
        """To the next or previous sentence of the list, even if the one on show is not in it."""
        index = self.workspace.document.index
        row = self.row_of(index)
        if row is None:
            row = (
                int(np.count_nonzero(self.sentences < index)) - (step > 0)
                if ORDERS[self.order] is None
                else -1
            )
        if 0 <= row + step < len(self.sentences):
            self.workspace.go_to(int(self.sentences[row + step]))

    def counts_of(self, index: int) -> list[tuple[Mark, int]]:
        """The sentence's errors by class, where it has any."""
        review = self.workspace.review
        kinds = (Blame.INTRODUCED, Blame.PARSER) if review else ()
        return [
            (BLAME_MARKS[kind], n) for kind in kinds if review and (n := int(review.by_sentence[kind][index]))
        ]

    def flaw_of(self, index: int) -> str:
        """In a word, why gold's sentence has no tree."""
        problem = self.workspace.document.gold.problems.get(index)
        return "" if problem is None else "Unfinished" if problem.unfinished else "Broken"

    def why_empty(self) -> str:
        measure = FILTERS[self.filter]
        if self.selection or measure is None or measure(self.workspace) is not None:
            return "There is no such sentence."
        needs_parse = measure is not _changed and self.workspace.document.parse is None
        return "Train a parser, or open a parse, to list its errors." if needs_parse else "Counting…"

    def _update(self, chosen: bool = False) -> None:
        space = self.workspace
        sentences: Ints = np.arange(len(space.document.gold))
        if self.selection:
            sentences = self.selection.sentences
        elif measure := FILTERS[self.filter]:
            values = measure(space)
            sentences = sentences[:0] if values is None else np.flatnonzero(values)
        if (measure := ORDERS[self.order]) and (values := measure(space)) is not None:
            sentences = sentences[np.argsort(-values[sentences], kind="stable")]
        if chosen or not np.array_equal(sentences, self.sentences):
            self.sentences = sentences
            self.changed.emit()
        if chosen and len(sentences) and self.row_of(space.document.index) is None:
            space.go_to(int(sentences[0]))
