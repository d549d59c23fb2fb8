"""Opening treebanks and parses in the workspace, and exporting them."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.editing.adjudication import begin
from core.editing.journal import this_process
from core.errors import EncodingError, TreebenchError
from core.events import Event
from core.jobs.child import Failure, Task
from core.representations.recognition import UndeclaredRepresentation
from core.treebank import read_beginning
from core.wording import counted
from core.workspace import tasks
from core.workspace.document import Document
from core.workspace.files_in_use import check_free
from core.workspace.keeper import Keeper
from core.workspace.notice import Notice
from core.workspace.opening import Opened, Opening, read_document
from core.workspace.parse import Parse
from core.workspace.parse_reading import read_parse
from core.workspace.workspace import Workspace
from resources import RESOURCES

SAMPLE = RESOURCES / "sample" / "sample.conllu"
PML_SAMPLE = next(SAMPLE.parent.glob("*.pml"), SAMPLE)
SAMPLE_PARSE_SHOWN = "cophead_f"

Action = Callable[[], object]


class Files:
    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        self.workspace, self.keeper = workspace, keeper
        self.was_opened: Event[[Path]] = Event()
        self.problems_wanted: Event[[]] = Event()
        # These three are questions for the user. The callback goes on with the answer.
        self.undeclared: Event[[Path, UndeclaredRepresentation, Callable[[str], object]]] = Event()
        self.undecodable: Event[[EncodingError, Callable[[str], object]]] = Event()
        self.unsaved: Event[[Action]] = Event()
        self._before = workspace.document  # to go back to, if the file that is loading fails
        self._when_loaded: list[Action] = []

    def when_saved(self, action: Action) -> None:
        """At once, or after the user has saved or discarded the edits."""
        if self.workspace.document.history.unsaved:
            self.unsaved.emit(action)
        else:
            action()

    def open_gold(
        self, paths: Path | Sequence[Path], parses: Sequence[Path] = (), encoding: str | None = None
    ) -> None:
        """Several paths open as one treebank. The first of `parses` is shown."""
        opening = Opening((paths,) if isinstance(paths, Path) else tuple(paths), encoding)
        then = [
            partial(self.open_parse, each, show=not n, encoding=encoding) for n, each in enumerate(parses)
        ]
        self.when_saved(partial(self.open, opening, then))

    def open_sample(self) -> None:
        parses = sorted((SAMPLE.parent / "parses").glob("*.conllu*"))
        self.open_gold(SAMPLE, sorted(parses, key=lambda path: f"-{SAMPLE_PARSE_SHOWN}." not in path.name))

    def adjudicate(
        self,
        first: Path,
        second: Path,
        result: Path,
        parse: Path | None,
        then: Action,
        encoding: str | None = None,
    ) -> None:
        """`result` is made from the two annotations, unless it exists, and opened."""
        steps: list[Action] = [partial(self.open_parse, parse)] if parse else []
        open_result = partial(self.open, Opening((result,), encoding, (first, second)), [*steps, then])

        def failed(failure: Failure) -> None:
            if isinstance(failure.error, EncodingError):
                self.undecodable.emit(
                    failure.error, partial(self.adjudicate, first, second, result, parse, then)
                )
            else:
                self.workspace.report(failure)

        task = partial(begin, first, second, result, encoding)
        self.workspace.worker.request("adjudicate", task, lambda _: self.when_saved(open_result), failed)

    def open(self, opening: Opening, then: Sequence[Action] = ()) -> None:
        """Without asking about unsaved edits, which the journal keeps for the next time."""
        space = self.workspace
        if not space.document.loading:
            self._before = space.document
        self._when_loaded = list(then)
        task = partial(read_document, opening, this_process())
        space.worker.request("gold", task, partial(self._loaded, opening), partial(self._failed, opening))
        preview = Document(paths=opening.paths, loading=True)
        with suppress(TreebenchError):  # the worker will report it
            first = opening.paths[0]
            if (
                first.is_file()
                and not (beginning := read_beginning(first, opening.encoding)).header.representation
            ):
                preview = Document(beginning, opening.paths, loading=True)
        space.show_document(preview)

    def offer_recovery(self) -> None:
        """For edits that a crash has left. They also come back whenever their file is opened."""
        with self.workspace.reporting():
            if files := self.keeper.journal.abandoned_files():
                offer = f"Open {files[-1].name}", partial(self.open_gold, files[-1])
                names = ", ".join(file.name for file in files)
                self.workspace.notified.emit(Notice(f"There are unsaved edits to {names}.", "warning", offer))

    def when_loaded(self, action: Action) -> None:
        if self.workspace.document.loading:
            self._when_loaded.append(action)
        elif self.workspace.document.ready:
            action()
        else:
            self.workspace.notified.emit(Notice("Open a treebank first.", "warning"))

    def open_parse(
        self, path: Path, named: str | None = None, show: bool = True, encoding: str | None = None
    ) -> None:
        space, document = self.workspace, self.workspace.document
        again = partial(self.open_parse, path, named=named, show=show, encoding=encoding)
        if not document.ready:
            self.when_loaded(again)
            return

        def opened(parse: Parse) -> None:
            if show:
                space.show_parse(parse, in_its_representation=not document.versions)
            if gaps := parse.summary_of_gaps():
                self._mention(f"{path.name}: {gaps}")

        def failed(failure: Failure) -> None:
            if isinstance(failure.error, UndeclaredRepresentation) and document is space.document:
                self.undeclared.emit(path, failure.error, lambda name: again(named=name))
            elif isinstance(failure.error, EncodingError) and document is space.document:
                self.undecodable.emit(failure.error, lambda name: again(encoding=name))
            else:
                space.report(failure)

        rules = space.catalogue.rules_as_data
        task = partial(read_parse, path, document.gold, named, rules, encoding=encoding or document.encoding)
        self.add_parse(path, task, opened, failed)

    def add_parse(
        self,
        key: Hashable,
        read: Task,
        then: Callable[[Parse], object],
        failed: Callable[[Failure], object] | None = None,
    ) -> None:
        space, document = self.workspace, self.workspace.document

        def take(parse: Parse) -> None:
            if document is space.document:
                space.add_parse(parse, show=False)
                then(parse)

        space.worker.request(("parse", key), read, take, failed)

    def export_gold(self, path: Path) -> None:
        space = self.workspace
        self.export(path, partial(tasks.write_gold, space.document.gold, space.representation, path))

    def export_parse(self, path: Path, inverted: bool) -> None:
        document = self.workspace.document
        assert document.parse
        self.export(path, partial(tasks.write_parse, document.gold, document.parse, inverted, path))

    def export(self, path: Path, write: Task) -> None:
        space, saved = self.workspace, Notice(f"Saved {path.name}", "note")
        with space.reporting():
            check_free(space.document, path)
            space.worker.request(("write", path), write, lambda _: space.notified.emit(saved))

    def _loaded(self, opening: Opening, result: Opened) -> None:
        space, (gold, declared, versions, recovered, broken) = self.workspace, result
        word, then = space.word, self._when_loaded
        document = Document(gold, opening.paths, opening.encoding, declared, versions=versions)
        document.index = min(space.document.index, max(len(gold) - 1, 0))
        recovery = self.keeper.restore(document, recovered)
        space.show_document(document, declared if gold.source == "pml" or not declared.is_ud else None)
        space.select(word)
        self._before, self._when_loaded = document, []
        if len(opening.paths) == 1:
            self.was_opened.emit(opening.paths[0])
        if recovery:
            space.notified.emit(recovery)
        elif broken:
            count = counted(broken, "broken sentence")
            self._mention(f"{document.title} has {count}, marked in the list and left out of scores.")
        for action in then:
            action()

    def _failed(self, opening: Opening, failure: Failure) -> None:
        self.workspace.show_document(self._before)
        if isinstance(failure.error, EncodingError):
            then = self._when_loaded
            self.undecodable.emit(
                failure.error,
                lambda name: self.when_saved(partial(self.open, opening._replace(encoding=name), then)),
            )
        else:
            self.workspace.report(failure)

    def _mention(self, text: str) -> None:
        self.workspace.notified.emit(Notice(text, "warning", ("List Them", self.problems_wanted.emit)))
