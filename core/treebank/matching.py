"""Which sentences of two versions of a text belong together."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.treebank.characters import characters_of
from core.treebank.column import Field, Ints
from core.treebank.tree import starts_from
from core.treebank.treebank import Treebank

SHORT_WORDS = 3  # a sentence of no more may well stand in two unrelated texts
CHANCE_SHARE = 0.01  # of the shorter version's words; the parts of EWT share about 0.001


class Stretch(NamedTuple):
    """Sentences of both versions with the same text. Mostly there is one of each."""

    our_start: int
    our_end: int
    their_start: int
    their_end: int


class Version:
    """What tells a treebank's sentences apart. A sentence whose lines are unreadable has no text."""

    def __init__(self, treebank: Treebank) -> None:
        self.treebank, self.characters = treebank, characters_of(treebank)
        self.texts = _pieces(self.characters.text, self.characters.cuts)
        form_cuts = starts_from(treebank.extents(Field.FORM)[1])[treebank.trees.starts]
        self.words = _pieces(treebank.joined_forms(), form_cuts)
        self.keys = self.texts  # equal for sentences with the same text or the same words
        self.short = (treebank.trees.lengths <= SHORT_WORDS).tolist()
        self.free = [True] * len(treebank)

    @cached_property
    def ids(self) -> list[str | None]:
        return [name or None for name in self.treebank.comments("sent_id")]

    @cached_property
    def copies(self) -> Counter[bytes]:
        return Counter(self.keys)

    def has(self, sentence: int) -> bool:
        return 0 <= sentence < len(self.free)

    def is_free(self, sentence: int) -> bool:
        return self.has(sentence) and self.free[sentence]

    def free_by(self, keys: Iterable[Hashable]) -> dict[Hashable, list[int]]:
        groups = defaultdict(list)
        for sentence, key in enumerate(keys):
            if key and self.free[sentence]:
                groups[key].append(sentence)
        return groups

    def restarts_its_ids(self) -> bool:
        """As files do that each count from 1. Files that overlap repeat an id with its text."""
        if len(set(self.ids)) == len(self.ids):
            return False
        repeats = [group for group in self.free_by(self.ids).values() if len(group) > 1]
        return 0 < len(repeats) <= 2 * sum(self.keys[group[0]] != self.keys[group[1]] for group in repeats)

    def annotated_alike(self, sentences: list[int]) -> bool:
        trees = self.treebank.trees
        return all(trees[sentence] == trees[sentences[0]] for sentence in sentences[1:])

    def beside_unmatched_text(self) -> list[bool]:
        """For each sentence, whether the nearest telling one before or after it is unmatched."""
        telling = np.flatnonzero(
            [not short and self.copies[key] == 1 for short, key in zip(self.short, self.keys, strict=True)]
        )
        unmatched = np.concatenate([[False], np.array(self.free, bool)[telling], [False]])
        before = np.searchsorted(telling, np.arange(len(self.free)))
        return (unmatched[before] | unmatched[before + 1]).tolist()


def _pieces(text: bytes, cuts: Ints) -> list[bytes]:
    return [text[start:end] for start, end in pairwise(cuts.tolist())]


def match_sentences(ours: Version, theirs: Version) -> list[Stretch]:
    """In our order, or none if chance explains what they share. Those matched are no longer `free`."""
    if ours.characters.text == theirs.characters.text and all(ours.texts) and all(theirs.texts):
        _, our_cuts, their_cuts = np.intersect1d(ours.characters.cuts, theirs.characters.cuts, True, True)
        both = zip(pairwise(our_cuts.tolist()), pairwise(their_cuts.tolist()), strict=True)
        ours.free, theirs.free = [False] * len(ours.free), [False] * len(theirs.free)
        return [Stretch(*one, *other) for one, other in both]
    return _Matcher(ours, theirs).run()


class _Matcher:
    """The surest evidence goes first: id and text, a telling text, neighbours, and last any text."""

    def __init__(self, ours: Version, theirs: Version) -> None:
        self.ours, self.theirs = ours, theirs
        self.stretches: list[Stretch] = []
        # The same words have another text where one version does not write its multiword tokens.
        text_of: dict[bytes, bytes] = {}
        for version in (ours, theirs):
            version.keys = list(map(text_of.setdefault, version.words, version.texts))
        self.unique = [(one[0], other[0]) for one, other in self._same_text() if len(one) == len(other) == 1]
        self.ids_count = self._ids_name_sentences()

    def run(self) -> list[Stretch]:
        ours, theirs = self.ours, self.theirs
        if self.ids_count:
            self._match_by_id()
        by_id = len(self.stretches)
        for one, other in self.unique:
            if ours.free[one] and theirs.free[other] and not (ours.short[one] and theirs.short[other]):
                self._add(one, other)
        ends = len(ours.free), len(theirs.free)
        self._spread([*self.stretches, Stretch(0, 0, 0, 0), Stretch(ends[0], ends[0], ends[1], ends[1])])
        known = len(self.stretches)
        self._match_the_rest()
        self._spread(self.stretches[known:])

        shared = min(
            int(each.treebank.trees.lengths[~np.array(each.free, bool)].sum()) for each in (ours, theirs)
        )
        by_chance = shared < CHANCE_SHARE * min(ours.treebank.word_count, theirs.treebank.word_count)
        return [] if by_chance and not by_id else sorted(self.stretches)

    def _add(self, one: int, other: int, our_count: int = 1, their_count: int = 1) -> None:
        self.ours.free[one : one + our_count] = [False] * our_count
        self.theirs.free[other : other + their_count] = [False] * their_count
        self.stretches.append(Stretch(one, one + our_count, other, other + their_count))

    def _sharing(
        self, ours: Iterable[Hashable], theirs: Iterable[Hashable]
    ) -> list[tuple[list[int], list[int]]]:
        """The free sentences of both versions, for each key that both have."""
        their_groups = self.theirs.free_by(theirs)
        return [
            (group, their_groups[key])
            for key, group in self.ours.free_by(ours).items()
            if key in their_groups
        ]

    def _same_text(self) -> list[tuple[list[int], list[int]]]:
        return self._sharing(self.ours.keys, self.theirs.keys)

    def _ids_name_sentences(self) -> bool:
        """Running numbers do not: they shift wherever a sentence is dropped, split or moved."""
        ours, theirs = self.ours, self.theirs
        shared = self._sharing(ours.ids, theirs.ids)
        agreeing = sum(ours.keys[one[0]] == theirs.keys[other[0]] for one, other in shared)
        if 2 * agreeing < len(shared) or not shared or ours.restarts_its_ids() or theirs.restarts_its_ids():
            return False
        in_both = {ours.ids[one[0]] for one, _ in shared}
        pairs = ({ours.ids[one], theirs.ids[other]} for one, other in self.unique)
        return not any(len(ids) == 2 and ids & in_both for ids in pairs)

    def _match_by_id(self) -> None:
        ours, theirs = self.ours, self.theirs
        our_keys, their_keys = (
            [name and (name, key) for name, key in zip(each.ids, each.keys, strict=True)]
            for each in (ours, theirs)
        )
        for one, other in self._sharing(our_keys, their_keys):
            if len(one) != len(other):  # of the copies in overlapping files, a finished one is of most use
                one.sort(key=ours.treebank.problems.__contains__)
                other.sort(key=theirs.treebank.problems.__contains__)
            for pair in zip(one, other, strict=False):
                self._add(*pair)
        for one, other in self._sharing(ours.ids, theirs.ids):
            if not (ours.words[one[0]] and theirs.words[other[0]]):
                self._add(one[0], other[0])

    def _ids_differ(self, one: int, other: int) -> bool:
        if not (self.ids_count and self.ours.has(one) and self.theirs.has(other)):
            return False
        ids = {self.ours.ids[one], self.theirs.ids[other]}
        return len(ids) == 2 and None not in ids

    def _is_repeated(self, one: int) -> bool:
        key = self.ours.keys[one]
        return self.ours.copies[key] > 1 or self.theirs.copies[key] > 1

    def _spread(self, seeds: list[Stretch]) -> None:
        """From each match onwards, and then backwards, for as long as the texts go on alike."""
        for seed in seeds:
            self._follow(seed.our_end, seed.their_end, 1)
        for seed in seeds:
            self._follow(seed.our_start - 1, seed.their_start - 1, -1)

    def _follow(self, one: int, other: int, step: int) -> None:
        ours, theirs = self.ours, self.theirs
        while ours.is_free(one) and theirs.is_free(other):
            unreadable = not (ours.words[one] and theirs.words[other])
            if unreadable or ours.keys[one] == theirs.keys[other]:
                renamed = self._ids_differ(one - step, other - step)  # so ids say nothing in this part
                if self._ids_differ(one, other) and not renamed and (unreadable or self._is_repeated(one)):
                    return
                last, their_last = one, other
            elif ends := self._common_end(one, other, step):
                last, their_last = ends
            else:
                return
            self._add(
                min(one, last), min(other, their_last), abs(last - one) + 1, abs(their_last - other) + 1
            )
            one, other = last + step, their_last + step

    def _common_end(self, one: int, other: int, step: int) -> tuple[int, int] | None:
        """The sentences with which both versions next end at the same place, if the text is the same."""
        versions, places = (self.ours, self.theirs), [one, other]
        left = [memoryview(self.ours.texts[one][::step]), memoryview(self.theirs.texts[other][::step])]
        while size := min(map(len, left)):
            if left[0][:size] != left[1][:size]:
                return None
            left = [text[size:] for text in left]
            if not any(left):
                return places[0], places[1]
            behind = 1 if left[0] else 0
            places[behind] += step
            if versions[behind].is_free(places[behind]):
                left[behind] = memoryview(versions[behind].texts[places[behind]][::step])
        return None

    def _match_the_rest(self) -> None:
        """Short and repeated sentences that their neighbours do not place."""
        ours, theirs = self.ours, self.theirs
        ours_astray, theirs_astray = ours.beside_unmatched_text(), theirs.beside_unmatched_text()
        for one, other in self._same_text():
            astray = all(ours_astray[each] for each in one) and all(theirs_astray[each] for each in other)
            if astray and ours.short[one[0]]:
                continue
            if self._is_repeated(one[0]):
                if any(self._ids_differ(*pair) for pair in zip(one, other, strict=False)):
                    continue
                # Nothing tells the copies apart, so they are matched only if the choice cannot matter.
                ours_alike = len(one) >= len(other) and ours.annotated_alike(one)
                if not (ours_alike or (len(other) >= len(one) and theirs.annotated_alike(other))):
                    continue
            for pair in zip(one, other, strict=False):
                self._add(*pair)
