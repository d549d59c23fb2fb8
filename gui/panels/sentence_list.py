"""The sentences, with their error counts."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QStackedWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.drawing.diagram import first_direction
from core.drawing.shapes import cue_of
from core.editing.marks import Status
from core.workspace.listing import FILTERS, ORDERS
from gui.bench import Bench
from gui.panels.rows_model import CurrentRow, Index, RowsModel
from gui.trees.painting import paint
from gui.widgets import column, combo, empty_state, row, table

STATUS_SIGNS = {Status.REVIEWED: ("☑", "accent"), Status.DOUBTFUL: ("?", "ink")}
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class SentenceList(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.workspace, self.listing = bench.workspace, bench.listing
        self._counted: object = None
        self.filter, self.order = combo("Show", FILTERS, 10), combo("Order", ORDERS, 7)
        self.filter.textActivated.connect(self._choose_filter)
        self.order.textActivated.connect(self.listing.set_order)
        self.model = RowsModel(["Sentence"], self)
        self.view, self.empty, self.stack = table("Sentences"), empty_state(), QStackedWidget()
        self.view.setModel(self.model)
        self.view.setItemDelegate(_RowPainter(bench, self.view))
        self.view.horizontalHeader().hide()
        self._current = CurrentRow(
            self.view, lambda row: self.workspace.go_to(int(self.listing.sentences[row]))
        )
        self.stack.addWidget(self.view)
        self.stack.addWidget(self.empty)
        choices = row(self.filter, self.order, spacing=4)
        choices.setStretch(0, 1)
        column(choices, self.stack, spacing=4, parent=self)
        self.setFocusProxy(self.view)
        self.listing.changed.subscribe(self._refill)
        self.workspace.results_changed.subscribe(self._repaint)
        self.workspace.marked.subscribe(self._repaint_current)
        bench.after_edit.timeout.connect(self._repaint_current)  # other rows follow with the new results
        bench.saver.changed.subscribe(self.view.viewport().update)
        self.workspace.view_changed.subscribe(self._follow)

    def _choose_filter(self, name: str) -> None:
        if name in FILTERS:
            self.listing.set_filter(name)

    def _refill(self) -> None:
        listing, gold = self.listing, self.workspace.document.gold
        sentences = listing.sentences
        self.model.show_rows(len(sentences), lambda row: [gold[int(sentences[row])].text[:120]])
        self.filter.removeItem(len(FILTERS))
        if listing.selection:
            self.filter.addItem(listing.selection.title)
        self.filter.setCurrentIndex(
            len(FILTERS) if listing.selection else list(FILTERS).index(listing.filter)
        )
        self.order.setCurrentText(listing.order)
        self._repaint()
        self._follow()

    def _repaint(self) -> None:
        self.stack.setCurrentWidget(self.view if self.model.count else self.empty)
        if not self.model.count:
            self.empty.setText(self.listing.why_empty())
        counted = self.workspace.document.gold, self.workspace.document.parse, self.workspace.review
        if counted != self._counted:  # a toggle leaves the rows as they are
            self._counted = counted
            self.view.viewport().update()

    def _repaint_current(self) -> None:
        self.view.update(self.view.currentIndex())

    def _follow(self) -> None:
        self._current.follow(self.listing.row_of(self.workspace.document.index))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self.listing, self.workspace, self.theme = bench.listing, bench.workspace, bench.theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, metrics, box = self.theme.colours, option.fontMetrics, QRectF(option.rect)
        sentence = int(self.listing.sentences[index.row()])
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours["halo"])
        digit = metrics.horizontalAdvance("0")
        left = box.left() + 6 + digit * len(str(len(self.workspace.document.gold)))
        painter.setPen(colours["muted"])
        painter.drawText(
            box.adjusted(0, 0, left - box.right(), 0),
            Qt.AlignmentFlag.AlignRight | _MIDDLE,
            str(sentence + 1),
        )
        right = box.right() - 4
        for mark, count in reversed(self.listing.counts_of(sentence)):
            right -= digit * len(str(count)) + 4
            painter.drawText(QRectF(right, box.top(), 60, box.height()), _MIDDLE, str(count))
            painter.save()
            paint(painter, cue_of(mark, right - 7, box.center().y()), colours)
            painter.restore()
            right -= 14
        for sign, colour in self._signs(sentence):
            right -= metrics.horizontalAdvance(sign) + 4
            painter.setPen(colours[colour])
            painter.drawText(QRectF(right, box.top(), 60, box.height()), _MIDDLE, sign)
        text = index.data()
        if flaw := self.listing.flaw_of(sentence):
            painter.fillRect(
                QRectF(box.left(), box.top() + 2, 3, box.height() - 4),
                colours["parser" if flaw == "Broken" else "disabled"],
            )
            text = text if flaw != "Broken" else f"{flaw}: {text}" if text else flaw
        painter.setPen(colours["ink"])
        room = QRectF(left + 8, box.top(), max(right - left - 10, 0), box.height())
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
        painter.save()
        if first_direction(text) > 0:  # so that the ellipsis stands at its end
            painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        painter.drawText(room, _MIDDLE | Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextSingleLine, text)
        painter.restore()

    def _signs(self, sentence: int) -> list[tuple[str, str]]:
        """From the right, each with its colour."""
        document = self.workspace.document
        mark = document.marks.get(sentence)
        signs = [STATUS_SIGNS[mark.status]] if mark and mark.status in STATUS_SIGNS else []
        signs += [("✎", "muted")] if mark and mark.note else []
        return signs + [("•", "accent")] * (sentence in document.history.unsaved)
