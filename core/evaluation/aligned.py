"""Scores of a parse with its own tokens or sentences: F1 over aligned words, as officially defined."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.evaluation.evaluation import Evaluation, evaluate
from core.evaluation.scores import Counts, Matches, Scoring, is_content
from core.progress import SILENT, Progress
from core.representations import Representation, invert, transform
from core.treebank import Flags, Ints, Treebank, Trees, base
from core.treebank.pairing import UNPAIRED, Linked, Pairing
from core.wording import counted

_ROOT = -2


def match_linked(gold: Trees, parsed: Trees, links: Ints, key: Callable[[str], str]) -> Matches:
    """By gold's word. A head is right if it is aligned with gold's head."""
    theirs = np.flatnonzero(links != UNPAIRED)
    ours, heads = links[theirs], _head_words(parsed)[theirs]
    matches = Matches(*np.zeros((2, len(gold.heads)), bool))
    matches.head[ours] = _head_words(gold)[ours] == np.where(
        heads == _ROOT, _ROOT, links.take(heads, mode="clip")
    )
    matches.label[ours] = gold.labels.take(ours).agrees_with(parsed.labels.take(theirs), key)
    return matches


def _head_words(trees: Trees) -> Ints:
    return np.where(trees.heads > 0, np.arange(len(trees.heads)) + trees.heads - trees.ids, _ROOT)


def aligned_summary(
    gold: Treebank,
    pairing: Pairing,
    representation: Representation,
    scoring: Scoring,
    progress: Progress = SILENT,
) -> dict[str, Any]:
    return with_retokenised(
        evaluate(gold, pairing.trees_over(gold), representation, scoring, progress), gold, pairing
    )


def with_retokenised(alike: Evaluation, gold: Treebank, pairing: Pairing) -> dict[str, Any]:
    """The summary of the sentences that are tokenised alike, with the others added to its scores."""
    summary = alike.summary()
    summary |= {"blamed_sentences": alike.covered if alike.inverted else None, "retokenised": None}
    if not pairing.retokenised.any():
        return summary
    linked = pairing.linked(gold, pairing.retokenised & pairing.with_both_trees(gold))
    tally = _Tally(linked, alike.scoring)
    for name, counts, added in zip(
        ("within", "scores"), (alike.within, alike.inverted), tally.count(alike.representation), strict=False
    ):
        assert counts
        # With as many words on both sides, F1 is accuracy: each word and each match counts twice.
        twice = [*(2 * each for each in counts[:4]), *counts[4:]]
        summary[name] = Counts(*map(np.append, twice, added)).scores()
    summary["sentences"] += len(linked.gold)
    summary["covered_sentences"] += len(linked.gold)
    summary["words"] += int(tally.scored.sum())
    summary["retokenised"] = {
        "sentences": len(linked.gold),
        "parsed_sentences": len(linked.parsed),
        "words": linked.gold.word_count,
        "parsed_words": linked.parsed.word_count,
        "aligned_words": len(tally.ours),
    }
    return summary


def describe_retokenised(summary: dict[str, Any]) -> str:
    if not (counts := summary.get("retokenised")):
        return ""
    count = counted(counts["sentences"], "sentence")
    text = f"The parse tokenises or splits {count} differently, so scores are F1 over aligned words."
    if (blamed := summary["blamed_sentences"]) is not None:
        text += f" Blame covers the {counted(blamed, 'sentence')} tokenised alike."
    return text


class _Tally:
    def __init__(self, linked: Linked, scoring: Scoring) -> None:
        self.linked, self.scoring = linked, scoring
        self.theirs = np.flatnonzero(linked.links != UNPAIRED)
        self.ours = linked.links[self.theirs]
        self.scored = ~linked.gold.is_punctuation() | scoring.punctuation
        # Only where gold has no such word does the parser's own tag say what is punctuation.
        self.parsed_scored = self._as_in_gold(
            self.scored, ~linked.parsed.is_punctuation() | scoring.punctuation
        )

    def count(self, representation: Representation) -> list[Counts]:
        """Within the representation and then, if there is UD to return to, after inversion."""
        gold, parsed, links = self.linked[:3]
        transformed, carriers = transform(gold, representation)
        key = str if self.scoring.subtypes else representation.without_subtypes
        within = match_linked(transformed, parsed.trees, links, key)
        if representation.source == "pml":
            return [self._totals(within, np.zeros_like(self.scored), np.zeros_like(self.parsed_scored))]
        within, inverted = within.take(carriers), invert(parsed, representation)
        in_ud = match_linked(gold.trees, inverted, links, str if self.scoring.subtypes else base)
        content, parsed_content = is_content(gold.trees), is_content(inverted)
        right = self._as_in_gold(within.arc, np.zeros_like(parsed_content))
        carried_content = np.where(right, self._as_in_gold(content, parsed_content), parsed_content)
        return [self._totals(within, content, carried_content), self._totals(in_ud, content, parsed_content)]

    def _as_in_gold(self, in_gold: Flags, otherwise: Flags) -> Flags:
        """By word of the parse."""
        flags = otherwise.copy()
        flags[self.theirs] = in_gold[self.ours]
        return flags

    def _totals(self, matches: Matches, content: Flags, parsed_content: Flags) -> Counts:
        """Words are counted on both sides, and so each match twice."""
        flags = (matches.arc, matches.head, matches.label, matches.arc & content, content)
        arcs, heads, labels, content_arcs, in_gold = (np.sum(flag & self.scored) for flag in flags)
        words, in_parse = (
            self.scored.sum() + self.parsed_scored.sum(),
            np.sum(parsed_content & self.parsed_scored),
        )
        totals = words, 2 * arcs, 2 * heads, 2 * labels, content_arcs, in_gold, in_parse
        return Counts(*(np.array([total]) for total in totals))
