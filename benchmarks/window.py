"""The window: its start, and a sitting at it beside udapi and conllu."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from benchmarks import peers
from benchmarks.data import FUNCTION_HEADS, REPRESENTATIONS, Data, Role
from benchmarks.processes import ROOT, apart, run
from benchmarks.results import Figure, Row, Target

STARTS = 3
SCREEN = "1280x720x24"


@contextmanager
def display() -> Iterator[None]:
    """The user's own, or else Xvfb."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield
        return
    if not shutil.which("Xvfb"):
        raise click.ClickException("There is no display. Install Xvfb, or leave out the window's parts.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
        try:
            yield
        finally:
            server.terminate()
            del os.environ["DISPLAY"], os.environ["QT_QPA_PLATFORM"]


@contextmanager
def _new_user() -> Iterator[None]:
    """No settings, edits or cached results, but the compiled parser."""
    usual = os.environ["TREEBENCH_HOME"]
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(Path(usual, "cache/kernels"), Path(home, "cache/kernels"))
        os.environ["TREEBENCH_HOME"] = home
        try:
            yield
        finally:
            os.environ["TREEBENCH_HOME"] = usual


def starting(data: Data) -> Iterator[Row]:
    def once(path: Path) -> float:
        started = time.time()
        return float(run(sys.executable, "-m", "benchmarks.starting", path, folder=ROOT).output) - started

    with display(), _new_user():
        seconds = statistics.median(map(once, [data.gold] * STARTS))
    yield Row("From the start of the process to the first tree", Figure(seconds), Target(within=1.5))


def sitting(data: Data) -> Iterator[Row]:
    for name in REPRESENTATIONS.values() if data.in_depth else [FUNCTION_HEADS]:
        data.parse(name)
    theirs = {} if data.role is Role.BASE else _peers(data)
    with display(), _new_user():
        yield from apart(_sit, data, theirs)


def _sit(*arguments: Any) -> list[Row]:
    from benchmarks.session import sit

    return sit(*arguments)


def _peers(data: Data) -> dict[str, dict[str, Figure | None]]:
    """Like the window, they are already running; to search or write, they have the file in memory."""
    _, count = peers.REQUESTS["two nodes"]
    udapi = apart(peers.time_loaded_udapi, data.gold, data.folder / "out.conllu", count)
    conllu = Figure(apart(peers.time_conllu_reading, data.gold)) if data.slow_work else None
    return {
        "reading": {"udapi reads": Figure(udapi.reading), "conllu": conllu},
        "searching": {"udapi": Figure(udapi.searching)},
        "writing": {"udapi writes": Figure(udapi.writing)},
        "holding": {"udapi": Figure(None, udapi.megabytes)},
        "growing": {"udapi": Figure(None, udapi.megabytes - udapi.empty_megabytes)},
    }
