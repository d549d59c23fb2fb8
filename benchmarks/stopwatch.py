"""Times what happens in a real window, up to the moment that it is painted."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.results import Figure, Row, Target, duration
from core.jobs.worker import Worker
from core.workspace.notice import Notice
from gui.window import Window

FRAME = Target(within=0.016)
STALL = Target(within=0.05)
PATIENCE_SECONDS = 1800
BETWEEN_KEYS = 40  # milliseconds; a little slower than a key that is held down

# A virtual machine may itself stand still. A process that only sleeps shows for how long.
_SLEEPER = """
import select, sys, time
longest, last = 0, time.perf_counter()
while not select.select([sys.stdin], [], [], 0.002)[0]:
    longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
print(longest)
"""

PLAIN = Qt.KeyboardModifier.NoModifier
Action = Callable[[], object]


class _Paints(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() is QEvent.Type.Paint
        return False


class Stopwatch:
    def __init__(self, window: Window) -> None:
        self.window, self.space = window, window.bench.workspace
        self.workers: list[Worker] = [self.space.worker, window.bench.chart_worker]
        self._errors: list[str] = []
        self._last, self._longest = time.perf_counter(), 0.0
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self.space.notified.subscribe(self._hear)
        sys.excepthook = lambda _kind, error, _trace: self._errors.append(repr(error))

    def _tick(self) -> None:
        now = time.perf_counter()
        self._last, self._longest = now, max(self._longest, now - self._last)

    def _hear(self, notice: Notice) -> None:
        if notice.kind == "error":
            self._errors.append(notice.text)

    def pause(self, milliseconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()
        if self._errors:
            raise click.ClickException(f"The window reported: {self._errors[0]}")

    def wait(self, condition: Action, seconds: float = PATIENCE_SECONDS) -> None:
        started = time.monotonic()
        while not condition():
            if (waited := time.monotonic() - started) > seconds:
                raise click.ClickException(f"The window did not answer within {seconds} s.")
            self.pause(1 + min(int(10 * waited), 20))  # looking takes time from the work that is looked at

    def is_idle(self) -> bool:
        return self.space.jobs.idle and all(worker.idle for worker in self.workers)

    def settle(self) -> None:
        self.wait(self.is_idle)
        self.pause(400)  # some work waits for the keys to rest
        self.wait(self.is_idle)

    def until(self, action: Action, done: Action) -> float:
        """Seconds from the action until it is done and that is painted."""
        started = time.perf_counter()
        action()
        self.wait(done)
        QApplication.sendPostedEvents()  # painting is a posted event
        return time.perf_counter() - started

    def frame(self, action: Action, shown_in: QWidget) -> float:
        """Seconds from the action until the widget is painted, which it must be."""
        paints = _Paints()
        shown_in.installEventFilter(paints)
        started = time.perf_counter()
        action()
        QApplication.sendPostedEvents()
        self.wait(lambda: paints.seen, seconds=10)
        seconds = time.perf_counter() - started
        shown_in.removeEventFilter(paints)
        self.pause(BETWEEN_KEYS)
        return seconds

    def click(self, key: Qt.Key, modifier: Qt.KeyboardModifier = PLAIN) -> None:
        QTest.keyClick(self.window.panes, key, modifier)

    def press(self, key: Qt.Key, modifier: Qt.KeyboardModifier = PLAIN) -> float:
        return self.frame(lambda: self.click(key, modifier), self.window.panes.frames[0].view.viewport())

    @contextmanager
    def stalls(self, feature: str, rows: list[Row]) -> Iterator[None]:
        """Adds a row for the longest time that the event loop stood still."""
        command = [sys.executable, "-c", _SLEEPER]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sleeper:
            self.pause(50)
            self._longest = 0.0
            yield
            self._tick()
            longest, control = self._longest, float(sleeper.communicate()[0])
        rows.append(Row(feature, Figure(longest), STALL, note=f"an idle process: {duration(control)}"))


def median_row(feature: str, times: Sequence[float], target: Target = FRAME) -> Row:
    return Row(feature, Figure(statistics.median(times)), target, note=f"slowest {duration(max(times))}")
