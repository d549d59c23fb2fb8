"""Why a sentence has no tree."""

from typing import NamedTuple


class Problem(NamedTuple):
    line: int  # in the sentence's own file
    cause: str
    words_readable: bool  # only the tree is at fault, so the sentence can still be shown and parsed
    unfinished: bool = False  # nothing is wrong, but some or all heads are still `_`
