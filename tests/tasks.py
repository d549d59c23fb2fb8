"""Work for child processes, which must be able to import it."""

import _imp
import os
import re
import subprocess
import sys
import time

from core.errors import FileError
from core.files import write_atomically


def describe(value, progress):
    return value, id(value)


def crash(progress):
    os._exit(3)


def fail(progress):
    raise FileError("f.conllu", 3, "Wrong.")


def start_sleeper(progress):
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    progress.warn("started")
    sleeper.wait()


def match_for_ever(path, progress):
    """In the middle of writing a file, with the GIL held. At first it holds the lock on imports too."""
    with write_atomically(path):
        _imp.acquire_lock()
        progress.warn("started")
        time.sleep(0.3)
        _imp.release_lock()
        re.fullmatch("(a*)*b", "a" * 200)


class Unreadable:
    def __reduce__(self):
        return int, ("no number",)


def return_unreadable(progress):
    return Unreadable()


def return_unsendable(progress):
    return lambda: None
