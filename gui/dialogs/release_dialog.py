"""Choose which file of a UD release to open."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QLayout, QPlainTextEdit, QRadioButton, QWidget

from core.jobs.child import Failure
from core.releases.folders import NO_TEXT, ROLES, ReleaseFolder, join_train, release_folder, release_folders
from core.releases.licence import read_licence
from gui.bench import Bench
from gui.dialogs.dialog import Dialog
from gui.widgets import ShortLabel, button, caption, column, combo, label, row, styled

WIDTH = 520
LICENCE_HEIGHT = 200


def offer_release(bench: Bench, parent: QWidget, folder: Path) -> bool:
    """Whether it is a release folder; if so, the user is now being asked what to open."""
    if folders := release_folders(folder):
        ReleaseDialog(bench, parent, folders).open()
    return bool(folders)


class ReleaseDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget, folders: list[ReleaseFolder]) -> None:
        super().__init__(parent, "Open a UD treebank", "Open")
        self.bench, self.folders = bench, folders
        self.treebank = combo("Treebank", [folder.name for folder in folders])
        self.treebank.currentIndexChanged.connect(self._show_folder)
        self.place = ShortLabel("muted")
        self.roles, group = {role: QRadioButton() for role in ROLES}, QButtonGroup(self)
        for radio in self.roles.values():
            group.addButton(radio)
        self.advice, self.problem = label(kind="muted", wrap=True), label(kind="warning", wrap=True)
        self.licence, self.full_text = label(wrap=True), QPlainTextEdit(readOnly=True)
        self.problem.setMargin(8)
        self.licence.setMargin(8)
        self.full_text.setAccessibleName("Licence")
        self.full_text.setFixedHeight(LICENCE_HEIGHT)
        self.read = button("Read the Licence", lambda: self.full_text.setVisible(self.full_text.isHidden()))
        self.join = button("Join the Train Parts", self._join)
        name = label(folders[0].name, "strong")
        layout = column(
            column(name, self.treebank, self.place, spacing=4),
            column(*self.roles.values()),
            self.advice,
            self.problem,
            self.licence,
            self.full_text,
            row(self.read, self.join, None, self.buttons),
            spacing=12,
            margin=16,
            parent=self,
        )
        layout.addStrut(WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.full_text.hide()
        (name if len(folders) > 1 else self.treebank).hide()
        self._show_folder()
        (self.treebank if len(folders) > 1 else self.roles[self.folder.usual_role]).setFocus()

    @property
    def folder(self) -> ReleaseFolder:
        return self.folders[self.treebank.currentIndex()]

    def accept(self) -> None:
        role = next(role for role, radio in self.roles.items() if radio.isChecked())
        super().accept()
        self.bench.files.open_gold(self.folder.files[role])

    def done(self, result: int) -> None:
        self.bench.workspace.worker.withdraw(("join", self))
        super().done(result)

    def _show_folder(self) -> None:
        folder, licence = self.folder, read_licence(self.folder.path)
        self.place.setText(str(folder.path))
        for role, radio in self.roles.items():
            radio.setText(caption(folder.describe(role)))
            radio.setEnabled(role in folder.files)
        self.roles[folder.usual_role].setChecked(True)
        self.advice.setText(folder.advice())
        self.problem.setText(NO_TEXT)
        self.problem.setVisible(folder.lacks_text())
        styled(self.licence, "warning" if licence.calls_for_care else "card").setText(licence.summary)
        self.full_text.setPlainText(licence.text)
        self.read.setVisible(bool(licence.text))
        self.join.setVisible(folder.is_split)
        self.join.setEnabled(True)

    def _join(self) -> None:
        number, folder = self.treebank.currentIndex(), self.folder

        def show_outcome(_: object) -> None:
            self.folders[number] = release_folder(folder.path) or folder
            self._show_folder()

        def fail(failure: Failure) -> None:
            self.problem.setText(failure.message)
            self.problem.show()
            self.join.setEnabled(True)

        self.join.setEnabled(False)
        self.bench.workspace.worker.request(("join", self), partial(join_train, folder), show_outcome, fail)
