"""Naming a sentence so that it is found again, even after its file has changed."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.files import resolved
from core.treebank import Treebank


class Place(NamedTuple):
    file: str  # resolved
    line: int
    words: str  # a hash of the forms
    sent_id: str
    previous: str = ""  # the same hash of its neighbours; empty at an end of the file
    next: str = ""


# What speaks for a sentence being the one. IDs are often numbered anew, so two neighbours outweigh one.
_EVIDENCE = {"line": 1, "previous": 4, "next": 4, "sent_id": 6}
MOST_TWINS = 200  # of a sentence that has moved; among more, only its ID or both neighbours can tell


def files_of(treebank: Treebank) -> list[str]:
    """By origin, as places name them."""
    return [_name(treebank, origin) for origin in range(len(treebank.origins))]


def _name(treebank: Treebank, origin: int) -> str:
    return str(resolved(treebank.origins[origin].path or Path(treebank.name)))


def place_of(treebank: Treebank, index: int) -> Place:
    return places_of(treebank, [index])[index]


def places_of(treebank: Treebank, sentences: Iterable[int]) -> dict[int, Place]:
    """It costs as much as these sentences do, whatever the size of the treebank."""
    sentences, origin_of = list(sentences), treebank.origin_of
    around = sorted({i + step for i in sentences for step in (-1, 0, 1) if 0 <= i + step < len(treebank)})
    hashes = treebank.select(np.array(around)).sentence_hashes().tolist() if around else []
    words, name = dict(zip(around, hashes, strict=True)), cache(lambda origin: _name(treebank, origin))

    def place(index: int) -> Place:
        previous, own, following = (
            f"{words[i]:016x}" if i in words and origin_of[i] == origin_of[index] else ""
            for i in (index - 1, index, index + 1)
        )
        sent_id = treebank[index].comment("sent_id") or ""
        return Place(
            name(origin_of.item(index)), int(treebank.lines[index]), own, sent_id, previous, following
        )

    return {index: place(index) for index in sentences}


def locate(treebank: Treebank, places: Sequence[Place]) -> list[int | None]:
    """None where the sentence is gone, or where nothing tells which of several it is.

    One whose words have changed is found if it has kept its ID and both neighbours.
    """
    if not places:
        return []
    wanted = {words for place in places for words in (place.words, place.previous, place.next)}
    hits = [i for i, words in enumerate(treebank.sentence_hashes().tolist()) if f"{words:016x}" in wanted]
    present = places_of(treebank, {i + s for i in hits for s in (-1, 0, 1) if 0 <= i + s < len(treebank)})
    filed: dict[tuple[object, ...], list[int]] = {}
    for index, place in present.items():
        for key in (place, *_keys(place)):
            filed.setdefault(key, []).append(index)

    def find(place: Place) -> int | None:
        if place in filed:
            return filed[place][0]
        groups = (filed.get(key, []) for key in _keys(place))
        weights = {
            i: _weight(place, present[i]) for group in groups if len(group) <= MOST_TWINS for i in group
        }
        best = max(weights.values(), default=0)
        found = [index for index, weight in weights.items() if weight == best]
        return found[0] if best and len(found) == 1 else None

    return list(map(find, places))


def _keys(place: Place) -> list[tuple[object, ...]]:
    file, _, words, sent_id, previous, following = place
    by_id = [(file, "id", sent_id)] if sent_id else []
    return [(file, words), (file, words, previous, following), *by_id]


def _weight(place: Place, other: Place) -> int:
    same = {name for name in _EVIDENCE if getattr(place, name) == getattr(other, name)}
    same -= set() if place.sent_id else {"sent_id"}
    if place.words == other.words:
        return 1 + sum(map(_EVIDENCE.__getitem__, same)) if same else 0
    return int(same >= {"previous", "next", "sent_id"})


def renamings(treebank: Treebank, places: Iterable[Place]) -> dict[str, str]:
    """For each file that is gone, the one file of the treebank that has all its places just as they were."""
    by_file: dict[str, set[Place]] = {}
    for place in places:
        by_file.setdefault(place.file, set()).add(place._replace(file=""))
    found = {}
    for file, wanted in by_file.items():
        if not os.path.exists(file):  # noqa: PTH110 (it never raises)
            there = np.flatnonzero(np.isin(treebank.lines, [place.line for place in wanted])).tolist()
            counts = Counter(
                place.file
                for place in places_of(treebank, there).values()
                if place._replace(file="") in wanted
            )
            if len(names := [name for name, count in counts.items() if count == len(wanted)]) == 1:
                found[file] = names[0]
    return found
