"""A line of text that completes what is typed."""

from collections.abc import Callable

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QWidget

MOST_SHOWN = 200


class CompletingEdit(QLineEdit):
    """Enter or Tab takes the lit suggestion. With a `separator`, only the part being typed is completed."""

    completed = Signal()

    def __init__(
        self, values: Callable[[], list[str]], separator: str = "", parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.values, self.separator = values, separator
        self._choices = QStringListModel(self)
        self._completer = QCompleter(self._choices, self, maxVisibleItems=8)
        self._list = QListView(uniformItemSizes=True)
        self._list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._completer.setPopup(self._list)
        self._completer.setWidget(self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.activated.connect(self._take)
        self.textEdited.connect(self.suggest)

    @property
    def choices(self) -> list[str]:
        return self._choices.stringList() if self._list.isVisible() else []

    def suggest(self) -> None:
        """What is typed in full comes first, then what begins so, then what holds it anywhere."""
        typed = "" if self.hasSelectedText() else self._parts()[1].strip()
        lower = typed.lower()
        found = [value for value in self.values() if lower in value.lower()]
        found.sort(
            key=lambda value: (value != typed, value.lower() != lower, not value.lower().startswith(lower))
        )
        if self.hasSelectedText() and self.text() in found:  # the present value leads
            found.insert(0, found.pop(found.index(self.text())))
        self._choices.setStringList(found[:MOST_SHOWN])
        if not found:
            self._list.hide()
            return
        box = self.rect()
        box.setWidth(max(box.width(), self._list.sizeHintForColumn(0) + 24))
        self._completer.complete(box)
        begins = bool(typed) and found[0].lower().startswith(lower)  # or a new value could not be typed
        self._list.setCurrentIndex(self._completer.completionModel().index(0 if begins else -1, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lit = self._list.currentIndex().data() if self._list.isVisible() else None
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and lit:
            self._take(lit)
        elif event.key() == Qt.Key.Key_Down and not self._list.isVisible():
            self.suggest()
        else:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._list.hide()
            super().keyPressEvent(event)

    def focusNextPrevChild(self, onward: bool) -> bool:
        if self._list.isVisible() and (lit := self._list.currentIndex().data()):
            self._take(lit)
            return True
        self._list.hide()
        return super().focusNextPrevChild(onward)

    def _parts(self) -> tuple[str, str, str]:
        """What stands before the part at the cursor, that part, and what follows."""
        text, cursor = self.text(), self.cursorPosition()
        if not self.separator or self.selectedText() == text:
            return "", text, ""
        start, end = (
            text.rfind(self.separator, 0, cursor) + 1,
            (text + self.separator).find(self.separator, cursor),
        )
        return text[:start], text[start:end], text[end:]

    def _take(self, value: str) -> None:
        before, _, after = self._parts()
        self._list.hide()
        self.setText(before + value + after)
        self.setCursorPosition(len(before + value))
        self.completed.emit()
