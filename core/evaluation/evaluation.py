"""One parse against gold: within its representation, after inversion, and the blame between the two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from core.evaluation.blame import Blame, assign_blame, count_blame
from core.evaluation.scores import Counts, Matches, Scoring, count_matches, is_content
from core.progress import SILENT, Progress
from core.representations import Applied, Explanation, Representation, invert, transform
from core.treebank import Flags, Ints, Treebank, Trees, base

if TYPE_CHECKING:
    from core.evaluation.phrases import Restored


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Arrays are by word of the gold treebank. Sentences that lack either tree are not scored."""

    representation: Representation
    scoring: Scoring
    within: Counts
    inverted: Counts | None  # None for PML, which has no UD to return to
    blame: Ints
    carriers: Ints
    explanations: dict[int, Explanation]  # of every introduced error
    covered: int  # the sentences that have both trees, even if they hold only punctuation
    restored: Restored | None = None  # for PML whose gold has its phrases

    @property
    def final(self) -> Counts:
        """What rankings and intervals use: the counts after inversion or, for PML, those within."""
        return self.within if self.inverted is None else self.inverted

    def followed_by(self, other: Evaluation) -> Evaluation:
        """For the sentences of this one and then those of the other, both from UD."""
        assert self.inverted and other.inverted
        offset = len(self.blame)
        return replace(
            self,
            within=Counts(*map(np.concatenate, zip(self.within, other.within, strict=True))),
            inverted=Counts(*map(np.concatenate, zip(self.inverted, other.inverted, strict=True))),
            covered=self.covered + other.covered,
            blame=np.concatenate([self.blame, other.blame]),
            carriers=np.concatenate([self.carriers, other.carriers + offset]),
            explanations=self.explanations | {word + offset: why for word, why in other.explanations.items()},
        )

    def causes(self) -> dict[str, int]:
        found = Counter(explanation.cause for explanation in self.explanations.values())
        return {cause: found[cause] for cause in self.representation.causes}

    def summary(self) -> dict[str, Any]:
        repairs = self.representation.repairs
        return {
            "representation": self.representation.name,
            "setting": str(self.scoring) + ", careful inversion" * self.representation.careful,
            "repaired_sentences": None if repairs is None else len(repairs),
            "sentences": int(np.count_nonzero(self.within.words)),
            "covered_sentences": self.covered,
            "words": int(self.within.words.sum()),
            "scores": self.inverted.scores() if self.inverted else None,
            "within": self.within.scores(),
            "blame": count_blame(self.blame) if self.inverted else None,
            "causes": self.causes() if self.inverted else None,
            "restored": self.restored.summary() if self.restored else None,
        }


def evaluate(
    gold: Treebank,
    parsed: Trees,
    representation: Representation,
    scoring: Scoring = Scoring(),  # noqa: B008
    progress: Progress = SILENT,
) -> Evaluation:
    """`gold` is UD or PML. `parsed` lies over its words, and is in the representation."""
    covered = gold.trees.present & parsed.present
    scored = covered[gold.trees.sentence_of]
    if not scoring.punctuation:
        scored &= ~gold.is_punctuation()
    if representation.source == "pml":
        return _evaluate_pml(gold, parsed, representation, scoring._replace(subtypes=True), scored, progress)

    transformed, carriers = transform(gold, representation, progress=progress.part(0, 0.5))
    inverted = _invert(gold, representation, transformed, parsed, progress.part(0.5, 0.9))
    within = _match(transformed, parsed, str if scoring.subtypes else representation.without_subtypes)
    within = within.take(carriers)
    in_ud = _match(gold.trees, inverted, str if scoring.subtypes else base)
    blame = assign_blame(within.arc, in_ud.arc, scored)

    content, parsed_content = is_content(gold.trees), is_content(inverted)
    # A right carrier stands for gold's relation, whatever inversion then made of it.
    carried_content = np.where(within.arc, content, parsed_content)
    return Evaluation(
        representation,
        scoring,
        count_matches(gold.trees, within, scored, content, carried_content),
        count_matches(gold.trees, in_ud, scored, content, parsed_content),
        blame,
        carriers,
        _explain(gold, (transformed, parsed, inverted), carriers, blame, representation, scoring),
        int(covered.sum()),
    )


def _evaluate_pml(
    gold: Treebank,
    parsed: Trees,
    representation: Representation,
    scoring: Scoring,
    scored: Flags,
    progress: Progress,
) -> Evaluation:
    """With no inversion, every error is the parser's. CLAS is defined by UD's relations, so it is absent."""
    from core.evaluation.phrases import score_restored

    converted, carriers = transform(gold, representation, progress=progress.part(0, 0.3))
    within, no_content = _match(converted, parsed, str), np.zeros_like(scored)
    counts = count_matches(gold.trees, within, scored, no_content, no_content)
    restored = None
    if gold.header.has_phrases:
        restored = score_restored(gold, converted, parsed, representation, scored, progress.part(0.3, 1))
    blame = assign_blame(within.arc, within.arc, scored)
    covered = int(np.sum(gold.trees.present & parsed.present))
    return Evaluation(representation, scoring, counts, None, blame, carriers, {}, covered, restored)


def _invert(
    gold: Treebank, representation: Representation, transformed: Trees, parsed: Trees, progress: Progress
) -> Trees:
    """Under an exact inverse, a sentence that the parser got all right comes back as gold with no work.

    That would hide the repairs that spoil such a sentence.
    """
    if representation.is_ud or not representation.exact or representation.careful:
        return invert(gold, representation, parsed, progress)
    right = np.flatnonzero(parsed.count_by_sentence(parsed.differs_from(transformed)) == 0)
    known = gold.trees.select(right)
    inverted = invert(gold, representation, parsed.with_sentences(right, known.blank()), progress)
    return inverted.with_sentences(right, known)


def _match(gold: Trees, parsed: Trees, key: Callable[[str], str]) -> Matches:
    return Matches(gold.heads == parsed.heads, gold.labels.agrees_with(parsed.labels, key))


def _explain(
    gold: Treebank,
    stages: tuple[Trees, Trees, Trees],  # gold transformed, the parse, and the parse inverted
    carriers: Ints,
    blame: Ints,
    representation: Representation,
    scoring: Scoring,
) -> dict[int, Explanation]:
    words, trees = np.flatnonzero(blame == Blame.INTRODUCED), gold.trees
    by_sentence: dict[int, list[int]] = {}
    for index, word_id in zip(trees.sentence_of[words].tolist(), trees.ids[words].tolist(), strict=True):
        by_sentence.setdefault(index, []).append(word_id)
    sentences, carrier_ids = np.array(list(by_sentence), np.int32), trees.ids[carriers]
    explanations: list[Explanation] = []
    for index, ud, transformed, parsed, inverted in zip(
        by_sentence, *(each.select(sentences) for each in (trees, *stages)), strict=True
    ):
        sentence = gold[index]
        applied = Applied(transformed, [0, *carrier_ids[sentence.first : trees.starts[index + 1]].tolist()])
        explanations += representation.explain_known(
            ud, applied, parsed, inverted, by_sentence[index], sentence, scoring.subtypes
        )
    return dict(zip(words.tolist(), explanations, strict=True))
