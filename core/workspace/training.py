"""Training parsers for the open treebank: on request, or following the toggles."""

from functools import partial
from pathlib import Path
from weakref import WeakSet

from core.events import Event
from core.jobs.queue import Job, State
from core.parsers.builtin import is_compiled
from core.parsers.registry import get_parser
from core.representations import Representation
from core.workspace import tasks
from core.workspace.document import Document
from core.workspace.files_in_use import check_free
from core.workspace.notice import Notice
from core.workspace.panes import shown_name
from core.workspace.parse import Parse, Setup
from core.workspace.workspace import Workspace


def _same(trained: Representation, shown: Representation) -> bool:
    """The training data may be of another UD version than the open treebank."""
    return (trained.name, trained.rules) == (shown.name, shown.rules)


class Trainer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.setup: Setup | None = None  # the last one used on this treebank
        self.following = False
        self.changed: Event[[]] = Event()
        self.explained: WeakSet[Job] = WeakSet()  # a dialog tells of their failure, so the banner need not
        self._jobs: dict[tuple[Document, Setup, Representation], Job] = {}
        self._followed: Representation | None = None
        workspace.opened.subscribe(self._forget_setup)
        workspace.representation_changed.subscribe(self._follow)
        workspace.jobs.ended.subscribe(self._report_failure)

    def compile_parser(self) -> None:
        """Ahead of the first training, so that the user does not wait for it then."""
        if not is_compiled():
            self.workspace.jobs.add(Job("Prepare the built-in parser", tasks.compile_parser))

    def likely_setup(self) -> Setup | None:
        """That of the parse on show, or else the last one used."""
        parse = self.workspace.document.parse
        return parse.model if parse and isinstance(parse.model, Setup) and not self.following else self.setup

    def clear_cache(self) -> None:
        self.workspace.worker.request("clear cache", tasks.clear_cache, self.workspace.notified.emit)

    def train(self, setup: Setup, follow: bool = False) -> None:
        self.setup, self.following, self._followed = setup, False, None
        if follow:
            self.set_following(True)
        else:
            self._start(setup, self.workspace.representation, None)
            self.changed.emit()

    def set_following(self, following: bool) -> None:
        self.following, self._followed = following and self.setup is not None, None
        if not self.following:
            self.workspace.jobs.withdraw("follow")
        self._follow()
        self.changed.emit()

    def run_model(self, path: Path) -> None:
        document = self.workspace.document
        task = partial(tasks.apply_model, document.gold, path)
        self.workspace.jobs.add(Job(f"Parse with {path.name}", task, partial(self._take, document, "switch")))

    def save_model(self, parse: Parse, path: Path) -> None:
        assert parse.model
        space = self.workspace
        task = partial(tasks.write_model, space.document.gold, parse.model, parse.representation, path)
        saved = Notice(f"Saved {path.name}", "note")
        with space.reporting():
            check_free(space.document, path)
            space.jobs.add(Job(f"Save the model as {path.name}", task, lambda _: space.notified.emit(saved)))

    def _follow(self) -> None:
        space, shown = self.workspace, self.workspace.representation
        if not (self.following and self.setup) or shown == self._followed:
            return
        self._followed = shown
        if parse := self._made(self.setup, shown):
            space.jobs.withdraw("follow")
            if parse is not space.document.parse and space.compared is None:
                space.show_parse(parse)
        else:
            self._start(self.setup, shown, "follow")
        if space.document.has_ud and not shown.is_ud:
            ud = space.catalogue.representation("ud", shown.source)
            if not self._made(self.setup, ud):
                self._start(self.setup, ud, "baseline")

    def _made(self, setup: Setup, representation: Representation) -> Parse | None:
        parses = (parse for parse in self.workspace.document.parses if parse.model == setup)
        return next((parse for parse in parses if _same(parse.representation, representation)), None)

    def _start(self, setup: Setup, representation: Representation, key: str | None) -> None:
        jobs, document = self.workspace.jobs, self.workspace.document
        self._jobs = {what: job for what, job in self._jobs.items() if job.active and job in jobs.jobs}
        if (document, setup, representation) in self._jobs:
            if self._jobs[document, setup, representation].key != key == "follow":
                jobs.withdraw(key)
            return
        parser = get_parser(setup.parser).TITLE.replace("The ", "the ")
        source = f"on {setup.training.name}" if setup.training else "by cross-validation"
        self._jobs[document, setup, representation] = jobs.add(
            Job(
                f"Train in {shown_name(representation)} with {parser}, {source}",
                partial(tasks.train, document.gold, setup, representation),
                partial(self._take, document, "if current" if key else "show"),
                key=key,
            )
        )

    def _take(self, document: Document, showing: str, parse: Parse) -> None:
        space = self.workspace
        if document is not space.document:
            if all(
                (old.model, old.representation) != (parse.model, parse.representation)
                for old in document.parses
            ):
                document.parses.append(parse)  # the tour gives the document back
            space.notified.emit(Notice(f"{parse.title} was for a treebank that is not on show.", "note"))
            return
        space.add_parse(parse, show=False)
        if showing != "if current" or _same(parse.representation, space.representation):
            space.show_parse(parse, in_its_representation=showing == "switch")

    def _forget_setup(self) -> None:
        self.setup, self.following = None, False
        self.changed.emit()

    def _report_failure(self, job: Job) -> None:
        if job.state is State.FAILED and job.failure and job not in self.explained:
            text = f"Could not {job.title[0].lower()}{job.title[1:]}. {job.failure.message}"
            self.workspace.notified.emit(Notice(text, details=job.failure.details))
