"""Panes, with what the look adds to them."""

from core.drawing.look import Look
from core.workspace.panes import Row
from core.workspace.sentence_view import SentenceView


def dressed(rows: list[Row], view: SentenceView, look: Look) -> list[Row]:
    return rows
