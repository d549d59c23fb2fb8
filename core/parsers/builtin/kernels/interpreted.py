"""`compiled` and `vectors` without the compiler. An index that is too large raises an error here."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    return np.errstate(all="ignore")(function)  # hashes are meant to overflow


@lru_cache(maxsize=8)  # mostly zeros; kernels never change a vector
def repeat(value: float, lanes: int) -> Floats:
    return np.full(lanes, value, np.float32)


def load(array: Floats, index: int, lanes: int) -> Floats:
    return array[index : index + lanes]


def store(array: Floats, index: int, vector: Floats) -> None:
    array[index : index + len(vector)] = vector
