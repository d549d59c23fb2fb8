"""Agreement between two annotations of a text. Neither is gold."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from core.errors import TreebenchError
from core.evaluation.aligned import match_linked
from core.evaluation.scores import Scoring, percentage
from core.progress import SILENT, Progress
from core.representations import Catalogue, Representation, declared_representation, to_ud, transform
from core.representations.recognition import declared_or
from core.treebank import Flags, Ints, Treebank, Trees
from core.treebank.gaps import Gap, describe_gaps, find_gaps, summarise_gaps
from core.treebank.pairing import UNPAIRED, pair
from core.wording import counted, figure

LISTED_CONFUSIONS = 20
TITLES = {
    "head_agreement": "Same head, %",
    "labelled_agreement": "Same head and label, %",
    "label_agreement": "Same label, %",
    "kappa": "Kappa on labels",
}


class Confusion(NamedTuple):
    a: str
    b: str
    words: int


class Side(NamedTuple):
    """One annotation. The arrays are by compared word."""

    name: str
    sentences: Ints
    labels: Ints  # positions in the agreement's labels
    gaps: list[Gap]
    unaligned_words: int  # in compared sentences that the other side tokenises differently


@dataclass(frozen=True, eq=False)
class Agreement:
    representation: Representation
    scoring: Scoring
    a: Side
    b: Side
    labels: list[str]
    same_head: Flags
    sentences: int  # compared; those that are split differently count as one

    @property
    def same_label(self) -> Flags:
        return self.a.labels == self.b.labels

    def kappa(self) -> float | None:
        """Cohen's (1960), on labels. It is undefined where both use one and the same label throughout."""
        words = len(self.same_head)
        counts = (np.bincount(side.labels, minlength=len(self.labels)) for side in (self.a, self.b))
        chance, observed = int(np.dot(*counts)), words * int(self.same_label.sum())
        return (observed - chance) / (words**2 - chance) if words**2 > chance else None

    def confusions(self) -> list[Confusion]:
        """The commonest first."""
        size = len(self.labels)
        pairs = (self.a.labels.astype(np.int64) * size + self.b.labels)[~self.same_label]
        found = [
            Confusion(self.labels[code // size], self.labels[code % size], count)
            for code, count in np.column_stack(np.unique(pairs, return_counts=True)).tolist()
        ]
        return sorted(found, key=lambda each: (-each.words, sorted(each[:2]), each))

    def words_behind(self, confusion: Confusion) -> Flags:
        return (self.a.labels == self.labels.index(confusion.a)) & (
            self.b.labels == self.labels.index(confusion.b)
        )

    def left_out(self) -> str:
        """In words; empty if nothing is."""
        parts = [describe_gaps({"A": self.a.gaps, "B": self.b.gaps})]
        if self.a.unaligned_words or self.b.unaligned_words:
            counts = f"{self.a.unaligned_words:,} in A and {self.b.unaligned_words:,} in B"
            parts.append(f"words that are tokenised differently, {counts}")
        return "; ".join(filter(None, parts))

    def summary(self) -> dict[str, Any]:
        words, sides = len(self.same_head), {"a": self.a, "b": self.b}
        return {
            "representation": self.representation.name,
            "setting": str(self.scoring),
            "sentences": self.sentences,
            "words": words,
            "head_agreement": percentage(int(self.same_head.sum()), words),
            "labelled_agreement": percentage(int(np.sum(self.same_head & self.same_label)), words),
            "label_agreement": percentage(int(self.same_label.sum()), words),
            "kappa": self.kappa(),
            "confusions": [each._asdict() for each in self.confusions()[:LISTED_CONFUSIONS]],
            "unaligned_words": {name: side.unaligned_words for name, side in sides.items()},
            **summarise_gaps({name: side.gaps for name, side in sides.items()}),
        }


def figures_of(summary: dict[str, Any]) -> dict[str, str]:
    """By title, as they are shown."""
    return {title: figure(summary[key], 3 if key == "kappa" else 2) for key, title in TITLES.items()}


def describe_extent(summary: dict[str, Any]) -> str:
    name = "UD" if summary["representation"] == "ud" else summary["representation"]
    words, sentences = counted(summary["words"], "word"), counted(summary["sentences"], "sentence")
    return f"{words} in {sentences}, in {name}; {summary['setting']}"


def in_common_terms(treebank: Treebank, catalogue: Catalogue, undeclared: str | None = None) -> Treebank:
    """In UD, or PML as it is. `undeclared` names what a file is in that is not UD and does not say."""
    if treebank.source == "pml":
        return treebank
    return to_ud(treebank, declared_or(treebank, undeclared, catalogue))


def common_representation(a: Treebank, b: Treebank, name: str | None, catalogue: Catalogue) -> Representation:
    if (a.source == "pml") != (b.source == "pml"):
        raise TreebenchError(
            f"Of {a.name} and {b.name}, one is PML and one is UD; neither converts to the other."
        )
    if a.source == "pml" and name is None:
        return declared_representation(b if a.header.has_phrases else a)
    # A small file of UD v1 may lack the labels that show its version.
    return catalogue.representation(name or "ud", min(a.source, b.source))


def measure_agreement(
    a: Treebank,
    b: Treebank,
    representation: Representation,
    scoring: Scoring = Scoring(),  # noqa: B008
    progress: Progress = SILENT,
) -> Agreement:
    """Both are UD, or both PML."""
    # Alignment breaks its ties by the order of the two, so that order must not be the caller's.
    swapped = a.joined_forms() > b.joined_forms()
    first, second = (b, a) if swapped else (a, b)
    try:
        pairing = pair(first, second)
    except TreebenchError:
        pair(a, b)  # for a message in the caller's order
        raise
    usable = pairing.with_both_trees(first)
    if not usable.any():
        raise TreebenchError(f"No sentence has a finished tree in both {a.name} and {b.name}.")
    linked = pairing.linked(first, usable)
    scoring = scoring._replace(subtypes=scoring.subtypes or representation.source == "pml")
    key: Callable[[str], str] = str if scoring.subtypes else representation.without_subtypes
    one, one_scored = _converted(linked.gold, representation, scoring, progress.part(0, 0.5))
    other, other_scored = _converted(linked.parsed, representation, scoring, progress.part(0.5, 1))

    theirs = np.flatnonzero(linked.links != UNPAIRED)
    aligned = len(theirs)
    theirs = theirs[other_scored[theirs] & one_scored[linked.links[theirs]]]
    ours = linked.links[theirs]
    index: dict[str, int] = {}
    sides = [
        Side(
            whole.name,
            indices[trees.sentence_of[words]],
            trees.labels.take(words).coded_by(index, key),
            gaps,
            len(trees.heads) - aligned,
        )
        for whole, indices, trees, words, gaps in zip(
            (first, second),
            (linked.gold_sentences, linked.parsed_sentences),
            (one, other),
            (ours, theirs),
            find_gaps(first, pairing),
            strict=True,
        )
    ]
    same_head = match_linked(one, other, linked.links, key).head[ours]
    return Agreement(
        representation, scoring, sides[swapped], sides[not swapped], list(index), same_head, int(usable.sum())
    )


def _converted(
    treebank: Treebank, representation: Representation, scoring: Scoring, progress: Progress
) -> tuple[Trees, Flags]:
    """With the arcs that count. As in `eval`, punctuation is told by the UD word whose arc is carried."""
    trees, carriers = transform(treebank, representation, progress=progress)
    scored = np.ones(treebank.word_count, bool)
    if not scoring.punctuation:
        scored[carriers[treebank.is_punctuation()]] = False
    return trees, scored
