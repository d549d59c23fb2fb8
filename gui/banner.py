"""Errors and warnings, above the trees."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from core.wording import shortened
from core.workspace.notice import Notice
from gui.widgets import button, caption, label, row, styled

LONGEST = 600  # characters on show; Copy gives them all


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.notice: Notice | None = None
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.offer = button("", self._accept)
        QShortcut(QKeySequence("Ctrl+Return"), self.offer, self.offer.click)
        self.copy = button("Copy Details", self._copy)
        layout = row(self.message, self.offer, self.copy, button("Dismiss", self.hide), margin=8, parent=self)
        layout.setStretch(0, 1)
        self.hide()

    def show_notice(self, notice: Notice) -> None:
        self.notice = notice
        styled(self, notice.kind)
        self.message.setText(shortened(notice.text, LONGEST))
        self.offer.setVisible(notice.offer is not None)
        self.offer.setText(caption(notice.offer[0]) + "  (Ctrl+Enter)" if notice.offer else "")
        self.copy.setVisible(bool(notice.details) or len(notice.text) > LONGEST)
        self.show()

    def hide_if_over(self) -> None:
        if self.notice and self.notice.until and self.notice.until():
            self.hide()

    def _accept(self) -> None:
        self.hide()
        if self.notice and self.notice.offer:
            self.notice.offer[1]()

    def _copy(self) -> None:
        if self.notice:
            QApplication.clipboard().setText(f"{self.notice.text}\n{self.notice.details}")
