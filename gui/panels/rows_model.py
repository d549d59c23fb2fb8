"""A Qt table whose cells are worked out only for the rows in sight."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
)
from PySide6.QtWidgets import QTableView

from gui.widgets import tip

Index = QModelIndex | QPersistentModelIndex

_NO_PARENT = QModelIndex()
_DISPLAY, _ALIGNMENT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class RowsModel(QAbstractTableModel):
    def __init__(
        self, titles: Sequence[str], parent: QObject, numeric: Sequence[int] = (), tips: bool = False
    ) -> None:
        """With `tips`, pointing at a cell shows all its text."""
        super().__init__(parent)
        self.titles, self.numeric, self.tips, self.count = titles, numeric, tips, 0
        self.cells: Callable[[int], Sequence[str]] = lambda row: ()

    def show_rows(self, count: int, cells: Callable[[int], Sequence[str]]) -> None:
        self.beginResetModel()
        self.count, self.cells = count, lru_cache(maxsize=256)(cells)
        self.endResetModel()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.cells(index.row())[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole and self.tips:
            return tip(self.cells(index.row())[index.column()])
        return _RIGHT if role == _ALIGNMENT and index.column() in self.numeric else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return _RIGHT if section in self.numeric else _LEFT
        return self.titles[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None


def refill(view: QTableView, count: int, cells: Callable[[int], Sequence[str]], keep_place: bool) -> None:
    """With `keep_place`, the view stays where it is, so that one can fix row after row."""
    model, scrolled, current = view.model(), view.verticalScrollBar().value(), view.currentIndex().row()
    assert isinstance(model, RowsModel)
    # Where rows have gone, the one before stays current: Down then leads to the one that has moved up.
    current = min(current - (count < model.count), count - 1)
    model.show_rows(count, cells)
    if keep_place:
        with QSignalBlocker(view.selectionModel()):
            view.setCurrentIndex(model.index(current, 0))
        view.verticalScrollBar().setValue(scrolled)


class CurrentRow:
    """Tells the user's choice of a row from the view's merely following something else."""

    def __init__(self, view: QTableView, on_chosen: Callable[[int], object]) -> None:
        self.view, self.on_chosen, self._following = view, on_chosen, False
        view.selectionModel().currentRowChanged.connect(self.choose)

    def choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following:
            self.on_chosen(index.row())

    def follow(self, row: int | None) -> None:
        """A row that is out of sight comes to the middle."""
        view, self._following = self.view, True
        view.setAutoScroll(False)
        view.setCurrentIndex(QModelIndex() if row is None else view.model().index(row, 0))
        view.setAutoScroll(True)
        self._following = False
        if row is not None and not view.viewport().rect().contains(view.visualRect(view.currentIndex())):
            view.scrollTo(view.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
