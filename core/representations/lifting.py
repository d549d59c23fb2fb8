"""Pseudo-projective lifting with the *head* encoding of Nivre and Nilsson (2005).

An arc that crosses others is lifted to the lowest ancestor at which it does not, and its label notes the
label of the head that it left: `obj↑xcomp`. The inverse looks below the new head for a word with that label.
"""

from collections.abc import Callable, Iterator

from core.representations.marks import Marks
from core.representations.step import (
    INEXACT,
    Applied,
    Choice,
    Explainer,
    Mistake,
    OneSwitchFamily,
    Step,
    Switch,
)
from core.treebank import Sentence, Tree

LIFTED = Marks("↑")


class Lifting(Step):
    exact = False
    causes = {  # noqa: RUF012
        INEXACT: "Lifted arc that gold does not restore either",
        "lost-head": "Lifted arc whose head is lost",
        "false-head": "Lifted arc lowered to another word",
    }

    def apply(self, tree: Tree, sentence: Sentence) -> Applied:
        heads = projective_heads(tree)
        labels = [
            LIFTED.add(label, tree.labels[old] if old != new else "")
            for label, old, new in zip(tree.labels, tree.heads, heads, strict=True)
        ]
        return Applied(Tree(heads, labels), list(range(len(heads))))

    def invert(self, tree: Tree, sentence: Sentence) -> Tree:
        if LIFTED.sign not in "".join(tree.labels):
            return tree
        labels, marks = zip(*map(LIFTED.split, tree.labels), strict=True)
        as_marks = list(map(LIFTED.clean, labels))
        heads, dependents = tree.heads[:], tree.dependents()
        for word in filter(marks.__getitem__, tree.preorder()):
            # The highest word with that label outside its own subtree, and of several the nearest.
            level = [sibling for sibling in dependents[heads[word]] if sibling != word]
            while level and not (found := [other for other in level if as_marks[other] == marks[word]]):
                level = [below for other in level for below in dependents[other]]
            if level:
                dependents[heads[word]].remove(word)
                heads[word] = min((abs(other - word), other) for other in found)[1]
                dependents[heads[word]].append(word)
        return Tree(heads, list(labels))

    def explainer(self, gold: Tree, parsed: Tree, sentence: Sentence) -> Explainer:
        right, wrong = self.invert(gold, sentence), self.invert(parsed, sentence)
        return lambda word, _: _mistake(gold, parsed, right, wrong, word)

    def without_subtypes(self, label: str, earlier: Callable[[str], str]) -> str:
        label, mark = LIFTED.split(label)
        return LIFTED.add(earlier(label), mark and earlier(mark))

    def introduces(self, label: str) -> bool:
        return bool(LIFTED.split(label)[1])


def projective_heads(tree: Tree) -> list[int]:
    """The same as lifting the deepest crossing arc until none is left, but in one pass.

    From the leaves up, each word takes the finished spans of its descendants that adjoin its own.
    """
    order, heads = tree.preorder(), tree.heads[:]
    rank, size = [0] * len(order), [1] * len(order)
    for position, word in enumerate(order):
        rank[word] = position
    span_top, far_end = list(range(len(order))), list(range(len(order)))  # known at both ends of a span
    for head in reversed(order):
        ends = []
        for side in (-1, 1):
            end = head
            while 0 < end + side < len(order) and 0 < rank[end + side] - rank[head] < size[head]:
                heads[span_top[end + side]] = head
                end = far_end[end + side]
            ends.append(end)
        left, right = ends
        span_top[left], span_top[right], far_end[left], far_end[right] = head, head, right, left
        size[tree.heads[head]] += size[head]
    return heads


def _mistake(gold: Tree, parsed: Tree, right: Tree, wrong: Tree, word: int) -> Mistake:
    """`right` and `wrong` are the inverses of `gold` and `parsed`."""
    expected, found, above = right.heads[word], wrong.heads[word], gold.heads[word]
    mark, true_head = LIFTED.split(parsed.labels[word])[1], ("the true head of ", word)
    if mark != LIFTED.split(gold.labels[word])[1]:
        return Mistake("lost-head", word, ("marked ", word, f" as lifted from a word labelled {mark}"))
    if wrong.labels[expected] != right.labels[expected]:
        deed = ("labelled ", expected, ", ", *true_head, f", {wrong.labels[expected]} rather than {mark}")
        return Mistake("lost-head", expected, deed)
    for lost in _path(right, expected, above):
        if parsed.heads[lost] != gold.heads[lost]:
            return Mistake("lost-head", lost, ("misattached ", lost, ", which hid ", *true_head))
    suspects = [*_path(wrong, found, above), *gold.words]
    culprit = next(suspect for suspect in suspects if parsed.arc(suspect) != gold.arc(suspect))
    if found == above:  # another lifted word took the true head away with it
        return Mistake("lost-head", culprit, ("got ", culprit, " wrong, which hid ", *true_head))
    return Mistake("false-head", culprit, ("made ", found, " look like ", *true_head, f", as another {mark}"))


def _path(tree: Tree, word: int, above: int) -> Iterator[int]:
    while word not in (above, 0):
        yield word
        word = tree.heads[word]


FAMILY = OneSwitchFamily(
    Switch(
        "proj",
        "Labels and crossings",
        "Crossing arcs",
        "Lift crossing arcs until none is left, for parsers that cannot build them.",
        (Choice("proj", "lift", "A lifted arc notes the label of the head that it left."),),
        "news/NOUN/2/nsubj came/VERB/0/root of/ADP/4/case war/NOUN/1/nmod",
    ),
    lambda part: Lifting(),
)
