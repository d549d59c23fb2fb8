"""Whole-file results boiled down to arrays, which pass between processes at no cost."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from core.evaluation.blame import Blame
from core.evaluation.evaluation import evaluate
from core.evaluation.scores import Counts, Scoring
from core.progress import SILENT, Progress
from core.representations import Representation, transform
from core.treebank import Ints, Treebank, Trees

NO_CAUSE = -1


@dataclass(frozen=True, eq=False)
class Review:
    scoring: Scoring
    summary: dict[str, Any]  # as `treebench eval --json` prints it
    final: Counts  # after inversion, where there is one
    blame: Ints  # by word
    causes: Ints  # by word: a position in the representation's causes, or NO_CAUSE
    by_sentence: dict[Blame, Ints]

    def words(self, kinds: tuple[Blame, ...], cause: int = NO_CAUSE) -> Ints:
        chosen = np.array([kind in kinds for kind in Blame])[self.blame]
        return np.flatnonzero(chosen if cause == NO_CAUSE else chosen & (self.causes == cause))


def review(
    gold: Treebank,
    parsed: Trees,
    representation: Representation,
    scoring: Scoring,
    progress: Progress = SILENT,
) -> Review:
    result = evaluate(gold, parsed, representation, scoring, progress)
    positions = {cause: position for position, cause in enumerate(representation.causes)}
    causes = np.full(gold.word_count, NO_CAUSE, np.int8)
    causes[list(result.explanations)] = [positions[each.cause] for each in result.explanations.values()]
    by_sentence = {kind: gold.trees.count_by_sentence(result.blame == kind) for kind in Blame}
    return Review(scoring, result.summary(), result.final, result.blame, causes, by_sentence)


class Changes(NamedTuple):
    """What a representation does to a treebank."""

    words: Ints  # by sentence: those with another head, or another label unless all are spelt anew
    constructions: int
    warnings: list[str]


class _Warnings(Progress):
    def __init__(self) -> None:
        self.messages: list[str] = []

    def warn(self, message: str) -> None:
        self.messages.append(message)


def find_changes(gold: Treebank, representation: Representation, progress: Progress = SILENT) -> Changes:
    """A construction is a ring of words that hand on their arcs, or else a head that loses dependents."""
    warnings = _Warnings()
    trees, carriers = transform(gold, representation, progress=warnings)
    words = np.arange(gold.word_count)
    ring, onward = words, carriers
    while not np.array_equal(ring, smallest := np.minimum(ring, ring[onward])):
        ring, onward = smallest, onward[onward]
    handed_on = carriers != words
    moved = (trees.heads != gold.trees.heads) & ~handed_on & (gold.trees.heads > 0)
    old_heads = (words + gold.trees.heads - gold.trees.ids)[moved]
    constructions = len(np.union1d(ring[handed_on], ring[old_heads]))
    relabelled = ~trees.labels.agrees_with(gold.trees.labels)
    respelt = relabelled[gold.trees.heads >= 0].all()
    changed = (trees.heads != gold.trees.heads) | (relabelled & ~respelt)
    return Changes(trees.count_by_sentence(changed), constructions, warnings.messages)
