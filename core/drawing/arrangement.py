"""How panes share the room: in columns, stacked or overlaid, and at what zoom."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from core.drawing.geometry import Box

# The zoom that fits a sentence: down to SMALLEST where that saves scrolling, and otherwise at least LEGIBLE.
SMALLEST, LEGIBLE, LARGEST = 0.68, 0.85, 1.6


class Arrangement(Enum):
    AUTOMATIC = "Automatic"
    COLUMNS = "Columns"
    STACKED = "Stacked"
    OVERLAID = "Overlaid"


class Room(NamedTuple):
    width: float
    height: float
    pane_width: float  # what each pane needs beside its diagram
    pane_height: float


class Fit(NamedTuple):
    rows: list[list[int]]  # of pane numbers
    heights: list[float]  # of each row's diagrams, unzoomed
    zoom: float
    visible: float  # the share of the diagrams that needs no scrolling


def fit(rows: list[list[int]], bounds: Sequence[Box], room: Room, arrangement: Arrangement) -> Fit:
    """`rows` are the panes as they stand in columns. Automatic prefers that, unless stacking shows more."""
    columns = _fit(rows, bounds, room)
    if arrangement is Arrangement.COLUMNS:
        return columns
    stacked = _fit([[pane] for row in rows for pane in row], bounds, room)
    if arrangement is not Arrangement.AUTOMATIC:
        return stacked
    shows_more = stacked.zoom * stacked.visible > 1.15 * columns.zoom * columns.visible
    return stacked if shows_more and columns.zoom < 1.1 else columns


def frame_of(boxes: Sequence[Box], own: Box) -> Box:
    """A pane's own width, and the height of its whole row."""
    return own._replace(top=min(box.top for box in boxes), bottom=max(box.bottom for box in boxes))


def _fit(rows: list[list[int]], bounds: Sequence[Box], room: Room) -> Fit:
    heights = [frame_of([bounds[pane] for pane in row], bounds[row[0]]).height for row in rows]
    across = min(
        (room.width / len(row) - room.pane_width) / bounds[pane].width for row in rows for pane in row
    )
    down = max(room.height - room.pane_height * len(rows), 0) / sum(heights)
    zoom = min(across if across >= SMALLEST else LEGIBLE, max(down, SMALLEST), LARGEST)
    # A tree with its top cut off is harder to read than one that scrolls sideways.
    return Fit(rows, heights, zoom, min(across / zoom, 1) * min(down / zoom, 1) ** 2)
