"""Keeps the journal in step with the open treebank's unsaved edits and marks."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from core.editing.annotation import forms_of
from core.editing.journal import Journal, Unsaved, this_process
from core.editing.marks import ReviewMark, Status
from core.editing.places import place_of
from core.editing.recovery import Recovered
from core.errors import FileError
from core.workspace.document import Document
from core.workspace.notice import Notice, counted
from core.workspace.workspace import Workspace


class Keeper:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.journal = workspace, Journal()
        self._failing = False

    def unsaved(self, document: Document, sentences: Iterable[int]) -> list[Unsaved]:
        history = document.history
        return [
            Unsaved(
                place_of(history.original, index),
                history.on_disk(index),
                history.unsaved[index],
                this_process(),
            )
            for index in sentences
            if index in history.unsaved
        ]

    def keep_edits(
        self, sentences: Iterable[int], document: Document | None = None, old: Iterable[Unsaved] = ()
    ) -> None:
        """For sentences that have been edited or saved. Their entries take the place of the `old` ones."""
        document, sentences = document or self.workspace.document, list(sentences)
        history = document.history
        gone = [
            (place_of(history.original, i), this_process()) for i in sentences if i not in history.unsaved
        ]
        with self._writing():
            self.journal.replace_edits(
                [*gone, *((each.place, each.owner) for each in old)], self.unsaved(document, sentences)
            )

    def keep_marks(self, marks: Iterable[ReviewMark]) -> None:
        with self._writing():
            self.journal.replace_marks((), marks)

    def mark_on_show(self) -> ReviewMark | None:
        return self.workspace.document.marks.get(self.workspace.document.index)

    def mark(self, status: Status | None = None, note: str | None = None) -> None:
        """The sentence on show. None leaves that part as it is."""
        document = self.workspace.document
        old = self.mark_on_show() or ReviewMark(place_of(document.history.original, document.index))
        mark = ReviewMark(
            old.place, status or old.status, old.note if note is None else note.strip(), time.time()
        )
        document.marks[document.index] = mark
        self.keep_marks([mark])
        self.workspace.marked.emit()

    def toggle_mark(self, status: Status) -> None:
        mark = self.mark_on_show()
        self.mark(Status.NONE if mark and mark.status is status else status)

    def restore(self, document: Document, recovered: Recovered) -> Notice | None:
        """Lay what was recovered over a document that is about to be shown. Returns what must be said."""
        document.marks, document.stray_marks = recovered.marks, recovered.stray_marks
        edit = document.history.do("Recover the unsaved edits", recovered.edits)
        document.gold = document.history.treebank
        if recovered.found:
            self.keep_edits(recovered.edits, document, recovered.found)
        parts, offer = [], None
        if edit:
            parts.append(
                f"Unsaved edits to {counted(len(edit.after), 'sentence')} are back; Undo takes them off."
            )
        if conflicts := recovered.conflicts:
            numbers = ", ".join(f"{index + 1:,}" for index in conflicts[:20])
            parts.append(f"Your edits replace other changes to the same words in sentence {numbers}.")
            offer = "Show the First", partial(self.workspace.go_to, conflicts[0])
        if homeless := recovered.homeless:
            parts.append(
                f"Edits to {counted(len(homeless), 'sentence')} have no place, as the words have changed or "
                f"gone, first in “{' '.join(forms_of(homeless[0].after))[:80]}”. Copy Details has them."
            )
            offer = "Forget Those", partial(self.keep_edits, (), document, homeless)
        if recovered.fault:
            parts.append(f"Earlier unsaved edits and marks cannot be looked up. {recovered.fault}")
        details = "\n\n".join("\n".join(map("\t".join, each.after)) for each in homeless)
        calm = not (conflicts or homeless or recovered.fault)
        return Notice(" ".join(parts), "success" if calm else "warning", offer, details) if parts else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Work goes on without the journal. The user is told once."""
        try:
            yield
        except FileError as error:
            if not self._failing:
                text = f"Edits and marks may be lost unless you save them and a workspace. {error}"
                self.workspace.post(partial(self.workspace.notified.emit, Notice(text, "warning")))
            self._failing = True
        else:
            self._failing = False
