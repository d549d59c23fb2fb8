"""Where parsers agree against gold, they are still mostly wrong. These signs tell when they are not.

All are counted in the treebank itself, and never count the word that is being judged.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.treebank import Field, Flags, Ints, Treebank, Trees, base

Floats = NDArray[np.floating[Any]]

# Rounded from a logistic regression; docs/suspects.md says on which data.
WEIGHTS = {"votes": 0.3, "record": 0.4, "trouble": -1.0, "fits": 1.3, "precedent": 1.0, "commonness": -0.33}
BACK_OFF = 10  # words' worth of trust in the rate of a coarser context
MOST_TAGS = 100  # XPOS with more values is too sparse to count
MARKERS = ("case", "mark", "cc")


def rank(gold: Treebank, voted: Trees, parses: Sequence[Trees]) -> tuple[Ints, Ints]:
    """The words whose voted arc most parsers made and gold lacks, the most suspect first, and their votes."""
    votes = np.sum([~parse.differs_from(voted) for parse in parses], axis=0)
    disputed = voted.differs_from(gold.trees)
    words = np.flatnonzero(disputed & (2 * votes > len(parses)))
    context = _Context(gold)
    ours, theirs = _Arcs(gold.trees, context), _Arcs(voted, context)
    against = np.mean([parse.differs_from(gold.trees) for parse in parses], axis=0)
    signs = {
        "votes": votes,
        "record": -np.log(_dispute_rate(disputed, votes, theirs)),
        "trouble": np.log1p(_trouble_nearby(against, ours, theirs)),
        "fits": _fits_alone(gold.trees, voted, words),
        "precedent": _preference(ours.in_detail(ours), theirs.in_detail(ours)),
        # A parser errs towards what is common, so that by itself speaks for gold.
        "commonness": _preference(ours.in_outline(), theirs.in_outline()),
    }
    scores = np.sum([weight * signs[name][words] for name, weight in WEIGHTS.items()], axis=0)
    words = words[np.argsort(-scores, kind="stable")]
    return words, votes[words]


class _Context:
    """Each word's surroundings, as integers."""

    def __init__(self, gold: Treebank) -> None:
        self.trees, self.labels = gold.trees, dict[str, int]()
        self.form = gold.column(Field.FORM).coded_by({}, str.lower)
        self.upos, xpos = gold.column(Field.UPOS).codes, gold.column(Field.XPOS)
        self.tag = _joined(self.upos, xpos.codes) if len(xpos.values) <= MOST_TAGS else _joined(self.upos)

    def before(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.roll(values, 1) * (self.trees.ids > 1)

    def after(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.roll(values * (self.trees.ids > 1), -1)


class _Arcs:
    def __init__(self, trees: Trees, context: _Context) -> None:
        self.context = context
        offset = np.where(trees.heads > 0, trees.heads - trees.ids, 0)
        self.head = np.arange(len(offset)) + offset  # a root is its own
        self.side = np.sign(offset)
        self.reach = self.side * np.digitize(np.abs(offset), [1, 2, 4, 8])
        self.label = trees.labels.coded_by(context.labels)

    def in_outline(self) -> list[Ints]:
        upos, tag = self.context.upos, self.context.tag
        return [
            _joined(self.label, upos, upos[self.head], self.reach),
            _joined(self.label, tag, tag[self.head], self.side),
        ]

    def in_detail(self, gold: "_Arcs") -> list[Ints]:
        """Each arc amid the rest of the gold tree, which no parser saw."""
        context, form, tag = self.context, self.context.form, self.context.tag
        is_marker = context.trees.labels.test(lambda label: base(label) in MARKERS)
        marker = np.full(len(form), -1)
        marker[gold.head[is_marker]] = form[is_marker]
        return [
            _joined(self.label, form, gold.label[self.head], self.side),
            _joined(self.label, marker, form[self.head]),
            _joined(self.label, context.before(tag), tag, context.after(tag), self.reach),
            _joined(self.label, tag, tag[self.head], context.after(tag)[self.head], self.reach),
        ]


def _joined(*columns: Ints) -> Ints:
    """A hash of each row."""
    key = np.zeros(len(columns[0]), np.uint64)
    for values in columns:
        key = (key + values.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key


def _dispute_rate(disputed: Flags, votes: Ints, suggested: _Arcs) -> Floats:
    """How often gold disputes other suggestions like this one, from coarse likeness to fine."""
    context = suggested.context
    likeness = [votes, suggested.label, suggested.in_outline()[0], context.form]
    rate = np.full(len(disputed), (disputed.sum() + 1) / (len(disputed) + 1))
    for count in range(1, len(likeness) + 1):
        _, group, sizes = np.unique(_joined(*likeness[:count]), return_inverse=True, return_counts=True)
        others = np.bincount(group, disputed)[group] - disputed
        rate = (others + BACK_OFF * rate) / (sizes[group] - 1 + BACK_OFF)
    return rate


def _trouble_nearby(against: Floats, gold: _Arcs, suggested: _Arcs) -> Floats:
    """Disputed arcs round the word and its two heads. A parser that misreads a phrase gets several wrong."""
    below = np.bincount(gold.head, against * (gold.side != 0), len(against))
    at_gold_head = (against + below)[gold.head] - against
    at_new_head = (against + below)[suggested.head] * (suggested.head != gold.head)
    beside = gold.context.before(against) + gold.context.after(against)
    return below + at_gold_head * (gold.side != 0) + at_new_head * (suggested.side != 0) + beside


def _fits_alone(gold: Trees, voted: Trees, words: Ints) -> Flags:
    """Whether gold would stay a tree, with the same root, if it took this one arc."""
    fits = gold.heads == voted.heads
    moved = words[~fits[words] & (gold.heads[words] > 0) & (voted.heads[words] > 0)]
    before_first = gold.starts[gold.sentence_of[moved]] - 1
    above = voted.heads[moved]
    while len(moved):  # climb from the new head, until the root or the word itself
        fits[moved[above == 0]] = True
        climbing = (above > 0) & (before_first + above != moved)
        moved, before_first = moved[climbing], before_first[climbing]
        above = gold.heads[before_first + above[climbing]]
    return fits


def _preference(gold: list[Ints], suggested: list[Ints]) -> Floats:
    """How much oftener the other gold arcs look like the suggested one than like gold's, as a mean log."""
    ratios = []
    for ours, theirs in zip(gold, suggested, strict=True):
        known = np.sort(ours)
        like_ours, like_theirs = (
            np.searchsorted(known, keys, "right") - np.searchsorted(known, keys) - (keys == ours) + 0.5
            for keys in (ours, theirs)
        )
        ratios.append(np.log(like_theirs / like_ours))
    return np.mean(ratios, axis=0)
