"""What the workspace has to tell the user."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Notice(NamedTuple):
    text: str  # plain text
    kind: Literal["error", "warning", "success", "note"] = "error"  # a note fades by itself
    offer: tuple[str, Callable[[], object]] | None = None  # a button's caption, and what it does
    details: str = ""  # to copy into a bug report
    passing: bool = False  # it is about the trees on show, and goes when they change


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
