"""The parts of a layout and their sizes. y grows downwards, and is 0 at the top of the words."""

from collections.abc import Callable
from enum import IntEnum
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from core.drawing.diagram import Arc, Mark, Node


class Type(IntEnum):
    """The value is the font's size."""

    WORD = 17
    LABEL = 13
    TAG = 11


Point = tuple[float, float]
Measure = Callable[[str, Type], float]  # the width of a text

LEVEL = 21.0  # between the tops of nested arcs
FIRST_LEVEL = 25.0
LABEL_HEIGHT = 17.0
LABEL_PADDING = 3.0
LABEL_CLEARANCE = 6.0  # between a label and a line that rises beside it
CUE_WIDTH = 13.0
END_SPACING = 7.0  # between the ends of arcs on one word
WORD_GAP = 14.0
WORD_HEIGHT = 25.0
ROW_HEIGHT = 15.0
TOKEN_HEIGHT = 20.0
BOX_PADDING = 12.0
PILL_HEIGHT = 19.0  # of a word in a top-down tree, and of an empty node
MARGIN = 12.0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def distance_to(self, x: float, y: float) -> float:
        return max(self.left - x, x - self.right, self.top - y, y - self.bottom, 0.0)


class PlacedNode(NamedTuple):
    node: Node
    x: float  # its middle
    width: float
    top: float = 0.0  # only an empty node stands lower than the words

    @property
    def box(self) -> Box:
        half = self.width / 2 + 4
        if self.top:
            return Box(self.x - half, self.top, self.x + half, self.top + PILL_HEIGHT)
        return Box(self.x - half, 1, self.x + half, WORD_HEIGHT + ROW_HEIGHT * len(self.node.rows) + 1)


class PlacedArc(NamedTuple):
    """An arch over or under the words, or a branch of a top-down tree, which ends in a label and a pill."""

    arc: Arc
    head_x: float  # for a root, the same as dependent_x
    dependent_x: float
    foot: float  # the y of an arch's ends, or of a branch's start
    y: float  # of the middle of its label, and of an arch's level stretch
    label_x: float
    label_width: float
    pill_width: float = 0.0  # 0 for an arch

    @property
    def label_box(self) -> Box:
        half = self.label_width / 2
        return Box(
            self.label_x - half, self.y - LABEL_HEIGHT / 2, self.label_x + half, self.y + LABEL_HEIGHT / 2
        )

    @property
    def pill_box(self) -> Box:
        half, top = self.pill_width / 2, self.y + LABEL_HEIGHT / 2 + 1
        return Box(self.label_x - half, top, self.label_x + half, top + PILL_HEIGHT)

    @property
    def course(self) -> tuple[Point, ...]:
        """From the head to the dependent."""
        if self.pill_width:
            return (self.head_x, self.foot), (self.dependent_x, self.y - LABEL_HEIGHT / 2)
        down = (self.dependent_x, self.y), (self.dependent_x, self.foot)
        return ((self.head_x, self.foot), (self.head_x, self.y), *down) if self.arc.head else down

    def distance_to(self, x: float, y: float) -> float:
        return min(_distance(x, y, start, end) for start, end in pairwise(self.course))


def has_cue(mark: Mark) -> bool:
    return mark in (Mark.PARSER, Mark.INTRODUCED, Mark.FORGIVEN, Mark.DIFFERENT)


def label_width(arc: Arc, measure: Measure) -> float:
    return measure(arc.label, Type.LABEL) + 2 * LABEL_PADDING + CUE_WIDTH * has_cue(arc.mark)


def pill_width(node: Node, measure: Measure) -> float:
    return measure(node.form, Type.LABEL) + BOX_PADDING


def _distance(x: float, y: float, start: Point, end: Point) -> float:
    across, down = end[0] - start[0], end[1] - start[1]
    along = ((x - start[0]) * across + (y - start[1]) * down) / (across**2 + down**2 or 1)
    share = min(max(along, 0), 1)
    return hypot(start[0] + share * across - x, start[1] + share * down - y)
