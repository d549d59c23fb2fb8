"""The text of a request, with its history and its fault."""

from PySide6.QtCore import QMimeData, QRectF, QSettings, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from core.search import RequestError
from core.search.parsing import MAX_CHARACTERS
from gui.theme import Theme

REMEMBERED = 20
MARGIN = 3

Key, Move = Qt.Key, QTextCursor.MoveOperation


class History:
    def __init__(self, settings: QSettings) -> None:
        self.settings = settings

    @property
    def requests(self) -> list[str]:
        """The latest first."""
        stored = self.settings.value("searches", [], list)
        return [str(text) for text in stored] if isinstance(stored, list) else []

    def add(self, text: str) -> None:
        self.settings.setValue("searches", list(dict.fromkeys([text, *self.requests]))[:REMEMBERED])


def one_line(text: str) -> str:
    """Lines that are only a comment give way to those that say what is searched."""
    lines = text[:1000].splitlines()
    return " ".join(" ".join([line for line in lines if not line.lstrip().startswith("%")] or lines).split())


class RequestEditor(QPlainTextEdit):
    submitted = Signal()
    focus_changed = Signal()
    used = Signal()  # by a key or a click

    def __init__(self, theme: Theme, history: History) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="Search words or a pattern")
        self.theme, self.history = theme, history
        self.folded = False  # it has more text than room, and shows a summary
        self._recalled, self._draft = -1, ""
        self.setAccessibleName("Search")
        self.document().setDocumentMargin(MARGIN)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_text(self, text: str) -> None:
        """Undo brings the old one back."""
        self.selectAll()
        self.insertPlainText(text)

    def point_at(self, fault: RequestError | None) -> None:
        if fault is None:
            self.setExtraSelections([])
            return
        text = fault.text
        first = fault.offset if fault.length else max(0, len(text[: fault.offset].rstrip()) - 1)
        mark, colours = QTextEdit.ExtraSelection(), self.theme.colours
        look = QTextCharFormat()
        look.setBackground(colours["error_paper"])
        look.setUnderlineColor(colours["parser"])
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        cursor = self.textCursor()
        cursor.setPosition(_units(text[:first]))
        cursor.setPosition(_units(text[: first + max(fault.length, 1)]), QTextCursor.MoveMode.KeepAnchor)
        mark.cursor, mark.format = cursor, look
        self.setExtraSelections([mark])

    def put_cursor(self, offset: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(_units(self.toPlainText()[:offset]))
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = event.key(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if key in (Key.Key_Return, Key.Key_Enter) and not shifted:
            self._recalled = -1
            self.submitted.emit()
            return
        if key not in (Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta, Key.Key_Escape):
            self.used.emit()
        if key in (Key.Key_Return, Key.Key_Enter):
            self.insertPlainText("\n")
        elif key == Key.Key_Up and not shifted and not self.textCursor().movePosition(Move.Up):
            self._recall(1)
        elif key == Key.Key_Down and not shifted and not self.textCursor().movePosition(Move.Down):
            self._recall(-1)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.used.emit()
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.focus_changed.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A whole treebank pasted by mistake is cut just past the limit, so that it is refused at once."""
        self.insertPlainText(source.text()[: MAX_CHARACTERS + 1])

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.folded:
            super().paintEvent(event)
            return
        room, metrics = QRectF(self.viewport().rect()).adjusted(MARGIN, MARGIN, 0, 0), self.fontMetrics()
        text = metrics.elidedText(
            one_line(self.toPlainText()), Qt.TextElideMode.ElideRight, int(room.width())
        )
        QPainter(self.viewport()).drawText(room, Qt.TextFlag.TextSingleLine, text)

    def _recall(self, step: int) -> None:
        if self._recalled < 0:
            self._draft = self.toPlainText()
        earlier = [text for text in self.history.requests if text != self._draft]
        if -1 <= self._recalled + step < len(earlier):
            self._recalled += step
            self.set_text([*earlier, self._draft][self._recalled])


def _units(text: str) -> int:
    """Qt counts UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
