"""Charts of an experiment, one at a time, with their captions."""

from functools import partial
from operator import attrgetter
from typing import Any

from PySide6.QtWidgets import QScrollArea, QWidget

from core.chart_pictures import SCREEN_DPI
from core.experiments.charts import DETAIL_CHARTS, OVERVIEW_CHARTS
from core.experiments.details import Breakdown, break_down
from core.experiments.pictures import chart_caption
from core.experiments.results import Results, Row
from core.workspace.experiments import Experiments
from gui.bench import Bench
from gui.experiments.page import Page, refill
from gui.panels.chart_view import ChartView
from gui.widgets import ShortLabel, column, combo, empty_state, label, row, styled

CHARTS = OVERVIEW_CHARTS | DETAIL_CHARTS
TIGHTEST = 0.7  # of a chart's roomy height; below that it scrolls
LOOSEST = 1.6


class ChartPage(Page):
    def __init__(self, bench: Bench, experiments: Experiments) -> None:
        super().__init__(experiments)
        self._keys: list[str] = []
        self._rows: list[Row] = []
        self._breakdown: tuple[object, Breakdown | None] = None, None  # with what it was counted from
        self._drawn: object = None
        self.choice, self.row_choice = combo("Chart", letters=36), combo("Representation", letters=32)
        self.view = ChartView(bench, "Chart", attrgetter("text"))
        self.view.activated.connect(lambda meaning: self.chosen.emit(meaning.selection))
        self.empty, self.caption, self.hint = empty_state(), label("", "muted", True), ShortLabel("muted")
        self.scroller, card = QScrollArea(widgetResizable=True), styled(QWidget(), "card")
        self.scroller.setWidget(card)
        self.scroller.setFocusProxy(self.view)
        self.view.stepped.connect(lambda point: self.scroller.ensureVisible(point.x(), point.y()))
        column(self.view, self.empty, margin=8, parent=card)
        choices = row(self.choice, self.row_choice, self.hint)
        column(choices, self.scroller, self.caption, parent=self).setContentsMargins(0, 8, 0, 0)
        self.choice.currentIndexChanged.connect(self._show_chart)
        self.row_choice.currentIndexChanged.connect(self._show_chart)
        experiments.switched.subscribe(lambda: self._keys.clear())
        self.setFocusProxy(self.view)

    def on_show(self) -> dict[str, Any]:
        """As `Experiments.export` takes it."""
        key = self._keys[self.choice.currentIndex()] if self._keys else next(iter(CHARTS))
        if key in OVERVIEW_CHARTS:
            return {"chart": key}
        own = self._rows[self.row_choice.currentIndex()]
        return {"chart": key, "representation": own.representation, "parser": own.parser}

    def show_results(self, results: Results) -> None:
        baseline = results.rows[0].representation
        finished = [own for own in results.rows if own.seeds and self.experiments.folder]
        self._rows = sorted(finished, key=lambda own: own.representation == baseline)
        self._keys = [key for key in CHARTS if key in OVERVIEW_CHARTS or self._rows]
        if "scores" not in results.views:
            self._keys.remove("blame")
        refill(self.choice, [CHARTS[key].title for key in self._keys])
        refill(self.row_choice, [results.row_title(own) for own in self._rows])
        self.hint.setText("Click a mark to see its sentences." if self._rows else "")
        self._show_chart()

    def _show_chart(self) -> None:
        if not (results := self.experiments.results):
            return
        wanted = self.on_show()
        chart, is_detail = CHARTS[wanted["chart"]], wanted["chart"] in DETAIL_CHARTS
        shown = self._broken_down(results) if is_detail else results
        self.row_choice.setVisible(is_detail)
        self.empty.setVisible(shown is None)
        self.view.setVisible(shown is not None)
        self.caption.setText(chart_caption(chart, shown, results) if shown else "")
        if shown:
            height = chart.inches(shown)[1] * SCREEN_DPI
            self.view.setMinimumHeight(round(height * TIGHTEST))
            self.view.setMaximumHeight(round(height * LOOSEST))
            self.view.setAccessibleName(chart.title)
            drawn, self._drawn = self._drawn, (self.experiments.source, wanted)
            self.view.show_chart(partial(chart.draw, shown), keep_old=drawn == self._drawn)

    def _broken_down(self, results: Results) -> Breakdown | None:
        own, folder = self._rows[self.row_choice.currentIndex()], self.experiments.folder
        baseline = next(each for each in results.rows if each.parser == own.parser)
        cells = folder, own.representation, own.parser, own.seeds, baseline.seeds
        if folder and cells != self._breakdown[0]:
            self._breakdown = cells, None
            self.empty.setText("Counting the errors…")
            self.experiments.worker.request(
                "breakdown",
                partial(break_down, folder, own.representation, own.parser),
                partial(self._take, cells),
                lambda failure: self.empty.setText(failure.message),
            )
        return self._breakdown[1]

    def _take(self, cells: object, breakdown: Breakdown) -> None:
        self._breakdown = cells, breakdown
        if self.isVisible():
            self._show_chart()
        else:
            self._shown = None
