"""A large chart, with what it shows and where it comes from."""

from functools import partial
from html import escape

from PySide6.QtCore import QRect, QRectF
from PySide6.QtWidgets import QFrame

from core.tour.step import Exhibit, draw_larger
from gui.bench import Bench
from gui.large_text import LargeText
from gui.panels.chart_view import ChartView
from gui.widgets import column, styled

LARGER = 1.2  # a chart's text is set for reading at a desk


class ExhibitPage(QFrame):
    def __init__(self, bench: Bench, exhibit: Exhibit) -> None:
        super().__init__()
        self.exhibit = exhibit
        styled(self, "card")
        self.heading, self.small_print = LargeText(15, kind="strong"), LargeText(10, 2, "muted")
        self.heading.show_html(escape(exhibit.heading))
        self.small_print.show_html(escape(exhibit.small_print))
        self.chart = ChartView(bench, exhibit.heading, lambda meaning: meaning.text)
        self._layout = column(self.heading, self.chart, self.small_print, spacing=0, parent=self)

    def magnify(self, factor: float) -> None:
        self._layout.setContentsMargins(*(round(factor * margin) for margin in (16, 8, 16, 4)))
        self.heading.magnify(factor)
        self.small_print.magnify(factor)
        self.chart.show_chart(partial(draw_larger, self.exhibit.chart, LARGER * factor))

    def row_place(self) -> QRect | None:
        """Of the row that is spoken of, in this page."""
        for box, meaning in self.chart.picture.marks if self.chart.picture else ():
            if meaning.selection.representation == self.exhibit.row:
                place = QRectF(0, box.top + 2, self.chart.width(), box.height - 4)
                return place.toRect().translated(self.chart.pos())
        return None
