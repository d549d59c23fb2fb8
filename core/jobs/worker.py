"""A process that is already running, for whole-file work that the user is waiting for."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from core.events import Event
from core.jobs.child import Failure, Task
from core.jobs.process import ChildProcess, Post


class _Request(NamedTuple):
    task: Task
    on_done: Callable[[Any], object]
    on_failure: Callable[[Failure], object]


class Worker:
    """Runs requests in order. A request replaces an earlier one of the same key, whose result is dropped."""

    def __init__(self, post: Post, niceness: int = 2) -> None:
        self.post, self.niceness = post, niceness
        self.failed: Event[[Failure]] = Event()  # for requests that name no handler of their own
        self.warned: Event[[str]] = Event()
        self.changed: Event[[]] = Event()
        self.stage = ""
        self._waiting: dict[Hashable, _Request] = {}
        self._running: dict[Hashable, _Request] = {}  # empty if the running one was withdrawn
        self._busy = self._closed = False
        self._child: ChildProcess | None = None
        self._ending: list[ChildProcess] = []

    @property
    def idle(self) -> bool:
        return not self._busy

    def request(
        self,
        key: Hashable,
        task: Task,
        on_done: Callable[[Any], object],
        on_failure: Callable[[Failure], object] | None = None,
    ) -> None:
        if self._closed:  # a timer may still fire, and nobody would end the process that it started
            return
        self.withdraw(key)
        self._waiting[key] = _Request(task, on_done, on_failure or self.failed.emit)
        self._advance()

    @property
    def keys(self) -> list[Hashable]:
        """Of the requests that are running or waiting."""
        return [*self._running, *self._waiting]

    def has(self, key: Hashable) -> bool:
        return key in self._waiting or key in self._running

    def withdraw(self, key: Hashable) -> None:
        self._waiting.pop(key, None)
        self._running.pop(key, None)

    def abort(self, key: Hashable) -> None:
        """Withdraw a request and, if it is running, end it at the price of a new process."""
        running = key in self._running
        self.withdraw(key)
        if running:
            self._drop_child()
            self._advance()

    def close(self) -> None:
        self._closed = True
        self._waiting.clear()
        self._running.clear()
        self._drop_child()
        for child in self._ending:
            child.join()

    def _drop_child(self) -> None:
        if self._child:
            self._child.stop()
            self._ending = [child for child in self._ending if not child.ended] + [self._child]
        self._child, self._busy = None, False

    def _advance(self) -> None:
        if not self._busy and self._waiting:
            key = next(iter(self._waiting))
            self._running, self._busy, self.stage = {key: self._waiting.pop(key)}, True, ""
            self._child = self._child or ChildProcess(self.post, self._hear, self.niceness)
            self._child.run(self._running[key].task)
        self.changed.emit()

    def _hear(self, report: str, *values: Any) -> None:
        if report == "warn":
            self.warned.emit(*values)
        elif report == "update":
            self.stage = values[1]
            self.changed.emit()
        elif report in ("done", "failed", "died"):
            finished, self._running, self._busy = self._running, {}, False
            if report == "died":
                self._drop_child()
            try:
                for request in finished.values():
                    (request.on_done if report == "done" else request.on_failure)(*values)
            finally:
                self._advance()
