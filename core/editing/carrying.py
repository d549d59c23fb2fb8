"""Carrying an edit from the representation that it was made in back to UD."""

from collections.abc import Callable

from core.drawing.diagram import is_right_to_left
from core.editing.arcs import cycle_through
from core.errors import TreebenchError
from core.representations import Representation
from core.treebank import Field, Sentence, Tree

Change = Callable[[Tree], Tree]


class Cycle(TreebenchError):
    """The edit would put a word under one of its own descendants."""


class NoWayBack(TreebenchError):
    """The edit cannot be stored in UD such that the representation shows it again."""


def changed_in(representation: Representation, sentence: Sentence, word: int, change: Change) -> Tree:
    """The sentence's UD tree after `change` is made in the representation. The edit is about `word`."""
    if representation.is_ud:
        tree = sentence.written_arcs() if sentence.problem else sentence.tree
        return checked(tree, change(tree), sentence)
    name, shown = representation.name, representation.apply(sentence.tree, sentence).tree
    if representation.invert(shown, sentence) != sentence.tree:
        raise NoWayBack(f"{name} has no exact inverse for this sentence, so an edit would spoil other arcs.")
    edited = checked(shown, change(shown), sentence)
    ud = representation.invert(edited, sentence)
    redrawn = representation.apply(ud, sentence).tree
    if redrawn.arc(word) != edited.arc(word):
        raise NoWayBack(
            f"{name} cannot keep {quoted(sentence, word)} as {_arc(sentence, edited, word)}: "
            f"stored in UD, it would come back as {_arc(sentence, redrawn, word)}."
        )
    return ud


def quoted(sentence: Sentence, word: int) -> str:
    form = sentence.field(word, Field.FORM)[:40]
    return f"“{form}”" + "\u200e" * is_right_to_left([form])  # or it would reorder the text after it


def checked(tree: Tree, edited: Tree, sentence: Sentence) -> Tree:
    """The edited tree, unless one of its new arcs closes a cycle."""
    for word in tree.words:
        if edited.heads[word] != tree.heads[word] and cycle_through(edited, word):
            lower, upper = quoted(sentence, edited.heads[word]), quoted(sentence, word)
            raise Cycle(f"{lower} is below {upper}, so making it the head would form a cycle.")
    return edited


def _arc(sentence: Sentence, tree: Tree, word: int) -> str:
    head, label = tree.arc(word)
    return f"{label} of {quoted(sentence, head)}" if head else label
