"""The tour, the keys and the published results."""

from typing import TYPE_CHECKING

from gui.bench import Bench
from gui.dialogs.keys_dialog import KeysDialog
from gui.menus.menu import Menu

if TYPE_CHECKING:
    from gui.window import Window


class HelpMenu(Menu):
    def __init__(self, bench: Bench, window: "Window") -> None:
        super().__init__("&Help", bench, window)
        self.command("&Keys", lambda: KeysDialog(window.menus.menus, window).open(), "?")
        self.published = self.addMenu("&Published Results")
        self.published.aboutToShow.connect(lambda: window.menus.experiment.list_published(self.published))

    def start_tour(self) -> None:
        pass
