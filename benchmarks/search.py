"""Time `treebench search` beside udapi, and requests in the real window.

python -m benchmarks.search en_ewt-ud-train.conllu

Run it on a display, or Xvfb.
"""

import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks.processes import TREEBENCH, medians, verdict

SPEED_UP = 2.0
WARM_MILLISECONDS = 100

# Each request, and the same count through udapi over `nodes`, the words of all sentences.
QUERIES = {
    "pattern { V [upos=VERB]; V -[nsubj]-> S }": (
        "sum(1 for s in nodes if s.deprel == 'nsubj' and s.parent.upos == 'VERB')"
    ),
    "pattern { V -[1=nsubj]-> S; V -[obj]-> O; O << S }": (
        "sum(1 for o in nodes if o.deprel == 'obj'"
        " for s in o.parent.children if s.udeprel == 'nsubj' and o.precedes(s))"
    ),
    "pattern { N [upos=NOUN, Number=Sing] } without { N -[det]-> * }": (
        "sum(1 for n in nodes if n.upos == 'NOUN' and n.feats['Number'] == 'Sing'"
        " and not any(c.deprel == 'det' for c in n.children))"
    ),
}
UDAPI = """
import gc, os, sys
gc.disable()  # as udapy does, and like udapy this leaves without freeing the trees
from udapi.core.document import Document
nodes = Document(sys.argv[1]).nodes
print({count}, flush=True)
os._exit(0)
"""
WARM_REQUESTS = [
    *QUERIES,
    "pattern { H -> D }",
    "pattern { A -> B; B -> C }",
    "pattern { H -> A; H -> B; A << B }",
    "pattern { A [upos=ADJ]; N [upos=NOUN]; A < N }",
    "pattern { D [upos=DET]; A [upos=ADJ]; N [upos=NOUN]; D << A; A << N }",
    'pattern { V [form=re".*ing"]; V -[obl]-> N; N -[case]-> P }',
    "pattern { V [upos=VERB]; N [upos=NOUN]; V ->> N }",
    "pattern { H -> D; H.Number <> D.Number }",
    "pattern { V -[E:nsubj]-> S } without { V -[nsubj]-> S }",
    "pattern { H -[obl]-> D } global { is_not_projective }",
    "in the world",
    "pattern { A []; B [] }",
    "pattern { A []; B []; C [] }",
    "pattern { A -> B; C [] }",
    "pattern { A []; B []; A << B }",
    "pattern { A []; B []; A.lemma = B.lemma }",
    "pattern { A []; B [] } without { A -> B }",
]


def whole_processes(path: str, runs: int) -> bool:
    print(f"Whole process, median of {runs} alternating runs\n treebench    udapi  ratio  matches")
    met = True
    for request, count in QUERIES.items():
        ours = [*TREEBENCH, "search", path, request, "--count"]
        theirs = [sys.executable, "-c", UDAPI.format(count=count), path]
        both = medians([ours, theirs], runs)
        counts = {int(each.output) for each in both}
        if len(counts) > 1:
            raise click.ClickException(f"The counts differ for {request}: {sorted(counts)}")
        own, other = (each.seconds for each in both)
        met &= other / own >= SPEED_UP
        print(f"{own:8.3f} s {other:6.3f} s {other / own:5.2f}× {counts.pop():8,}  {request}")
    return met


def in_the_window(path: str, runs: int) -> bool:
    """From Enter until the hits are painted."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from benchmarks.window import Stopwatch
    from gui.window import Window

    application, window = QApplication([]), Window()
    window.show()
    gc.freeze()
    watch, searching, box = Stopwatch(window), window.docks.search.searching, window.menus.search.box
    watch.settle()
    window.bench.files.open_gold(Path(path))
    watch.wait(lambda: window.bench.workspace.document.ready)
    started = time.perf_counter()
    box.enter()
    watch.wait(lambda: searching.worker.idle)
    print(
        f"\nIn the window, whose search is warm {time.perf_counter() - started:.2f} s after the file is open"
    )
    print("     first     median      matches")
    watch.gaps.clear()

    def timed(request: str) -> float:
        box.editor.clear()
        box.editor.set_text(request)
        watch.pause(50)
        started = time.perf_counter()
        QTest.keyClick(box.editor, Qt.Key.Key_Return)
        watch.wait(lambda: not searching.busy)
        application.sendPostedEvents()
        return 1000 * (time.perf_counter() - started)

    met = True
    for request in WARM_REQUESTS:
        times = [timed(request) for _ in range(runs)]
        if searching.hits is None:
            raise click.ClickException(f"{request}: {searching.error}")
        met &= max(times[0], statistics.median(times)) <= WARM_MILLISECONDS
        print(f"{times[0]:7.1f} ms {statistics.median(times):7.1f} ms {searching.hits.count:12,}  {request}")
    print(f"Longest stall: {max(watch.gaps):.0f} ms")
    window.close()
    return met


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False))
@click.option("--runs", default=7, type=click.IntRange(1))
def main(path: str, runs: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["TREEBENCH_HOME"] = home
        results = {
            f"{SPEED_UP:g}× as fast as udapi": whole_processes(path, runs),
            f"Every request within {WARM_MILLISECONDS} ms": in_the_window(path, runs),
        }
    print()
    for target, met in results.items():
        print(f"{target}: {verdict(met)}")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main()
