"""The search worker as the window sees it: fed with what is on show, and warmed before it is needed."""

from collections.abc import Callable
from functools import partial
from operator import is_
from typing import Any

from core.jobs.child import Failure, Task
from core.jobs.worker import Worker
from core.workspace import search_tasks
from core.workspace.search_tasks import Forgotten, Source
from core.workspace.workspace import Workspace

# A smaller treebank is ready by the time a request is typed, and a larger one is not held twice until wanted.
WARMED_ON_OPENING = range(20_000, 1_000_000)  # words


class Searcher:
    def __init__(self, workspace: Workspace, worker: Worker) -> None:
        self.workspace, self.worker = workspace, worker
        self._sent: Source | None = None
        workspace.opened.subscribe(self._follow_file)

    @property
    def source(self) -> Source:
        space, parse = self.workspace, self.workspace.document.parse
        gold, shown = space.document.gold, space.representation
        # No way leads from one conversion of PML to another.
        if parse and (space.document.has_ud or parse.representation.name == shown.name):
            return Source(gold, shown, parse.trees, parse.representation, space.scoring)
        return Source(gold, shown, None, None, space.scoring)

    def is_current(self, source: Source | None) -> bool:
        return source is not None and all(map(is_, source, self.source))

    def warm_up(self, more: bool = True) -> None:
        if more and self.workspace.document.ready and not self.worker.has("warm"):
            self._send()
            # A failure is left for a request to meet, when there is someone to tell.
            self.worker.request("warm", search_tasks.warm_up, self._warm_on, lambda _: None)

    def request(
        self, key: str, task: Task, on_done: Callable[[Any], object], on_failure: Callable[[Failure], object]
    ) -> None:
        def failed(failure: Failure) -> None:
            if isinstance(failure.error, Forgotten) and self.workspace.document.ready:
                self._sent = None
                self._send()
                self.worker.request(key, task, on_done, on_failure)
            else:
                on_failure(failure)

        self._send()
        self.worker.request(key, task, on_done, failed)

    def cancel(self, key: str) -> None:
        if self.worker.has(key):
            self.worker.withdraw("warm")
            self.worker.abort(key)
            self._sent = None

    def _send(self) -> None:
        if not self.is_current(self._sent):
            self._sent = self.source
            self._load(self._sent)

    def _load(self, source: Source | None) -> None:
        # Each has a key of its own, so that none overtakes a request that was meant for it.
        self.worker.request(object(), partial(search_tasks.load, source), lambda _: None)

    def _warm_on(self, more: bool) -> None:
        self.warm_up(more and self.is_current(self._sent))

    def _follow_file(self) -> None:
        document = self.workspace.document
        if self._sent:
            self._sent = None
            self._load(None)
        if document.gold.word_count in WARMED_ON_OPENING:
            self.warm_up()
