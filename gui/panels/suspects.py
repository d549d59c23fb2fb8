"""The gold arcs that parsers agree against, the most suspect first. Choosing one shows it in the trees."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QApplication, QHeaderView, QStackedWidget, QWidget

from core.suspects.rows import COLUMNS
from core.workspace.notice import Notice
from core.workspace.suspecting import Suspecting
from gui.bench import Bench
from gui.panels.rows_model import RowsModel
from gui.progress_bars import progress_bar, show_progress
from gui.widgets import ShortLabel, button, column, empty_state, row, table


class SuspectsPanel(QStackedWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench, self.suspecting = bench, Suspecting(bench.workspace)
        self.message, self.bar = empty_state(), progress_bar(240)
        self.message.setMargin(8)
        self.start = button("Look for Suspect Gold", self.look, "primary")
        self.cancel = button("Cancel", self.suspecting.cancel)
        self.invitation, self.results = QWidget(), QWidget()
        actions = row(None, self.start, self.bar, self.cancel, None)
        column(None, self.message, actions, None, spacing=4, parent=self.invitation)

        self.model, self.view = RowsModel(COLUMNS, self, numeric=[0]), table("Suspects")
        self.view.setModel(self.model)
        header = self.view.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for section, widest in {0: COLUMNS[0], 1: "n" * 9, 4: "✓ Accepted"}.items():
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            self.view.setColumnWidth(section, self.fontMetrics().horizontalAdvance(widest) + 20)
        self.view.selectionModel().currentRowChanged.connect(self._open_row)
        self.view.clicked.connect(self._open_row)
        self.summary, self.again = ShortLabel("muted"), button("Look Again", self.look, "flat")
        column(row(self.summary, self.again), self.view, spacing=2, parent=self.results)
        self.addWidget(self.invitation)
        self.addWidget(self.results)

        self.suspecting.changed.subscribe(self._show_state)
        self.suspecting.listed.subscribe(self._refill)
        bench.workspace.edited.subscribe(self._show_edits)
        self._show_state()

    def look(self) -> None:
        self.bench.panel_wanted.emit("Suspects")
        self.suspecting.look()

    def step(self, step: int) -> None:
        """To the next or previous suspect, round the ends."""
        self.bench.panel_wanted.emit("Suspects")
        if not (count := self.model.count):
            text = "The parsers are still at work." if self.suspecting.busy else "There are no suspects yet."
            self.bench.workspace.notified.emit(Notice(text, "note"))
            return
        current = self.view.currentIndex()
        place = (current.row() + step) % count if current.isValid() else 0 if step > 0 else count - 1
        self.view.setCurrentIndex(self.model.index(place, 0))
        self.suspecting.go_to(place)  # the only row does not change
        self.bench.workspace.notified.emit(Notice(f"Suspect {place + 1:,} of {count:,}", "note"))

    def _show_state(self) -> None:
        suspecting, focused = self.suspecting, QApplication.focusWidget()
        self.message.setText(suspecting.status())
        self.summary.setText(suspecting.status())
        self.start.setVisible(not suspecting.busy and self.bench.workspace.document.has_ud)
        self.bar.setVisible(suspecting.busy)
        self.cancel.setVisible(suspecting.busy)
        if suspecting.job:
            show_progress(self.bar, suspecting.job)
        self.setCurrentWidget(self.results if suspecting.found and not suspecting.busy else self.invitation)
        if focused and self.isAncestorOf(focused) and not focused.isVisible():  # Qt would pick another panel
            next(filter(QWidget.isVisible, (self.cancel, self.start, self.view)), self).setFocus()

    def _refill(self) -> None:
        self.model.show_rows(len(self.suspecting.found or ()), self.suspecting.row)
        self._show_state()

    def _show_edits(self) -> None:
        """Without a reset, which would lose the place in the list."""
        self.model.cells = lru_cache(maxsize=256)(self.suspecting.row)
        self.view.viewport().update()

    def _open_row(self, current: QModelIndex) -> None:
        if current.isValid():
            self.suspecting.go_to(current.row())
