"""What a block asks of nodes and edges, as flags over whole columns."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from core.progress import Progress
from core.search.corpus import Corpus
from core.search.graph import Graph
from core.search.request import ABSENT, Comparison, Edge, Layer, Node, Request, Shape, Test
from core.treebank import Column, Flags, Ints

REPORT_SECONDS = 0.1

Value = TypeVar("Value")


class Conditions:
    def __init__(self, corpus: Corpus, graph: Graph, progress: Progress) -> None:
        self.corpus, self.graph, self.progress = corpus, graph, progress
        self._reported = time.monotonic()

    def report(self, done: float, stage: str = "Searching") -> None:
        if time.monotonic() - self._reported > REPORT_SECONDS:
            self.progress.update(done, stage)
            self._reported = time.monotonic()

    def sentences(self, request: Request) -> Ints:
        passing = self.graph.present.copy()
        for test in request.sentence_tests:
            if isinstance(test, Shape):
                passing &= self.corpus.has_shape(self.graph, test.name) != test.negated
            else:
                passing &= self._passes(test, self.corpus.comments(test.feature))
        return np.flatnonzero(passing)

    def column(self, feature: str, of_edge: bool) -> Column:
        """By label code for an edge, and by node otherwise."""
        if of_edge:
            return Column.of([label.feature(feature) for label in self.graph.labels])
        return self.corpus.feature(self.graph, feature)

    def passing(self, clause: Node, of_edge: bool) -> Flags:
        size = len(self.graph.labels if of_edge else self.graph)
        passing = np.zeros(size, bool)
        for tests in clause.alternatives:
            alternative = np.ones(size, bool)
            for test in tests:
                alternative &= self._passes(test, self.column(test.feature, of_edge))
            passing |= alternative
        return passing

    def labels(self, edge: Edge) -> Flags:
        return self._each(edge.accepts, self.graph.labels, edge.tests)

    def ends(self, edge: Edge) -> Flags:
        """For an edge with a `*`: the nodes that can stand at its other end."""
        edges, passing = self.graph.edges, np.zeros(len(self.graph), bool)
        passing[(edges.heads if edge.head else edges.dependents)[self.labels(edge).take(edges.labels)]] = True
        return passing

    def compared(self, clause: Comparison, edges: set[str]) -> tuple[Ints, Ints]:
        """Both features in shared codes, where 0 is absent."""
        index = {ABSENT: 0}

        def codes(name: str, feature: str) -> Ints:
            # A parse's label equals gold's when only the prefix differs.
            prefix = Layer.PARSED.value if name in edges and feature == "label" else ""
            return self.column(feature, name in edges).coded_by(index, lambda text: text.removeprefix(prefix))

        return codes(clause.first, clause.first_feature), codes(clause.second, clause.second_feature)

    def _passes(self, test: Test, column: Column) -> Flags:
        return self._each(test.accepts, column.values, [test]).take(column.codes)

    def _each(self, accepts: Callable[[Value], bool], values: list[Value], tests: Sequence[Test]) -> Flags:
        if all(test.values is None or isinstance(test.values, frozenset) for test in tests):
            return np.fromiter(map(accepts, values), bool, len(values))
        # One value can keep an expression busy for ever, so the stage is named before the first.
        stage = "Matching a regular expression"
        self.progress.update(0, stage)
        passing = []
        for done, value in enumerate(values):
            self.report(done / len(values), stage)
            passing.append(accepts(value))
        return np.array(passing, bool)
