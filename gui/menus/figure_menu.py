"""Exporting the trees on show."""

from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.menus.menu import Menu
from gui.trees.pane_grid import PaneGrid


class FigureMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: PaneGrid) -> None:
        super().__init__("Fi&gure", bench, window)
