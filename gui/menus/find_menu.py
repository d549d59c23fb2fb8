"""Searching."""

from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.docks import Docks
from gui.menus.menu import Menu
from gui.trees.pane_grid import PaneGrid


class FindMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: PaneGrid, docks: Docks) -> None:
        super().__init__("Fi&nd", bench, window)
