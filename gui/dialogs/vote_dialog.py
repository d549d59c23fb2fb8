"""Ask which of the open parses are to vote."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QListWidget, QListWidgetItem, QWidget

from core.workspace.parse import Parse
from core.workspace.voting import FEWEST_VOTERS, open_experiment_parses, start_vote
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_folder
from gui.dialogs.dialog import Dialog
from gui.widgets import button, column, label


class VoteDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent, "Vote", "Vote")
        self.workspace = space = bench.workspace
        self.items: dict[Parse, QListWidgetItem] = {}
        self.voters, self.note = QListWidget(), label(kind="muted", wrap=True)
        self.voters.setAccessibleName("Voters")
        self.voters.itemChanged.connect(self._count)
        add = partial(ask_folder, bench, self, "Open an experiment", partial(open_experiment_parses, space))
        self.add_button = button("Add an Experiment’s Parses…", add)
        self.add_button.setAutoDefault(False)
        self.buttons.addButton(self.add_button, QDialogButtonBox.ButtonRole.ResetRole)
        question = label(
            f"The ticked parses are {'carefully ' * space.careful}inverted to UD, and each sentence gets "
            "the tree whose arcs have the most votes.",
            wrap=True,
        )
        column(question, self.voters, self.note, self.buttons, spacing=12, margin=16, parent=self)
        self.accepted.connect(lambda: start_vote(space, self.chosen()))
        space.parses_changed.subscribe(self._list_parses)
        self.finished.connect(lambda: space.parses_changed.unsubscribe(self._list_parses))
        self.setMinimumWidth(520)
        self._list_parses()

    def chosen(self) -> list[Parse]:
        return [parse for parse, item in self.items.items() if item.checkState() == Qt.CheckState.Checked]

    def _list_parses(self) -> None:
        known, chosen = set(self.items), self.chosen()
        self.items = {}
        self.voters.clear()
        for parse in self.workspace.document.parses:
            # An earlier vote has no file or model, and would count its voters twice.
            ticked = parse in chosen if parse in known else parse.path or parse.model
            self.items[parse] = item = QListWidgetItem(parse.title, self.voters)
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self._count()

    def _count(self) -> None:
        count = len(self.chosen())
        self.accept_button.setEnabled(count >= FEWEST_VOTERS)
        self.note.setText(
            f"{count} voters. Ties go to those higher in the list."
            if count >= FEWEST_VOTERS
            else f"A vote needs at least {FEWEST_VOTERS} parses. Tick, train or open more."
        )
