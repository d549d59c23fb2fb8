"""Choosing the sentence that a step shows."""

from collections.abc import Iterable

from core.errors import TreebenchError
from core.workspace.sentence_view import SentenceView

COMFORTABLE_LENGTH = 7  # words: a tree worth seeing, in large type


def example(candidates: Iterable[SentenceView], what: str) -> SentenceView:
    best = min(candidates, key=lambda view: abs(len(view.sentence) - COMFORTABLE_LENGTH), default=None)
    if best is None:
        raise TreebenchError(f"The tour cannot start: the sample has no {what}. Has it been changed?")
    return best
