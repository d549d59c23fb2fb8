"""Let a short command use a second core."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from core.errors import TreebenchError
from core.progress import SILENT, Progress

if TYPE_CHECKING:
    from core.treebank import Header, Ints, Treebank, Trees

MANY_WORDS = 60_000  # from here on, a second process saves more than it costs

One = TypeVar("One")
Other = TypeVar("Other")


def both(one: Callable[[], One], other: Callable[[], Other], worthwhile: bool) -> tuple[One, Other]:
    """Only a fork starts quickly enough to pay, and only on Linux is one safe. Elsewhere they take turns."""
    if not worthwhile or sys.platform != "linux":
        return one(), other()
    import multiprocessing

    from core.jobs.channel import receive, send

    def run_other() -> None:
        ours.close()  # so that sending fails, and this ends, if the parent is gone
        try:
            send(theirs, (other(), None))
        except (Exception, KeyboardInterrupt) as error:
            send(theirs, (None, error))

    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=run_other, daemon=True)
    child.start()
    theirs.close()
    try:
        first, (second, error) = one(), receive(ours)
    except EOFError as ending:
        raise TreebenchError("A second process was ended, perhaps for lack of memory.") from ending
    finally:
        child.kill()
    if error:
        raise error
    return first, second


def is_worth_halving(treebank: Treebank) -> bool:
    """PML is not, since a second process could not give its warnings."""
    return treebank.word_count >= MANY_WORDS and treebank.source != "pml"


def in_halves(
    treebank: Treebank, work: Callable[[Ints, Progress], One], progress: Progress
) -> tuple[One, One]:
    """`work` is given the first half of the sentences here, and the rest in a second process."""
    import numpy as np

    first, second = np.split(np.arange(len(treebank)), [treebank.trees.locate(treebank.word_count // 2)[0]])
    return both(partial(work, first, progress), partial(work, second, SILENT), True)


def converted(treebank: Treebank, convert: Callable[..., Treebank], progress: Progress) -> Treebank:
    """`convert` takes `progress=`, and changes nothing but trees and the header."""
    if not is_worth_halving(treebank):
        return convert(treebank, progress=progress)

    def convert_half(sentences: Ints, progress: Progress) -> tuple[Trees, Header]:
        half = convert(treebank.select(sentences), progress=progress)
        return half.trees, half.header

    (one, header), (other, _) = in_halves(treebank, convert_half, progress)
    return treebank.with_trees(one.followed_by(other), header)
