"""Choose two annotations to decide between, and the file for the result."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QWidget

from core.files import file_title
from gui.bench import Bench
from gui.dialogs.choosing_files import CONLLU, PathField
from gui.dialogs.dialog import Dialog
from gui.widgets import column, label

_EXPLANATION = (
    "The result starts with what the two agree on. For each other word, one key takes the first "
    "annotation’s side, the second’s or the parser’s. Neither annotation is changed."
)


class AdjudicationDialog(Dialog):
    def __init__(
        self, bench: Bench, parent: QWidget, first: Path | None = None, second: Path | None = None
    ) -> None:
        super().__init__(parent, "Adjudicate", "Start")
        self.bench = bench
        self._suggested: Path | None = None
        self.first = PathField(bench, "First annotation", CONLLU, "A file or a folder", folders=True)
        self.second = PathField(bench, "Second annotation", CONLLU, "A file or a folder", folders=True)
        self.parse = PathField(bench, "Parse", CONLLU, "Optional; or train a parser afterwards")
        self.third = PathField(
            bench, "Result", CONLLU, "A new file, or one to go on with", new="adjudicated.conllu"
        )
        self.advice, form = label(kind="muted", wrap=True), QFormLayout()
        for title, field in {
            "&First annotation": self.first,
            "&Second annotation": self.second,
            "&Parse": self.parse,
            "&Result": self.third,
        }.items():
            form.addRow(title, field)
            field.edit.textChanged.connect(self._check)
        column(
            label(_EXPLANATION, wrap=True),
            form,
            self.advice,
            self.buttons,
            spacing=12,
            margin=16,
            parent=self,
        )
        self.setMinimumWidth(640)
        for field in (self.first, self.second):
            field.edit.textChanged.connect(self._suggest_result)
        self.first.set_path(first)
        self.second.set_path(second)
        self._check()

    def accept(self) -> None:
        first, second, result = self.first.path(), self.second.path(), self.third.path()
        if first and second and result:
            super().accept()
            begin = partial(self.bench.adjudicator.step, 1)
            self.bench.files.adjudicate(first, second, result, self.parse.path(), begin)

    def _suggest_result(self) -> None:
        first, second = self.first.path(), self.second.path()
        if first and second and first.name and self.third.path() in (None, self._suggested):
            self._suggested = first.absolute().with_name(f"{file_title(first)}+{file_title(second)}.conllu")
            self.third.set_path(self._suggested)

    def _check(self) -> None:
        result = self.third.path()
        resuming = result is not None and result.is_file()
        self.advice.setText(
            f"{result.name} is there already, so you go on with it." if result and resuming else ""
        )
        self.accept_button.setText("Go On" if resuming else "Start")
        self.accept_button.setEnabled(all(field.path() for field in (self.first, self.second, self.third)))
