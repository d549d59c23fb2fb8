"""Find the pieces of a text that repeat one another, eight bytes at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from core.treebank.column import Bytes, Ints

BLOCK_PIECES = 2**15  # so that the temporary arrays stay in the processor's cache
FEWEST_PIECES = 500  # with fewer, looking costs more than it saves
MOST_BYTES = 128  # a longer piece is not compared
SLOT_BITS = 16

_MASKS = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it mixes all bits into the highest


def earlier_copies(text: Bytes, starts: Ints, lengths: Ints) -> Ints:
    """For each piece, the number of one with the same bytes that is its own copy. Some copies are missed."""
    copies = np.arange(len(starts), dtype=np.int32)
    for first in range(0, len(starts) - FEWEST_PIECES, BLOCK_PIECES):
        block = slice(first, first + BLOCK_PIECES)
        copies[block] = first + _in_block(text, starts[block], lengths[block])
    return copies


def _in_block(text: Bytes, starts: Ints, lengths: Ints) -> Ints:
    """Pieces meet in a hash table, and count as copies only if all their bytes agree."""
    width = min(int(lengths.max()), int(2 * lengths.mean()) + 2, MOST_BYTES)
    eights = np.ndarray(len(text) - 7, "<u8", text.data, strides=(1,))  # one from every offset
    comparable = (lengths <= width) & (starts + width <= len(eights))
    parts, hashes = [], lengths.astype(np.uint64)
    for offset in range(0, width, 8):
        parts.append(eights[np.minimum(starts + offset, len(eights) - 1)])
        parts[-1] &= _MASKS.take(lengths - offset, mode="clip")
        hashes = (hashes + parts[-1]) * _ODD
    slots, own = (hashes >> np.uint64(64 - SLOT_BITS)).astype(np.intp), np.arange(len(starts))
    firsts = np.full(2**SLOT_BITS, len(starts))
    np.minimum.at(firsts, slots, own)
    others = firsts.take(slots)
    same = comparable & comparable.take(others) & (lengths == lengths.take(others))
    for part in parts:
        same &= part == part.take(others)
    return np.where(same, others, own)
