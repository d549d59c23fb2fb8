"""The decorators that compile kernels."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache

from core.parsers.builtin.compilation import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without numba's atomic reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(FunctionCache):
    """numba's disk cache, with two differences.

    It loads code without importing the whole compiler, which would take longer than a parse. And
    since it only saves time, a damaged file or a full disk does not stop the work.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return self._load_overload(sig, target_context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def _compiled(function: Function, **options: Any) -> Any:
    return numba.njit(**_OPTIONS, **options)(function)


def inline(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It runs without the GIL and is cached on disk."""
    compiled = _compiled(function, nogil=True)
    config: Any = numba.config
    usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(kernel_folder())
    # Where that folder cannot be written, numba raises, or picks one in which code could go stale.
    with suppress(RuntimeError):
        cache = _Cache(function)
        if cache.cache_path.startswith(config.CACHE_DIR):
            compiled._cache = cache
    config.CACHE_DIR = usual_folder
    return compiled
