"""The tour, the keys and the published results; and presenting, which shares the tour's stage."""

from functools import cached_property
from typing import TYPE_CHECKING

from gui.bench import Bench
from gui.dialogs.keys_dialog import KeysDialog
from gui.menus.menu import Menu
from gui.menus.view_menu import ViewMenu

if TYPE_CHECKING:
    from gui.presentation import Presentation
    from gui.tour.tour import Tour
    from gui.window import Window


class HelpMenu(Menu):
    def __init__(self, bench: Bench, window: "Window") -> None:
        super().__init__("&Help", bench, window)
        self.stage = window.stage
        self.command("&Tour", self.start_tour, "F1")
        self.command("&Keys", lambda: KeysDialog(window.menus.menus, window).open(), "?")
        self.published = self.addMenu("&Published Results")
        self.published.aboutToShow.connect(lambda: window.menus.experiment.list_published(self.published))
        view = window.findChild(ViewMenu)
        assert view
        view.addSeparator()
        view.command("Pre&sent", lambda: self.presentation.toggle(), "F5")

    @cached_property
    def tour(self) -> "Tour":
        from gui.tour.tour import Tour

        return Tour(self.stage)

    @cached_property
    def presentation(self) -> "Presentation":
        from gui.presentation import Presentation

        return Presentation(self.stage)

    def start_tour(self) -> None:
        self.tour.start()
