"""The sentences behind a figure, with two parses of each side by side."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.wording import counted
from core.workspace.experiment_sentences import SentencesBehind
from gui.bench import Bench
from gui.experiments.page import Page, refill
from gui.panels.rows_model import RowsModel
from gui.trees.legend import Legend
from gui.trees.pane_grid import PaneGrid
from gui.widgets import ShortLabel, button, column, combo, empty_state, row, table

LIST_WIDTH = 280


class SentencePage(Page):
    main_window_wanted = Signal()

    def __init__(self, bench: Bench, behind: SentencesBehind) -> None:
        super().__init__(behind.experiments)
        self.behind = behind
        self.title, self.seed, self.hint = (
            ShortLabel("strong"),
            combo("Seed", letters=20),
            ShortLabel("muted"),
        )
        self.seed.activated.connect(behind.choose_seed)
        self.model = RowsModel(["Sentence", "Gain", "Words"], self, numeric=[0, 1])
        self.list = table("Sentences")
        self.list.setModel(self.model)
        self.list.setFixedWidth(LIST_WIDTH)
        for number in (0, 1):
            self.list.setColumnWidth(
                number, self.fontMetrics().horizontalAdvance(self.model.titles[number]) + 20
            )
        self.list.selectionModel().currentRowChanged.connect(self._show_sentence)
        self.list.activated.connect(self._go_to_main_window)
        self.grid = PaneGrid(bench.theme)
        self.grid.setAccessibleName("Trees")
        self.grid.clicked.connect(self._select)
        legend = Legend(bench.workspace, self.grid, bench.theme)
        bench.workspace.parses_changed.subscribe(self.grid.drawn.emit)  # the legend reads the workspace
        self.main = button("Show in the Main Window", self._go_to_main_window)
        self.empty, self.pages, trees = empty_state(), QStackedWidget(), QWidget()
        body = row(self.list, column(self.grid, legend, spacing=0))
        column(row(self.title, self.seed, self.main), body, self.hint, parent=trees)
        self.pages.addWidget(self.empty)
        self.pages.addWidget(trees)
        column(self.pages, parent=self).setContentsMargins(0, 8, 0, 0)
        behind.changed.subscribe(self._refill)
        self._refill()

    def applies(self) -> bool:
        return bool(self.experiments.folder and self.experiments.results)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        if step and self.behind.hits:
            words, here = self.behind.hits.words_of(self.behind.row), self.grid.emphasis.selected
            self._select(words[(words.index(here) + step) % len(words) if here in words else 0])
        else:
            super().keyPressEvent(event)

    def _refill(self) -> None:
        behind, hits = self.behind, self.behind.hits
        self.model.show_rows(len(hits.sentences) if hits else 0, behind.cells)
        self.pages.setCurrentIndex(hits is not None)
        if not (hits and behind.seeds):
            found = "Finding the sentences…" if behind.seeds is None else f"{behind.title()}\nThere are none."
            self.empty.setText(
                found
                if behind.selection
                else "Click a figure in a table, or a mark in a chart, to see its trees."
            )
            return
        self.title.setText(behind.title())
        titles = [
            f"Seed {own.own.cell.seed}: {counted(len(own.sentences), 'sentence')}" for own in behind.seeds
        ]
        refill(self.seed, titles)
        self.seed.setCurrentIndex([own is hits for own in behind.seeds].index(True))
        self.list.setColumnHidden(1, not behind.compared)
        gain = " Gain is the number of right words, minus the baseline’s." * behind.compared
        self.hint.setText(f"Gold arcs are drawn below the words, where the parse differs.{gain}")
        self.list.setCurrentIndex(self.model.index(0, 0))
        if self.isVisible() and not self.seed.hasFocus():
            self.list.setFocus()

    def _show_sentence(self, current: QModelIndex) -> None:
        if current.isValid() and self.behind.hits:
            self.behind.row = current.row()
            self.grid.show_rows(self.behind.panes())
            self._select(self.behind.hits.words_of(current.row())[0])

    def _select(self, word: int) -> None:
        self.grid.emphasise(self.grid.emphasis._replace(selected=word))
        self.grid.reveal([word], centre=False)

    def _go_to_main_window(self) -> None:
        self.behind.show_in_workspace()
        self.main_window_wanted.emit()
