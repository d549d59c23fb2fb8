"""What the window shows while there is no sentence to draw."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from gui.bench import Bench
from gui.theme import icon
from gui.widgets import button, column, empty_state, label, row, styled

if TYPE_CHECKING:
    from gui.menus.menu_bar import MenuBar
    from gui.window import Window

_INVITATION = (
    "See a treebank in other representations, train a parser on each,\n"
    "and find the errors that converting back to UD brings in."
)


class Welcome(QFrame):
    def __init__(self, bench: Bench, ask_for_file: Callable[[], object]) -> None:
        super().__init__()
        styled(self, "card")
        self.workspace = bench.workspace
        logo = QLabel()
        logo.setPixmap(icon("treebench").pixmap(88, 88))
        self.text = empty_state(_INVITATION)
        self.sample = button("Try the Sample", bench.files.open_sample, "primary")
        parts = (logo, label("treebench", "title"))
        hint = empty_state("Or drop a CoNLL-U file here.")
        self.tour = button("Take the Tour", lambda: self._menus().help.start_tour())
        self.open = button("Open a Treebank…", ask_for_file)
        self.download = button("Get a UD Treebank…", lambda: self._menus().file.download.trigger())
        buttons = row(None, self.sample, self.tour, self.open, self.download, None)
        layout = column(None, *parts, self.text, buttons, hint, None, parent=self)
        for part in parts:
            layout.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)
        self.setFocusProxy(self.sample)
        self.workspace.opened.subscribe(self._refresh)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside a dialog, Qt's buttons ignore Enter."""
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _menus(self) -> "MenuBar":
        return cast("Window", self.window()).menus

    def _refresh(self) -> None:
        document = self.workspace.document
        if document.path is None:
            self.text.setText(_INVITATION)
        else:
            name = document.title
            self.text.setText(f"Reading {name}…" if document.loading else f"{name} has no sentences.")
