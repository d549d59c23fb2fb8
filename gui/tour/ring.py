"""An outline round what the tour is speaking of."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.theme import Theme

WIDTH = 3
FOLLOW_MILLISECONDS = 50  # many things can move the target, and asking where it is costs nothing


class Ring(QWidget):
    def __init__(self, parent: QWidget, theme: Theme, target: Callable[[], QRect | None]) -> None:
        super().__init__(parent)
        self.theme, self.target = theme, target
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self.timer = QTimer(self, interval=FOLLOW_MILLISECONDS)
        self.timer.timeout.connect(self.follow)
        self.timer.start()

    def follow(self) -> None:
        place = self.target()
        if place:
            self.setGeometry(place.adjusted(-WIDTH, -WIDTH, WIDTH, WIDTH))
        if self.isHidden():
            self.raise_()
        self.setVisible(place is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.theme.colours["accent"], WIDTH))
            inset = WIDTH / 2
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 9, 9)
