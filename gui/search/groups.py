"""The keys that hits are grouped by, and the groups to choose from."""

from PySide6.QtCore import QModelIndex, QObject
from PySide6.QtWidgets import QComboBox, QHeaderView

from core.search.suggestions import likely_keys
from core.workspace.hits import group_title
from core.workspace.search_tasks import Answer
from core.workspace.searching import Searching
from gui.panels.rows_model import RowsModel
from gui.widgets import combo, table

NO_KEY = "(nothing)"


class Grouping(QObject):
    def __init__(self, searching: Searching, parent: QObject) -> None:
        super().__init__(parent)
        self.searching = searching
        self.keys = [self._key_box("Group by…"), self._key_box("then by…")]
        self.view, self.model = table("Groups"), RowsModel(["Group", "Hits"], self, numeric=[1])
        self.values: list[tuple[str, ...] | None] = []  # by row
        self._shown: Answer | None = None
        self._following = False
        self.view.setModel(self.model)
        header = self.view.horizontalHeader()
        header.hide()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.view.selectionModel().currentRowChanged.connect(self._choose)
        searching.changed.subscribe(self._refill)
        self._refill()

    def _key_box(self, title: str) -> QComboBox:
        box = combo(title.rstrip("…"), letters=8)
        box.setEditable(True)
        line = box.lineEdit()
        assert line
        line.setPlaceholderText(title)
        box.setCompleter(None)  # type: ignore[arg-type]
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setToolTip("Choose a key, or type one: W.Case, e.length, A#B, or clauses such as W -[det]-> *")
        box.activated.connect(self._regroup)
        line.returnPressed.connect(self._regroup)
        return box

    def _regroup(self) -> None:
        typed = (box.currentText().strip() for box in self.keys)
        self.searching.group_by([key for key in typed if key not in ("", NO_KEY)])
        self._show_keys()

    def _show_keys(self) -> None:
        for box, key in zip(self.keys, (*self.searching.query.keys, "", ""), strict=False):
            box.setCurrentIndex(box.findText(key))
            box.setEditText(key)

    def _refill(self) -> None:
        searching, answer = self.searching, self.searching.answer
        for box, wanted in zip(self.keys, (True, searching.query.keys), strict=True):
            box.setVisible(bool(answer and answer.total and wanted))
        self.view.setVisible(bool(answer and answer.groups))
        if answer is None or answer is self._shown:
            return
        self._shown = answer
        keys = [NO_KEY, *likely_keys(answer.matches, searching.searcher.source.parsed is not None)]
        for box in self.keys:
            box.clear()
            box.addItems(keys)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
        self._show_keys()
        self._list(answer)

    def _list(self, answer: Answer) -> None:
        rows = [("All", answer.total), *((group_title(values), size) for values, size in answer.groups)]
        if unlisted := answer.group_count - len(answer.groups):
            rows.append((f"{unlisted:,} more groups", answer.total - sum(size for _, size in answer.groups)))
        self.values = [None, *(group.values for group in answer.groups)]
        scrolled, chosen = self.view.verticalScrollBar().value(), self.searching.query.group
        self.model.show_rows(len(rows), lambda row: [rows[row][0], f"{rows[row][1]:,}"])
        self.view.setColumnWidth(1, self.view.fontMetrics().horizontalAdvance(f"{answer.total:,}") + 20)
        self.view.verticalScrollBar().setValue(scrolled)
        self._following = True
        if chosen in self.values:
            self.view.setCurrentIndex(self.model.index(self.values.index(chosen), 0))
        self._following = False

    def _choose(self, current: QModelIndex) -> None:
        if not self._following and 0 <= current.row() < len(self.values):
            self.searching.choose_group(self.values[current.row()])
