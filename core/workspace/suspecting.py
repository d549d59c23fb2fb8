"""The suspects of the open treebank, and the job that finds them."""

from functools import partial
from weakref import WeakKeyDictionary

from core.errors import FileError
from core.events import Event
from core.jobs.queue import Job
from core.parsers.cache import ResultCache
from core.suspects import Suspects, find_suspects
from core.suspects.finding import NO_VOTE_IN_PML, VOTERS
from core.suspects.rows import suspect_row
from core.workspace.document import Document
from core.workspace.notice import Notice
from core.workspace.parse import Parse
from core.workspace.workspace import Workspace

MOST_LISTED = 1000  # below these, nearly all are the parsers' own mistakes

_INVITATION = (
    f"{len(VOTERS)} parsers learn from this treebank by cross-validation, each in another representation. "
    "Where they agree with each other against gold, gold may be wrong."
)


class Suspecting:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.found: Suspects | None = None
        self.job: Job | None = None  # the last one on this treebank
        self.changed: Event[[]] = Event()  # the job, or what stands in its way
        self.listed: Event[[]] = Event()  # `found` is another
        self._document = workspace.document
        self._parse: Parse | None = None
        # The tour gives a document back.
        self._set_aside: WeakKeyDictionary[Document, tuple[Suspects | None, Parse | None]] = (
            WeakKeyDictionary()
        )
        workspace.opened.subscribe(self._forget)
        workspace.jobs.changed.subscribe(self._follow)

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.active

    def status(self) -> str:
        job = self.job
        if job and job.active:
            return f"{job.stage} ({job.status()})" if job.done else job.stage or "Waiting for another job"
        if job and job.failure:
            return (
                job.failure.error.cause if isinstance(job.failure.error, FileError) else job.failure.message
            )
        if self.found:
            return f"{len(self.found):,} listed, likeliest first. U goes to the next."
        if self.found is not None:
            return "The parsers agree against gold nowhere."
        return _INVITATION if self.workspace.document.has_ud else NO_VOTE_IN_PML

    def look(self) -> None:
        space, document = self.workspace, self.workspace.document
        if document.ready and document.has_ud and not self.busy:
            task = partial(find_suspects, document.gold, MOST_LISTED, ResultCache())
            self.job = space.jobs.add(Job("Look for suspect gold", task, partial(self._take, document)))
            self.changed.emit()

    def cancel(self) -> None:
        if self.job:
            self.workspace.jobs.cancel(self.job)

    def row(self, place: int) -> list[str]:
        """Its last cell says how it was settled, once gold's arc has been edited."""
        assert self.found
        gold, suspect = self.workspace.document.gold, self.found[place]
        *cells, votes = suspect_row(gold, suspect)
        now = gold[suspect.sentence].tree.arc(suspect.word)
        return [
            *cells,
            votes if now == suspect.gold else "✓ Accepted" if now == suspect.suggested else "✓ Edited",
        ]

    def go_to(self, place: int) -> None:
        """With the vote on show, so that its arc is the one to accept."""
        assert self.found
        space, document = self.workspace, self.workspace.document
        if self._parse in document.parses and self._parse is not document.parse:
            space.show_parse(self._parse, in_its_representation=True)
        space.go_to_word(int(self.found.words[place]))

    def _take(self, document: Document, found: Suspects) -> None:
        space = self.workspace
        if document is not space.document:
            space.notified.emit(Notice("The suspects were for a treebank that is no longer open.", "note"))
            return
        if self._parse and self._parse in document.parses:
            space.remove_parse(self._parse)
        self.found, self._parse = (
            found,
            Parse(f"suspects’ vote of {len(VOTERS)}", space.ud, found.voted, doubts_gold=True),
        )
        space.add_parse(self._parse, show=False)
        space.show_parse(self._parse, in_its_representation=True)
        self.listed.emit()

    def _follow(self, job: Job) -> None:
        if self.job and job.task is self.job.task:  # a retry is another job with the same task
            self.job = job
            self.changed.emit()

    def _forget(self) -> None:
        if self._document is not self.workspace.document:
            self.cancel()
            self._set_aside[self._document] = self.found, self._parse
            self._document, self.job = self.workspace.document, None
            self.found, self._parse = self._set_aside.pop(self._document, (None, None))
            self.listed.emit()
        self.changed.emit()
