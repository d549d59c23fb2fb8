"""What kernels are written with: compiled as a rule, or plain Python where the compiler is off."""

from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from core.parsers.builtin.compilation import is_interpreted

if TYPE_CHECKING or not is_interpreted():
    from core.parsers.builtin.kernels.compiled import inline, kernel
    from core.parsers.builtin.kernels.vectors import load, repeat, store
else:
    from core.parsers.builtin.kernels.interpreted import inline, kernel, load, repeat, store

__all__ = ["Array", "inline", "kernel", "load", "repeat", "store"]

Array = NDArray[Any]
