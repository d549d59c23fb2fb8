"""Saving the open treebank's edits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.editing.annotation import Annotation
from core.editing.places import place_of
from core.editing.saving import ChangedOnDisk, Saved, save, save_whole, why_kept_as_it_is
from core.events import Event
from core.jobs.child import Failure
from core.treebank import Treebank
from core.workspace.document import Document
from core.workspace.keeper import Keeper
from core.workspace.notice import Notice, counted
from core.workspace.workspace import Workspace

Then = Callable[[], object] | None  # what to do once nothing is left unsaved


class Saver:
    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        self.workspace, self.keeper = workspace, keeper
        self.changed: Event[[]] = Event()
        self.name_wanted: Event[[str, Then]] = Event()  # why; ask for a file, then `save_as`
        self.changed_on_disk: Event[[Path, Then]] = Event()  # ask, then reload or `save_as`
        self._waiting: list[Callable[[], object]] | None = None  # for the save that is under way

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def save(self, then: Then = None) -> None:
        document = self.workspace.document
        history, unsaved = document.history, dict(document.history.unsaved)
        if self._waiting is not None:
            self._waiting.append(partial(self.save, then))
        elif not unsaved:
            (then or partial(self._note, "There is nothing to save."))()
        elif reason := self._obstacle(document):
            self.name_wanted.emit(reason, then)
        else:
            assert document.declared
            task = partial(save, history.original, unsaved, document.declared, history.stamps)
            self._run(task, partial(self._saved, document, unsaved, then), then)

    def save_as(self, path: Path, then: Then = None) -> None:
        """All the sentences go into the one file, which becomes the open one."""
        document = self.workspace.document
        if self._waiting is not None:
            self._waiting.append(partial(self.save_as, path, then))
        elif reason := why_kept_as_it_is(path):
            self.name_wanted.emit(reason, then)
        else:
            assert document.declared
            task = partial(save_whole, document.gold, document.declared, path)
            self._run(task, partial(self._moved, document, path, then), then)

    def _obstacle(self, document: Document) -> str:
        files = {document.history.original.file_of(index) for index in document.history.unsaved}
        return next(filter(None, (why_kept_as_it_is(file) for file in files if file)), "")

    def _run(self, task: Callable[..., object], take: Callable[..., None], then: Then) -> None:
        def finish(step: Callable[..., None], result: object) -> None:
            waiting, self._waiting = self._waiting or [], None
            step(result)
            self.changed.emit()
            for action in waiting if not isinstance(result, Failure) else ():
                action()

        self._waiting = []
        self.workspace.worker.request(
            "save", task, partial(finish, take), partial(finish, partial(self._failed, then))
        )
        self.changed.emit()

    def _saved(self, document: Document, written: dict[int, Annotation], then: Then, result: Saved) -> None:
        history = document.history
        history.stamps.update(result.stamps)
        written = {
            index: each for index, each in written.items() if history.original.file_of(index) in result.stamps
        }
        history.note_saved(written)
        self.keeper.keep_edits(written, document)
        if result.error:
            self._failed(then, Failure(str(result.error), error=result.error))
            return
        files = list(result.stamps)
        self._note(f"Saved {files[0].name if len(files) == 1 else counted(len(files), 'file')}")
        if then:
            self.save(then)

    def _moved(self, document: Document, path: Path, then: Then, written: Treebank) -> None:
        old = self.keeper.unsaved(document, document.history.unsaved)
        document.history.move_to(written)
        document.gold, document.paths, document.encoding = document.history.treebank, (path,), None
        document.marks = {
            index: mark._replace(place=place_of(written, index)) for index, mark in document.marks.items()
        }
        self.keeper.keep_edits(document.history.unsaved, document, old)
        self.keeper.keep_marks(document.marks.values())
        self.workspace.renamed.emit()
        self._note(f"Saved {path.name}")
        if then:
            self.save(then)

    def _failed(self, then: Then, failure: Failure) -> None:
        if isinstance(failure.error, ChangedOnDisk):
            self.changed_on_disk.emit(Path(failure.error.path), then)
        else:
            offer = "Save As…", partial(self.name_wanted.emit, "", then)
            text = f"Not saved; your edits are still here. {failure.message}"
            self.workspace.notified.emit(Notice(text, "error", offer, failure.details))

    def _note(self, text: str) -> None:
        self.workspace.notified.emit(Notice(text, "note"))
