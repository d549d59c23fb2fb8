"""Time whole processes. Peak memory comes from wait4, so this needs Linux or macOS."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

ROOT = Path(__file__).parent.parent
TREEBENCH = [sys.executable, ROOT / "main.py"]
MOST_RUNS = 3
ENOUGH_SECONDS = 1.5  # a command that has run for this long is not run again

Command = Sequence[object]
Result = TypeVar("Result")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of its largest process
    output: str


def run(*command: object, folder: Path | None = None) -> Run:
    words = [str(part) for part in command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if status:
            raise click.ClickException(f"{' '.join(words)} failed:\n{errors.read().decode()}")
        return Run(
            seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output.read().decode()
        )


def medians(commands: Sequence[Command], folder: Path | None = None) -> list[Run]:
    """The commands take turns, so that a slow spell of the machine falls on them all."""
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(MOST_RUNS):
        for command, own in zip(commands, runs, strict=True):
            if sum(each.seconds for each in own) < ENOUGH_SECONDS:
                own.append(run(*command, folder=folder))
    return [
        Run(
            statistics.median(each.seconds for each in own),
            max(each.megabytes for each in own),
            own[0].output,
        )
        for own in runs
    ]


def apart(function: Callable[..., Result], *arguments: object) -> Result:
    """In a new process. This one must stay small, since a child's peak memory starts at its parent's."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def megabytes_with_children() -> float:
    """What this process and its descendants hold now. A page that they share counts once."""
    import psutil

    own = psutil.Process()
    sizes = (process.memory_full_info() for process in [own, *own.children(recursive=True)])
    return sum(getattr(size, "pss", size.uss) for size in sizes) / 2**20


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
