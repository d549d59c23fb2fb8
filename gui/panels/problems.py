"""What is wrong in the open files. Choosing a row goes there."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.workspace.problems import COLUMNS, STALE_DEPS, STRAY_MARKS, Problems, everything
from gui.bench import Bench
from gui.panels.rows_model import RowsModel, refill
from gui.widgets import button, column, combo, empty_state, row, table


class ProblemsPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.workspace, self.problems = bench.workspace, Problems(bench.workspace)
        self.kinds = [everything([])]
        self.listed = self.kinds[0]
        self.choice = combo("Problems to list", letters=24)
        self.choice.activated.connect(self._list)
        self.update_deps = button("Update Stale DEPS", bench.editor.refresh_deps)
        self.update_deps.setToolTip(
            "Put each new arc in the place of the old one, and keep other enhanced arcs"
        )
        self.update_word = button("Update This Word’s DEPS", self._update_word)
        self.forget = button("Forget These Marks", bench.keeper.forget_stray_marks)
        self.editor = bench.editor
        self.model = RowsModel(COLUMNS, self, numeric=[0], tips=True)
        self.view, self.empty = table("Problems"), empty_state()
        self.view.setModel(self.model)
        self.view.setColumnWidth(0, self.fontMetrics().horizontalAdvance(COLUMNS[0]) + 24)
        self.view.selectionModel().currentRowChanged.connect(self._open_row)
        self.view.clicked.connect(self._open_row)
        column(
            row(self.choice, None, self.forget, self.update_word, self.update_deps),
            self.view,
            self.empty,
            spacing=4,
            parent=self,
        )
        for part in (self.forget, self.update_word, self.update_deps):  # together they would widen the dock
            part.hide()
        self.setFocusProxy(self.view)
        self.problems.changed.subscribe(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.problems.watch(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.problems.watch(False)

    def _refresh(self) -> None:
        kinds = self.problems.kinds()
        self.kinds = [everything(kinds), *kinds]
        titles = [kind.title for kind in self.kinds]
        self.choice.clear()
        self.choice.addItems([f"{kind.title}: {kind.size:,}" for kind in self.kinds])
        self.choice.setCurrentIndex(titles.index(self.listed.title) if self.listed.title in titles else 0)
        self.update_deps.setVisible(STALE_DEPS in titles)
        self.empty.setText(
            "Looking for problems…" if self.problems.looking else "Nothing is wrong in the open files."
        )
        self.empty.setVisible(not kinds)
        for part in (self.choice, self.view):
            part.setVisible(bool(kinds))
        self._list()

    def _list(self) -> None:
        earlier, listed = self.listed, self.kinds[self.choice.currentIndex()]
        self.listed = listed
        refill(self.view, listed.size, lambda row: listed.entry(row).cells(), earlier.title == listed.title)
        self.update_word.hide()
        self.forget.setVisible(listed.title == STRAY_MARKS)
        if listed.size:
            self.view.setColumnWidth(
                1, min(self.fontMetrics().horizontalAdvance(listed.entry(0).place) + 32, 200)
            )

    def _open_row(self, current: QModelIndex) -> None:
        if current.isValid() and (entry := self.listed.entry(current.row())).sentence is not None:
            self.workspace.go_to(entry.sentence, entry.word)
            self.update_word.setVisible(entry.doubts_deps)

    def _update_word(self) -> None:
        if (entry := self.listed.entry(self.view.currentIndex().row())).sentence is not None:
            self.editor.refresh_deps({entry.sentence: [entry.word]})
