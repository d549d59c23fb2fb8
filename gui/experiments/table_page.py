"""Tables of an experiment, one at a time. They sort, and their figures lead to sentences."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from core.experiments.details import Selection
from core.experiments.entries import Entry, Table
from core.experiments.results import Results
from core.workspace.experiments import Experiments
from gui.experiments.page import Page, refill
from gui.panels.rows_model import Index, RowsModel
from gui.widgets import ShortLabel, column, combo, label, row, table, tip

NO_STAR = "\N{EN SPACE}"  # keeps the decimal points in line
_UP, _DOWN = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder
_DISPLAY, _FONT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.FontRole, Qt.ItemDataRole.ToolTipRole


class EntriesModel(RowsModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__([], parent)
        self.rows: list[list[Entry]] = []
        self.bold = QFont()
        self.bold.setBold(True)

    def show_table(self, shown: Table, by: int, descending: bool) -> None:
        """`by` is the column to sort by, or -1. Rows without a figure there come last."""
        rows = shown.rows
        if by >= 0:
            figures = [own for own in rows if own[by].value is not None]
            figures.sort(key=lambda own: own[by].value or 0, reverse=descending)
            rest = [own for own in rows if own[by].value is None]
            rows = figures + sorted(rest, key=lambda own: own[by].text, reverse=descending)
        self.rows, self.titles, self.numeric = rows, shown.header, range(1, len(shown.header))
        self.show_rows(
            len(rows), lambda place: [str(own) + NO_STAR * (not own.marked) for own in rows[place]]
        )

    def entry(self, index: Index) -> Entry:
        return self.rows[index.row()][index.column()]

    def selection(self, index: Index) -> Selection | None:
        """A figure with no sentences of its own, such as the spread over seeds, leads to its row's."""
        entry = self.entry(index)
        return entry.selection or (None if entry.value is None else self.rows[index.row()][0].selection)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        data = super().headerData(section, orientation, role)
        return data + NO_STAR if isinstance(data, str) else data

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _FONT:
            return self.bold if self.entry(index).marked else None
        if role == _TIP:
            return tip(self.entry(index).text) if index.column() == 0 else None
        return super().data(index, role)


class TablePage(Page):
    PADDING = 32  # with room for the sort arrow

    def __init__(self, experiments: Experiments, tables_of: Callable[[Results], list[Table]]) -> None:
        super().__init__(experiments)
        self.tables_of = tables_of
        self.tables: list[Table] = []
        self.choice, self.hint = combo("Table", letters=44), ShortLabel("muted")
        self.model, self.view, self.caption = EntriesModel(self), table("Figures"), label("", "muted", True)
        self.view.setModel(self.model)
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.view.clicked.connect(self._choose)
        self.view.activated.connect(self._choose)
        self.header = self.view.horizontalHeader()
        self.header.setStretchLastSection(False)
        self.header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header.setSortIndicator(-1, _UP)
        self.header.setSortIndicatorShown(True)
        self.header.setSortIndicatorClearable(True)
        self.header.sortIndicatorChanged.connect(self._show_table)
        self.choice.currentIndexChanged.connect(self._unsort)
        experiments.switched.subscribe(self._unsort)
        sort = QAction("Sort by This Column", self.view)
        sort.setShortcut("Ctrl+Down")
        sort.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        sort.triggered.connect(self._sort_here)
        self.view.addAction(sort)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.box = column(row(self.choice, self.hint), self.view, self.caption, parent=self)
        self.box.setContentsMargins(0, 8, 0, 0)
        self.setFocusProxy(self.view)

    def show_results(self, results: Results) -> None:
        self.show_tables(self.tables_of(results))

    def show_tables(self, tables: list[Table]) -> None:
        self.tables = tables
        refill(self.choice, [own.title for own in self.tables])
        self._show_table()

    def _unsort(self) -> None:
        self.header.setSortIndicator(-1, _UP)
        self._show_table()

    def _sort_here(self) -> None:
        here = self.view.currentIndex().column()
        again = (self.header.sortIndicatorSection(), self.header.sortIndicatorOrder()) == (here, _DOWN)
        self.header.setSortIndicator(here, _UP if again else _DOWN)

    def _show_table(self) -> None:
        if not self.tables:
            return
        shown, current = self.tables[self.choice.currentIndex()], self.view.currentIndex()
        place, by = (current.row(), current.column()), self.header.sortIndicatorSection()
        scrolled = self.view.verticalScrollBar().value()
        self.model.show_table(
            shown, by if by < len(shown.header) else -1, self.header.sortIndicatorOrder() == _DOWN
        )
        self.view.setCurrentIndex(self.model.index(*place))
        self.view.verticalScrollBar().setValue(scrolled)
        # Qt's own fitting would ask Python about every cell, several times over.
        for number, title in enumerate(shown.header):
            longest = max((f"{own[number].text}*" for own in shown.rows), key=len, default="")
            width = max(map(self.fontMetrics().horizontalAdvance, (title, longest)))
            self.view.setColumnWidth(number, min(width + self.PADDING, 560))
        self.describe(shown)

    def describe(self, shown: Table) -> None:
        self.caption.setText(shown.caption)
        leads = self.experiments.folder and any(entry.selection for own in shown.rows for entry in own)
        self.hint.setText("Click a figure to see its sentences. " * bool(leads) + "Click a heading to sort.")

    def _choose(self, index: QModelIndex) -> None:
        if selection := self.model.selection(index):
            self.chosen.emit(selection)


class SearchPage(TablePage):
    def applies(self) -> bool:
        return bool(self.experiments.results and self.experiments.results.searches)
