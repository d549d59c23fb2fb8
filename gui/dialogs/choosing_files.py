"""File dialogs that start where the user last was."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from core.files import COMPRESSIONS
from core.treebank.finding import CONLL_SUFFIXES
from core.workspace.workspace_file import SUFFIX
from gui.bench import Bench
from gui.dialogs.dialog import open_once
from gui.widgets import button, row

_CONLLU_PATTERNS = " ".join(f"*{suffix}" for suffix in (*CONLL_SUFFIXES, *COMPRESSIONS))
CONLLU = f"CoNLL-U ({_CONLLU_PATTERNS})"
TREEBANKS = f"Treebanks and workspaces ({_CONLLU_PATTERNS} *.pml *.a *{SUFFIX})"
WORKSPACES = f"Workspaces (*{SUFFIX})"
MODELS = "Models (*.model)"

Use = Callable[[Path], object]


def ask_open(bench: Bench, parent: QWidget, title: str, kinds: str, use: Use) -> None:
    dialog = _dialog(bench, parent, title, kinds, use)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    open_once(dialog)


def ask_open_several(
    bench: Bench, parent: QWidget, title: str, kinds: str, use: Callable[[list[Path]], object]
) -> None:
    dialog = _dialog(bench, parent, title, kinds, None)
    dialog.filesSelected.connect(lambda names: use(list(map(Path, names))))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    open_once(dialog)


def ask_folder(bench: Bench, parent: QWidget, title: str, use: Use) -> None:
    dialog = _dialog(bench, parent, title, "", use)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    open_once(dialog)


def ask_save(
    bench: Bench, parent: QWidget, title: str, kinds: str, name: str, use: Use, replaces: bool = True
) -> None:
    dialog = _dialog(bench, parent, title, kinds, use)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    open_once(dialog)


def _dialog(bench: Bench, parent: QWidget, title: str, kinds: str, use: Use | None) -> QFileDialog:
    dialog = QFileDialog(
        parent, title, str(bench.settings.value("folder", "")), f"{kinds};;All files (*)" if kinds else ""
    )
    dialog.filesSelected.connect(lambda names: bench.settings.setValue("folder", str(Path(names[0]).parent)))
    if use:
        dialog.fileSelected.connect(lambda name: use(Path(name)))
    return dialog


class PathField(QWidget):
    """A path to type or to browse for. With `new`, a name to suggest, the file need not exist."""

    def __init__(
        self,
        bench: Bench,
        title: str,
        kinds: str,
        placeholder: str = "",
        folders: bool = False,
        new: str = "",
    ) -> None:
        super().__init__()
        self.edit = QLineEdit(placeholderText=placeholder)
        self.edit.setAccessibleName(title)
        ask_file = partial(ask_save, name=new, replaces=False) if new else ask_open
        buttons = [button("Choose…", lambda: ask_file(bench, self, title, kinds, use=self.set_path))]
        if folders:
            buttons.append(button("Folder…", lambda: ask_folder(bench, self, title, self.set_path)))
        row(self.edit, *buttons, spacing=4, parent=self)
        self.setFocusPolicy(self.edit.focusPolicy())  # or a label's Alt+letter would pass it by
        self.setFocusProxy(self.edit)

    def path(self) -> Path | None:
        return Path(os.path.expanduser(text)) if (text := self.edit.text().strip()) else None  # noqa: PTH111

    def set_path(self, path: Path | None) -> None:
        self.edit.setText(str(path or ""))
