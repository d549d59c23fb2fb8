"""What runs in a child process: tasks, one after another, until the parent goes away."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from core.errors import TreebenchError
from core.jobs.channel import receive, send
from core.leftovers import clear_leftovers, started
from core.progress import Progress

Task = Callable[..., Any]  # called with `progress=`; a module-level function, or a partial of one

REPORT_SECONDS = 0.1
ENDING_SECONDS = 2.0


class Failure(NamedTuple):
    message: str
    details: str = ""  # the traceback of an error that nobody expected
    error: TreebenchError | None = None

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if isinstance(error, TreebenchError):
            return cls(str(error), error=error)
        if isinstance(error, MemoryError):
            return cls("There is not enough memory for this.")
        details = "".join(traceback.format_exception(error))
        if isinstance(error, OSError) and error.strerror:  # such as a full disk under a temporary file
            return cls(f"{error.filename}: " * bool(error.filename) + f"{error.strerror}.", details)
        return cls(f"Unexpected error: {error!r}", details)


class ChildProgress(Progress):
    def __init__(self, connection: Connection) -> None:
        self.connection, self.lock = connection, threading.Lock()
        self.stage, self.reported = "", 0.0

    def tell(self, *message: object) -> None:
        with self.lock:
            send(self.connection, message)

    def update(self, done: float | None, stage: str) -> None:
        if stage != self.stage or time.monotonic() - self.reported > REPORT_SECONDS:
            self.stage, self.reported = stage, time.monotonic()
            self.tell("update", done, stage)

    def log(self, line: str) -> None:
        self.tell("log", line)

    def warn(self, message: str) -> None:
        self.tell("warn", message)

    def share(self, partial_result: object) -> None:
        self.tell("share", partial_result)


def serve(tasks: Connection, reports: Connection, scratch: str, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    tempfile.tempdir = scratch  # so that the parent can clear up after killing this process
    if hasattr(os, "nice"):
        os.nice(niceness)
    _end_with_parent()
    gc.set_threshold(200_000)  # tasks make many short-lived lists and few cycles
    progress = ChildProgress(reports)
    try:
        while True:
            _run(receive(tasks), progress)
    except Exception as error:
        if not isinstance(error, EOFError):  # after a task that arrived in part, no other could be read
            with suppress(OSError):
                progress.tell("died", Failure.of(error))
    _end()


def _run(task: Task, progress: ChildProgress) -> None:
    try:
        progress.tell("done", task(progress=progress))
    except Exception as error:
        progress.tell("failed", Failure.of(error))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        _end()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    if sys.platform != "win32":
        import fcntl

        def give_way(*_: object) -> None:
            """A regular expression keeps the GIL from the watcher while it runs, but it heeds signals."""
            if not parent.is_alive():
                watcher.join(0.5)  # and no longer, since it may need a lock that this thread holds
                signal.alarm(1)

        signal.signal(signal.SIGALRM, give_way)
        signal.signal(signal.SIGIO, give_way)
        with suppress(OSError):
            fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)


def _end() -> None:
    kill_family(os.getpid())
    parent, deadline = multiprocessing.parent_process(), time.monotonic() + ENDING_SECONDS
    while parent and parent.pid and started(parent.pid) and time.monotonic() < deadline:
        time.sleep(0.01)  # its pipes close a moment before it is gone, and its files count as left over
    clear_leftovers(own_too=True)
    os._exit(0)


def kill_family(pid: int) -> None:
    """Kill a process's descendants, such as Java, and the process too unless it is this one."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # It is not suspended first: if this one were killed meanwhile, it would stay so for ever.
        for member in [process] * (pid != os.getpid()) + process.children(recursive=True):
            with suppress(psutil.Error):
                member.kill()
