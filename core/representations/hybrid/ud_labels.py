"""The labels of the sixteen on UD: a *link*, then a *segment* for each phrase that the word heads as pivot.

In `phdep^:nsubj-pmc:punct` the link is `phdep^:nsubj`, with one level mark, and the segment `pmc:punct`.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from core.representations.hybrid.arcs import LEVEL_MARK
from core.representations.hybrid.tree import BASE

PHRASE_TYPES = ("xpred", "coord", "pmc")  # from the inside out

_TYPE = "(?:" + "|".join(PHRASE_TYPES) + ")"
_LINK = re.compile(rf"(dep|phdep|{_TYPE})(\^*):(.*)")
_BEFORE_SEGMENT = re.compile(rf"-(?={_TYPE}:)")


class Label(NamedTuple):
    kind: str  # dep, phdep, or the type of the phrase of which the word is a member
    level: int
    role: str
    segments: tuple[tuple[str, str], ...]  # phrase type and role
    is_base: bool

    def written(self, edit_role: Callable[[str], str]) -> str:
        parts = [(self.kind + LEVEL_MARK * self.level, self.role), *self.segments]
        return "-".join(f"{kind}:{escape(edit_role(role))}" for kind, role in parts)


def escape(role: str) -> str:
    """A relation that looks as if it held a segment gets a mark after the hyphen."""
    return re.sub(rf"-(?=\^*{_TYPE}:)", "-^", role)


def _unescape(role: str) -> str:
    return re.sub(rf"-\^(?=\^*{_TYPE}:)", "-", role) or "dep"


@lru_cache(maxsize=2**14)
def read_label(label: str) -> Label:
    """Any text is a label: one without a link is read as a plain dependent's relation."""
    link, *rest = _BEFORE_SEGMENT.split(label)
    found = _LINK.fullmatch(link)
    kind, marks, role = found.groups() if found else ("dep", "", link)
    segments = tuple((of, _unescape(own)) for of, own in (segment.split(":", 1) for segment in rest))
    return Label(kind, len(marks), _unescape(role), segments, role == BASE and kind in PHRASE_TYPES)
