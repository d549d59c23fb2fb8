"""Exporting the trees on show."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.menus.menu import Menu
from gui.trees.pane_grid import PaneGrid

if TYPE_CHECKING:
    from gui.figures.exporter import Exporter


class FigureMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: PaneGrid) -> None:
        super().__init__("F&igure", bench, window)
        self.grid = grid
        self.command("&Export…", self._export, "Ctrl+E", self.has_gold)
        self.addSeparator()
        copy = self.command(
            "&Copy as a Picture", lambda: self._exporter().copy_picture(), "Ctrl+C", self.has_gold
        )
        # Elsewhere the key must go on copying text.
        copy.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        grid.addAction(copy)
        self.command("Copy as &TikZ", lambda: self._exporter().copy_tikz(), "Ctrl+Shift+C", self.has_gold)

    def _exporter(self) -> "Exporter":
        from gui.figures.exporter import Exporter

        return Exporter(self.bench, self.grid)

    def _export(self) -> None:
        from gui.figures.dialog import ExportDialog

        ExportDialog(self.bench, self.owner, self._exporter()).open()
