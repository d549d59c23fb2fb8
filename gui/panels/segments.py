"""A row of joined buttons, of which one is on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui.theme import Theme


class Segments(QWidget):
    """It only asks for a change; its owner sets `current`. Segment 0 means off."""

    chosen = Signal(int)

    def __init__(self, captions: Sequence[str], describe: Callable[[int], str], theme: Theme) -> None:
        super().__init__()
        self.captions, self.describe, self.theme = captions, describe, theme
        self.current = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def set_current(self, current: int) -> None:
        if current != self.current:
            self.current = current
            self.setAccessibleDescription(self.captions[current])
            self.update()

    def boxes(self) -> list[QRectF]:
        boxes, left = [], 2.0
        for text in self.captions:
            width = max(self.fontMetrics().horizontalAdvance(text) + 10, 27)
            boxes.append(QRectF(left, 2, width, self.height() - 4))
            left += width
        return boxes

    def sizeHint(self) -> QSize:
        return QSize(round(self.boxes()[-1].right()) + 2, self.fontMetrics().height() + 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self.theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1.0 if self.isEnabled() else 0.45)
            painter.setPen(colours["accent" if self.hasFocus() else "hover"])
            painter.setBrush(colours["hover"])
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            for position, (box, text) in enumerate(zip(self.boxes(), self.captions, strict=True)):
                on = position == self.current
                if on:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colours["accent" if position else "paper"])
                    painter.drawRoundedRect(box, 4, 4)
                painter.setPen(colours["on_accent" if on and position else "ink" if on else "muted"])
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self._at(event.position().x())
        self.chosen.emit(0 if position == self.current else position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.key():
            case Qt.Key.Key_Right | Qt.Key.Key_Space:
                self.chosen.emit((self.current + 1) % len(self.captions))
            case Qt.Key.Key_Left:
                self.chosen.emit((self.current - 1) % len(self.captions))
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                self.focusNextPrevChild(event.key() == Qt.Key.Key_Down)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                QToolTip.showText(
                    self.mapToGlobal(self.rect().bottomLeft()), self.describe(self.current), self
                )
            case _:
                super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            position = self._at(event.x())
            QToolTip.showText(
                event.globalPos(), self.describe(position), self, self.boxes()[position].toRect()
            )
            return True
        return super().event(event)

    def _at(self, x: float) -> int:
        return sum(box.right() < x for box in self.boxes()[:-1])
