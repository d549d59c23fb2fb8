"""The Statistics panel. It has a window of its own, because its table and heat map need room."""

from functools import partial

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QDialog, QHeaderView, QTabWidget, QWidget

from core.evaluation.comparison_chart import draw_pairs
from core.workspace.panes import shown_name
from core.workspace.statistics import FIGURES, GROUPS, StatisticsBoard
from gui.bench import Bench
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.panels.chart_view import ChartView
from gui.panels.rows_model import RowsModel
from gui.widgets import ShortLabel, button, column, row, styled, table

PAUSE_MILLISECONDS = 700  # after an edit, before counting again


class StatisticsWindow(QDialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Statistics")
        self.bench, self.worker = bench, bench.new_worker()
        self.board = StatisticsBoard(bench.workspace, bench.listing, self.worker)
        self._stale = True
        self.model = RowsModel(["\nRepresentation", *FIGURES.values()], self, range(1, len(FIGURES) + 1))
        self.table = table("Statistics")
        self.table.setModel(self.model)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.clicked.connect(self._list_figure)
        self.table.activated.connect(self._list_figure)
        self.heat_map, card = ChartView(bench, "LAS between each pair"), styled(QWidget(), "card")
        self.heat_map.activated.connect(self._list_pair)
        column(self.heat_map, margin=8, parent=card)
        self.tabs, self.status = QTabWidget(), ShortLabel("muted")
        self.tabs.addTab(self.table, "Figures")
        self.tabs.addTab(card, "LAS Between Pairs")
        self.groups = [button(title, partial(self.board.choose_group, title)) for title in GROUPS]
        choices = row(
            *self.groups, None, button("Add…", self._ask_for_another), button("Remove", self._remove)
        )
        column(choices, self.tabs, self.status, margin=12, parent=self)
        self.resize(max(parent.width() * 4 // 5, 960), max(parent.height() * 3 // 4, 600))
        self.board.changed.subscribe(self._refill)
        self.worker.changed.subscribe(self._show_status)
        self.tabs.currentChanged.connect(self._show_status)
        bench.workspace.opened.subscribe(self._start_afresh)
        pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        pause.timeout.connect(lambda: self.board.follow_edits() if self.isVisible() else None)
        bench.workspace.edited.subscribe(pause.start)

    def showEvent(self, event: QShowEvent) -> None:
        self.table.setFocus()
        if self._stale:
            self._start_afresh()
        self.board.follow_edits()

    def _start_afresh(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.groups[0].setEnabled(self.bench.workspace.document.has_ud)
            self.board.choose_for_treebank()

    def _refill(self) -> None:
        board = self.board
        self.model.show_rows(len(board.chosen), board.row)
        las = board.comparison.summary()["las"] if board.comparison else []
        names = [shown_name(representation) for representation in board.chosen]
        drawable = len(las) > 1 and las[0][1] is not None
        self.heat_map.show_chart(partial(draw_pairs, names=names, las=las) if drawable else None)
        self._show_status()

    def _show_status(self) -> None:
        hints = [
            "Click a figure to list the sentences behind it. Changed words leave out punctuation.",
            "One representation’s gold trees scored against another’s, with punctuation and subtypes. "
            "Click a cell to see both.",
        ]
        gold = self.bench.workspace.document.gold
        if len(gold.problems) == len(gold):
            hints = ["No sentence has a finished tree, so there is nothing to count."] * 2
        elif len(self.board.chosen) < 2:
            hints[1] = "Add another representation to compare with."
        self.status.setText(
            hints[self.tabs.currentIndex()] if self.worker.idle else f"{self.worker.stage or 'Counting'}…"
        )

    def _ask_for_another(self) -> None:
        name = self.bench.workspace.representation.name
        dialog = RepresentationDialog(
            self.bench, self, "Add a representation", "Choose it by its toggles.", name
        )
        dialog.chosen.connect(lambda representation: self.board.choose([*self.board.chosen, representation]))
        dialog.open()

    def _remove(self) -> None:
        place = self.table.currentIndex().row()
        self.board.choose([each for number, each in enumerate(self.board.chosen) if number != place])

    def _list_figure(self, cell: QModelIndex) -> None:
        self.board.list_figure(cell.row(), ["", *FIGURES][cell.column()])
        self.hide()  # it would cover the sentences, and comes back as it was

    def _list_pair(self, pair: tuple[int, int]) -> None:
        self.board.list_pair(pair)
        self.hide()
