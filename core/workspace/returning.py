"""Coming back to the work in hand: from a workspace file, or after reading the treebank again."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.editing.journal import Unsaved
from core.errors import FileError
from core.files import same_file
from core.jobs.child import Failure
from core.progress import Progress
from core.workspace.document import Document
from core.workspace.files import Files
from core.workspace.files_in_use import check_free
from core.workspace.listing import FILTERS, ORDERS, Listing
from core.workspace.notice import Notice
from core.workspace.opening import Opening
from core.workspace.parse import Parse
from core.workspace.snapshot import KeptParse, Snapshot, read_kept, with_parses
from core.workspace.workspace_file import read_workspace, write_workspace


class Returning:
    def __init__(self, files: Files, listing: Listing) -> None:
        self.files, self.listing, self.workspace = files, listing, files.workspace
        # The parses that are not, or not yet, open.
        self._unread: tuple[Document | None, list[KeptParse]] = None, []

    def save_workspace(self, path: Path, then: Callable[[], object] | None = None) -> None:
        space, document = self.workspace, self.workspace.document

        def saved(_: object) -> None:
            document.workspace_file = path
            self.files.was_opened.emit(path)
            space.renamed.emit()
            space.notified.emit(Notice(f"Saved {path.name}", "note"))
            if then:
                then()

        with space.reporting():
            if not document.ready:
                raise FileError(path, None, "It was not saved, since no treebank is open.")
            if not (document.workspace_file and same_file(path, document.workspace_file)):
                check_free(document, path)
            space.worker.request(("write", path), partial(_write, self._snapshot(), path), saved)

    def open_workspace(self, path: Path) -> None:
        def restore(snapshot: Snapshot) -> None:
            self.files.when_saved(partial(self._restore, snapshot, path))

        self.workspace.worker.request("workspace", partial(read_workspace, path), restore)

    def reload(self) -> None:
        """Unsaved edits are laid over the files as they are now."""
        space, document = self.workspace, self.workspace.document

        def restore(snapshot: Snapshot) -> None:
            if space.document is document:
                edits = self.files.keeper.unsaved(document, document.history.unsaved)
                now = self._without_parses()._replace(parses=snapshot.parses, parse=snapshot.parse)
                self._restore(now, document.workspace_file, edits=edits)

        if document.paths and not document.loading:
            space.worker.request("workspace", self._snapshot(), restore)

    def _snapshot(self) -> Callable[..., Snapshot]:
        """A task, since writing out the parses is whole-file work."""
        document = self.workspace.document
        return partial(with_parses, self._without_parses(), document.gold, list(document.parses))

    def _without_parses(self) -> Snapshot:
        """But for those that are unread, which must not drop out of the workspace for that."""
        space, document = self.workspace, self.workspace.document
        return Snapshot(
            paths=document.paths,
            encoding=document.encoding,
            versions=tuple(version.path for version in document.versions),
            marks=[*document.marks.values(), *document.stray_marks],
            parses=list(self._unread[1]) if self._unread[0] is document else [],
            parse=document.parses.index(document.parse) if document.parse else None,
            representation=space.representation,
            compared=space.compared,
            scoring=space.scoring,
            careful=space.careful,
            phrases=space.phrases_shown,
            look=space.look,
            filter=self.listing.filter,
            order=self.listing.order,
            sentence=document.index,
            word=space.word,
        )

    def _restore(self, snapshot: Snapshot, file: Path | None, edits: Sequence[Unsaved] = ()) -> None:
        opening = Opening(snapshot.paths, snapshot.encoding, snapshot.versions, snapshot.marks, edits)
        self.files.open(opening, [partial(self._arrange, snapshot, file)])

    def _arrange(self, snapshot: Snapshot, file: Path | None) -> None:
        space, document = self.workspace, self.workspace.document
        document.workspace_file = file
        if file:
            self.files.was_opened.emit(file)
        space.renamed.emit()
        space.scoring, space.careful, space.phrases_shown = (
            snapshot.scoring,
            snapshot.careful,
            snapshot.phrases,
        )
        space.set_look(snapshot.look)
        suits = snapshot.representation.source == document.gold.source
        if suits:
            space.show_representation(snapshot.representation)

        def show(position: int, parse: Parse | None) -> None:
            if position == snapshot.parse:
                space.show_parse(parse)
            if suits and snapshot.compared and snapshot.compared.source == document.gold.source:
                space.compare_with(snapshot.compared)

        def forget(kept: KeptParse) -> None:
            unread[:] = [each for each in unread if each is not kept]

        def take(position: int, kept: KeptParse, parse: Parse) -> None:
            forget(kept)
            show(position, parse)

        def fail(kept: KeptParse, failure: Failure) -> None:
            text = (
                f"The parse {kept.name} cannot be opened now, but stays in the workspace. {failure.message}"
            )
            offer = "Remove It", partial(forget, kept)
            space.notified.emit(Notice(text, "warning", offer, failure.details))

        self._unread = document, (unread := list(snapshot.parses))
        show(-1, None)
        for position, kept in enumerate(snapshot.parses):
            read = partial(read_kept, kept, document.gold)
            self.files.add_parse(position, read, partial(take, position, kept), partial(fail, kept))
        if snapshot.order in ORDERS and snapshot.filter in FILTERS:
            self.listing.set_order(snapshot.order)
            self.listing.set_filter(snapshot.filter)
        if 0 <= snapshot.sentence < len(document.gold):
            there = 0 <= snapshot.word <= len(document.gold[snapshot.sentence])
            space.go_to(snapshot.sentence, snapshot.word * there)


def _write(snapshot: Callable[..., Snapshot], path: Path, progress: Progress) -> None:
    write_workspace(snapshot(progress=progress), path)
