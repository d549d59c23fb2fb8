"""From any of the sixteen back to UD, for gold trees and parser output alike.

A word's *owner list* has the owner of each phrase that it heads as pivot, and then the word itself.
A link other than `dep` selects one entry from the list of its head.
"""

from bisect import bisect, insort
from functools import cached_property, lru_cache

from core.representations.hybrid.ud_labels import Label, read_label
from core.representations.hybrid.ud_phrases import kind_of
from core.representations.step import Applied
from core.treebank import Tree

Bases = dict[int, list[tuple[int, str, str]]]  # by pivot: a base, the phrase type and the pivot's role


class Reading:
    """What the inverse makes of a tree, step by step. `result` is the UD tree."""

    def __init__(self, tree: Tree, version_2: bool) -> None:
        self.heads, self.version_2 = tree.heads, version_2
        self.labels = [
            read_label(label) if head else _read_root(label) for head, label in zip(*tree, strict=True)
        ]
        # Only the words with a link other than `dep`, and their pivots, take part in what follows.
        self.linked = [word for word, label in enumerate(self.labels) if label.kind != "dep"]
        self.bases = self._find_bases()
        owner = _ends({pivot: bases[0][0] for pivot, bases in self.bases.items()})
        self._owners = {
            pivot: [owner.get(base, base) for base, _, _ in bases] + [pivot]
            for pivot, bases in self.bases.items()
        }

    def owners(self, word: int) -> list[int]:
        return self._owners.get(word) or [word]

    def continues_coordination(self, word: int) -> bool:
        return self.labels[word].kind == "coord" == self.labels[self.heads[word]].kind

    def level(self, word: int) -> int:
        """The entry that the word's link selects; -1 for whatever its head's link selects."""
        label = self.labels[word]
        return label.level - self.continues_coordination(word) if label.kind == "coord" else label.level

    def _find_bases(self) -> Bases:
        """A segment's base is the first word that offers itself for it. Some segments have none."""
        heads, labels = self.heads, self.labels
        offered: dict[int, dict[int, tuple[int, str, str]]] = {}
        for word in self.linked:
            if labels[word].is_base:
                level, segments = self.level(word), labels[heads[word]].segments
                if 0 <= level < len(segments) and segments[level][0] == labels[word].kind:
                    offered.setdefault(heads[word], {}).setdefault(level, (word, *segments[level]))
        return {pivot: list(map(bases.__getitem__, sorted(bases))) for pivot, bases in offered.items()}

    @cached_property
    def selected(self) -> list[int]:
        heads, selected, following = self.heads, self.heads[:], {}
        for word in self.linked:
            if (level := self.level(word)) < 0:
                following[word] = heads[word]
            elif owners := self._owners.get(heads[word]):
                selected[word] = owners[level] if level < len(owners) else owners[-1]
        for word, first in _ends(following).items():
            selected[word] = selected[first]
        return selected

    @property
    def result(self) -> Tree:
        return self.attached.tree

    @cached_property
    def attached(self) -> Applied:
        """The UD tree, and for each of its words the one that carries its arc here."""
        heads, labels = self.selected[:], ["dep" if label.is_base else label.role for label in self.labels]
        labels[0], carriers = "", list(range(len(heads)))
        conjoined = {word for word in self.linked if self.labels[word].kind == "coord"}
        used = {base for bases in self.bases.values() for base, _, _ in bases}
        members = conjoined - used - self.bases.keys()
        for pivot in self.bases.keys() - used:  # its own arc is that of its first owner
            first = self._owners[pivot][0]
            heads[first], labels[first], carriers[first] = heads[pivot], labels[pivot], pivot
            if pivot in conjoined:
                members.add(first)
        for pivot, bases in self.bases.items():  # and each base carries the arc of the next
            owners = self._owners[pivot]
            for level, (base, kind, role) in enumerate(bases):
                word = owners[level + 1]
                heads[word], labels[word], carriers[word] = owners[level], role, base
                if kind == "coord":
                    members.add(word)
        if self.version_2:
            _move_separators(sorted(members), heads, labels)
        return Applied(Tree(heads, labels), carriers)


def _ends(onward: dict[int, int]) -> dict[int, int]:
    """For each word, where the way onward from it ends. Each round doubles the stride."""
    while further := {word: onward[following] for word, following in onward.items() if following in onward}:
        onward = onward | further
    return onward


def _move_separators(members: list[int], heads: list[int], labels: list[str]) -> None:
    """UD v2 hangs conjunctions and commas on the next conjunct."""
    by_owner: dict[int, list[int]] = {}  # the owner is one of them
    for word in members:
        if kind_of(labels[word]) == "conj":
            insort(by_owner.setdefault(heads[word], [heads[word]]), word)
    for word in members:
        if kind_of(labels[word]) in ("cc", "punct"):
            conjuncts = by_owner.get(heads[word], [])
            if (following := bisect(conjuncts, word)) < len(conjuncts):
                heads[word] = conjuncts[following]


@lru_cache(maxsize=2**10)
def _read_root(written: str) -> Label:
    label = read_label(written)
    return Label("dep", 0, "root" if label.is_base else label.role, label.segments, False)
