"""Naming a sentence so that it is found again, even after its file has changed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.treebank import Treebank


class Place(NamedTuple):
    file: str  # resolved
    line: int
    words: str  # a hash of the forms
    sent_id: str


def file_holding(treebank: Treebank, index: int) -> Path:
    return (treebank.file_of(index) or Path(treebank.name)).resolve()


def place_of(treebank: Treebank, index: int) -> Place:
    alone = treebank.select(np.array([index]))
    words, sent_id = f"{alone.sentence_hashes()[0]:016x}", alone[0].comment("sent_id") or ""
    return Place(str(file_holding(treebank, index)), int(treebank.lines[index]), words, sent_id)


def locate(treebank: Treebank, places: Sequence[Place]) -> list[int | None]:
    """None where the sentence is gone, or where nothing tells which of several it is."""
    by_words: dict[str, list[int]] = {place.words: [] for place in places}
    for index, words in enumerate(treebank.sentence_hashes().tolist() if places else ()):
        by_words.get(f"{words:016x}", []).append(index)
    by_place: dict[Place, int] = {}
    by_id: dict[Place, list[int]] = {}
    by_text: dict[Place, list[int]] = {}
    for index in (index for indices in by_words.values() for index in indices):
        by_place[place := place_of(treebank, index)] = index
        by_id.setdefault(place._replace(line=0), []).append(index)
        by_text.setdefault(place._replace(line=0, sent_id=""), []).append(index)

    def find(place: Place) -> int | None:
        found = by_id.get(place._replace(line=0)) or by_text.get(place._replace(line=0, sent_id=""), [])
        return by_place.get(place, found[0] if len(found) == 1 else None)

    return list(map(find, places))
