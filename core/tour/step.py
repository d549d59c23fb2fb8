"""One stop of the tour, as plain data."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from core.chart_pictures import Chart
from core.charts import ChartColours
from core.representations.step import Message
from core.workspace.panes import Row


class Parsed(Enum):
    """Which parse is on show."""

    NONE = auto()
    BUNDLED = auto()
    TRAINED = auto()  # by the tour, on arriving at this step


class Exhibit(NamedTuple):
    """A chart that takes the place of the trees."""

    chart: Chart
    heading: str
    small_print: str
    row: str  # the representation to point at


class Step(NamedTuple):
    title: str
    caption: Message  # its word IDs are of `sentence`
    sentence: int
    switches: Mapping[str, str]
    word: int = 0  # to select
    parsed: Parsed = Parsed.NONE
    panel: str = ""  # the title of the one that is on show
    toggle: str = ""  # the key of the switch to point at
    pane: str = ""  # the role of the pane to point at
    rows: Sequence[Row] = ()  # in place of the usual panes
    exhibit: Exhibit | None = None


def draw_larger(chart: Chart, factor: float, figure: Any, colours: ChartColours) -> Any:
    """The same pixels for fewer inches, which makes the type and the lines larger."""
    figure.set_size_inches(figure.get_size_inches() / factor)
    figure.set_dpi(figure.dpi * factor)
    return chart(figure, colours)
