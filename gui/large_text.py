"""Text for the back of the room."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.drawing.diagram import shorten
from core.representations.step import Message
from core.treebank import Field, Sentence
from gui.widgets import styled


class LargeText(QLabel):
    """Rich text in a fixed number of lines, so that what stands beside it keeps still."""

    def __init__(self, pixels: int, lines: int = 1, kind: str = "") -> None:
        super().__init__()
        self.pixels, self.lines, self._factor = pixels, lines, 1.0
        styled(self, kind)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def magnify(self, factor: float) -> None:
        self._factor = factor
        self._use_size(round(self.pixels * factor))
        self.setFixedHeight(self.lines * (self.fontMetrics().lineSpacing() + 1) + 2)
        self._fit()

    def show_html(self, html: str) -> None:
        if html != self.text():
            self.setText(html)
            self._fit()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        """Text that is too long for its lines is set smaller."""
        largest = round(self.pixels * self._factor)
        for size in range(largest, largest // 2, -1):
            self._use_size(size)
            if self.heightForWidth(self.width()) <= self.height():
                break

    def _use_size(self, pixels: int) -> None:
        font = self.font()
        font.setPixelSize(pixels)
        self.setFont(font)


def message_html(message: Message, sentence: Sentence) -> str:
    """The marks round a word keep a right-to-left one from reordering the text."""
    return "".join(
        escape(piece)
        if isinstance(piece, str)
        else f"<i><b>\u200e{escape(shorten(sentence.field(piece, Field.FORM)))}\u200e</b></i>"
        for piece in message
    )
