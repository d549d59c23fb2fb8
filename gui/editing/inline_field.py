"""A label or a tag, typed where it stands in the tree."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from gui.editing.completing import CompletingEdit

WIDTH = 150


class InlineField(CompletingEdit):
    closed = Signal()

    def __init__(
        self,
        name: str,
        text: str,
        values: Callable[[], list[str]],
        use: Callable[[str], object],
        trees: QWidget,
    ) -> None:
        super().__init__(values, parent=trees)
        self.use, self.trees = use, trees
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setText(text)
        self.completed.connect(self._accept)
        self.returnPressed.connect(self._accept)

    def open_at(self, middle: QPoint) -> None:
        width, height = (
            max(WIDTH, self.fontMetrics().horizontalAdvance(self.text()) + 32),
            self.sizeHint().height(),
        )
        x = max(0, min(middle.x() - width // 2, self.trees.width() - width))
        y = max(0, min(middle.y() - height // 2, self.trees.height() - height))
        self.setGeometry(x, y, width, height)
        self.show()
        self.setFocus()
        self.selectAll()
        self.suggest()

    def dismiss(self) -> None:
        if not self.isHidden():
            self._list.hide()
            if self.hasFocus():
                self.trees.setFocus()
            self.hide()
            self.deleteLater()
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not self.choices:
            event.accept()  # the trees behind have their own use for it

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.dismiss()

    def _accept(self) -> None:
        if not self.isHidden():
            text = self.text()
            self.dismiss()
            self.use(text)
