"""One sitting at the real window, on a copy of a treebank. It runs in a process of its own."""

import gc
import shutil
import statistics
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import keys, peers
from benchmarks.data import FUNCTION_HEADS, REPRESENTATIONS, Data, Role
from benchmarks.processes import megabytes_with_children
from benchmarks.results import TWICE, Figure, Row, Target
from benchmarks.stopwatch import Action, Stopwatch
from core.workspace.parse import Setup
from core.workspace.voting import start_vote
from gui.figures.exporter import Exporter
from gui.window import Window

WHILE_TYPING = Target(within=0.1)
MORE_REQUESTS = [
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

Peers = Mapping[str, Mapping[str, Figure | None]]  # by the kind of work, then by name


def sit(data: Data, theirs: Peers) -> list[Row]:
    _application, window = QApplication([]), Window()
    window.show()
    window.activateWindow()
    gc.freeze()  # as the program does once it has started
    session = Session(data, theirs, window)
    try:
        session.run()
    except click.ClickException as error:
        last = session.rows[-1].feature if session.rows else "the start"
        session.rows.append(Row(f"The window, after “{last}”", None, note=error.message, failed=True))
    finally:
        window.bench.close()
    return session.rows


class Session:
    def __init__(self, data: Data, theirs: Peers, window: Window) -> None:
        self.data, self.theirs, self.window = data, theirs, window
        self.bench, self.space, self.watch = window.bench, window.bench.workspace, Stopwatch(window)
        self.watch.workers.append(window.docks.search.searching.worker)
        self.rows: list[Row] = []

    def run(self) -> None:
        watch, rows, in_depth = self.watch, self.rows, self.data.in_depth
        self.open()
        with watch.stalls("Longest stall, browsing and editing", rows):
            self.space.go_to(len(self.space.document.gold) // 4)
            rows += keys.browsing(watch, "gold alone")
            if in_depth:
                rows += keys.scrolling(watch)
                rows += keys.editing(watch, "gold alone")
        if in_depth:
            with watch.stalls("Longest stall, in whole-file work", rows):
                self.save()
                self.search()
                self.convert_and_score()
                self.compare()
        else:
            self.open_parse(FUNCTION_HEADS)
        watch.settle()
        with watch.stalls("Longest stall, with a parse", rows):
            self.window.panes.setFocus()
            rows += keys.browsing(watch, "with a parse")
            if in_depth:
                rows += keys.with_every_look(watch)
                rows.append(keys.stepping_through_errors(watch))
                rows += keys.editing(watch, "with a parse")
        if in_depth:
            with watch.stalls("Longest stall, during jobs", rows):
                self.run_jobs()

    def add(self, feature: str, figure: Figure, work: str = "", target: Target = TWICE) -> None:
        others = self.theirs.get(work, {})
        self.rows.append(Row(feature, figure, target if others else Target(), others))

    def time(self, feature: str, action: Action, done: Action, work: str = "") -> None:
        self.watch.settle()
        self.add(f"Window: {feature}", Figure(self.watch.until(action, done)), work)

    def open(self) -> None:
        watch, copy = self.watch, Path(shutil.copy(self.data.gold, self.data.folder / "copy.conllu"))
        watch.settle()
        empty, stalls = megabytes_with_children(), list[Row]()
        with watch.stalls("Longest stall, opening", stalls):
            first = watch.until(partial(self.bench.files.open_gold, copy), lambda: self.window.panes.layouts)
            early = self.space.document.loading
            whole = first + watch.until(lambda: None, lambda: self.space.document.ready)
            watch.settle()
        if self.data.role is Role.LARGE and not early:
            raise click.ClickException("The first tree did not show before the whole file was read.")
        self.add("Window: open, to the first tree", Figure(first), "reading", Target(faster=3))
        self.add("Window: open, the whole file", Figure(whole), "reading")
        if self.data.in_depth:
            held, half = megabytes_with_children(), Target(leaner=2 if self.data.role is Role.LARGE else None)
            self.add("Memory of the window and its workers", Figure(None, held), "holding", half)
            self.add("Memory less that of the empty program", Figure(None, held - empty), "growing", half)
        self.rows += stalls

    def save(self) -> None:
        history = self.space.document.history
        while not history.unsaved:
            keys.edit_next_sentence(self.watch)
        save = partial(self.watch.click, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
        self.time("save an edit", save, lambda: not history.unsaved, "writing")

    def search(self) -> None:
        """From Enter until the hits are painted, once the search is warm."""
        watch, box, searching = self.watch, self.window.menus.search.box, self.window.docks.search.searching

        def timed(request: str) -> float:
            box.editor.clear()
            box.editor.set_text(request)
            watch.pause(20)
            enter = partial(QTest.keyClick, box.editor, Qt.Key.Key_Return)
            seconds = watch.until(enter, lambda: not searching.busy)
            if searching.hits is None:
                raise click.ClickException(f"{request}: {searching.error}")
            return seconds

        self.time("prepare the search", box.enter, lambda: searching.worker.idle)
        usual, *others = (request for request, _ in peers.REQUESTS.values())
        self.add("Window: search", Figure(statistics.median(map(timed, [usual] * 3))), "searching")
        if self.data.role is Role.MAIN:
            seconds, request = max((timed(request), request) for request in [*others, *MORE_REQUESTS])
            feature = f"Window: search, the slowest of {len(others) + len(MORE_REQUESTS)} requests"
            self.rows.append(Row(feature, Figure(seconds), WHILE_TYPING, note=f"`{request}`"))
        box.editor.clear()
        searching.find("")

    def open_parse(self, name: str) -> None:
        self.bench.files.open_parse(path := self.data.parse(name))
        self.watch.wait(lambda: (parse := self.space.document.parse) and parse.path == path and parse.review)

    def convert_and_score(self) -> None:
        files, space, out = self.bench.files, self.space, self.data.folder / "out.conllu"

        def written() -> bool:
            return not space.worker.has(("write", out))

        space.show_representation(space.catalogue.representation(FUNCTION_HEADS, space.document.gold.source))
        self.time("transform and export", partial(files.export_gold, out), written, "writing")
        for title in ("ud", "phrases", "function heads"):
            opening = partial(self.open_parse, REPRESENTATIONS[title])
            self.time(f"open and score a parse, {title}", opening, lambda: True, "reading")
        self.time("invert and export", partial(files.export_parse, out, True), written, "writing")
        exporter, svg = Exporter(self.bench, self.window.panes), self.data.folder / "window.svg"
        self.time("export a figure", lambda: exporter.save(exporter.figure(), svg), svg.exists)

    def compare(self) -> None:
        tools: list[Any] = []

        def show(module: str, name: str) -> None:
            tools.append(self.window.menus.file.show_tool(f"gui.dialogs.{module}", name))

        statistics_window = partial(show, "statistics_window", "StatisticsWindow")
        self.time("statistics of two representations", statistics_window, lambda: tools[-1].board.comparison)
        tools[-1].close()
        agreement_window = partial(show, "agreement_window", "AgreementWindow")
        self.time("agreement", agreement_window, lambda: not isinstance(tools[-1].board.findings, str))
        tools[-1].close()
        self.window.activateWindow()
        self.time("list problems", partial(self.window.docks.bring_up, "Problems"), self.watch.is_idle)
        self.window.docks.bring_up("Scores")

    def run_jobs(self) -> None:
        """Each until its parse is on show and scored."""
        space, trainer, data = self.space, self.bench.trainer, self.data

        def job(feature: str, start: Action, wanted: bool = data.slow_work) -> None:
            before = space.document.parse
            if wanted:
                self.time(feature, start, lambda: space.document.parse is not before and space.review)
            else:
                self.rows.append(Row(f"Window: {feature}", None))

        job("vote among three", partial(start_vote, space, list(space.document.parses)))
        job("parse with a model", partial(trainer.run_model, data.model("ud")), True)
        job("train, parse and score", partial(trainer.train, Setup(data.gold)))
        job("look for suspects", self.window.docks.suspects.look, data.role is Role.SMALL or data.full)
        if data.role is not Role.SMALL:  # there the job would be over before the keys
            trainer.train(Setup(data.gold, seed=2, settings=(("preset", "accurate"),)))
            self.window.docks.bring_up("Jobs")
            self.window.panes.setFocus()
            self.watch.pause(1500)
            self.rows += self._while_busy(keys.browsing(self.watch, "while a parser trains"))

    def _while_busy(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            if self.space.jobs.idle:
                raise click.ClickException("The training was over before the keys were.")
            yield row
