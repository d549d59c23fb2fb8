"""A layout as a few kinds of shape, in painting order. Colours are roles of the theme."""

from collections.abc import Iterator
from math import copysign, cos, hypot, inf, pi, sin
from typing import NamedTuple

from core.drawing.diagram import Arc, Mark, Node, Verdict
from core.drawing.geometry import (
    CUE_WIDTH,
    LABEL_HEIGHT,
    LABEL_PADDING,
    PILL_HEIGHT,
    ROW_HEIGHT,
    TOKEN_HEIGHT,
    WORD_HEIGHT,
    Box,
    PlacedArc,
    PlacedNode,
    Point,
    Type,
    has_cue,
)
from core.drawing.layout import Layout
from core.drawing.spans import SPAN_HEIGHT, VERDICT_WIDTH, PlacedSpan

CORNER = 9.0
THIN, THICK, HALO = 1.2, 2.4, 8.0
OUTLINE = 1.4
DASHES = 4.0, 2.0  # a dash and a gap, in widths of the line
BASELINE = 0.33  # below the middle of a text, in sizes of its font


class Line(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    width: float = THIN
    corner: float = 0.0  # how far from each bend its rounding starts
    dashed: bool = False


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    colour: str


class Plate(NamedTuple):
    box: Box
    fill: str | None
    outline: str | None = None
    corner: float = 4.0
    dashed: bool = False


class Text(NamedTuple):
    x: float  # its middle, both ways
    y: float
    text: str
    type: Type
    colour: str = "ink"
    flush_left: bool = False  # x is then its left end


Shape = Line | Polygon | Plate | Text


class Emphasis(NamedTuple):
    """What is lit, by word ID; 0 is none. Lighting moves nothing."""

    selected: int = 0
    pointed: int = 0
    culprit: int = 0
    found: frozenset[int] = frozenset()

    def glow(self, word: int) -> str | None:
        """The colour behind a word and its arc."""
        if word and word == self.culprit:
            return "culprit"
        return "halo" if word and word in (self.selected, self.pointed) else None


NO_EMPHASIS = Emphasis()


def shapes_of(
    layout: Layout,
    emphasis: Emphasis = NO_EMPHASIS,
    left: float = -inf,
    right: float = inf,
) -> Iterator[Shape]:
    """Only what reaches between `left` and `right` is given."""
    words = [0, *(placed.node.word for placed in layout.nodes)]
    focus = {emphasis.selected, emphasis.pointed} - {0}
    ends = [(words[placed.arc.head], words[placed.arc.dependent]) for placed in layout.arcs]
    related = {word for pair in ends if not focus.isdisjoint(pair) for word in pair}
    lit = {*related, *focus, *emphasis.found, emphasis.culprit} - {0}
    arcs = [
        placed
        for placed in layout.arcs
        if max(placed.head_x, placed.dependent_x, placed.label_x + placed.label_width) >= left
        and min(placed.head_x, placed.dependent_x, placed.label_x - placed.label_width) <= right
    ]

    def glow(placed: PlacedArc) -> str | None:
        return None if placed.arc.mark is Mark.ENHANCED else emphasis.glow(words[placed.arc.dependent])

    for arc in arcs:
        if arc.pill_width:
            yield _guide(arc.label_x, arc.y + LABEL_HEIGHT, 1)  # from behind its pill
        if colour := glow(arc):
            yield Line(arc.course, colour, HALO, CORNER)
    for arc in sorted(arcs, key=lambda arc: arc.arc.head_marked):
        yield from _arrow(arc)
    for arc in arcs:
        yield from _label(arc, glow(arc))
        if arc.pill_width:
            node, box = layout.nodes[arc.arc.dependent - 1].node, arc.pill_box
            yield pill_of(node, box, emphasis)
            yield Text(arc.label_x, box.top + PILL_HEIGHT / 2, node.form, Type.LABEL)
    floors = {place: arc.foot for arc in arcs if arc.arc.below for place in arc.arc[:2]}
    for place, placed in enumerate(layout.nodes, 1):
        if placed.x + placed.width >= left and placed.x - placed.width <= right:
            if placed.node.word in lit:
                yield plate_of(placed.node.word, placed.box, emphasis) or Plate(
                    placed.box, "related", None, 6.0
                )
            yield from _node(placed)
            if place in floors and not placed.top:
                yield from _leader(placed, floors[place] - TOKEN_HEIGHT * bool(layout.diagram.tokens))
    for token in layout.diagram.tokens:
        boxes = layout.nodes[token.first - 1].box, layout.nodes[token.last - 1].box
        start, end, y = (
            min(box.left for box in boxes) + 3,
            max(box.right for box in boxes) - 3,
            boxes[0].bottom,
        )
        yield Line(((start, y + 1), (start, y + 5), (end, y + 5), (end, y + 1)), "muted", 1.0, 3.0)
        yield Text((start + end) / 2, y + 3 + TOKEN_HEIGHT / 2, token.form, Type.TAG, "muted")
    for band in layout.bands:
        yield Text(band.title_x, band.top + SPAN_HEIGHT / 2, band.band.title, Type.LABEL, "muted")
        for span in band.spans:
            if span.right >= left and span.left <= right:
                yield from span_shapes(span, band.band.gold)


def plate_of(word: int, box: Box, emphasis: Emphasis) -> Plate | None:
    """What lights a word. Without colour, a culprit is told by its dashes and a hit by its square corners."""
    found = word in emphasis.found
    fill = emphasis.glow(word) or ("found" if found else None)
    if not fill:
        return None
    culprit = fill == "culprit"
    outline = "accent" if word == emphasis.selected else "culprit_edge" if culprit else None
    return Plate(box, fill, outline or ("found_edge" if found else None), 0.0 if found else 6.0, culprit)


def pill_of(node: Node, box: Box, emphasis: Emphasis) -> Plate:
    return plate_of(node.word, box, emphasis) or Plate(box, "related", "muted" if node.boxed else None, 6.0)


def corners(points: tuple[Point, ...], corner: float) -> Iterator[tuple[Point, Point, Point]]:
    """For each bend of a line: where its rounding starts, the bend, and where the rounding ends."""
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        yield _towards(bend, before, corner), bend, _towards(bend, after, corner)


def _towards(start: Point, end: Point, distance: float) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    share = min(distance / (hypot(across, down) or 1), 0.5)
    return start[0] + across * share, start[1] + down * share


def span_shapes(placed: PlacedSpan, gold: bool) -> Iterator[Shape]:
    """Gold is filled and a prediction outlined. Each verdict has a sign, and a target is underlined."""
    span, left, right, top, width = placed
    bottom, y, colour = top + SPAN_HEIGHT, top + SPAN_HEIGHT / 2, span.verdict.value
    corner = 0.0 if span.target else 6.0
    outline = colour if span.verdict is Verdict.WRONG else None if gold else "muted"
    yield Plate(Box(left, top, right, bottom), "warning_paper" if gold else None, outline, corner)
    if span.verdict is Verdict.MISSED:
        border = (left, y), (left, top), (right, top), (right, bottom), (left, bottom), (left, y)
        yield Line(border, colour, 1.4, corner, dashed=True)
    if span.target:
        yield Plate(Box(left, bottom - 2, right, bottom + 1), "ink", None, 0.0)
    x = (left + right - width) / 2 + 4.5
    if span.verdict is Verdict.MISSED:
        ring = tuple((x + 3.6 * cos(step * pi / 8), y + 3.6 * sin(step * pi / 8)) for step in range(18))
        yield Line(ring, colour, 1.8)
    elif span.verdict is not Verdict.NONE:
        yield from cue_of(Mark(colour), x, y)
    yield Text(
        (left + right + VERDICT_WIDTH * (span.verdict is not Verdict.NONE)) / 2, y, span.label, Type.LABEL
    )


def cue_of(mark: Mark, x: float, y: float) -> Iterator[Shape]:
    """The sign that tells a mark without its colour: a cross, a triangle, a tick or a diamond."""
    colour = mark.value
    if mark is Mark.PARSER:
        yield Line(((x - 3.5, y - 3.5), (x + 3.5, y + 3.5)), colour, 2.0)
        yield Line(((x - 3.5, y + 3.5), (x + 3.5, y - 3.5)), colour, 2.0)
    elif mark is Mark.INTRODUCED:
        yield Polygon(((x, y - 5), (x + 5.2, y + 4.2), (x - 5.2, y + 4.2)), colour)
    elif mark is Mark.FORGIVEN:
        yield Line(((x - 4, y + 0.5), (x - 1.2, y + 3.5), (x + 4, y - 3.8)), colour, 2.0)
    elif mark is Mark.DIFFERENT:
        yield Polygon(((x, y - 5), (x + 4.5, y), (x, y + 5), (x - 4.5, y)), colour)
    elif mark in (Mark.MEMBER, Mark.ENHANCED):
        yield Line(((x - 8, y), (x + 8, y)), colour, OUTLINE, dashed=True)
    else:
        yield Line(((x - 5, y), (x + 5, y)), colour, THIN if mark is Mark.PLAIN else THICK)


def stroke_of(arc: Arc) -> tuple[str, float, bool]:
    """The colour and width of an arc's line, and whether it is dashed."""
    if arc.mark in (Mark.MEMBER, Mark.ENHANCED):
        return arc.mark.value, THIN if arc.mark is Mark.MEMBER else OUTLINE, True
    return (
        (arc.mark.value, THICK, False)
        if arc.head_marked and arc.mark is not Mark.PLAIN
        else ("line", THIN, False)
    )


def is_framed(arc: Arc) -> bool:
    return arc.label_marked and arc.mark is not Mark.PLAIN


def _arrow(placed: PlacedArc) -> Iterator[Shape]:
    colour, width, dashed = stroke_of(placed.arc)
    course = placed.course
    if placed.pill_width and not placed.arc.head:
        if width == THICK:  # the root has no branch, so a stub takes the mark
            yield Line(((placed.head_x, placed.foot - 4), course[0]), colour, width)
    elif placed.pill_width or placed.arc.mark is Mark.MEMBER:
        yield Line(course, colour, width, CORNER, dashed)
    else:
        half, length = (4.4, 9.0) if width == THICK else (3.3, 7.5)
        x, way = placed.dependent_x, copysign(1, placed.y - placed.foot)
        yield Line((*course[:-1], (x, placed.foot + way * (length - 1))), colour, width, CORNER, dashed)
        back = placed.foot + way * length
        yield Polygon(((x, placed.foot), (x - half, back), (x + half, back)), colour)


def _label(placed: PlacedArc, glow: str | None) -> Iterator[Shape]:
    arc, box = placed.arc, placed.label_box
    yield Plate(box, glow or "paper", arc.mark.value if is_framed(arc) else None)
    if has_cue(arc.mark):
        yield from cue_of(arc.mark, box.left + LABEL_PADDING + CUE_WIDTH / 2 - 1, placed.y)
    colour = "muted" if arc.mark is Mark.MEMBER else "ink"
    yield Text(placed.label_x + CUE_WIDTH / 2 * has_cue(arc.mark), placed.y, arc.label, Type.LABEL, colour)


def _leader(placed: PlacedNode, floor: float) -> Iterator[Shape]:
    """It leads the eye from a word with few features down to its arcs."""
    used = max((row for row, text in enumerate(placed.node.rows, 1) if text), default=0)
    top = WORD_HEIGHT + ROW_HEIGHT * used + 2
    if floor - top > ROW_HEIGHT * 1.5:
        yield _guide(placed.x, top, floor - 2)


def _guide(x: float, top: float, bottom: float) -> Plate:
    """A hairline. A plain rectangle is painted several times as fast as a dotted line."""
    return Plate(Box(x - 0.5, top, x + 0.5, bottom), "guide", None, 0.0)


def _node(placed: PlacedNode) -> Iterator[Shape]:
    node, box = placed.node, placed.box
    if placed.top:
        yield Plate(box._replace(left=box.left + 3, right=box.right - 3), None, "enhanced", 6.0, dashed=True)
        yield Text(placed.x, placed.top + PILL_HEIGHT / 2, node.form, Type.LABEL)
        return
    if node.boxed:
        yield Plate(Box(box.left + 3, 3, box.right - 3, WORD_HEIGHT), "related", "muted")
    yield Text(placed.x, WORD_HEIGHT / 2 + 1.5, node.form, Type.LABEL if node.boxed else Type.WORD)
    for row, text in enumerate(node.rows):
        if text:
            yield Text(placed.x, WORD_HEIGHT + ROW_HEIGHT * (row + 0.5) - 1, text, Type.TAG, "muted")
