"""Arcs as the branches of a top-down tree, in which each word hangs straight above its place in the row.

Texts keep to their own columns, and branches to the strips between levels, so no line crosses a text.
"""

from collections.abc import Sequence

from core.drawing.arches import Gaps
from core.drawing.diagram import Arc, Diagram, Mark, Node
from core.drawing.geometry import LABEL_HEIGHT, PILL_HEIGHT, Measure, PlacedArc, label_width, pill_width

LEVEL_HEIGHT = LABEL_HEIGHT + 1 + PILL_HEIGHT
LOWEST_STRIP, HIGHEST_STRIP = 14.0, 56.0
SLOPE = 0.06  # at least, so that long branches from one head stay apart
OVERHANG = 10.0  # how much wider than its word a label may be
ABOVE_WORDS = 8.0


def top_down(diagram: Diagram) -> Diagram:
    """Members hang from their phrases. What is not a tree, such as a cycle, keeps its arches."""
    arcs = tuple(arc._replace(below=False) if arc.mark is Mark.MEMBER else arc for arc in diagram.arcs)
    upper = [arc for arc in arcs if not arc.below]
    if sorted(arc.dependent for arc in upper) != list(range(1, len(diagram.nodes) + 1)):
        return diagram
    return (
        diagram._replace(arcs=arcs, top_down=True) if sum(map(len, _levels(upper))) == len(upper) else diagram
    )


class Branches:
    def __init__(
        self, arcs: list[Arc], nodes: Sequence[Node], columns: Sequence[int], measure: Measure
    ) -> None:
        self.arcs, self._columns = arcs, columns
        self._sizes = {
            arc.dependent: (label_width(arc, measure), pill_width(nodes[arc.dependent - 1], measure))
            for arc in arcs
        }
        self.widths = [0.0] * (len(columns) - 1)  # that the columns need
        for place, sizes in self._sizes.items():
            self.widths[columns[place]] = max(sizes) - OVERHANG

    def make_room(self, gaps: Gaps) -> None:
        """The columns' widths have made it."""

    def place(self, middles: Sequence[float], way: int, floor: float) -> list[PlacedArc]:
        placed, bottom = [], -ABOVE_WORDS
        for level in reversed(_levels(self.arcs)):
            ends = [
                [way * middles[self._columns[place]] for place in (arc.head or arc.dependent, arc.dependent)]
                for arc in level
            ]
            longest, top = max(abs(start - end) for start, end in ends), bottom - LEVEL_HEIGHT
            bottom = top - (min(LOWEST_STRIP + SLOPE * longest, HIGHEST_STRIP) if level[0].head else 0)
            placed += [
                PlacedArc(arc, start, end, bottom, top + LABEL_HEIGHT / 2, end, *self._sizes[arc.dependent])
                for arc, (start, end) in zip(level, ends, strict=True)
            ]
        return placed


def _levels(arcs: Sequence[Arc]) -> list[list[Arc]]:
    """The arcs that the root reaches, by depth. Each place has one head."""
    leaving: dict[int, list[Arc]] = {}
    for arc in arcs:
        leaving.setdefault(arc.head, []).append(arc)
    levels, level = [], leaving.get(0, [])
    while level:
        levels.append(level)
        level = [lower for arc in level for lower in leaving.get(arc.dependent, ())]
    return levels
