"""What the user is asked before edits could be lost, and the saving that follows."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from core.wording import counted
from core.workspace.saver import Then
from gui.bench import Bench
from gui.dialogs.choosing_files import CONLLU, ask_save
from gui.dialogs.dialog import Dialog
from gui.widgets import button, column, label

WIDTH = 440


class Question(Dialog):
    """The first answer is the default."""

    def __init__(
        self, parent: QWidget, title: str, text: str, answers: Mapping[str, Callable[[], object]]
    ) -> None:
        (first, usual), *others = answers.items()
        super().__init__(parent, title, first)
        self.accepted.connect(usual)
        self.answers = {first: self.accept_button}
        for caption, action in others:
            self.answers[caption] = button(caption, partial(self._answer, action))
            self.buttons.addButton(self.answers[caption], QDialogButtonBox.ButtonRole.DestructiveRole)
        self.text = label(text, wrap=True)
        column(label(title, "strong"), self.text, self.buttons, spacing=12, margin=16, parent=self).addStrut(
            WIDTH
        )
        self.accept_button.setFocus()

    def _answer(self, action: Callable[[], object]) -> None:
        self.reject()
        action()


class Questions:
    def __init__(self, bench: Bench, window: QWidget) -> None:
        self.bench, self.window, self.workspace, self.saver = bench, window, bench.workspace, bench.saver
        bench.files.unsaved.subscribe(self._ask_about_edits)
        bench.saver.name_wanted.subscribe(self._explain_save_as)
        bench.saver.changed_on_disk.subscribe(self._ask_about_file)

    def save_as(self, then: Then = None) -> None:
        name = f"{self.workspace.document.stem}-edited.conllu"
        ask_save(
            self.bench, self.window, "Save the treebank", CONLLU, name, partial(self.saver.save_as, then=then)
        )

    def _ask_about_edits(self, then: Callable[[], object]) -> None:
        document = self.workspace.document

        def discard() -> None:
            if self.workspace.document is document:
                self.bench.editor.discard()
                then()

        text = f"{document.title} has unsaved edits in {counted(len(document.history.unsaved), 'sentence')}."
        self._ask("Save your edits?", text, {"&Save": partial(self.saver.save, then), "&Discard": discard})

    def _explain_save_as(self, reason: str, then: Then) -> None:
        if reason:
            text = f"{reason} Your edits can go into a copy."
            self._ask("This file cannot be saved over", text, {"Save &As…": partial(self.save_as, then)})
        else:
            self.save_as(then)

    def _ask_about_file(self, path: Path, then: Then) -> None:
        text = (
            f"Something else has written {path.name} since you opened it, so it was not saved over. "
            "Merge reads it again and lays your edits over it, for you to look at and save."
        )
        answers: dict[str, Callable[[], object]] = {
            "&Merge": self.bench.returning.reload,
            "Save &As…": partial(self.save_as, then),
        }
        self._ask("The file has changed on disk", text, answers)

    def _ask(self, title: str, text: str, answers: Mapping[str, Callable[[], object]]) -> None:
        for earlier in self.window.findChildren(Question):
            earlier.reject()
        Question(self.window, title, text, answers).open()
