"""Keys that win over the window's shortcuts and widgets for a while."""

from collections.abc import Callable, Mapping
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget


class KeyCatcher(QObject):
    """Text fields and other windows keep their keys."""

    def __init__(
        self,
        window: QWidget,
        keys: Mapping[str, Callable[[], object]],
        when: Callable[[], bool] = lambda: True,
    ) -> None:
        super().__init__(window)
        self.window, self.when = window, when
        self.keys = {QKeySequence(key).toString(): action for key, action in keys.items()}
        self._application = cast(QApplication, QApplication.instance())
        # A filter on the whole application would put Python in the way of every event.
        self._application.focusChanged.connect(self._watch)
        self._watch()

    def stop(self) -> None:
        self._application.focusChanged.disconnect(self._watch)
        self.keys = {}
        self.deleteLater()

    def _watch(self) -> None:
        focused = QApplication.focusWidget()
        (focused if focused and focused.window() is self.window else self.window).installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        press, focused = cast(QKeyEvent, event), QApplication.focusWidget()
        action = self.keys.get(QKeySequence(press.keyCombination()).toString())
        if not (action and self.when()) or (
            focused and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        ):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not press.isAutoRepeat():
            action()
        return True
