"""Opening, saving and exporting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.editing.saving import is_experiment_data
from core.representations.recognition import UndeclaredRepresentation
from core.workspace.files import PML_SAMPLE, SAMPLE
from core.workspace.workspace_file import SUFFIX
from gui.bench import Bench
from gui.dialogs.choosing_files import (
    CONLLU,
    TREEBANKS,
    WORKSPACES,
    ask_folder,
    ask_open,
    ask_open_several,
    ask_save,
)
from gui.dialogs.encoding_dialog import EncodingDialog
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.editing.questions import Questions
from gui.menus.menu import Menu
from gui.opening import open_paths
from gui.widgets import caption

RECENT_FILES = 10


class FileMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("&File", bench, window)
        files, self.questions = bench.files, Questions(bench, window)
        self._open = partial(open_paths, bench, window)
        ask_gold = partial(
            ask_open_several, bench, window, "Open a treebank or a workspace", TREEBANKS, self._open
        )
        self.open_gold = self.command("&Open…", ask_gold, QKeySequence.StandardKey.Open)
        self.open_gold.setIconText("Open…")
        self.command(
            "Open &Folder…",
            partial(ask_folder, bench, window, "Open a folder", lambda path: self._open([path])),
        )
        self.recent = self.addMenu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        download = partial(self.show_tool, "gui.dialogs.download_dialog", "DownloadDialog")
        self.download = self.command("Get a &UD Treebank…", download)
        self.command("Open the Sa&mple", files.open_sample)
        self.command("Open the Sample with P&hrases", partial(files.open_gold, PML_SAMPLE))
        self.command("Re&load", bench.returning.reload, when=self.has_gold)
        self.addSeparator()
        ask_parse = partial(ask_open, bench, window, "Add a parser’s output", CONLLU, files.open_parse)
        self.command("Add a &Parse…", ask_parse, "Ctrl+Shift+O", self.has_gold)
        ask_parses = partial(ask_folder, bench, window, "Add a folder as a parse", files.open_parse)
        self.command("Add a Fol&der as a Parse…", ask_parses, when=self.has_gold)
        self.command("&Close the Parse", self._close_parse, QKeySequence.StandardKey.Close, self.has_parse)
        self.addSeparator()
        self.save = self.command("&Save", self._save, QKeySequence.StandardKey.Save, self.has_gold)
        self.command("Save &As…", self.questions.save_as, when=lambda: self.workspace.document.editable)
        self.command("Save the &Workspace…", self._ask_workspace, "Ctrl+Shift+S", self.has_gold)
        self.exports = self.addMenu("&Export")
        for text, export, when in (
            ("&Gold in This Representation…", self._export_gold, self.has_gold),
            ("The &Parser’s Own Output…", partial(self._export_parse, False), self.has_parse),
            ("The Parse in &UD…", partial(self._export_parse, True), self._can_invert),
        ):
            self.command(text, export, when=when, menu=self.exports)
        self.addSeparator()
        self.command("&Quit", window.close, "Ctrl+Q")
        files.was_opened.subscribe(self._remember)
        files.undeclared.subscribe(self._ask_representation)
        files.undecodable.subscribe(lambda error, use: EncodingDialog(window, error, use).open())

    def _save(self) -> None:
        """The edits, and then the workspace if it has a file."""
        file = self.workspace.document.workspace_file
        self.bench.saver.save(partial(self.bench.returning.save_workspace, file) if file else None)

    def _ask_workspace(self) -> None:
        document = self.workspace.document
        name = str(document.workspace_file or document.stem + SUFFIX)
        ask_save(
            self.bench,
            self.owner,
            "Save the workspace",
            WORKSPACES,
            name,
            self.bench.returning.save_workspace,
        )

    def _recent(self) -> list[str]:
        return cast(list[str], self.bench.settings.value("recent", [], list))

    def _remember(self, path: Path) -> None:
        if path.parent != SAMPLE.parent and not is_experiment_data(path):
            recent = dict.fromkeys([str(path.resolve()), *self._recent()])
            self.bench.settings.setValue("recent", list(recent)[:RECENT_FILES])

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in self._recent():
            self.recent.addAction(caption(name), partial(self._open, [Path(name)]))
        if self.recent.isEmpty():
            self.recent.addAction("No recent files").setEnabled(False)

    def _can_invert(self) -> bool:
        return self.has_parse() and self.workspace.document.has_ud

    def _close_parse(self) -> None:
        if parse := self.workspace.document.parse:
            self.workspace.remove_parse(parse)

    def _export_gold(self) -> None:
        self._export(self.workspace.representation.name, self.bench.files.export_gold)

    def _export_parse(self, inverted: bool) -> None:
        if parse := self.workspace.document.parse:
            ending = f"parsed-{parse.representation.name}" + "-inverted" * inverted
            self._export(ending, partial(self.bench.files.export_parse, inverted=inverted))

    def _export(self, ending: str, write: Callable[[Path], object]) -> None:
        name = self.workspace.document.stem
        ask_save(self.bench, self.owner, "Export", CONLLU, f"{name}-{ending}.conllu", write)

    def _ask_representation(
        self, path: Path, error: UndeclaredRepresentation, use: Callable[[str], object]
    ) -> None:
        question = f"{path.name} does not say which representation it is in. {error.cause} Which is it?"
        dialog = RepresentationDialog(self.bench, self.owner, "Add a parse", question, error.guess)
        dialog.chosen.connect(lambda representation: use(representation.name))
        dialog.open()
