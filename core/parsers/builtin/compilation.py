"""Where compiled kernels are kept, and whether they are there yet."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from core.folders import cache_folder
from core.progress import SILENT, Progress

NOTICE = "Compiling the built-in parser (only the first time)"

_NO_COMPILER = "NUMBA_DISABLE_JIT"  # numba's own switch
_PACKAGE = Path(__file__).parent
_EXERCISE = "1\ta\t_\tX\t_\t_\t0\troot\t_\t_\n2\tb\t_\tSYM\t_\t_\t1\tdep\t_\t_\n\n"


@cache
def _fingerprint() -> str:
    """numba notices a change only in a kernel's own file, not in the kernels that it calls."""
    numba = find_spec("numba")
    installed = numba and numba.origin and Path(numba.origin).stat().st_mtime
    digest = hashlib.sha256(repr((sys.version, _PACKAGE, installed)).encode())
    for source in [_PACKAGE / "layout.py", *sorted(_PACKAGE.glob("kernels/*.py"))]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def kernel_folder() -> Path:
    return cache_folder() / "kernels" / _fingerprint()


def is_compiled() -> bool:
    return (kernel_folder() / "complete").exists()


def is_interpreted() -> bool:
    return os.environ.get(_NO_COMPILER) == "1"


def interpret_kernels() -> None:
    """Run them as plain Python in this process: at once, but slowly. Call it before any is used."""
    os.environ[_NO_COMPILER] = "1"


def compile_kernels(progress: Progress = SILENT) -> None:
    """Compile every kernel, by using it once, unless that has been done."""
    if is_compiled() or is_interpreted():
        return
    progress.update(None, NOTICE)
    from core.parsers.builtin.pipeline import run_pipeline, train_pipeline
    from core.parsers.builtin.settings import resolve
    from core.treebank import read_text

    treebank = read_text(_EXERCISE)
    run_pipeline(train_pipeline(treebank, resolve({}), 0, SILENT), treebank, SILENT)
    with suppress(OSError):  # each process then compiles for itself
        (kernel_folder() / "complete").touch()
