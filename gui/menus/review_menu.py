"""Judging an annotation."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from core.editing.marks import Status
from gui.bench import Bench
from gui.dialogs.dialog import open_once
from gui.docks import Docks
from gui.editing.adjudication_dialog import AdjudicationDialog
from gui.menus.menu import Menu


class ReviewMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, docks: Docks) -> None:
        super().__init__("Revie&w", bench, window)
        for text, status, key in (("&Reviewed", Status.REVIEWED, "V"), ("&Doubtful", Status.DOUBTFUL, "Q")):
            self.command(
                text, partial(bench.editor.mark, status), key, self.has_gold, partial(self._is, status)
            )
        self.command("&Note…", self._ask_note, "M", self.has_gold)
        self.addSeparator()
        agreement = partial(self.show_tool, "gui.dialogs.agreement_window", "AgreementWindow")
        self.command("A&greement…", agreement, when=self.has_gold)
        self.command("&Adjudicate…", self._adjudicate_open_files)
        for way, step, key in (("Next", 1, "Z"), ("Previous", -1, "Shift+Z")):
            self.command(f"{way} Undecided Word", partial(bench.adjudicator.step, step), key, self.has_gold)
        self.addSeparator()
        self.command("Look for &Suspect Gold", docks.suspects.look, when=self.has_gold)
        self.command("Next Suspect", partial(docks.suspects.step, 1), "U", self.has_gold)
        self.command("Previous Suspect", partial(docks.suspects.step, -1), "Shift+U", self.has_gold)
        bench.adjudication_wanted.connect(self._adjudicate)

    def _is(self, status: Status) -> bool:
        mark = self.bench.keeper.mark_on_show()
        return mark is not None and mark.status is status

    def _ask_note(self) -> None:
        space, mark, dialog = self.workspace, self.bench.keeper.mark_on_show(), QInputDialog(self.owner)
        document, index = space.document, space.document.index

        def keep(note: str) -> None:
            if space.document is document:
                space.go_to(index, space.word * (index == document.index))
                self.bench.editor.mark(note=note)

        dialog.setWindowTitle("Note")
        dialog.setLabelText(f"A note on sentence {index + 1:,}")
        dialog.setTextValue(mark.note if mark else "")
        dialog.resize(520, dialog.sizeHint().height())
        dialog.textValueSelected.connect(keep)
        open_once(dialog)

    def _adjudicate_open_files(self) -> None:
        document = self.workspace.document
        parse = document.parse.files if document.parse else ()
        versions = [version.path for version in document.versions]
        self._adjudicate(*(versions or (document.path, parse[0] if len(parse) == 1 else None)))

    def _adjudicate(self, first: Path | None, second: Path | None) -> None:
        AdjudicationDialog(self.bench, self.owner, first, second).open()
