"""Saving the open treebank's edits."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.editing.places import places_of
from core.editing.saving import Change, ChangedOnDisk, Saved, changes_in, save, save_whole, why_kept_as_it_is
from core.events import Event
from core.files import same_file
from core.jobs.child import Failure, Task
from core.progress import Progress
from core.treebank import Treebank
from core.wording import counted
from core.workspace.document import Document
from core.workspace.files_in_use import why_in_use
from core.workspace.keeper import Keeper
from core.workspace.notice import Notice
from core.workspace.workspace import Workspace

Then = Callable[[], object] | None  # what to do once nothing is left unsaved


class Saver:
    """Whatever was to follow a save is dropped if it fails, or if another treebank is opened meanwhile."""

    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        self.workspace, self.keeper = workspace, keeper
        self.changed: Event[[]] = Event()
        self.name_wanted: Event[[str, Then]] = Event()  # why; ask for a file, then `save_as`
        self.changed_on_disk: Event[[Path, Then]] = Event()  # ask, then reload or `save_as`
        self._waiting: list[tuple[Document, Callable[[], object]]] | None = None  # for the save under way
        self._after_writes: list[tuple[Document, Callable[[], object]]] = []
        workspace.worker.failed.subscribe(lambda _: self._after_writes.clear())

    @property
    def busy(self) -> bool:
        """Whether closing has only to wait, by `save(then)`, with no question to ask first."""
        return self._waiting is not None or (self._writing and not self.workspace.document.history.unsaved)

    @property
    def _writing(self) -> bool:
        """An export or a workspace."""
        return any(isinstance(key, tuple) and key[0] == "write" for key in self.workspace.worker.keys)

    def save(self, then: Then = None) -> None:
        document = self.workspace.document
        history = document.history
        if self._waiting is not None:
            self._waiting.append((document, partial(self.save, then)))
        elif then and self.busy:
            self._after_writes.append((document, then))
            self.workspace.worker.request("after writes", _nothing, self._written)
            self._note("Waiting for a file to be written…")
        elif not history.unsaved:
            (then or partial(self._note, "There is nothing to save."))()
        elif reason := self._obstacle(document):
            self.name_wanted.emit(reason, then)
        else:
            assert document.declared
            changes = changes_in(history)
            task = partial(save, history.original, changes, document.declared, dict(history.stamps))
            self._run(task, partial(self._saved, document, changes), then)

    def save_as(self, path: Path, then: Then = None) -> None:
        """All the sentences go into the one file, which becomes the open one."""
        document = self.workspace.document
        if self._waiting is not None:
            self._waiting.append((document, partial(self.save_as, path, then)))
        elif not (document.editable and document.declared):
            self._note("There is nothing to save.")
        elif reason := why_in_use(document, path):
            self.name_wanted.emit(reason, then)
        else:
            stamp = next(
                (stamp for file, stamp in document.history.stamps.items() if same_file(file, path)), ""
            )
            task = partial(save_whole, document.gold, document.declared, path, stamp)
            self._run(task, partial(self._moved, document, path, document.history.edited), then)

    def _obstacle(self, document: Document) -> str:
        files = {document.history.original.file_of(index) for index in document.history.unsaved}
        return next(filter(None, (why_kept_as_it_is(file) for file in files if file)), "")

    def _run(self, task: Task, take: Callable[..., Failure | None], then: Then) -> None:
        document = self.workspace.document

        def finish(result: object) -> None:
            waiting, self._waiting = self._waiting or [], None
            failure = result if isinstance(result, Failure) else take(result)
            self.changed.emit()
            if failure:
                self._failed(document, then, failure)
            else:
                self._go_on(waiting)

        self._waiting = [(document, partial(self.save, then))] if then else []
        self.workspace.worker.request("save", task, finish, finish)
        self.changed.emit()

    def _written(self, _: None) -> None:
        waiting, self._after_writes = self._after_writes, []
        self._go_on(waiting)

    def _go_on(self, waiting: list[tuple[Document, Callable[[], object]]]) -> None:
        for document, action in waiting:
            if document is self.workspace.document:
                action()

    def _saved(self, document: Document, changes: dict[int, Change], result: Saved) -> Failure | None:
        history, files = document.history, list(result.stamps)
        history.stamps.update(result.stamps)
        written = {
            i: each.edited for i, each in changes.items() if history.original.file_of(i) in result.stamps
        }
        history.note_saved(written)
        self.keeper.keep_edits(written, document)
        if result.error:
            return Failure.of(result.error)
        self._note(f"Saved {files[0].name if len(files) == 1 else counted(len(files), 'file')}")
        return None

    def _moved(self, document: Document, path: Path, edited: list[int], written: Treebank) -> None:
        """`edited` are the sentences that were so when it was written."""
        history = document.history
        old = self.keeper.unsaved(document, document.history.unsaved)
        history.move_to(written, edited)
        document.gold, document.paths, document.encoding = document.history.treebank, (path,), None
        if document.declared and not document.declared.exact:
            document.declared = self.workspace.catalogue.representation("ud", written.source)
        places = places_of(written, document.marks)
        document.marks = {index: mark._replace(place=places[index]) for index, mark in document.marks.items()}
        self.keeper.keep_edits(document.history.unsaved, document, old)
        self.keeper.keep_marks(document.marks.values())
        self.workspace.renamed.emit()
        self._note(f"Saved {path.name}")

    def _failed(self, document: Document, then: Then, failure: Failure) -> None:
        if document is not self.workspace.document:
            text = f"{document.title} was not saved. {failure.message}"
            self.workspace.notified.emit(Notice(text, details=failure.details))
        elif isinstance(failure.error, ChangedOnDisk):
            self.changed_on_disk.emit(Path(failure.error.path), then)
        else:
            offer = "Save As…", partial(self.name_wanted.emit, "", then)
            text = f"Not saved; your edits are still here. {failure.message}"
            self.workspace.notified.emit(
                Notice(text, "error", offer, failure.details, document.history.is_saved)
            )

    def _note(self, text: str) -> None:
        self.workspace.notified.emit(Notice(text, "note"))


def _nothing(progress: Progress) -> None:
    """The worker takes its requests in order, so this ends after those before it."""
