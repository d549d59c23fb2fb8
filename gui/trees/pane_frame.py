"""A diagram with its title."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.workspace.panes import Pane
from gui.theme import Theme
from gui.trees.diagram_view import DiagramView
from gui.widgets import ShortLabel, button, caption, label, styled

HEADER = 22
LONGEST_NAME = 24
INSET = 3  # keeps the square diagram off the rounded border


class PaneFrame(QFrame):
    """It places its parts itself: a layout would make the whole window recompute on every sentence."""

    offer_taken = Signal(object)

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        styled(self, "card")
        self.pane: Pane | None = None
        self.title, self.note = ShortLabel("strong"), label(kind="error", wrap=True)
        self.note.setMargin(8)
        self.offer = button("", lambda: self.offer_taken.emit(self.pane and self.pane.offer), "flat")
        self.view = DiagramView(theme)
        for part in (self.title, self.note, self.offer, self.view):
            part.setParent(self)

    def show_pane(self, pane: Pane, shown: str = "") -> None:
        """`shown` names the representation on show."""
        self.pane = pane
        self.title.setText(pane.title)
        self.view.setAccessibleName(pane.title)
        self.note.setText(pane.note)
        self.note.setVisible(bool(pane.note))
        name = shown if len(shown) < LONGEST_NAME else "This Representation"
        self.offer.setText(caption(pane.offer.value.format(name=name)) if pane.offer else "")
        self.offer.setVisible(pane.offer is not None)
        self._place_parts()

    def note_height(self, width: int) -> int:
        return 0 if self.note.isHidden() else self.note.heightForWidth(width - 16) + 8

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_parts()

    def _place_parts(self) -> None:
        width, top = self.width(), HEADER
        offer = 0 if self.offer.isHidden() else self.offer.sizeHint().width()
        self.title.setGeometry(10, 3, width - 20 - offer, HEADER - 3)
        self.offer.setGeometry(width - offer - 4, 3, offer, HEADER - 3)
        if not self.note.isHidden():
            self.note.setGeometry(8, top + 4, width - 16, self.note.heightForWidth(width - 16))
            top += self.note.height() + 8
        self.view.setGeometry(INSET, top, width - 2 * INSET, self.height() - top - INSET)
