"""Time the real window: opening beside udapi, toggles, stepping, and stalls during a job.

python -m benchmarks.window TREEBANK OTHER

Both are uncompressed UD. A parser is trained on OTHER while the keys go on. Run it on a display, or Xvfb.
"""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import click
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.processes import medians, verdict
from core.workspace.parse import Setup
from gui.window import Window

UDAPI = """
import gc, os, sys, time, udapi
gc.disable()
started = time.perf_counter()
udapi.Document(sys.argv[1])
print(time.perf_counter() - started, flush=True)
os._exit(0)
"""
# A virtual machine may itself stand still. A process that only sleeps shows for how long.
SLEEPER = """
import select, sys, time
longest, last = 0, time.perf_counter()
while not select.select([sys.stdin], [], [], 0.002)[0]:
    longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
print(round(1000 * longest))
"""
Key = Qt.Key


class Stopwatch:
    def __init__(self, window: Window) -> None:
        self.window, self.space = window, window.bench.workspace
        self.gaps: list[float] = []
        self._last = time.perf_counter()
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self) -> None:
        now = time.perf_counter()
        self.gaps.append(1000 * (now - self._last))
        self._last = now

    def pause(self, milliseconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def wait(self, condition: Callable[[], object]) -> None:
        while not condition():
            self.pause(2)

    def settle(self) -> None:
        self.pause(200)
        self.wait(
            lambda: self.space.worker.idle and self.space.jobs.idle and self.window.bench.chart_worker.idle
        )

    def press(self, key: Qt.Key) -> float:
        """Milliseconds from the key until the window is painted."""
        started = time.perf_counter()
        QTest.keyClick(self.window.panes, key)
        QApplication.sendPostedEvents()  # painting is a posted event
        elapsed = 1000 * (time.perf_counter() - started)
        self.pause(60)
        return elapsed

    def browse(self, title: str, rounds: int) -> None:
        steps, toggles = [], []
        for key, _ in zip(cycle([Key.Key_1, Key.Key_2, Key.Key_3, Key.Key_5]), range(rounds)):
            steps.append(self.press(Key.Key_PageDown))
            toggles.append(self.press(key))
        report(f"next sentence, {title}", steps)
        report(f"toggle, {title}", toggles)


def report(title: str, times: list[float]) -> None:
    median = statistics.median(times)
    print(f"{title}: median {median:.1f} ms, slowest {max(times):.1f} ms ({verdict(median <= 16)})")


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, path_type=Path))
@click.argument("other", type=click.Path(exists=True, path_type=Path))
@click.option("--parser", default="malt", show_default=True)
@click.option("--rounds", default=48, show_default=True)
def main(treebank: Path, other: Path, parser: str, rounds: int) -> None:
    peer = medians([[sys.executable, "-c", UDAPI, treebank]], 1)[0]
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        os.environ["TREEBENCH_HOME"] = home
        window = Window()
        window.show()
        gc.freeze()
        watch, space = Stopwatch(window), window.bench.workspace
        watch.settle()

        sleeper = subprocess.Popen(
            [sys.executable, "-c", SLEEPER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        watch.gaps.clear()
        started = time.perf_counter()
        window.bench.files.open_gold(treebank)
        watch.wait(lambda: window.panes.layouts)
        application.sendPostedEvents()
        first = time.perf_counter() - started
        watch.wait(lambda: space.document.ready)
        whole, ratio = time.perf_counter() - started, float(peer.output) / first
        print(f"udapi loads the file in {float(peer.output):.2f} s")
        print(f"first tree after {first:.3f} s, {ratio:.0f}x ({verdict(ratio >= 3)})")
        print(f"whole file after {whole:.2f} s")
        print(f"longest stall while opening: {max(watch.gaps):.0f} ms ({verdict(max(watch.gaps) <= 50)})")
        watch.settle()

        watch.gaps.clear()
        watch.browse("gold alone", rounds)
        space.set_switches({"cophead": "cophead_f"})
        window.bench.trainer.train(Setup(other, parser))
        window.docks.bring_up("Jobs")
        watch.browse("during a job", rounds)
        watch.settle()
        watch.browse("with a parse", rounds)
        space.set_switches({"cophead": "cophead_f"})
        report("next introduced error", [watch.press(Key.Key_I) for _ in range(rounds)])
        report("toggle among the 16, with a parse", [watch.press(Key.Key_6) for _ in range(rounds)])
        print(f"longest stall since: {max(watch.gaps):.0f} ms ({verdict(max(watch.gaps) <= 50)})")
        print(f"longest pause of an idle process meanwhile: {int(sleeper.communicate()[0])} ms")
        window.close()


if __name__ == "__main__":
    main()
