"""A child process as its parent sees it. No call here waits for the child."""

import atexit
import multiprocessing
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue

from core.jobs.channel import Outbox, receive
from core.jobs.child import Failure, Task, kill_family, serve
from core.leftovers import clear_leftovers, temporary

Post = Callable[[Callable[[], None]], None]  # has the owner's thread call a function


class ChildProcess:
    """`listen` is called through `post` with each report: a name such as "done", and its values."""

    def __init__(self, post: Post, listen: Callable[..., None], niceness: int) -> None:
        self.post, self.listen = post, listen
        self.stopped = False
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._launched = threading.Event()
        self._pid: int | None = None
        self._failure: Failure | None = None  # why it had to be ended
        self._thread = threading.Thread(target=self._live, args=[niceness], daemon=True)
        atexit.register(self._kill)  # multiprocessing would wait for the child at exit, and the child for us
        self._thread.start()

    def run(self, task: Task) -> None:
        self._tasks.put(task)

    def stop(self) -> None:
        """End the process and its descendants. Nothing more is heard from it."""
        if not self.stopped:
            self.stopped = True
            threading.Thread(target=self._kill, daemon=True).start()

    def join(self, timeout: float = 5.0) -> None:
        self._thread.join(timeout)

    @property
    def ended(self) -> bool:
        return not self._thread.is_alive()

    def _kill(self) -> None:
        self._launched.wait()
        if self._pid:
            kill_family(self._pid)

    def _give_up(self, failure: Failure) -> None:
        """After a message that could not be sent or read, the two sides are out of step."""
        self._failure = self._failure or failure
        self._kill()

    def _live(self, niceness: int) -> None:
        try:
            with temporary(Path(tempfile.gettempdir())) as scratch:
                with suppress(OSError):  # saving needs none, and must work when this disk is full
                    scratch.mkdir(0o700)
                status = self._supervise(scratch, niceness)
            cause = f"The background process ended with status {status}, perhaps for lack of memory."
        except OSError as error:
            cause = f"The background process could not start: {error.strerror or error}."
        self._tasks.put(None)
        self._launched.set()
        atexit.unregister(self._kill)
        clear_leftovers()
        self.post(partial(self._deliver, "died", self._failure or Failure(cause)))

    def _supervise(self, scratch: Path, niceness: int) -> int | None:
        context = multiprocessing.get_context("spawn")  # forking a process that has threads is unsafe
        their_tasks, tasks = context.Pipe(duplex=False)
        reports, their_reports = context.Pipe(duplex=False)
        process = context.Process(target=serve, args=(their_tasks, their_reports, str(scratch), niceness))
        process.start()
        self._pid = process.pid
        self._launched.set()
        their_tasks.close()
        their_reports.close()
        threading.Thread(target=self._feed, args=[tasks], daemon=True).start()
        with reports:
            try:
                while (report := receive(reports))[0] != "died":
                    self.post(partial(self._deliver, *report))
                self._give_up(report[1])
            except (EOFError, OSError):
                pass
            except Exception as error:
                self._give_up(Failure.of(error))
        self._pid = None
        process.join()
        return process.exitcode

    def _feed(self, connection: Connection) -> None:
        outbox = Outbox(connection)
        with connection:
            try:
                for task in iter(self._tasks.get, None):
                    outbox.send(task)
            except OSError:
                pass
            except Exception as error:
                self._give_up(Failure.of(error))

    def _deliver(self, *report: object) -> None:
        if not self.stopped:
            self.listen(*report)
