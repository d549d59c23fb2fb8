"""Where everything in a diagram goes."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from core.drawing.arches import Arches, End, Gaps
from core.drawing.branches import Branches
from core.drawing.diagram import Diagram, Mark, Node
from core.drawing.geometry import (
    END_SPACING,
    MARGIN,
    PILL_HEIGHT,
    TOKEN_HEIGHT,
    WORD_GAP,
    WORD_HEIGHT,
    Box,
    Measure,
    PlacedArc,
    PlacedNode,
    Type,
    pill_width,
)
from core.drawing.spans import PlacedBand, widen_words, with_bands


class Layout(NamedTuple):
    diagram: Diagram
    nodes: list[PlacedNode]  # by place: the row, and then the empty nodes
    arcs: list[PlacedArc]  # those above the words first
    bounds: Box
    bands: tuple[PlacedBand, ...] = ()

    def word_at(self, x: float, y: float) -> int | None:
        """The ID of the word at a point, or of the dependent of the arc there."""
        places = [place for place, node in enumerate(self.nodes, 1) if node.box.contains(x, y)]
        places += [
            arc.arc.dependent
            for arc in self.arcs
            if arc.label_box.contains(x, y) or (arc.pill_width and arc.pill_box.contains(x, y))
        ]
        near = END_SPACING / 2
        lines = sorted(
            (arc.distance_to(x, y), arc.arc.dependent)
            for arc in self.arcs
            if min(arc.head_x, arc.dependent_x) - near <= x <= max(arc.head_x, arc.dependent_x) + near
        )
        places += [place for distance, place in lines if distance <= near]
        return self.nodes[places[0] - 1].node.word or None if places else None

    def word_near(self, x: float, y: float, reach: float = 0.0) -> int | None:
        """The word itself, never its arc. In a top-down tree it also stands at the end of its branch."""
        boxes = [(placed.box, placed.node.word) for placed in self.nodes]
        boxes += [
            (arc.pill_box, self.nodes[arc.arc.dependent - 1].node.word) for arc in self.arcs if arc.pill_width
        ]
        distance, word = min(
            ((box.distance_to(x, y), word) for box, word in boxes if word), default=(0, None)
        )
        return word if distance <= reach else None

    def editable_at(self, x: float, y: float) -> int | None:
        """As `word_at`, but an enhanced arc is not a handle on the basic one."""
        return self._replace(arcs=[arc for arc in self.arcs if arc.arc.mark is not Mark.ENHANCED]).word_at(
            x, y
        )

    def box_of(self, word: int) -> Box | None:
        return next((node.box for node in self.nodes if node.node.word == word), None)


def lay_out(diagrams: Sequence[Diagram], measure: Measure) -> list[Layout]:
    """Diagrams over the same words share the words' positions, so that only their arcs differ."""
    groups: dict[tuple[Node, ...], list[int]] = {}
    for index, diagram in enumerate(diagrams):
        groups.setdefault(diagram.nodes, []).append(index)
    layouts: dict[int, Layout] = {}
    for group in groups.values():
        layouts.update(
            zip(group, _lay_out_together([diagrams[index] for index in group], measure), strict=True)
        )
    return [layouts[index] for index in range(len(diagrams))]


def _lay_out_together(diagrams: list[Diagram], measure: Measure) -> list[Layout]:
    row, tokens = diagrams[0].nodes, diagrams[0].tokens
    # The diagrams without the empty nodes leave room for them too, so that the words still line up.
    empty = max((diagram.empty_nodes for diagram in diagrams), key=len)
    nodes = [*row, *(Node(0, each.text, boxed=True) for each in empty)]
    positions = [*range(1, len(row) + 1), *(each.after + 0.5 for each in empty)]
    order = sorted(range(len(nodes)), key=positions.__getitem__)
    columns = [-1, *sorted(range(len(nodes)), key=order.__getitem__)]  # by place

    sides = [side for diagram in diagrams for side in _sides(diagram, columns, measure)]
    widths = [_width(nodes[index], measure) for index in order]
    widths = [max(sizes) for sizes in zip(widths, *(side.widths for side in sides if side.arcs), strict=True)]
    if bands := [band for diagram in diagrams for band in diagram.bands]:
        widen_words(widths, bands, WORD_GAP, lambda text: measure(text, Type.LABEL))
    gaps = Gaps((left + right) / 2 + WORD_GAP for left, right in pairwise(widths))
    for side in sides:
        side.make_room(gaps)
    for token in tokens:
        first, last = columns[token.first], columns[token.last]
        gaps.widen(End(first, -widths[first] / 2), End(last, widths[last] / 2), measure(token.form, Type.TAG))

    way = -1 if diagrams[0].right_to_left else 1
    middles = list(accumulate(gaps, initial=0.0))
    placed = [
        PlacedNode(node, way * middles[column], widths[column])
        for node, column in zip(nodes, columns[1:], strict=True)
    ]
    floor = max((node.box.bottom for node in placed), default=0) + TOKEN_HEIGHT * bool(tokens) + 1
    if empty:
        floor = max(floor, WORD_HEIGHT + PILL_HEIGHT)
        placed[len(row) :] = [node._replace(top=floor - PILL_HEIGHT - 1) for node in placed[len(row) :]]
    arcs = [side.place(middles, way, floor) for side in sides]
    boxes = [node.box for node in placed] + [arc.label_box for side in arcs for arc in side]
    left = min((box.left for box in boxes), default=0) - MARGIN
    right = max((box.right for box in boxes), default=0) + MARGIN
    layouts = []
    for diagram, above, below in zip(diagrams, arcs[::2], arcs[1::2], strict=True):
        top = min((arc.label_box.top for arc in above), default=0) - MARGIN / 3
        bottom = max((arc.label_box.bottom for arc in below), default=floor) + MARGIN / 3
        own = placed if diagram.empty_nodes else placed[: len(row)]
        layouts.append(Layout(diagram, own, above + below, Box(left, top, right, bottom)))
    if bands:
        return [with_bands(layout, lambda text: measure(text, Type.LABEL)) for layout in layouts]
    return layouts


def _sides(diagram: Diagram, columns: list[int], measure: Measure) -> tuple[Arches | Branches, Arches]:
    above, below = ([arc for arc in diagram.arcs if arc.below == below] for below in (False, True))
    upper = (
        Branches(above, diagram.nodes, columns, measure)
        if diagram.top_down
        else Arches(above, columns, measure)
    )
    return upper, Arches(below, columns, measure)


def _width(node: Node, measure: Measure) -> float:
    form = pill_width(node, measure) if node.boxed else measure(node.form, Type.WORD)
    return max([form, *(measure(row, Type.TAG) for row in node.rows if row)])
