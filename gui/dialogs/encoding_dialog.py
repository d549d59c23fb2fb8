"""Ask for the encoding of a file that is not Unicode."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.errors import EncodingError, TreebenchError
from core.workspace.undecodable import faulty_line, read_as
from gui.dialogs.dialog import Dialog
from gui.widgets import ShortLabel, column, combo, label

USUAL = {
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Central European, ISO": "iso-8859-2",
    "Baltic": "cp1257",
    "Cyrillic": "cp1251",
    "Cyrillic, KOI8": "koi8-r",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Japanese": "shift_jis",
    "Japanese, EUC": "euc-jp",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "big5",
    "Korean": "euc-kr",
}


class EncodingDialog(Dialog):
    def __init__(self, parent: QWidget, error: EncodingError, use: Callable[[str], object]) -> None:
        super().__init__(parent, "Name the encoding", "Open")
        self.line = faulty_line(error)
        self.choice = combo("Encoding", [f"{name}  ·  {title}" for title, name in USUAL.items()])
        self.choice.setEditable(True)
        self.sample = ShortLabel("strong")
        self.text = label(
            f"{Path(error.path).name}, line {error.line}: {error.cause} Which encoding is it in?", wrap=True
        )
        column(
            self.text, self.choice, self.sample, self.buttons, spacing=12, margin=16, parent=self
        ).addStrut(480)
        self.choice.currentTextChanged.connect(self._show_sample)
        self.accepted.connect(lambda: use(self.encoding))
        self._show_sample()

    @property
    def encoding(self) -> str:
        return self.choice.currentText().partition("·")[0].strip()

    def _show_sample(self) -> None:
        try:
            self.sample.setText(f"The line then reads: {read_as(self.line, self.encoding)}")
            self.accept_button.setEnabled(True)
        except TreebenchError as problem:
            self.sample.setText(str(problem))
            self.accept_button.setEnabled(False)
