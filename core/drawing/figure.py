"""A figure: diagrams with their titles and legend, and their places on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.drawing import legend
from core.drawing.arrangement import frame_of
from core.drawing.diagram import Diagram, Mark
from core.drawing.geometry import MARGIN, Measure, Type, has_cue
from core.drawing.layout import Layout, lay_out
from core.drawing.palette import Scheme
from core.drawing.shapes import NO_EMPHASIS, Emphasis, Shape, Text, is_framed, shapes_of

CAPTION_HEIGHT = 22.0
PANEL_GAP = 16.0
PADDING = 4.0
WIDEST_ROW = 1400.0  # of a figure that may be stacked instead


class Panel(NamedTuple):
    diagram: Diagram
    captions: tuple[str, ...] = ()  # its title, and perhaps a note
    emphasis: Emphasis = NO_EMPHASIS


class Figure(NamedTuple):
    rows: Sequence[Sequence[Panel]]
    title: str = ""  # for the file's metadata, as is the description
    description: str = ""
    scheme: Scheme = "light"
    has_legend: bool = False
    may_stack: bool = False

    @property
    def panels(self) -> list[Panel]:
        return [panel for row in self.rows for panel in row]


class Group(NamedTuple):
    x: float  # where the shapes have their (0, 0)
    y: float
    shapes: list[Shape]


class Sheet(NamedTuple):
    width: float
    height: float
    groups: list[Group]


def side_by_side(diagrams: Iterable[Diagram]) -> Figure:
    return Figure([[Panel(diagram) for diagram in diagrams]])


def laid_out(figure: Figure, measure: Measure) -> list[list[tuple[Panel, Layout]]]:
    layouts = iter(lay_out([panel.diagram for panel in figure.panels], measure))
    rows = [[(panel, next(layouts)) for panel in row] for row in figure.rows]
    if figure.may_stack and any(sum(layout.bounds.width for _, layout in row) > WIDEST_ROW for row in rows):
        return [[cell] for row in rows for cell in row]
    return rows


def legend_of(figure: Figure) -> list[legend.Entry]:
    """Only what the figure holds."""
    if not figure.has_legend:
        return []
    arcs = [arc for panel in figure.panels for arc in panel.diagram.arcs]
    changed = [arc for arc in arcs if arc.mark is Mark.CHANGED]
    wrong = [arc for arc in arcs if has_cue(arc.mark)]
    marks = {arc.mark for arc in arcs} - {Mark.PLAIN}
    if not any(arc.head_marked for arc in changed):
        marks.discard(Mark.CHANGED)
    if any(panel.diagram.empty_nodes for panel in figure.panels):
        marks.add(Mark.ENHANCED)
    others = {
        legend.CHANGED_LABEL: any(map(is_framed, changed)),
        legend.WRONG_HEAD: any(arc.head_marked for arc in wrong),
        legend.WRONG_LABEL: any(map(is_framed, wrong)),
        legend.SELECTED: any(panel.emphasis.selected for panel in figure.panels),
        legend.CULPRIT: any(panel.emphasis.culprit for panel in figure.panels),
        legend.FOUND: any(panel.emphasis.found for panel in figure.panels),
    }
    entries = legend.entries_of(mark for mark in Mark if mark in marks)
    return entries + [entry for entry, shown in others.items() if shown]


def compose(figure: Figure, measure: Measure) -> Sheet:
    """Panels stand in a table, and those of one row on one baseline."""
    rows = laid_out(figure, measure)
    widths = [0.0] * max(map(len, rows))
    for row in rows:
        for column, (panel, layout) in enumerate(row):
            captions = (measure(caption, Type.LABEL) + 2 * MARGIN for caption in panel.captions)
            widths[column] = max(widths[column], layout.bounds.width, *captions)
    groups, top = [], PADDING
    for row in rows:
        frame = frame_of([layout.bounds for _, layout in row], row[0][1].bounds)
        heading, left = CAPTION_HEIGHT * max(len(panel.captions) for panel, _ in row), 0.0
        for (panel, layout), width in zip(row, widths, strict=False):
            captions_here: list[Shape] = [
                Text(MARGIN, CAPTION_HEIGHT * (line + 0.5), caption, Type.LABEL, "muted", flush_left=True)
                for line, caption in enumerate(panel.captions)
            ]
            x = left + (width - layout.bounds.right if layout.diagram.right_to_left else -layout.bounds.left)
            groups.append(Group(left, top, captions_here))
            groups.append(Group(x, top + heading - frame.top, list(shapes_of(layout, panel.emphasis))))
            left += width + PANEL_GAP
        top += heading + frame.height + PANEL_GAP
    entries, bottom = legend_of(figure), top - PANEL_GAP
    width = max(
        [sum(widths) + PANEL_GAP * (len(widths) - 1), *(entry.width(measure) + MARGIN for entry in entries)]
    )
    if entries:
        groups += _legend(entries, bottom + PADDING, width, measure)
        bottom = groups[-1].y + legend.HEIGHT / 2
    return Sheet(width, bottom + PADDING, [group for group in groups if group.shapes])


def _legend(entries: list[legend.Entry], top: float, width: float, measure: Measure) -> Iterator[Group]:
    left = start = MARGIN / 2
    for entry in entries:
        if left + entry.width(measure) > width:
            left, top = start, top + legend.HEIGHT
        yield Group(left + legend.SIGN_MIDDLE, top + legend.HEIGHT / 2, entry.shapes())
        left += entry.width(measure)
