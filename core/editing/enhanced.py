"""DEPS that a change to the basic tree has left behind."""

from collections.abc import Iterable

import numpy as np

from core.editing.annotation import BLANK, Annotation, with_values
from core.treebank import Field, Treebank, base


def stale_words(original: Annotation, edited: Annotation) -> list[int]:
    """The words with a new arc that their DEPS, unchanged since the file was read, does not have."""
    return [
        word
        for word, (old, new) in enumerate(zip(original, edited, strict=True), 1)
        if old[Field.DEPS] == new[Field.DEPS] != BLANK
        and new[Field.HEAD] != BLANK
        and (old[Field.HEAD], old[Field.DEPREL]) != (new[Field.HEAD], new[Field.DEPREL])
        and not any(_repeats(arc, new[Field.HEAD], new[Field.DEPREL]) for arc in new[Field.DEPS].split("|"))
    ]


def stale_in(treebank: Treebank) -> list[tuple[int, int]]:
    """Sentence and word, where DEPS lacks the basic arc and nothing says why. It needs no record of edits.

    Enhanced UD itself drops basic arcs round relative pronouns and empty nodes, so those are passed over. It
    has rarer reasons too (23 words of EWT train), so these are for someone to look at.
    """
    trees, graph = treebank.trees, treebank.column(Field.DEPS)
    excused = graph.test(lambda deps: deps == BLANK or ":ref" in deps or "." in deps)
    above = np.maximum(trees.starts[trees.sentence_of] + trees.heads - 1, 0)
    words = np.flatnonzero((trees.heads >= 0) & ~excused & ~(excused[above] & (trees.heads > 0)))
    sizes = len(graph.values), int(trees.heads.max(initial=0)) + 1, len(trees.labels.values)
    triples = (
        np.ravel_multi_index((graph.codes[words], trees.heads[words], trees.labels.codes[words]), sizes)
        if len(words)
        else words
    )
    kinds, kind_of = np.unique(triples, return_inverse=True)
    lacking = [
        not any(
            _repeats(arc, str(head), base(trees.labels.values[label]))
            for arc in graph.values[deps].split("|")
        )
        for deps, head, label in (zip(*np.unravel_index(kinds, sizes), strict=True) if len(kinds) else ())
    ]
    return list(map(trees.locate, words[np.array(lacking, bool)[kind_of]].tolist()))


def with_fresh_deps(original: Annotation, edited: Annotation, words: Iterable[int]) -> Annotation:
    """In these words' DEPS, the basic arc takes the place of the former one. Other enhanced arcs stay."""
    values = {}
    for word in words:
        old, (head, label) = original[word - 1], edited[word - 1][Field.HEAD : Field.DEPREL + 1]
        arcs = edited[word - 1][Field.DEPS].split("|")
        replaced = [arc for arc in arcs if _repeats(arc, old[Field.HEAD], base(old[Field.DEPREL]))]
        # Where the former arc is not known, it is the only one, or the one with the same head.
        replaced = replaced or [arc for arc in arcs if len(arcs) == 1 or arc.startswith(f"{head}:")]
        if (
            replaced
            and _repeats(replaced[0], replaced[0].partition(":")[0], label)
            and label == old[Field.DEPREL]
        ):
            label = replaced[0].partition(":")[2]  # with its case marker, as in obl:in
        kept = {arc for arc in arcs if arc not in replaced} | {f"{head}:{label}"}
        values[word, Field.DEPS] = "|".join(sorted(kept, key=_by_head))
    return with_values(edited, values)


def _repeats(arc: str, head: str, label: str) -> bool:
    """Whether an enhanced arc is this basic one, perhaps with a longer label."""
    return f"{arc}:".startswith(f"{head}:{label}:")


def _by_head(arc: str) -> tuple[list[tuple[int, str]], str]:
    head, _, label = arc.partition(":")
    return [(len(number), number) for number in head.split(".")], label
