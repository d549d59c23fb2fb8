"""The layouts on the way from one drawing of a sentence to another."""

from core.drawing.diagram import Mark
from core.drawing.geometry import Box, PlacedArc
from core.drawing.layout import Layout


def between(old: Layout, new: Layout, share: float) -> Layout:
    """`new`, with its words and arcs only `share` of the way there from where they were in `old`."""
    if not alike(old, new):
        return new

    def mix(start: float, end: float) -> float:
        return start + (end - start) * share

    earlier = {_identity(arc): arc for arc in old.arcs}
    nodes = [end._replace(x=mix(start.x, end.x)) for start, end in zip(old.nodes, new.nodes, strict=False)]
    arcs = []
    for end in new.arcs:
        start = earlier.get(_identity(end), end)
        arcs.append(PlacedArc._make([end.arc, *map(mix, start[1:6], end[1:6]), *end[6:]]))
    return Layout(new.diagram, nodes + new.nodes[len(nodes) :], arcs, Box(*map(mix, old.bounds, new.bounds)))


def alike(old: Layout, new: Layout) -> bool:
    """Whether one can glide into the other."""
    return (
        old.diagram.nodes == new.diagram.nodes
        and old.diagram.top_down == new.diagram.top_down
        and not new.bands
    )


def _identity(placed: PlacedArc) -> object:
    """A word has one basic arc on each side, but any number of enhanced ones."""
    arc = placed.arc
    return arc if arc.mark is Mark.ENHANCED else (arc.dependent, arc.below)
