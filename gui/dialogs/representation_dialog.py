"""Ask for a representation, by the same toggles as in the window."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.errors import RepresentationError
from core.representations import Representation
from core.workspace.panes import shown_name
from gui.bench import Bench
from gui.dialogs.dialog import Dialog
from gui.panels.toggles import Toggles
from gui.widgets import column, label


class RepresentationDialog(Dialog):
    chosen = Signal(object)

    def __init__(
        self,
        bench: Bench,
        parent: QWidget,
        title: str,
        question: str,
        name: str,
        other_than: Representation | None = None,
    ) -> None:
        super().__init__(parent, title, "Use This")
        self.other_than = other_than
        self.catalogue, source = bench.workspace.catalogue, bench.workspace.document.gold.source
        self.representation = self.catalogue.from_switches({}, source)
        with suppress(RepresentationError):
            self.representation = self.catalogue.representation(name, source)
        self.toggles, self.name = Toggles(bench, lambda group: True), label(kind="strong", wrap=True)
        self.toggles.switched.connect(self._switch)
        column(
            label(question, wrap=True),
            self.toggles,
            self.name,
            self.buttons,
            spacing=12,
            margin=16,
            parent=self,
        )
        self.accepted.connect(lambda: self.chosen.emit(self.representation))
        self.setMinimumWidth(420)
        self.toggles.setMinimumHeight(min(self.toggles.sizeHint().height(), self.room_to_scroll()))
        self._show(shown_name(self.representation))

    def _switch(self, key: str, part: str | None) -> None:
        try:
            self.representation = self.catalogue.switched(self.representation, key, part)
            self._show(shown_name(self.representation))
        except RepresentationError as error:
            self._show(str(error))

    def _show(self, text: str) -> None:
        self.toggles.show_chosen(self.representation.chosen)
        same = self.representation == self.other_than
        self.name.setText(
            text + " is on show already. Choose another." * (same and text == shown_name(self.representation))
        )
        self.accept_button.setEnabled(not same)
        self.accept_button.setDefault(True)  # it ceases to be when it is disabled
