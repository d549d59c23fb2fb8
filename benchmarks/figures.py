"""Time `treebench render` beside udapi, and the window's keys in every look.

python -m benchmarks.figures TREEBANK

TREEBANK is uncompressed UD with enhanced dependencies. Times are of the processor, not of the clock.
"""

import os
import resource
import statistics
import tempfile
import time
from pathlib import Path

import click
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.processes import PEERS, TREEBENCH, run
from benchmarks.window import Stopwatch, report
from core.drawing.look import Look
from core.treebank import read_treebank
from gui.trees import painting
from gui.window import Window

LOOKS = {
    "arcs": Look(),
    "top-down": Look(top_down=True),
    "everything": Look(*[True] * len(Look._fields)),
}


def processor_seconds(*command: object) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    run(*command)
    return spent() - before


def time_commands(treebank: Path, number: int, folder: Path, repeats: int) -> None:
    name = read_treebank(treebank)[number - 1].comment("sent_id")
    render = [*TREEBENCH, "render", treebank, "--id", name, "-o"]
    commands = {
        f"treebench render, {suffix}": [*render, folder / f"a.{suffix}"]
        for suffix in ("tex", "svg", "pdf", "png")
    }
    reader = ["read.Conllu", f"files={treebank}", f"sent_id_filter={name}"]  # quicker than util.Filter
    commands["udapi"] = [PEERS / "udapy", "-q", *reader, "write.Tikz"]
    rounds = [[processor_seconds(*command) for command in commands.values()] for _ in range(repeats)]
    for title, seconds in zip(commands, zip(*rounds, strict=True), strict=True):
        print(f"{title}: {statistics.median(seconds):.2f} s")


def time_keys(treebank: Path, rounds: int) -> None:
    application, window = QApplication([]), Window()
    window.show()
    watch, space = Stopwatch(window), window.bench.workspace
    window.bench.files.open_gold(treebank, [treebank])  # as its own parse, for four panes
    watch.wait(lambda: space.document.parse)
    space.set_switches({"casehead": "casehead_p"})
    watch.settle()

    def press(key: Qt.Key) -> float:
        started = time.thread_time()
        QTest.keyClick(window.panes, key)
        application.sendPostedEvents()
        elapsed = 1000 * (time.thread_time() - started)
        watch.pause(20)
        return elapsed

    for title, look in LOOKS.items():
        space.set_look(look)
        space.go_to(0)
        for cache in (
            painting.measure,
            painting._shaped,
            painting._path,
        ):  # each look meets the sentences anew
            cache.cache_clear()
        times = [(press(Qt.Key.Key_PageDown), press(Qt.Key.Key_3)) for _ in range(rounds)]
        report(f"next sentence, {title}", [step for step, _ in times])
        report(f"toggle, {title}", [toggle for _, toggle in times])
    space.set_look(Look())
    for key in (Qt.Key.Key_B, Qt.Key.Key_W, Qt.Key.Key_X):
        report(f"key {key.name[-1]}", [press(Qt.Key.Key_PageDown) and press(key) for _ in range(rounds)])
    window.close()


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, path_type=Path))
@click.option("--sentence", default=6000, show_default=True)
@click.option("--repeats", default=3, show_default=True)
@click.option("--rounds", default=40, show_default=True)
def main(treebank: Path, sentence: int, repeats: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TREEBENCH_HOME"] = home
        time_commands(treebank, sentence, Path(home), repeats)
        time_keys(treebank, rounds)


if __name__ == "__main__":
    main()
