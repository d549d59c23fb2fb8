"""Moving through sentences and errors."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QWidget

from core.evaluation.blame import Blame
from core.workspace.listing import FILTERS, ORDERS
from gui.bench import Bench
from gui.dialogs.dialog import open_once
from gui.menus.menu import Menu


class GoMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("&Go", bench, window)
        listing = bench.listing
        self.command("&Next Sentence", partial(listing.step, 1), "PgDown")
        self.command("&Previous Sentence", partial(listing.step, -1), "PgUp")
        self.command("Next &Changed Sentence", partial(self.workspace.step_change, 1), "N", self.has_gold)
        self.command(
            "Previous Changed Sentence", partial(self.workspace.step_change, -1), "Shift+N", self.has_gold
        )
        self.command("&Sentence Number…", self._ask_number, "Ctrl+G", self.has_gold)
        self.addSeparator()
        self.next_error = self._error_steps("Error", "E", Blame.PARSER, Blame.INTRODUCED)
        self.next_introduced = self._error_steps("Introduced Error", "I", Blame.INTRODUCED)
        self.next_introduced.setIconText("Next Introduced")
        self._error_steps("Parser Error", "P", Blame.PARSER)
        self._error_steps("Forgiven Error", "F", Blame.FORGIVEN)
        self.addSeparator()
        self.choices(
            self.addMenu("&List"),
            {name: name for name in FILTERS},
            lambda: listing.filter,
            listing.set_filter,
        )
        self.choices(
            self.addMenu("S&ort"), {name: name for name in ORDERS}, lambda: listing.order, listing.set_order
        )

    def _error_steps(self, name: str, key: str, *kinds: Blame) -> QAction:
        step = partial(self.workspace.step_error, kinds)
        onward = self.command(f"Next {name}", partial(step, 1), key, self.has_parse)
        self.command(f"Previous {name}", partial(step, -1), f"Shift+{key}", self.has_parse)
        return onward

    def _ask_number(self) -> None:
        document = self.workspace.document
        dialog = QInputDialog(self.owner)
        dialog.setWindowTitle("Go to a sentence")
        dialog.setLabelText(f"Sentence number, from 1 to {len(document.gold):,}")
        dialog.setIntRange(1, len(document.gold))
        dialog.setIntValue(document.index + 1)
        dialog.setOkButtonText("Go")
        dialog.resize(360, dialog.sizeHint().height())
        dialog.intValueSelected.connect(lambda number: self.workspace.go_to(number - 1))
        open_once(dialog)
