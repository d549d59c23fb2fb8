"""DEPS that an edit to the basic tree has left behind."""

from core.editing.annotation import BLANK, Annotation, with_values
from core.treebank import Field, base


def stale_words(original: Annotation, edited: Annotation) -> list[int]:
    """The words with a new arc that their DEPS, unchanged since the file was read, does not have."""
    return [
        word
        for word, (old, new) in enumerate(zip(original, edited, strict=True), 1)
        if old[Field.DEPS] == new[Field.DEPS] != BLANK
        and new[Field.HEAD] != BLANK
        and (old[Field.HEAD], old[Field.DEPREL]) != (new[Field.HEAD], new[Field.DEPREL])
        and not any(_repeats(arc, new) for arc in new[Field.DEPS].split("|"))
    ]


def with_fresh_deps(original: Annotation, edited: Annotation) -> Annotation:
    """In stale DEPS, the new basic arc takes the place of the old one. Other enhanced arcs stay."""
    values = {}
    for word in stale_words(original, edited):
        old, new = original[word - 1], edited[word - 1]
        arcs, label = old[Field.DEPS].split("|"), new[Field.DEPREL]
        replaced = [arc for arc in arcs if _repeats(arc, old) or _repeats(arc, old, base(old[Field.DEPREL]))]
        if replaced and label == old[Field.DEPREL]:
            label = replaced[0].partition(":")[2]  # with its case marker, as in obl:in
        kept = {arc for arc in arcs if arc not in replaced} | {f"{new[Field.HEAD]}:{label}"}
        values[word, Field.DEPS] = "|".join(sorted(kept, key=_by_head))
    return with_values(edited, values)


def _repeats(arc: str, row: tuple[str, ...], label: str = "") -> bool:
    """Whether an enhanced arc is the basic one, perhaps with a longer label."""
    return f"{arc}:".startswith(f"{row[Field.HEAD]}:{label or row[Field.DEPREL]}:")


def _by_head(arc: str) -> tuple[list[tuple[int, str]], str]:
    head, _, label = arc.partition(":")
    return [(len(number), number) for number in head.split(".")], label
