"""One diagram, which scrolls and zooms."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from core.drawing.diagram import Diagram
from core.drawing.layout import Box, Layout, lay_out
from core.drawing.shapes import Emphasis, Text, shapes_of
from gui.theme import Theme
from gui.trees.painting import measure, paint
from gui.widgets import styled


class DiagramView(QAbstractScrollArea):
    clicked = Signal(int)  # a word's ID, or 0
    pointed = Signal(int)
    zoom_asked = Signal(float, QPointF)  # a factor, and the point of the view that stays still
    scrolled = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.tree: Layout = lay_out([Diagram((), ())], measure)[0]
        self.frame = self.tree.bounds  # what can be scrolled to; panes side by side share a baseline by it
        self.zoom = 1.0
        self.emphasis = Emphasis()
        self._grabbed: QPointF | None = None
        self._dragging = False
        styled(self, "bare")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(32)
        theme.changed.connect(self.viewport().update)

    def show_tree(self, tree: Layout, frame: Box, zoom: float) -> None:
        self.tree, self.frame, self.zoom = tree, frame, zoom
        self._fit_scroll_bars()
        self.viewport().update()

    def emphasise(self, emphasis: Emphasis) -> None:
        if emphasis != self.emphasis:
            self.emphasis = emphasis
            self.viewport().update()

    def origin(self) -> QPointF:
        """Where the diagram's point (0, 0) is in the view. What fits is centred."""
        size, frame, zoom = self.viewport().size(), self.frame, self.zoom
        x = max(0, (size.width() - frame.width * zoom) / 2) - self.horizontalScrollBar().value()
        y = max(0, (size.height() - frame.height * zoom) / 2) - self.verticalScrollBar().value()
        return QPointF(round(x - frame.left * zoom), round(y - frame.top * zoom))

    def to_diagram(self, point: QPointF) -> QPointF:
        return (point - self.origin()) / self.zoom

    def to_view(self, x: float, y: float) -> QPointF:
        return QPointF(x, y) * self.zoom + self.origin()

    def word_at(self, point: QPointF) -> int:
        place = self.to_diagram(point)
        return self.tree.word_at(place.x(), place.y()) or 0

    def scroll_by(self, distance: QPointF) -> None:
        for bar, step in (
            (self.horizontalScrollBar(), distance.x()),
            (self.verticalScrollBar(), distance.y()),
        ):
            bar.setValue(bar.value() + round(step))

    def scroll_to_start(self) -> None:
        """To the first word, with the words in sight even if the highest arcs are not."""
        across = self.horizontalScrollBar()
        across.setValue(across.maximum() if self.tree.diagram.right_to_left else 0)
        self.scroll_to_words()

    def scroll_to_words(self) -> None:
        floor = max((node.box.bottom for node in self.tree.nodes[:1]), default=0)
        below = min((self.frame.bottom - floor) * self.zoom, self.viewport().height() / 3)
        self.scroll_by(QPointF(0, self.to_view(0, floor).y() + below - self.viewport().height()))

    def scroll_to_branch(self, word: int) -> None:
        """In a top-down tree, a word may hang far above the sentence."""
        for arc in self.tree.arcs:
            if arc.pill_width and self.tree.nodes[arc.arc.dependent - 1].node.word == word:
                top, bottom = (
                    self.to_view(0, y).y() for y in (arc.label_box.top - 8, arc.pill_box.bottom + 8)
                )
                self.scroll_by(QPointF(0, min(top, 0) or max(bottom - self.viewport().height(), 0)))

    def _fit_scroll_bars(self) -> None:
        size, whole = self.viewport().size(), self.maximumViewportSize()
        if self.frame.width * self.zoom <= whole.width() and self.frame.height * self.zoom <= whole.height():
            size = whole  # or two scroll bars would keep each other in place
        for bar, length, room in (
            (self.horizontalScrollBar(), self.frame.width, size.width()),
            (self.verticalScrollBar(), self.frame.height, size.height()),
        ):
            at_end = 0 < bar.value() == bar.maximum()
            bar.setPageStep(room)
            bar.setMaximum(max(0, int(length * self.zoom) - room))
            if at_end:
                bar.setValue(bar.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    def scrollContentsBy(self, across: int, down: int) -> None:
        self.viewport().update()
        self.scrolled.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.theme.colours["paper"])
            origin = self.origin()
            painter.translate(origin)
            painter.scale(self.zoom, self.zoom)
            left, right = ((x - origin.x()) / self.zoom for x in (-16, self.viewport().width() + 16))
            top, bottom = ((y - origin.y()) / self.zoom for y in (-64, self.viewport().height() + 64))
            shapes = shapes_of(self.tree, self.emphasis, left, right)
            in_sight = (each for each in shapes if not isinstance(each, Text) or top < each.y < bottom)
            paint(painter, in_sight, self.theme.colours)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_asked.emit(1.0015 ** event.angleDelta().y(), event.position())
        elif self.verticalScrollBar().maximum():
            super().wheelEvent(event)
        else:
            self.scroll_by(QPointF(-(event.angleDelta().x() or event.angleDelta().y()), 0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None:
            self.pointed.emit(self.word_at(event.position()))
        elif (
            self._dragging
            or (event.position() - self._grabbed).manhattanLength() > QApplication.startDragDistance()
        ):
            self.scroll_by(self._grabbed - event.position())
            self._grabbed, self._dragging = event.position(), True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None and not self._dragging:
            self.clicked.emit(self.word_at(event.position()))
        self._grabbed = None

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(0)
