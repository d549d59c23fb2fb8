"""Attachment scores, defined as the official UD scorer defines them."""

from typing import NamedTuple

import numpy as np

from core.treebank import Flags, Ints, Trees, base

# The relations that CLAS counts (Nivre and Fang 2017). Like the official scorer, only UD v2's names.
CONTENT_BASES = frozenset(
    {"nsubj", "obj", "iobj", "csubj", "ccomp", "xcomp", "obl", "vocative", "expl", "dislocated", "advcl"}
    | {"advmod", "discourse", "nmod", "appos", "nummod", "acl", "amod", "conj", "fixed", "flat", "compound"}
    | {"list", "parataxis", "orphan", "goeswith", "reparandum", "root", "dep"}
)


class Scoring(NamedTuple):
    """The defaults are the official scorer's."""

    punctuation: bool = True
    subtypes: bool = False

    def __str__(self) -> str:
        punctuation, subtypes = ("with" if counted else "no" for counted in self)
        return f"{punctuation} punctuation, {subtypes} subtypes"


class Matches(NamedTuple):
    """For each word, what a parse has right."""

    head: Flags
    label: Flags

    @property
    def arc(self) -> Flags:
        return self.head & self.label

    def take(self, words: Ints) -> "Matches":
        return Matches(self.head[words], self.label[words])


class Counts(NamedTuple):
    """Each is an array with one count for each sentence."""

    words: Ints
    arcs: Ints
    heads: Ints
    labels: Ints
    content_arcs: Ints
    content_in_gold: Ints
    content_in_parse: Ints

    def scores(self) -> dict[str, float | None]:
        words, arcs, heads, labels, content_arcs, in_gold, in_parse = (int(np.sum(count)) for count in self)
        return {
            "las": percentage(arcs, words),
            "uas": percentage(heads, words),
            "la": percentage(labels, words),
            "clas": percentage(2 * content_arcs, in_gold + in_parse),
        }


def percentage(part: float, whole: float) -> float | None:
    """A score over nothing is absent, not zero."""
    return 100 * part / whole if whole else None


def seen_notice(share: float) -> str:
    return f"The parser was trained on {share:.1f}% of these words, which inflates its scores."


def partial_notice(scored: int, sentences: int) -> str:
    """Empty if all of gold's sentences are scored."""
    return f"Partial score: it covers {scored:,} of {sentences:,} gold sentences." * (scored < sentences)


def is_content(trees: Trees) -> Flags:
    return trees.labels.test(lambda label: base(label) in CONTENT_BASES)


def count_matches(gold: Trees, matches: Matches, scored: Flags, in_gold: Flags, in_parse: Flags) -> Counts:
    """`in_gold` and `in_parse` say which words have a content relation there."""
    arc = matches.arc
    flags = (True, arc, matches.head, matches.label, arc & in_gold, in_gold, in_parse)
    return Counts(*(gold.count_by_sentence(scored & flag) for flag in flags))
