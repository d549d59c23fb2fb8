"""The errors of one class or cause. Choosing one shows it in the trees."""

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QWidget

from core.evaluation.blame_chart import Errors
from core.evaluation.review import NO_CAUSE, Review
from core.treebank import Ints
from core.wording import counted
from core.workspace.error_list import COLUMNS, error_classes, error_row
from gui.bench import Bench
from gui.panels.rows_model import RowsModel, refill
from gui.widgets import ShortLabel, column, combo, empty_state, row, table


class ErrorsPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.workspace = bench.workspace
        self.classes: list[Errors] = []
        self.words: Ints = np.zeros(0, int)
        self._listed: Review | None = None
        self._parse: object = None
        self.choice, self.count = combo("Errors to list", letters=28), ShortLabel("muted")
        self.choice.activated.connect(lambda: self._refill())
        self.model = RowsModel(COLUMNS, self, numeric=[0], tips=True)
        self.view, self.empty = table("Errors"), empty_state()
        self.view.setModel(self.model)
        self.view.horizontalHeader().setStretchLastSection(False)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.view.setColumnWidth(0, self.fontMetrics().horizontalAdvance(COLUMNS[0]) + 24)
        self.view.selectionModel().currentRowChanged.connect(self._open_row)
        self.view.clicked.connect(self._open_row)
        column(row(self.choice, self.count), self.view, self.empty, spacing=4, parent=self)
        self.setFocusProxy(self.view)
        self.workspace.results_changed.subscribe(self._follow_review)
        self._refill()

    def show_errors(self, errors: Errors) -> None:
        self.choice.setCurrentIndex([each[1:] for each in self.classes].index(errors[1:]))
        self._refill()
        self.view.setCurrentIndex(self.model.index(0, 0))

    def _follow_review(self) -> None:
        if self.workspace.review is not self._listed:
            renewed = self._listed is not None and self._parse is self.workspace.document.parse
            self._parse = self.workspace.document.parse
            self._listed, title = self.workspace.review, self.choice.currentText()
            self.classes = error_classes(self.workspace)
            self.choice.clear()
            self.choice.addItems([errors.title for errors in self.classes])
            self.choice.setCurrentText(title)
            self._refill(keep_place=renewed)

    def _refill(self, keep_place: bool = False) -> None:
        review = self.workspace.review
        self.words = review.words(*self.classes[self.choice.currentIndex()][1:]) if review else self.words[:0]
        refill(
            self.view,
            len(self.words),
            lambda row: error_row(self.workspace, int(self.words[row])),
            keep_place,
        )
        self.count.setText(counted(len(self.words), "word") if review else "")
        self.empty.setText(
            "There is no such error." if review else "The errors of a scored parse are listed here."
        )
        one_cause = review is None or self.classes[self.choice.currentIndex()].cause != NO_CAUSE
        self.view.setColumnHidden(len(COLUMNS) - 1, one_cause)
        self.choice.setVisible(review is not None)
        self.view.setVisible(len(self.words) > 0)
        self.empty.setVisible(len(self.words) == 0)

    def _open_row(self, current: QModelIndex) -> None:
        if current.isValid():
            self.workspace.go_to_word(int(self.words[current.row()]))
