"""The arc that is being dragged or chosen, drawn over a pane."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.trees.diagram_view import DiagramView

ROOT_SIZE = 64, 24
HIGHEST_RISE = 70
VEIL = 150  # of 255: the other arcs fade, so that the new one stands out
REACH = 20  # how near to a word an arc must be dropped


class ProposedArc(QWidget):
    """`head` is a word, 0 for the root, or None while the arc ends at `point`."""

    def __init__(self, view: DiagramView, word: int) -> None:
        super().__init__(view.viewport())
        self.view, self.word = view, word
        self.head: int | None = None
        self.point: QPointF | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(view.viewport().rect())
        self.show()

    def propose(self, head: int | None, point: QPointF | None = None) -> None:
        self.head, self.point = head, point
        self.setGeometry(self.view.viewport().rect())
        self.update()

    def head_at(self, point: QPointF) -> int | None:
        if self.box_of(0).adjusted(-12, -12, 12, 8).contains(point):
            return 0
        place = self.view.to_diagram(point)
        word = self.view.tree.word_near(place.x(), place.y(), REACH)
        return None if word == self.word else word

    def box_of(self, word: int) -> QRectF:
        box = self.view.tree.box_of(word) if word else None
        if box is None:
            return QRectF((self.width() - ROOT_SIZE[0]) / 2, 2, *ROOT_SIZE)
        return QRectF(self.view.to_view(box.left, box.top), self.view.to_view(box.right, box.bottom))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.view.theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            veil = QColor(colours["paper"])
            veil.setAlpha(VEIL)
            painter.fillRect(QRectF(0, 0, self.width(), self.box_of(self.word).top()), veil)
            painter.setPen(QPen(colours["accent"], 1, Qt.PenStyle.DashLine))
            painter.setBrush(colours["halo" if self.head == 0 else "paper"])
            painter.drawRoundedRect(self.box_of(0), 12, 12)
            painter.setPen(colours["ink"])
            painter.drawText(self.box_of(0), Qt.AlignmentFlag.AlignCenter, "root")
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(colours["accent"], 2.5))
            start = self.point
            if self.head is not None:
                box, corner = self.box_of(self.head), 6 if self.head else 12
                painter.drawRoundedRect(box, corner, corner)
                start = QPointF(box.center().x(), box.top() if self.head else box.bottom())
            if start is not None:
                self._draw_arrow(painter, start)

    def _draw_arrow(self, painter: QPainter, start: QPointF) -> None:
        colours, box = self.view.theme.colours, self.box_of(self.word)
        tip = QPointF(box.center().x(), box.top())
        rise = QPointF(0, -min(HIGHEST_RISE, 28 + abs(tip.x() - start.x()) / 5))
        path, back = QPainterPath(start), tip - QPointF(0, 9)
        path.cubicTo(start + rise * bool(self.head), back + rise, back)
        painter.strokePath(path, QPen(colours["paper"], 6))
        painter.strokePath(path, QPen(colours["accent"], 2.5))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours["accent"])
        painter.drawPolygon([tip, back - QPointF(5.5, 1), back + QPointF(5.5, -1)])
