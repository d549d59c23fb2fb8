"""Temporary files and folders. Each is noted, so that another process removes it if its own is killed."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.folders import cache_folder

_PREFIX = ".treebench-"


@contextmanager
def temporary(folder: Path) -> Iterator[Path]:
    """An unused name in the folder. Whatever has it afterwards is removed."""
    clear_leftovers()
    token = os.urandom(6).hex()
    path, note = _named(folder.absolute(), token), _notes() / f"{os.getpid()}-{token}"
    with suppress(OSError):  # the work matters more than clearing up after it
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(os.fsencode(path.parent))
    try:
        yield path
    finally:
        _remove(path, note)


def clear_leftovers(own_too: bool = False) -> None:
    """Those of the processes that have ended."""
    with suppress(OSError):
        for note in list(_notes().iterdir()):
            with suppress(OSError, ValueError):
                pid, token = note.name.split("-")
                if own_too if int(pid) == os.getpid() else started(int(pid)) is None:
                    _remove(_named(Path(os.fsdecode(note.read_bytes())), token), note)


def started(pid: int) -> float | None:
    """When the process began. None if it is not running."""
    import psutil

    with suppress(psutil.Error, OverflowError, ValueError):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return process.create_time()
    return None


def _notes() -> Path:
    return cache_folder() / "temporary" / platform.node()  # machines may share a home, but not process IDs


def _named(folder: Path, token: str) -> Path:
    return folder / f"{_PREFIX}{token}.tmp"


def _remove(path: Path, note: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink(missing_ok=True)
        note.unlink()
