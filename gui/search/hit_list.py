"""The hits, a line each, with the first matched words under one another."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.drawing.diagram import is_right_to_left
from core.workspace.hits import Hits, Piece
from core.workspace.searching import Searching
from gui.bench import Bench
from gui.panels.rows_model import CurrentRow, Index, RowsModel
from gui.widgets import table

BEFORE = 0.3  # the share of the line that the words before the hit get
PADDING = 3

Elide = Qt.TextElideMode
_TEXT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class HitList(QStyledItemDelegate):
    """It makes its view, and paints the rows."""

    def __init__(self, bench: Bench, searching: Searching) -> None:
        self.view = table("Hits")
        super().__init__(self.view)
        self.workspace, self.theme, self.searching = bench.workspace, bench.theme, searching
        self.model = RowsModel(["Hit"], self.view)
        self.hits: Hits | None = None
        self.pieces: Callable[[int], list[Piece]] = self._pieces
        self.view.setModel(self.model)
        self.view.setItemDelegate(self)
        self.view.horizontalHeader().hide()
        self._current = CurrentRow(self.view, searching.go_to)
        self.view.clicked.connect(self._current.choose)
        searching.changed.subscribe(self._refill)
        searching.moved.subscribe(self._follow)

    def _pieces(self, row: int) -> list[Piece]:
        assert self.hits
        return self.hits.in_context(row, self.workspace.document.gold[self.hits.matches.sentences.item(row)])

    def _refill(self) -> None:
        if self.hits is not self.searching.hits:
            self.hits, self.pieces = self.searching.hits, lru_cache(256)(self._pieces)
            scrolled = self.view.verticalScrollBar().value()
            self.model.show_rows(
                len(self.hits or ()), lambda row: [" ".join(piece.text for piece in self.pieces(row)).strip()]
            )
            self.view.verticalScrollBar().setValue(scrolled)

    def _follow(self) -> None:
        self._current.follow(self.searching.row)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        assert self.hits
        colours, metrics, box = self.theme.colours, option.fontMetrics, QRectF(option.rect)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, colours["halo"])
        digits = 6 + metrics.horizontalAdvance(str(len(self.workspace.document.gold)))
        number = str(self.hits.matches.sentences[index.row()] + 1)
        painter.setFont(option.font)
        painter.setPen(colours["muted"])
        painter.drawText(
            QRectF(box.left(), box.top(), digits, box.height()), _TEXT | Qt.AlignmentFlag.AlignRight, number
        )
        _paint_pieces(painter, box.adjusted(digits + 10, 0, -PADDING, 0), self.pieces(index.row()), colours)
        painter.restore()


def _paint_pieces(painter: QPainter, line: QRectF, pieces: list[Piece], colours: dict[str, QColor]) -> None:
    """Places are measured from the side where reading begins."""
    mirrored = is_right_to_left(word for piece in pieces for word in piece.text.split())
    font, small, metrics = QFont(painter.font()), QFont(painter.font()), painter.fontMetrics()
    small.setPointSizeF(font.pointSizeF() * 0.8)
    advance, space = metrics.horizontalAdvance, metrics.horizontalAdvance(" ")
    painter.setClipRect(line)
    painter.setLayoutDirection(Qt.LayoutDirection.RightToLeft if mirrored else Qt.LayoutDirection.LeftToRight)

    def stretch(start: float, width: float) -> QRectF:
        return QRectF(
            line.right() - start - width if mirrored else line.left() + start,
            line.top(),
            width,
            line.height(),
        )

    def write(text: str, start: float, colour: str = "ink", face: QFont = font) -> None:
        painter.setFont(face)
        painter.setPen(colours[colour])
        painter.drawText(stretch(start, line.width()), _TEXT | Qt.AlignmentFlag.AlignLeading, text)

    before, *rest = pieces
    widths = [
        advance(text) + PADDING * (2 * found + bool(names)) + QFontMetrics(small).horizontalAdvance(names)
        for text, found, names in rest
    ]
    spare = line.width() - sum(width + space for width in widths[:-1])  # the hit itself comes first
    room = max(0.0, min(line.width() * BEFORE, spare)) if rest else line.width()
    text = metrics.elidedText(before.text, Elide.ElideLeft if rest else Elide.ElideRight, int(room))
    write(text, room - advance(text) if rest else 0)
    start = room + space
    for (text, found, names), width in zip(rest, widths, strict=True):
        if found:
            painter.fillRect(stretch(start, width).adjusted(0, 2, 0, -2), colours["found"])
            write(text, start + PADDING)
            write(names, start + 2 * PADDING + advance(text), "muted", small)
        else:
            write(metrics.elidedText(text, Elide.ElideRight, int(line.width() - start)), start)
        start += width + space
