"""Tables of partial matches, and the pieces that keep them small."""

from collections.abc import Callable, Iterator

import numpy as np

from core.search.graph import spread
from core.treebank import Flags, Ints

SENTENCE = "<sentence>"
PIECE_ROWS = 2**15

# Partial matches, a row each. A node's name holds nodes, an edge's name label codes, SENTENCE sentences.
Table = dict[str, Ints]
Check = Callable[[Table], Flags]


def parts_of(rows: Ints) -> Iterator[Ints]:
    return (rows[start : start + PIECE_ROWS] for start in range(0, len(rows), PIECE_ROWS))


def rows_of(table: Table, rows: Ints | slice) -> Table:
    return {name: column[rows] for name, column in table.items()}


def pieces_of(firsts: Ints, ends: Ints) -> Iterator[tuple[Ints, Ints]]:
    """`spread`, PIECE_ROWS at a time, give or take one range."""
    totals = np.cumsum(ends - firsts)
    start = done = 0
    while start < len(totals) and done < totals[-1]:
        stop = int(np.searchsorted(totals, done + PIECE_ROWS)) + 1
        rows, items = spread(firsts[start:stop], ends[start:stop])
        yield rows + start, items
        start, done = stop, done + len(rows)


def filtered(checks: list[Check], table: Table) -> Iterator[Table]:
    for check in checks:
        if not (kept := check(table)).all():
            table = rows_of(table, np.flatnonzero(kept))
    if len(table[SENTENCE]):
        yield table
