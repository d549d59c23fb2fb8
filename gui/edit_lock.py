"""Keeps a stray key or drag from changing the treebank in front of an audience."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from core.workspace.notice import Notice
from gui.key_catcher import KeyCatcher

if TYPE_CHECKING:
    from gui.window import Window

NOTE = "Editing and marking are off until you leave with Esc."


class EditLock:
    def __init__(self, window: "Window") -> None:
        self.window, self.menus = window, (window.menus.edit, window.menus.review)
        keys = [
            key.toString() for menu in self.menus for action in menu.actions() for key in action.shortcuts()
        ]
        self._keys = KeyCatcher(window, dict.fromkeys([*keys, "Return", "Enter", "Num+Enter"], self._explain))
        self._allow(False)

    def release(self) -> None:
        self._keys.stop()
        self._allow(True)

    def _allow(self, allowed: bool) -> None:
        for menu in self.menus:
            menu.menuAction().setEnabled(allowed)
        self.window.menus.edit.editing.heads.blockSignals(not allowed)  # drags and double clicks
        policy = Qt.ContextMenuPolicy.CustomContextMenu if allowed else Qt.ContextMenuPolicy.NoContextMenu
        self.window.panes.setContextMenuPolicy(policy)

    def _explain(self) -> None:
        self.window.bench.workspace.notified.emit(Notice(NOTE, "note"))
