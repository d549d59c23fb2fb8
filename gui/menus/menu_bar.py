"""All the menus."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenuBar

from gui.bench import Bench
from gui.menus.edit_menu import EditMenu
from gui.menus.experiment_menu import ExperimentMenu
from gui.menus.figure_menu import FigureMenu
from gui.menus.file_menu import FileMenu
from gui.menus.find_menu import FindMenu
from gui.menus.go_menu import GoMenu
from gui.menus.help_menu import HelpMenu
from gui.menus.menu import Menu
from gui.menus.parser_menu import ParserMenu
from gui.menus.representation_menu import RepresentationMenu
from gui.menus.review_menu import ReviewMenu
from gui.menus.view_menu import ViewMenu

if TYPE_CHECKING:
    from gui.window import Window


class MenuBar(QMenuBar):
    def __init__(self, bench: Bench, window: "Window") -> None:
        super().__init__(window)
        grid, docks = window.panes, window.docks
        self.file = FileMenu(bench, window)
        self.edit = EditMenu(bench, window, grid)
        self.view = ViewMenu(bench, window, grid, docks)
        self.go = GoMenu(bench, window)
        self.search = FindMenu(bench, window, grid, docks)
        self.review = ReviewMenu(bench, window, docks)
        self.representation = RepresentationMenu(bench, window)
        self.parser = ParserMenu(bench, window)
        self.experiment = ExperimentMenu(bench, window)
        self.figure = FigureMenu(bench, window, grid)
        self.help = HelpMenu(bench, window)
        self.menus: list[Menu] = [
            self.file,
            self.edit,
            self.view,
            self.go,
            self.search,
            self.review,
            self.representation,
            self.parser,
            self.experiment,
            self.figure,
            self.help,
        ]
        for menu in self.menus:
            self.addMenu(menu)
