"""How two sentences that should be the same differ, in words for the user."""

from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np

from core.errors import FileError
from core.treebank.matching import Stretch, Version


def first_difference(ours: Version, theirs: Version) -> FileError:
    """For versions with nothing in common."""
    gold, parsed = ours.treebank, theirs.treebank
    for treebank in (parsed, gold):
        if not treebank.word_count:
            return FileError(
                treebank.name, None, "It has no readable sentence, so there is nothing to compare."
            )
    readable = ([index for index, words in enumerate(each.words) if words] for each in (ours, theirs))
    pairs = list(zip(*readable, strict=False))
    one, other = next(
        ((one, other) for one, other in pairs if ours.texts[one] != theirs.texts[other]), pairs[0]
    )
    found, word, expected = _differing_tokens(ours, one, theirs, other)
    cause = (
        f"Sentence {other + 1} has {found} as word {word}, where {Path(gold.name).name} has {expected}. "
        "The two have no text in common, or no more than chance explains."
    )
    return parsed.error(other, cause)


def near_misses(ours: Version, theirs: Version, matches: list[Stretch]) -> dict[int, tuple[int, str]]:
    """For our unmatched sentences: an unmatched one with the same id or place, and the first difference."""
    if not (any(ours.free) and any(theirs.free)):
        return {}
    starts = {(match.our_start, match.their_start) for match in matches} | {
        (len(ours.free), len(theirs.free))
    }
    ends = [(0, 0), *((match.our_end, match.their_end) for match in matches)]
    last = len(theirs.free) - 1  # where a file was cut off
    pairs = {one: other for one, other in ends if (one + 1, other + 1) in starts or other == last}
    our_ids, their_ids = ours.free_by(ours.ids), theirs.free_by(theirs.ids)
    names = (name for name in ours.ids if name and name in our_ids and name in their_ids)
    pairs |= {our_ids[name][0]: their_ids[name][0] for name in names if not name.isdigit()}
    found = {}
    for one, other in pairs.items():
        usable = ours.is_free(one) and theirs.is_free(other) and ours.words[one] and theirs.words[other]
        if usable and ours.texts[one] != theirs.texts[other]:
            found[one] = other, "{} as word {}, not {}".format(*_differing_tokens(ours, one, theirs, other))
    return found


def _differing_tokens(ours: Version, one: int, theirs: Version, other: int) -> tuple[str, int, str]:
    """Their token at the first character that differs, its word's ID, and our token there."""
    shared = sum(takewhile(bool, map(eq, ours.texts[one], theirs.texts[other])))

    def token(version: Version, sentence: int) -> tuple[str, int]:
        characters, (first, after) = (
            version.characters,
            version.treebank.trees.starts[sentence : sentence + 2],
        )
        before = int(
            np.searchsorted(characters.ends[first:after], characters.cuts[sentence] + shared, "right")
        )
        return (
            f"“{characters.token(first + before)[:40]}”" if first + before < after else "nothing",
            before + 1,
        )

    return *token(theirs, other), token(ours, one)[0]
