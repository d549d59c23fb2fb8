"""Lay one version of a text, such as a parse, over another, such as gold."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.treebank.column import Flags, Ints, ranges
from core.treebank.tree import Trees, starts_from
from core.treebank.treebank import Treebank

if TYPE_CHECKING:
    from core.treebank.matching import Stretch, Version

UNPAIRED = -1


class Linked(NamedTuple):
    """Sentences of both versions with the same text, each side as a treebank of its own."""

    gold: Treebank
    parsed: Treebank
    links: Ints  # for each word of `parsed`: its word in `gold`, or UNPAIRED
    gold_sentences: Ints  # their indices in the whole treebanks
    parsed_sentences: Ints


@dataclass(frozen=True, eq=False)
class Pairing:
    """A *stretch* is a run of sentences of each version with the same text. Edits to gold leave it valid."""

    parsed: Treebank
    stretches: Ints  # [stretches, 4]: start and end in gold's sentences, then in the parse's
    retokenised: Flags  # by stretch: the words or the sentences are not the same
    partners: Ints  # by gold sentence: the parse's sentence with the same words, or UNPAIRED
    links: Ints  # by word of the parse: gold's word, or UNPAIRED
    # By gold sentence. If it is retokenised: the parse's sentences that have some of its text.
    overlaps: dict[int, range] = field(default_factory=dict)
    # If it is unmatched: the parse's sentence in its place, whose text differs, and how.
    near_misses: dict[int, tuple[int, str]] = field(default_factory=dict)

    @cached_property
    def is_plain(self) -> bool:
        """The same words in the same order."""
        return np.array_equal(self.partners, np.arange(len(self.parsed)))

    @cached_property
    def alike(self) -> Ints:
        """The gold sentences that have a partner."""
        return np.flatnonzero(self.partners != UNPAIRED)

    def trees_over(self, gold: Treebank, trees: Trees | None = None) -> Trees:
        """Trees over the parse's words (by default its own), by gold's word numbers."""
        trees = self.parsed.trees if trees is None else trees
        if self.is_plain:
            return trees
        return gold.trees.blank().with_sentences(self.alike, trees.select(self.partners[self.alike]))

    def sentences_in(self, chosen: Flags | slice = slice(None)) -> tuple[Ints, Ints]:
        """Gold's and the parse's, in the chosen stretches."""
        start, end, their_start, their_end = self.stretches[chosen].T
        return ranges(start, end - start), ranges(their_start, their_end - their_start)

    def with_both_trees(self, gold: Treebank) -> Flags:
        """By stretch, whether all its sentences have trees."""
        start, end, their_start, their_end = self.stretches.T
        ours, theirs = (starts_from((~each.trees.present).astype(int)) for each in (gold, self.parsed))
        return (ours[start] == ours[end]) & (theirs[their_start] == theirs[their_end])

    def linked(self, gold: Treebank, chosen: Flags) -> Linked:
        ours, theirs = self.sentences_in(chosen)
        words = gold.trees.words_of(ours)
        renumbered = np.full(gold.word_count + 1, UNPAIRED)  # the last is what UNPAIRED looks up
        renumbered[words] = np.arange(len(words))
        links = renumbered[self.links[self.parsed.trees.words_of(theirs)]]
        return Linked(gold.select(ours), self.parsed.select(theirs), links, ours, theirs)


def trees_over(gold: Treebank, parsed: Treebank) -> Trees:
    """The parse's trees, by gold's word numbers. A sentence has none unless the parse has the same words."""
    return pair(gold, parsed).trees_over(gold)


def pair(gold: Treebank, parsed: Treebank) -> Pairing:
    """It is an error if the two have nothing in common."""
    if (
        np.array_equal(gold.trees.starts, parsed.trees.starts)
        and gold.joined_forms() == parsed.joined_forms()
    ):
        each = np.arange(len(gold))
        stretches = np.column_stack([each, each + 1] * 2)
        return Pairing(parsed, stretches, np.zeros(len(gold), bool), each, np.arange(gold.word_count))
    return _pair_unlike(gold, parsed)


def _pair_unlike(gold: Treebank, parsed: Treebank) -> Pairing:
    from core.treebank.differences import first_difference, near_misses
    from core.treebank.matching import Version, match_sentences

    ours, theirs = Version(gold), Version(parsed)
    matches = match_sentences(ours, theirs)
    if not any(ours.words[match.our_start] and theirs.words[match.their_start] for match in matches):
        raise first_difference(ours, theirs)
    kinds = np.array([_kind_of(match, ours, theirs) for match in matches])
    alike, same_text, unreadable = kinds[kept := kinds.any(axis=1)].T
    pairing = Pairing(
        parsed,
        np.array(matches, np.int32)[kept],
        same_text & ~alike & ~unreadable,
        np.full(len(gold), UNPAIRED),
        np.full(parsed.word_count, UNPAIRED, np.int32),
        near_misses=near_misses(ours, theirs, matches),
    )
    one, other = pairing.sentences_in(alike)
    pairing.links[parsed.trees.words_of(other)] = gold.trees.words_of(one)
    if pairing.retokenised.any():
        _align(pairing, gold, same_text & ~unreadable)
        _find_overlaps(pairing, ours, theirs)
    one, other = pairing.sentences_in(alike & ~pairing.retokenised)
    pairing.partners[one] = other
    return pairing


def _kind_of(match: Stretch, ours: Version, theirs: Version) -> tuple[bool, bool, bool]:
    """Whether it has the same words, the same text, and an unreadable sentence."""
    start, end, their_start, their_end = match
    words, their_words = ours.words[start:end], theirs.words[their_start:their_end]
    same_text = b"".join(ours.texts[start:end]) == b"".join(theirs.texts[their_start:their_end])
    return words == their_words, same_text, not (words[0] and their_words[0])


def _align(pairing: Pairing, gold: Treebank, same_text: Flags) -> None:
    """Link the retokenised words. The official alignment can spill over, so the next stretch joins in."""
    from core.treebank.alignment import align_words

    parsed, stretches, retokenised = pairing.parsed, pairing.stretches, pairing.retokenised
    follows = np.append(False, (stretches[1:, ::2] == stretches[:-1, 1::2]).all(axis=1))
    chosen = retokenised | (follows & np.roll(retokenised, 1) & same_text)
    start, end, their_start, their_end = stretches[chosen].T
    apart = np.append(~(follows & np.roll(chosen, 1))[chosen], True)
    cuts = starts_from(end - start)[apart], starts_from(their_end - their_start)[apart]
    one, other = pairing.sentences_in(chosen)
    links = align_words(gold.select(one), parsed.select(other), *cuts)
    before = pairing.links.copy()
    pairing.links[parsed.trees.words_of(other)] = np.append(gold.trees.words_of(one), UNPAIRED)[links]
    retokenised |= parsed.trees.count_by_sentence(before != pairing.links)[stretches[:, 2]] > 0


def _find_overlaps(pairing: Pairing, ours: Version, theirs: Version) -> None:
    one, other = pairing.sentences_in(pairing.retokenised)
    our_cuts = starts_from(np.diff(ours.characters.cuts)[one])
    their_cuts = starts_from(np.diff(theirs.characters.cuts)[other])
    firsts = other.take(np.searchsorted(their_cuts, our_cuts[:-1], "right") - 1, mode="clip").tolist()
    lasts = other.take(np.searchsorted(their_cuts, our_cuts[1:]) - 1, mode="clip").tolist()
    for sentence, first, last in zip(one.tolist(), firsts, lasts, strict=True):
        pairing.overlaps[sentence] = range(first, last + 1)
