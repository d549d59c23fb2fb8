"""A table of figures, as the window, the terminal and every export take it."""

from typing import NamedTuple

from core.experiments.details import Selection

ABSENT = "–"


class Entry(NamedTuple):
    text: str
    selection: Selection | None = None  # the sentences behind it
    value: float | None = None  # to sort by
    marked: bool = False  # significant: shown with a star

    def __str__(self) -> str:
        return self.text + "*" * self.marked


class Table(NamedTuple):
    """The first column holds names, and the others numbers."""

    title: str
    header: list[str]
    rows: list[list[Entry]]
    caption: str


def figure(value: float | None, selection: Selection | None = None) -> Entry:
    if value is None:
        return Entry(ABSENT)
    return Entry(f"{value:,}" if isinstance(value, int) else f"{value:.2f}", selection, value)
