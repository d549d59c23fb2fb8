"""MaltParser as a child process, in a folder of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

from core.errors import ParserError
from core.parsers.malt import mco, watchdog
from core.parsers.malt.installation import NO_WINDOW, find_java, libraries_of
from core.parsers.malt.monitor import Monitor

TICK_SECONDS = 0.25

_JAR = "maltparser.jar"
# MaltParser makes URLs of its working folder's path without quoting it.
_BREAKS_A_URL = re.compile(r"[#%?]|!([/\\]|$)")
_OUT_OF_MEMORY = r"Out of memory|OutOfMemoryError"
_CAUSES = {
    _OUT_OF_MEMORY: (
        "MaltParser ran out of memory. Raise the setting “memory”; if the machine has no more, "
        "set “labelling” to separate or train on fewer sentences."
    ),
    r"Could not reserve enough space|Invalid maximum heap size|insufficient memory": (
        "Java could not get the memory that it was asked to use. Lower the setting “memory”."
    ),
    r"Could not load object": "The model is damaged, or holds Java objects that are not MaltParser's.",
    r"No enum constant \S+SubFunction": (
        "A feature names a position that this algorithm lacks, such as Left for Nivre's."
    ),
    r"No space left on device|not enough space on the disk": "The disk with the temporary folder is full.",
}
_PARSING_CAUSES = {
    _OUT_OF_MEMORY: "The model is damaged: it asks for far more memory than its size warrants."
}


@contextmanager
def job_folder(jar: Path) -> Iterator[Path]:
    """A temporary folder with a copy of MaltParser, so that the jar's own path can be anything."""
    try:
        with _exit_on_termination(), tempfile.TemporaryDirectory(prefix="malt-", dir=_plain_parent()) as name:
            folder = Path(name)
            shutil.copyfile(jar, folder / _JAR)
            for library in libraries_of(jar):
                (folder / library).parent.mkdir(exist_ok=True)
                shutil.copyfile(jar.parent / library, folder / library)
            yield folder
    except OSError as error:
        raise ParserError(f"MaltParser could not be run: {error}.") from error


def _plain_parent() -> Path:
    shared = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "Temp") if os.name == "nt" else Path("/tmp")
    usual = Path(tempfile.gettempdir()).resolve()
    return shared if _BREAKS_A_URL.search(str(usual)) else usual


@contextmanager
def _exit_on_termination() -> Iterator[None]:
    """By default these signals end Python without unwinding, which would leave the folder behind."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    in_main_thread = threading.current_thread() is threading.main_thread()
    taken = [number for number in numbers if in_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def run_malt(folder: Path, heap: str, arguments: list[str], monitor: Monitor) -> None:
    # The serial collector keeps a job to one core and its heap small.
    java = [str(find_java()), heap, "-XX:+UseSerialGC", f"-Djdk.serialFilter={mco.SERIAL_FILTER}"]
    process = subprocess.Popen(
        [*java, "-XX:-UsePerfData", "-jar", _JAR, "-c", mco.NAME, *arguments],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},  # in an ASCII locale, Java cannot open other paths
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        creationflags=NO_WINDOW,
    )
    try:
        assert process.stdout
        with _watched(process.pid, folder):
            for chunk in _chunks(process.stdout):
                monitor.feed(chunk)
            status = process.wait()
    finally:
        process.kill()
        process.wait()
    monitor.feed(b"\n")
    if status:
        raise ParserError(_cause(status, list(monitor.messages), parsing="parse" in arguments))


@contextmanager
def _watched(java: int, folder: Path) -> Iterator[None]:
    """A process that is killed cannot stop its Java, so another stands by to do that."""
    command = [sys.executable, "-I", "-S", watchdog.__file__, str(java), str(folder)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=NO_WINDOW
    ) as process:
        try:
            yield
        finally:
            process.kill()
            process.wait()


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Output as it comes, and an empty chunk at every tick of a silence."""
    queue: SimpleQueue[bytes | None] = SimpleQueue()

    def read() -> None:
        with stream:
            while chunk := stream.read(4096):
                queue.put(chunk)
        queue.put(None)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            chunk = queue.get(timeout=TICK_SECONDS)
        except Empty:
            chunk = b""
        if chunk is None:
            return
        yield chunk


def _cause(status: int, messages: list[str], parsing: bool = False) -> str:
    for pattern, cause in (_CAUSES | (_PARSING_CAUSES if parsing else {})).items():
        if re.search(pattern, "\n".join(messages)):
            return cause
    if status in (-9, 137):
        return "Java was killed, perhaps because the machine ran out of memory."
    if status < 0 or status > 128 or not messages:
        return f"Java was stopped with status {status}."
    return "MaltParser failed: " + " ".join(messages[-3:])[:600]
