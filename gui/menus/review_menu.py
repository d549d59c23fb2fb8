"""Judging an annotation."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.docks import Docks
from gui.menus.menu import Menu


class ReviewMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, docks: Docks) -> None:
        super().__init__("Re&view", bench, window)
        agreement = partial(self.show_tool, "gui.dialogs.agreement_window", "AgreementWindow")
        self.command("A&greement…", agreement, when=self.has_gold)
        self.addSeparator()
        self.command("Look for &Suspect Gold", docks.suspects.look, when=self.has_gold)
        self.command("Next Suspect", partial(docks.suspects.step, 1), "U", self.has_gold)
        self.command("Previous Suspect", partial(docks.suspects.step, -1), "Shift+U", self.has_gold)
