"""Opening and exporting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from core.files import file_title
from core.representations.recognition import UndeclaredRepresentation
from core.workspace.files import PML_SAMPLE, SAMPLE
from gui.bench import Bench
from gui.dialogs.choosing_files import CONLLU, TREEBANKS, ask_folder, ask_open, ask_save
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.menus.menu import Menu
from gui.widgets import caption

RECENT_FILES = 10


class FileMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("&File", bench, window)
        files = bench.files
        ask_gold = partial(ask_open, bench, window, "Open a treebank", TREEBANKS, files.open_gold)
        self.open_gold = self.command("&Open…", ask_gold, QKeySequence.StandardKey.Open)
        self.open_gold.setIconText("Open…")
        self.command("Open &Folder…", partial(ask_folder, bench, window, "Open a folder", files.open_gold))
        self.recent = self.addMenu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        download = partial(self.show_tool, "gui.dialogs.download_dialog", "DownloadDialog")
        self.download = self.command("Get a &UD Treebank…", download)
        self.command("Open the &Sample", files.open_sample)
        self.command("Open the Sample with P&hrases", partial(files.open_gold, PML_SAMPLE))
        self.addSeparator()
        ask_parse = partial(ask_open, bench, window, "Add a parser’s output", CONLLU, files.open_parse)
        self.command("Add a &Parse…", ask_parse, "Ctrl+Shift+O", self.has_gold)
        self.command("&Close the Parse", self._close_parse, QKeySequence.StandardKey.Close, self.has_parse)
        self.addSeparator()
        self.exports = self.addMenu("&Export")
        self.command(
            "&Gold in This Representation…", self._export_gold, when=self.has_gold, menu=self.exports
        )
        self.command(
            "The &Parser’s Own Output…",
            partial(self._export_parse, False),
            when=self.has_parse,
            menu=self.exports,
        )
        self.command(
            "The Parse in &UD…", partial(self._export_parse, True), when=self._can_invert, menu=self.exports
        )
        self.addSeparator()
        self.command("&Quit", window.close, "Ctrl+Q")
        files.was_opened.subscribe(self._remember)
        files.undeclared.subscribe(self._ask_representation)

    def _recent(self) -> list[str]:
        return cast(list[str], self.bench.settings.value("recent", [], list))

    def _remember(self, path: Path) -> None:
        if path.parent != SAMPLE.parent and not (path.parent / "experiment.json").exists():
            recent = dict.fromkeys([str(path.resolve()), *self._recent()])
            self.bench.settings.setValue("recent", list(recent)[:RECENT_FILES])

    def _list_recent(self) -> None:
        self.recent.clear()
        for name in self._recent():
            self.recent.addAction(caption(name), partial(self.bench.files.open_gold, Path(name)))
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
        name = file_title(self.workspace.document.path or Path("treebank"))
        ask_save(self.bench, self.owner, "Export", CONLLU, f"{name}-{ending}.conllu", write)

    def _ask_representation(self, path: Path, error: UndeclaredRepresentation) -> None:
        question = f"{path.name} does not say which representation it is in. {error.cause} Which is it?"
        dialog = RepresentationDialog(self.bench, self.owner, "Add a parse", question, error.guess)
        dialog.chosen.connect(lambda representation: self.bench.files.open_parse(path, representation.name))
        dialog.open()
