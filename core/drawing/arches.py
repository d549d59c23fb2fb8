"""Arcs as arches on one side of the words: their levels, their ends, and room for their labels."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from core.drawing.diagram import Arc
from core.drawing.geometry import (
    END_SPACING,
    FIRST_LEVEL,
    LABEL_CLEARANCE,
    LEVEL,
    Measure,
    PlacedArc,
    label_width,
)


class End(NamedTuple):
    column: int
    offset: float  # from the middle of the word


class Gaps(list[float]):
    """Between the middles of neighbouring columns. They only grow, so what has once found room keeps it."""

    def length(self, start: End, end: End) -> float:
        return sum(self[start.column : end.column]) + end.offset - start.offset

    def widen(self, start: End, end: End, needed: float) -> None:
        if start.column < end.column and (lack := needed - self.length(start, end)) > 0:
            for gap in range(start.column, end.column):
                self[gap] += lack / (end.column - start.column)


class Arches:
    def __init__(self, arcs: list[Arc], columns: Sequence[int], measure: Measure) -> None:
        """`columns` gives each place's column, from 0; its slot 0 is for the root."""
        size = len(columns) - 1 if arcs else 0  # most diagrams have nothing below their words
        self.arcs = sorted(
            arcs, key=lambda arc: abs(columns[arc.head] - columns[arc.dependent]) if arc.head else size
        )
        self._joined = [(columns[arc.head or arc.dependent], columns[arc.dependent]) for arc in self.arcs]
        self._label_widths = [label_width(arc, measure) for arc in self.arcs]
        self._levels = self._nest(size)
        # On each word the tallest arc ends in the middle, and lower ones towards the side they leave by.
        ends: list[list[tuple[int, int, int, bool]]] = [[] for _ in range(size)]
        for index, ((head, dependent), level) in enumerate(zip(self._joined, self._levels, strict=True)):
            way = (head > dependent) - (head < dependent)
            ends[dependent].append((way, -way * level, index, False))
            if way:
                ends[head].append((-way, way * level, index, True))
        self.widths = [END_SPACING * max(len(here) - 1, 0) for here in ends]  # that the columns need
        self._ends: dict[tuple[int, bool], End] = {}
        self._risers: list[list[tuple[int, End]]] = [[] for _ in range(size)]
        for column, here in enumerate(ends):
            for position, (_, _, index, is_head) in enumerate(sorted(here)):
                end = End(column, END_SPACING * position - self.widths[column] / 2)
                self._ends[index, is_head] = end
                self._risers[column].append((self._levels[index], end))
        self._tallest = [max((level for level, _ in risers), default=0) for risers in self._risers]
        self._labelled: dict[int, tuple[End, End]] = {}  # the stretch of each arc that holds its label

    def make_room(self, gaps: Gaps) -> None:
        roots = []
        for index, (arc, width) in enumerate(zip(self.arcs, self._label_widths, strict=True)):
            if arc.head:
                self._labelled[index] = max(self._stretches(index), key=lambda stretch: gaps.length(*stretch))
                gaps.widen(*self._labelled[index], width + 2 * LABEL_CLEARANCE)
            else:
                roots.append((self._ends[index, False], width))
        for (start, one), (end, other) in pairwise(sorted(roots)):
            gaps.widen(start, end, (one + other) / 2 + LABEL_CLEARANCE)

    def place(self, middles: Sequence[float], way: int, floor: float) -> list[PlacedArc]:
        def x_of(end: End) -> float:
            return middles[end.column] + end.offset

        placed = []
        for index, (arc, width) in enumerate(zip(self.arcs, self._label_widths, strict=True)):
            head_x = dependent_x = label_x = x_of(self._ends[index, False])
            if arc.head:
                head_x = x_of(self._ends[index, True])
                start, end = map(x_of, self._labelled[index])
                room = width / 2 + LABEL_CLEARANCE
                label_x = min(max((head_x + dependent_x) / 2, start + room), end - room)
            rise = FIRST_LEVEL + LEVEL * (self._levels[index] - 1)
            foot, y = (floor, floor + rise) if arc.below else (0.0, -rise)
            placed.append(PlacedArc(arc, way * head_x, way * dependent_x, foot, y, way * label_x, width))
        return placed

    def _nest(self, size: int) -> list[int]:
        """Short arcs first, each one level above the highest that it overlaps; roots above them all."""
        over_gap, levels = [0] * size, []
        for left, right in map(sorted, self._joined):
            levels.append(max(over_gap[left:right] or over_gap) + 1)
            over_gap[left:right] = [levels[-1]] * (right - left)
        return levels

    def _stretches(self, index: int) -> list[tuple[End, End]]:
        """The parts of an arc's top between the lines of other arcs that cross it."""
        left, right = sorted((self._ends[index, True], self._ends[index, False]))
        level = self._levels[index]
        crossed = (column for column in range(left.column + 1, right.column) if self._tallest[column] > level)
        crossings = [end for column in crossed for height, end in self._risers[column] if height > level]
        return [
            (one, other) for one, other in pairwise([left, *crossings, right]) if one.column < other.column
        ]
