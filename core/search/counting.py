"""Counting the ways to place a pattern's last nodes, without listing them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce

import numpy as np

from core.errors import TreebenchError
from core.search.graph import offsets_of
from core.search.tables import Table
from core.treebank import Flags, Ints

MAX_COUNT = 1e18  # 64 bits hold it

Span = Callable[[Table], tuple[Ints, Ints]]  # for each row, the stretch of nodes that word order leaves
Names = frozenset[str]  # names that stand for one and the same node


class Placements:
    """The names of `spans` go on different nodes, none of them taken. Nothing else ties them together."""

    def __init__(self, spans: Mapping[str, Span], allowed: Mapping[str, Flags], taken: Sequence[str]) -> None:
        self.spans, self.allowed, self.taken = spans, allowed, taken
        self._total = 0.0
        self._candidates: dict[Names, tuple[Flags, Ints]] = {}

    def count(self, table: Table) -> Ints | int:
        """For each row."""
        spans = {name: span(table) for name, span in self.spans.items()}

        @cache
        def size(names: Names) -> Ints:
            if names not in self._candidates:
                shared = reduce(np.logical_and, (self.allowed[name] for name in names))
                self._candidates[names] = shared, offsets_of(shared)
            allowed, offsets = self._candidates[names]
            firsts = reduce(np.maximum, (spans[name][0] for name in names))
            ends = np.maximum(firsts, reduce(np.minimum, (spans[name][1] for name in names)))
            free = offsets.take(ends) - offsets.take(firsts)
            for nodes in (table[name] for name in self.taken):
                free -= allowed.take(nodes) & (firsts <= nodes) & (nodes < ends)
            return free

        counts = _ways([frozenset([name]) for name in spans], size)
        self._total += float(np.sum(counts, dtype=float))
        if self._total > MAX_COUNT:
            raise TreebenchError("There are too many matches to count. Tie the nodes together with edges.")
        return counts


def _ways(places: list[Names], size: Callable[[Names], Ints]) -> Ints | int:
    """The first goes anywhere, less the ways in which it lands on one of the others."""
    if not places:
        return 1
    first, *rest = places
    clashes = (_ways([each | first if each == other else each for each in rest], size) for other in rest)
    return size(first) * _ways(rest, size) - sum(clashes)
