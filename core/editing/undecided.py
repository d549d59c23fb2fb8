"""What two annotations agree on about a word that is still without a head in their result."""

from collections.abc import Sequence

from core.editing.annotation import Annotation, arcs_in
from core.treebank import NO_HEAD, Tree

UNDECIDED_LABEL = "?"


def with_agreed_heads(tree: Tree, versions: Sequence[Annotation | None]) -> Tree:
    """A word that is open only for its label or its tags has the head that both give it."""
    sides = [arcs_in(version) for version in versions if version]
    heads, labels = tree.heads[:], tree.labels[:]
    for word in tree.words if len(sides) == 2 else ():
        (head, label), (other_head, other_label) = (side.arc(word) for side in sides)
        if heads[word] == NO_HEAD and head == other_head:
            heads[word], labels[word] = head, label if label == other_label else UNDECIDED_LABEL
    return Tree(heads, labels)
