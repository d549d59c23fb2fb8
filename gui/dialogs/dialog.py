"""What all dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

AROUND_THE_FIELDS = 200  # pixels for a title bar, a line of text and the buttons


def open_once(dialog: QDialog) -> None:
    """Show it without blocking the event loop, and free it when it closes."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


class Dialog(QDialog):
    """With an `accept_text` it has that button and Cancel; without, only Close."""

    def __init__(self, parent: QWidget, title: str, accept_text: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)
        self.buttons = QDialogButtonBox(Qt.Orientation.Horizontal)
        self.buttons.addButton(
            "Cancel" if accept_text else "Close", QDialogButtonBox.ButtonRole.RejectRole
        ).setAutoDefault(False)
        self.accept_button = QPushButton(accept_text)
        if accept_text:
            self.buttons.addButton(self.accept_button, QDialogButtonBox.ButtonRole.AcceptRole)
            self.accept_button.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def room_to_scroll(self) -> int:
        """The greatest height for its fields at which it still fits on the screen."""
        return max(self.screen().availableGeometry().height() - AROUND_THE_FIELDS, 200)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """One that unfolds moves up, to keep its buttons on the screen."""
        screen = self.screen().availableGeometry()
        below = self.geometry().bottom() + 8 - screen.bottom()
        if self.isVisible() and not event.spontaneous() and below > 0:
            self.move(self.x(), max(self.y() - below, screen.top()))
