"""From a Treebank to CoNLL-U, by splicing only what changed into the bytes that were read."""

import re
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.files import write_file
from core.treebank.column import Field, Ints
from core.treebank.dialects import DECLARATION
from core.treebank.header import HYBRID_TREE_KEY, without_header
from core.treebank.own_columns import in_own_columns
from core.treebank.tree import NO_HEAD
from core.treebank.treebank import Treebank

BLOCK_EDITS = 2**12  # bounds the Python objects alive at once

_EMPTY_NODE_DEPS = re.compile(rb"(\n[0-9]+\.[0-9]+\t(?:[^\t\n]*\t){7})[^\t\n]*")
_HYBRID_TREE = re.compile(re.escape(f"\n# {HYBRID_TREE_KEY} = ".encode()) + rb"[^\n]*")


class _Edits(NamedTuple):
    """Each copies the text up to `starts`, writes its value, and goes on from `ends`."""

    order: Ints
    starts: Ints
    ends: Ints
    values: list[bytes]


def write_treebank(treebank: Treebank, path: Path | str) -> None:
    write_file(Path(path), to_bytes(treebank))


def to_bytes(treebank: Treebank) -> bytes:
    body = _spliced(treebank) if len(treebank) else b""
    if Field.DEPS in treebank.replaced:  # the empty nodes' arcs belong to the graph that was replaced
        body = _EMPTY_NODE_DEPS.sub(rb"\1_", b"\n" + body)[1:]
    body = without_header(_HYBRID_TREE.sub(b"", in_own_columns(treebank, body)))
    header = [line.encode() + treebank.line_end for line in treebank.header.lines()]
    place = columns.end() if (columns := DECLARATION.match(body)) else 0  # the columns must be named first
    return b"".join([body[:place], *header, body[place:]]) if header else body


def _spliced(treebank: Treebank) -> bytes:
    edits = [_jumps(treebank), _arc_edits(treebank)]
    for which, column in treebank.replaced.items():
        words = np.flatnonzero(~column.agrees_with(treebank.written_column(which)))
        values = [value.encode() for value in column.take(words).strings()]
        edits.append(_field_edits(treebank, words, which, which, values))
    order = np.argsort(np.concatenate([edit.order for edit in edits]), kind="stable")
    # The text is copied up to each edit and, with nothing to write after it, up to its end.
    copy_starts = np.append(treebank.spans[0, 0], np.concatenate([edit.ends for edit in edits])[order])
    copy_ends = np.append(np.concatenate([edit.starts for edit in edits])[order], treebank.spans[-1, 1])
    values = np.array([*chain.from_iterable(edit.values for edit in edits), b""], object)[
        np.append(order, -1)
    ]

    text, blocks = treebank.text.tobytes(), []
    for first in range(0, len(values), BLOCK_EDITS):
        starts, ends, own = (
            each[first : first + BLOCK_EDITS].tolist() for each in (copy_starts, copy_ends, values)
        )
        pieces = own * 2
        pieces[0::2] = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        pieces[1::2] = own
        blocks.append(b"".join(pieces))
    del text  # before the blocks are held twice
    return b"".join(blocks)


def _jumps(treebank: Treebank) -> _Edits:
    """Skip from each sentence to the next, where the two are not neighbours in the text."""
    ends, next_starts = treebank.spans[:-1, 1], treebank.spans[1:, 0]
    apart = np.flatnonzero(ends != next_starts)
    order = treebank.trees.starts[apart + 1].astype(np.int64) * len(Field)
    return _Edits(order, ends[apart], next_starts[apart], [b""] * len(apart))


def _arc_edits(treebank: Treebank) -> _Edits:
    trees = treebank.trees
    words = np.flatnonzero(trees.differs_from(treebank.written))
    heads = {head: b"%d\t" % head for head in range(trees.lengths.max() + 1)} | {NO_HEAD: b"_\t"}
    labels = [label.encode() for label in trees.labels.values]
    arcs, places = np.unique(
        trees.heads[words] * np.int64(len(labels)) + trees.labels.codes[words], return_inverse=True
    )
    spelt = [heads[arc // len(labels)] + labels[arc % len(labels)] for arc in arcs.tolist()]  # each once
    values = np.array(spelt, object)[places].tolist()
    return _field_edits(treebank, words, Field.HEAD, Field.DEPREL, values)


def _field_edits(treebank: Treebank, words: Ints, first: Field, last: Field, values: list[bytes]) -> _Edits:
    bounds = treebank.bounds
    return _Edits(words * len(Field) + first, bounds[words, first], bounds[words, last + 1] - 1, values)
