"""What the marks mean."""

from collections.abc import Iterable
from typing import NamedTuple

from core.drawing.diagram import MARK_TITLES, Mark
from core.drawing.geometry import Box, Measure, Type
from core.drawing.shapes import THICK, Emphasis, Line, Plate, Shape, Text, cue_of, plate_of

HEIGHT = 22.0
SIGN_MIDDLE = 14.0  # from the start of an entry
_TITLE_GAP, _AROUND_TITLE = 12.0, 36.0
_SWATCH = Box(-7, -5, 7, 5)


class Entry(NamedTuple):
    title: str
    sign: tuple[Shape, ...]  # round (0, 0)
    mark: Mark | None = None

    def width(self, measure: Measure) -> float:
        return measure(self.title, Type.LABEL) + _AROUND_TITLE

    def shapes(self) -> list[Shape]:
        return [*self.sign, Text(_TITLE_GAP, 0, self.title, Type.LABEL, "muted", flush_left=True)]


def _lit(title: str, emphasis: Emphasis) -> Entry:
    plate = plate_of(1, _SWATCH, emphasis)
    assert plate
    return Entry(title, (plate._replace(corner=plate.corner / 2),))


WRONG_HEAD = Entry("Wrong head", (Line(((-6, 5), (-6, -4), (6, -4), (6, 5)), "parser", THICK, 4),))
WRONG_LABEL = Entry("Wrong label", (Plate(_SWATCH, None, "parser", 3),))
CHANGED_LABEL = Entry("Changed label", (Plate(_SWATCH, None, "changed", 3),))
SELECTED = _lit("Selected", Emphasis(selected=1))
CULPRIT = _lit("Culprit", Emphasis(culprit=1))
FOUND = _lit("Found", Emphasis(found=frozenset({1})))


def entries_of(marks: Iterable[Mark]) -> list[Entry]:
    return [Entry(MARK_TITLES[mark], tuple(cue_of(mark, 0, 0)), mark) for mark in marks]
