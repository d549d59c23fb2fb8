"""Which words of two tokenisations are the same word, as the CoNLL 2018 shared task defined it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from core.treebank.characters import Characters, characters_of
from core.treebank.column import Field, Ints
from core.treebank.treebank import Treebank

UNALIGNED = -1
MAX_SPAN_WORDS = 500  # under multiword tokens that overlap one another; aligning them is quadratic


def align_words(gold: Treebank, parsed: Treebank, gold_cuts: Ints, parsed_cuts: Ints) -> Ints:
    """For each word of `parsed`, gold's word. Between the cuts, in sentences, both have the same text."""
    ours, theirs = _Words(gold), _Words(parsed)
    partners, runs = _runs_of_same_tokens(ours.characters, theirs.characters)
    links = [UNALIGNED] * parsed.word_count
    stretches = (
        pairwise(gold.trees.starts[gold_cuts].tolist()),
        pairwise(parsed.trees.starts[parsed_cuts].tolist()),
    )
    for (ours.next, ours.limit), (theirs.next, theirs.limit) in zip(*stretches, strict=True):
        while (one := ours.next) < ours.limit and (other := theirs.next) < theirs.limit:
            if partners[one] == other:
                run = min(runs[one], ours.limit - one, theirs.limit - other)
                ours.next, theirs.next = one + run, other + run
                links[other : theirs.next] = range(one, ours.next)
            else:
                for our_word, their_word in _align_next(ours, theirs):
                    links[their_word] = our_word
    return np.array(links, np.int32)


def _runs_of_same_tokens(ours: Characters, theirs: Characters) -> tuple[list[int], list[int]]:
    """For each word of ours, their plain token of the same span, and how many such pairs start there."""
    partners = np.minimum(np.searchsorted(theirs.starts, ours.starts), len(theirs.starts) - 1)
    same = (ours.starts == theirs.starts[partners]) & (ours.ends == theirs.ends[partners])
    same &= ~ours.in_multiword & ~theirs.in_multiword[partners]
    lasts = np.flatnonzero(~np.append(same[1:] & (np.diff(partners) == 1), False))
    words = np.arange(len(partners))
    return np.where(same, partners, UNALIGNED).tolist(), (
        lasts[np.searchsorted(lasts, words)] - words + 1
    ).tolist()


class _Words:
    """One side's words, of which those from `next` up to `limit` are still to be aligned."""

    def __init__(self, treebank: Treebank) -> None:
        self.characters = characters = characters_of(treebank)
        self.treebank, self.next, self.limit = treebank, 0, 0
        self.starts, self.ends = characters.starts.tolist(), characters.ends.tolist()
        self.in_multiword = characters.in_multiword.tolist()
        self.forms = treebank.column(Field.FORM).strings()

    def next_is_before(self, offset: int) -> bool:
        word = self.next
        if word == self.limit:
            return False
        return self.starts[word] < offset if self.in_multiword[word] else self.ends[word] <= offset

    def forms_since(self, first: int) -> list[str]:
        if self.next - first > MAX_SPAN_WORDS:
            sentence = self.treebank.trees.locate(first)[0]
            cause = f"Multiword tokens tie over {MAX_SPAN_WORDS} words together here, too many to align."
            raise self.treebank.error(sentence, cause)
        # The official scorer keeps spaces in the words of a multiword token, and in those alone.
        forms, in_multiword = self.forms, self.in_multiword
        return [
            (forms[word] if in_multiword[word] else "".join(forms[word].split())).lower()
            for word in range(first, self.next)
        ]


def _align_next(ours: _Words, theirs: _Words) -> Iterator[tuple[int, int]]:
    """Plain tokens are aligned if they have the same span, and words near a multiword token by form."""
    one, other = ours.next, theirs.next
    if ours.in_multiword[one] or theirs.in_multiword[other]:
        one, other = _pass_multiword_span(ours, theirs)
        for step, other_step in _common_subsequence(ours.forms_since(one), theirs.forms_since(other)):
            yield one + step, other + other_step
    elif ours.starts[one] > theirs.starts[other]:
        theirs.next += 1
    else:
        ours.next += 1
        if ours.starts[one] == theirs.starts[other] and ours.ends[one] == theirs.ends[other]:
            theirs.next += 1
            yield one, other


def _pass_multiword_span(ours: _Words, theirs: _Words) -> tuple[int, int]:
    """Move past the shortest span that no multiword token sticks out of, and give its first words."""
    leader, other = (ours, theirs) if ours.in_multiword[ours.next] else (theirs, ours)
    if not other.in_multiword[other.next] and other.starts[other.next] < leader.starts[leader.next]:
        other.next += 1
    firsts = ours.next, theirs.next
    end = max(leader.ends[leader.next], leader.starts[leader.next] + 1)  # a form may be all spaces
    while ours.next_is_before(end) or theirs.next_is_before(end):
        ours_first = ours.next < ours.limit and (
            theirs.next == theirs.limit or ours.starts[ours.next] <= theirs.starts[theirs.next]
        )
        side = ours if ours_first else theirs
        if side.in_multiword[side.next]:
            end = max(end, side.ends[side.next])
        side.next += 1
    return firsts


def _common_subsequence(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The positions of a longest one. Where there is a choice, it passes over a word of ours."""
    if ours[: len(theirs)] == theirs[: len(ours)]:  # one begins with the other
        yield from enumerate(range(min(len(ours), len(theirs))))
        return
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]  # of the tails from these positions
    for one in reversed(range(len(ours))):
        row, below = longest[one], longest[one + 1]
        for other in reversed(range(len(theirs))):
            row[other] = (
                below[other + 1] + 1 if ours[one] == theirs[other] else max(below[other], row[other + 1])
            )
    one = other = 0
    while one < len(ours) and other < len(theirs):
        if ours[one] == theirs[other]:
            yield one, other
            one, other = one + 1, other + 1
        elif longest[one][other] == longest[one + 1][other]:
            one += 1
        else:
            other += 1
