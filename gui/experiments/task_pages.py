"""The tables of the downstream tasks, and the chart of LAS against them."""

from functools import partial
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from core.downstream import chart
from core.downstream.tables import DETAILS
from core.downstream.tasks import MEASURES, TASK_OF
from core.experiments.entries import Table
from core.workspace.downstream_studies import Choice, StudyView
from core.workspace.experiments import Experiments
from gui.bench import Bench
from gui.experiments.page import Page, refill
from gui.experiments.table_page import TablePage
from gui.panels.chart_view import ChartView
from gui.widgets import ShortLabel, column, combo, label, row, styled


def measure_titles(studies: list[StudyView]) -> dict[tuple[int, str], str]:
    """By the study's place and the measure."""
    return {
        (place, measure): MEASURES[measure] + _whose(studies, place)
        for place, study in enumerate(studies)
        for measure in study.tables
    }


def _whose(studies: list[StudyView], place: int) -> str:
    return f" ({studies[place].results.settings['parser']})" * (len(studies) > 1)


def _details_last(table: Table, title: str) -> Table:
    """F1 and its differences stay in sight, where a table is wider than the window."""
    order = sorted(range(len(table.header)), key=lambda place: table.header[place] in DETAILS.values())
    rows = [[own[place] for place in order] for own in table.rows]
    return Table(title, [table.header[place] for place in order], rows, table.caption)


class TaskTablePage(TablePage):
    PADDING = 28  # these tables have many columns

    def __init__(self, experiments: Experiments) -> None:
        super().__init__(experiments, lambda _: [])
        self._keys: list[tuple[int, str]] = []
        self._studies: list[StudyView] = []  # those that the keys belong to
        self.conclusion = label(wrap=True)
        self.box.insertWidget(1, self.conclusion)

    def applies(self) -> bool:
        return bool(self.experiments.alone or any(study.tables for study in self.experiments.studies))

    def subject(self) -> object:
        return self.experiments.studies

    def refresh(self) -> None:
        self._studies = studies = self.experiments.studies
        titles = measure_titles(studies)
        self._keys = list(titles)
        self.choice.setEnabled(bool(titles))
        self.show_tables(
            [_details_last(studies[place].tables[own], titles[place, own]) for place, own in titles]
        )
        if not titles:
            self.model.show_table(Table("", [], [], ""), -1, False)
            self.conclusion.setText("No system is done yet. The figures appear here as they come.")
            self.hint.setText("")
            self.caption.setText("\n".join(studies[0].results.join_reports()))

    def describe(self, shown: Table) -> None:
        place, measure = self._keys[self.choice.currentIndex()]
        study = self._studies[place]
        conclusion = study.conclusions[measure]
        unfinished = len(study.results.rows) < study.planned
        nothing = "No comparison is ready yet." if unfinished else "There is nothing to compare."
        self.conclusion.setText("So far: " * unfinished + conclusion if conclusion else nothing)
        caption = shown.caption.removeprefix(conclusion).strip()
        self.caption.setText("\n".join([caption, *study.results.join_reports(TASK_OF[measure])]))
        self.hint.setText(
            "Click a row to see its answers. " * bool(study.folder) + "Click a heading to sort."
        )

    def _choose(self, index: QModelIndex) -> None:
        place, measure = self._keys[self.choice.currentIndex()]
        study = self._studies[place]
        own = study.results.rows_of(measure)[
            self.tables[self.choice.currentIndex()].rows.index(self.model.rows[index.row()])
        ]
        title = self.model.titles[index.column()]
        self.chosen.emit(Choice(place, measure, own.system, title == "Δ best", title == "Δ no syntax"))


class TaskChartPage(Page):
    def __init__(self, bench: Bench, experiments: Experiments) -> None:
        super().__init__(experiments)
        self._keys: list[tuple[int, str]] = []  # no measure stands for all
        self.choice = combo("Task", letters=32)
        self.score = combo("Score of the parser", chart.SCORES.values(), 26)
        self.hint, card = ShortLabel("muted"), styled(QWidget(), "card")
        self.view = ChartView(bench, chart.TITLE, attrgetter("text"))
        self.view.activated.connect(self._choose)
        column(self.view, margin=8, parent=card)
        choices, caption = row(self.choice, self.score, self.hint), label(chart.CAPTION, "muted", True)
        box = column(choices, card, caption, parent=self)
        box.setContentsMargins(0, 8, 0, 0)
        box.setStretch(1, 1)
        self.choice.currentIndexChanged.connect(self._show_chart)
        self.score.currentIndexChanged.connect(self._show_chart)
        experiments.switched.subscribe(lambda: self._keys.clear())
        self.setFocusProxy(self.view)

    def applies(self) -> bool:
        return any(study.results.has_parses for study in self.experiments.studies)

    def subject(self) -> object:
        return self.experiments.studies

    def on_show(self) -> dict[str, Any]:
        """As `Experiments.export` takes it."""
        place, measure = self._keys[self.choice.currentIndex()] if self._keys else (0, "")
        drawing = {
            "shown": [measure] if measure else None,
            "score": list(chart.SCORES)[self.score.currentIndex()],
        }
        return {"chart": "las-and-tasks", "study": place, "drawing": drawing}

    def refresh(self) -> None:
        studies = self.experiments.studies
        titles = {(place, ""): "All tasks" + _whose(studies, place) for place in range(len(studies))}
        titles |= measure_titles(studies)
        self._keys = list(titles)
        refill(self.choice, list(titles.values()))
        self.hint.setText("Click a point to see its answers." if self.experiments.folder else "")
        self._show_chart()

    def _show_chart(self) -> None:
        shown = self.on_show()
        results = self.experiments.studies[shown["study"]].results
        self.view.show_chart(partial(chart.draw_las_against_tasks, results, **shown["drawing"]))

    def _choose(self, point: chart.Point) -> None:
        self.chosen.emit(Choice(self.on_show()["study"], point.measure, point.system))
