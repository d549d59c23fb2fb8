"""Searching, and showing the hits in the trees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.dialogs.choosing_files import CONLLU, ask_save
from gui.docks import Docks
from gui.menus.menu import Menu
from gui.search.box import SearchBox
from gui.trees.pane_grid import PaneGrid

TABLES = "Tables (*.csv *.tsv)"


class FindMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: PaneGrid, docks: Docks) -> None:
        super().__init__("Fi&nd", bench, window)
        self.grid, self.searching = grid, docks.search.searching
        searching, exports = self.searching, docks.search.exports
        self.box = SearchBox(bench, window, searching)

        self.command("&Find…", self.box.enter, ["Ctrl+F", "/"], self.box.isEnabled)
        self.command("&Next Hit", partial(searching.step, 1), "F3", self._has_request)
        self.command("&Previous Hit", partial(searching.step, -1), "Shift+F3", self._has_request)
        self.command("&Cancel the Search", searching.cancel, when=lambda: searching.busy)
        self.command("C&lear the Search", self.box.editor.clear, when=self._has_request)
        self.addSeparator()
        self.addMenu(self.box.menu)
        self.addMenu(exports)
        for title, kinds, ending, write, when in (
            ("As a &Table…", TABLES, "hits.csv", searching.export_hits, self._has_hits),
            ("As a Tree&bank…", CONLLU, "hits.conllu", searching.export_hits, self._has_hits),
            ("The Sizes of the &Groups…", TABLES, "groups.csv", searching.export_groups, self._has_groups),
        ):
            self.command(title, partial(self._export, kinds, ending, write), when=when, menu=exports)

        grid.drawn.connect(self._light)
        searching.moved.subscribe(self._light)
        searching.arrived.subscribe(self._reveal)
        searching.changed.subscribe(self.refresh)
        searching.changed.subscribe(self._bring_up_hits)

    def _has_request(self) -> bool:
        return bool(self.searching.query.text)

    def _has_hits(self) -> bool:
        return bool(self.searching.hits)

    def _has_groups(self) -> bool:
        return bool(self.searching.answer and self.searching.answer.groups)

    def _export(self, kinds: str, ending: str, write: Callable[[Path], None]) -> None:
        name = f"{self.workspace.document.stem}-{ending}"
        ask_save(self.bench, self.owner, "Export the hits", kinds, name, write)

    def _bring_up_hits(self) -> None:
        if self.searching.fresh and self._has_request():
            self.bench.panel_wanted.emit("Hits")

    def _light(self) -> None:
        found = self.searching.found_words()
        if found != self.grid.emphasis.found:
            self.grid.emphasise(self.grid.emphasis._replace(found=found))

    def _reveal(self) -> None:
        self.grid.reveal([self.workspace.word, *sorted(self.grid.emphasis.found)])
