"""What the workspace has to tell the user."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Notice(NamedTuple):
    text: str  # plain text
    kind: Literal["error", "warning", "success", "note"] = "error"  # a note fades by itself
    offer: tuple[str, Callable[[], object]] | None = None  # a button's caption, and what it does
    details: str = ""  # to copy into a bug report
    until: Callable[[], bool] | None = None  # it goes by itself once this is true
