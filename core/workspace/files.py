"""Opening treebanks, parses and rules in the workspace, and writing them out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.errors import FileError, TreebenchError
from core.events import Event
from core.jobs.child import Failure
from core.representations import Representation
from core.representations.recognition import UndeclaredRepresentation
from core.treebank import Treebank, read_beginning
from core.workspace import tasks
from core.workspace.document import Document
from core.workspace.notice import Notice
from core.workspace.parse import Parse
from core.workspace.parse_reading import read_parse
from core.workspace.workspace import Workspace
from resources import RESOURCES

SAMPLE = RESOURCES / "sample" / "sample.conllu"
PML_SAMPLE = next(SAMPLE.parent.glob("*.pml"), SAMPLE)
SAMPLE_PARSE_SHOWN = "cophead_f"


class Files:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.was_opened: Event[[Path]] = Event()
        self.undeclared: Event[[Path, UndeclaredRepresentation]] = Event()  # ask, then `open_parse` again
        self._before = workspace.document  # to go back to, if the file that is loading fails
        self._when_loaded: list[Callable[[], object]] = []

    def open_gold(self, path: Path, parses: Sequence[Path] = ()) -> None:
        """The first of `parses` is shown."""
        space = self.workspace
        if not space.document.loading:
            self._before = space.document
        self._when_loaded = [partial(self.open_parse, each, show=not n) for n, each in enumerate(parses)]
        space.worker.request(
            "gold", partial(tasks.read_gold, path), partial(self._loaded, path), self._failed
        )
        preview = Document(path=path, loading=True)
        with suppress(TreebenchError):  # the worker will report it
            if path.is_file() and not (beginning := read_beginning(path)).header.representation:
                preview.gold = beginning
        space.show_document(preview)

    def when_loaded(self, action: Callable[[], object]) -> None:
        if self.workspace.document.loading:
            self._when_loaded.append(action)
        elif self.workspace.document.ready:
            action()
        else:
            self.workspace.notified.emit(Notice("Open a treebank first.", "warning"))

    def open_sample(self) -> None:
        parses = sorted((SAMPLE.parent / "parses").glob("*.conllu*"))
        self.open_gold(SAMPLE, sorted(parses, key=lambda path: f"-{SAMPLE_PARSE_SHOWN}." not in path.name))

    def open_parse(self, path: Path, named: str | None = None, show: bool = True) -> None:
        space, document = self.workspace, self.workspace.document
        if not document.ready:
            self.when_loaded(partial(self.open_parse, path, named, show))
            return

        def opened(parse: Parse) -> None:
            if document is space.document:
                space.add_parse(parse, show=False)
                if show:
                    space.show_parse(parse, in_its_representation=True)
                self._mention_broken(path, list(parse.errors))

        def failed(failure: Failure) -> None:
            if isinstance(failure.error, UndeclaredRepresentation) and document is space.document:
                self.undeclared.emit(path, failure.error)
            else:
                space.report(failure)

        rules = [rule.data for rule in space.catalogue.user_rules.values()]
        space.worker.request(
            ("parse", path), partial(read_parse, path, document.gold, named, rules), opened, failed
        )

    def export_gold(self, path: Path) -> None:
        space = self.workspace
        self._write(path, partial(tasks.write_gold, space.document.gold, space.representation, path))

    def export_parse(self, path: Path, inverted: bool) -> None:
        document = self.workspace.document
        assert document.parse
        if document.path and path.exists() and path.resolve() == document.path.resolve():
            self.workspace.notified.emit(
                Notice(str(FileError(path, None, "A parse may not replace its gold file.")))
            )
        else:
            self._write(path, partial(tasks.write_parse, document.gold, document.parse, inverted, path))

    def _write(self, path: Path, task: Callable[..., None]) -> None:
        saved = Notice(f"Saved {path.name}", "note")
        self.workspace.worker.request(("write", path), task, lambda _: self.workspace.notified.emit(saved))

    def _loaded(self, path: Path, result: tuple[Treebank, Representation]) -> None:
        space, (gold, declared) = self.workspace, result
        document, word = Document(gold, path, index=space.document.index), space.word
        space.show_document(document, declared if gold.source == "pml" or not declared.is_ud else None)
        space.select(word)
        self._before = document
        self.was_opened.emit(path)
        self._mention_broken(path, list(gold.problems))
        for action in self._when_loaded:
            action()

    def _failed(self, failure: Failure) -> None:
        self.workspace.show_document(self._before)
        self.workspace.report(failure)

    def _mention_broken(self, path: Path, sentences: list[int]) -> None:
        if sentences:
            count = "1 sentence" if len(sentences) == 1 else f"{len(sentences):,} sentences"
            text = (
                f"{path.name} has {count} without a usable tree, marked in the list and left out of scores."
            )
            offer = "Show the first", partial(self.workspace.go_to, sentences[0])
            self.workspace.notified.emit(Notice(text, "warning", offer))
