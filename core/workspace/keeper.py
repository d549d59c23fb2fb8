"""Keeps the journal in step with the open treebank's unsaved edits and marks."""

import time
from collections.abc import Iterable
from functools import partial

from core.editing.annotation import forms_of
from core.editing.journal import Journal, StartedAnew, Unsaved, this_process
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place, place_of, places_of
from core.editing.recovery import Recovered
from core.errors import FileError
from core.wording import counted
from core.workspace.document import Document
from core.workspace.notice import Notice
from core.workspace.workspace import Workspace


class Keeper:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.journal = workspace, Journal()
        self._failing = False
        # What the journal has yet to take. None stands for an edit that is to go.
        self._edits: dict[tuple[Place, str], Unsaved | None] = {}
        self._marks: dict[Place, ReviewMark] = {}
        workspace.view_changed.subscribe(lambda: self._write(workspace.document) if self._failing else None)

    def unsaved(self, document: Document, sentences: Iterable[int]) -> list[Unsaved]:
        history = document.history
        places = places_of(history.original, filter(history.unsaved.__contains__, sentences))
        return [
            Unsaved(place, history.on_disk(index), history.unsaved[index], this_process())
            for index, place in places.items()
        ]

    def keep_edits(
        self, sentences: Iterable[int], document: Document | None = None, old: Iterable[Unsaved] = ()
    ) -> None:
        """For sentences that have been edited or saved. Their entries take the place of the `old` ones."""
        document, sentences = document or self.workspace.document, list(sentences)
        history = document.history
        saved = places_of(history.original, (index for index in sentences if index not in history.unsaved))
        self._edits |= {(place, this_process()): None for place in saved.values()}
        self._edits |= {(each.place, each.owner): None for each in old}
        self._edits |= {(each.place, each.owner): each for each in self.unsaved(document, sentences)}
        self._write(document)

    def keep_marks(self, marks: Iterable[ReviewMark]) -> None:
        self._marks |= {mark.place: mark for mark in marks}
        self._write(self.workspace.document)

    def mark_on_show(self) -> ReviewMark | None:
        return self.workspace.document.marks.get(self.workspace.document.index)

    def mark(self, status: Status | None = None, note: str | None = None) -> None:
        """The sentence on show. None leaves that part as it is."""
        document = self.workspace.document
        old = self.mark_on_show() or ReviewMark(place_of(document.history.original, document.index))
        note = old.note if note is None else note.strip().encode(errors="replace").decode()
        later = max(time.time(), old.time + 0.001)  # the old one may have been timed by another clock
        mark = ReviewMark(old.place, status or old.status, note, later)
        document.marks[document.index] = mark
        self.keep_marks([mark])
        self.workspace.marked.emit()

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
        for old in list(recovered.renamed)[:1] if edit else ():
            parts.append(f"They were made in {old}, which is no longer there.")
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
        parts += recovered.faults
        details = "\n\n".join("\n".join(map("\t".join, each.after)) for each in homeless)
        calm = not (conflicts or homeless or recovered.renamed or recovered.faults)
        if calm:
            return Notice(" ".join(parts), "success", until=document.history.is_saved) if parts else None
        return Notice(" ".join(parts), "warning", offer, details)

    def forget_stray_marks(self) -> None:
        document = self.workspace.document
        self.keep_marks(
            ReviewMark(mark.place, time=max(time.time(), mark.time + 1)) for mark in document.stray_marks
        )
        document.stray_marks = []
        self.workspace.marked.emit()

    def _write(self, document: Document) -> None:
        """Work goes on without the journal. The user is told once, and it catches up when it can."""
        for _ in range(2):
            try:
                self.journal.replace_edits(self._edits, filter(None, self._edits.values()))
                self.journal.replace_marks((), self._marks.values())
            except FileError as error:
                anew = isinstance(error, StartedAnew)
                if anew or not self._failing:
                    self._fall_behind(document, error)
                if not anew:
                    return
            else:
                self._edits, self._marks, self._failing = {}, {}, False
                return

    def _fall_behind(self, document: Document, error: FileError) -> None:
        """The journal that works next may be another, which has nothing of this document."""
        self._edits |= {
            (each.place, each.owner): each for each in self.unsaved(document, document.history.unsaved)
        }
        self._marks = {
            mark.place: mark for mark in (*document.stray_marks, *document.marks.values())
        } | self._marks
        self._failing = not isinstance(error, StartedAnew)
        text = (
            "Edits and marks may be lost unless you save them and a workspace."
            if self._failing
            else "Unsaved edits and marks of other files may be missing."
        )
        self.workspace.post(partial(self.workspace.notified.emit, Notice(f"{text} {error}", "warning")))
