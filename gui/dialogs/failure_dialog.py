"""An error that nobody expected."""

import platform
import sys
import traceback
from types import TracebackType

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from core import __version__
from gui.dialogs.dialog import Dialog
from gui.widgets import button, column, label, row

MOST_REPORTS = 20  # an error in painting repeats without end

_TEXT = (
    "This is a fault in treebench. Your edits are safe: you can go on and save them, "
    "and they come back if you have to start again. Please send these details with a report."
)


class FailureDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Something went wrong")
        self.reports: list[str] = []
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.details.setPlainText(
            f"treebench {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
        )
        self.copy = button(
            "Copy Details", lambda: QApplication.clipboard().setText(self.details.toPlainText())
        )
        heading = label("Something went wrong", "strong")
        buttons = row(self.copy, None, self.buttons)
        column(heading, label(_TEXT, wrap=True), self.details, buttons, spacing=12, margin=16, parent=self)
        self.resize(680, 420)

    def add(self, report: str) -> None:
        if report not in self.reports and len(self.reports) < MOST_REPORTS:
            self.reports.append(report)
            self.details.appendPlainText(report)


def report_failure(
    window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """For `sys.excepthook`. The dialog does not block the window, so that saving is always in reach."""
    report = "".join(traceback.format_exception(kind, error, trace))
    if sys.stderr:  # a program without a console has none
        sys.stderr.write(report)
    shown = (dialog for dialog in window.findChildren(FailureDialog) if dialog.isVisible())
    dialog = next(shown, None) or FailureDialog(window)
    dialog.add(report)
    dialog.show()
