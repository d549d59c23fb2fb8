"""Edits to the arcs of one tree, in whichever representation it is.

A tree may be unfinished, with NO_HEAD for some words, or broken by a cycle that is yet to be repaired.
"""

from collections.abc import Iterable, Mapping

from core.editing.annotation import BLANK
from core.treebank import NO_HEAD, Tree

ROOT, UNSPECIFIED = "root", "dep"


def with_changes(tree: Tree, arcs: Mapping[int, tuple[int, str]]) -> Tree:
    heads, labels = tree.heads[:], tree.labels[:]
    for word, arc in arcs.items():
        heads[word], labels[word] = arc
    return Tree(heads, labels)


def cycle_through(tree: Tree, word: int) -> list[int]:
    """The words from this one up and back round to it; none if its heads lead elsewhere."""
    passed: dict[int, None] = {}
    above = word
    while above > 0 and above not in passed:
        passed[above], above = None, tree.heads[above]
    return list(passed) if above == word else []


def attach(tree: Tree, word: int, head: int) -> Tree:
    if head == 0:
        return make_root(tree, word)
    return with_changes(tree, {word: (head, tree.labels[word] if tree.heads[word] else UNSPECIFIED)})


def relabel(tree: Tree, word: int, label: str) -> Tree:
    return with_changes(tree, {word: (tree.heads[word], label)})


def put_under(tree: Tree, word: int, descendant: int) -> Tree:
    """The descendant takes over the word's arc, and the word hangs on it. Other dependents stay."""
    label = tree.labels[descendant] if tree.heads[descendant] == word else UNSPECIFIED
    return with_changes(tree, {descendant: tree.arc(word), word: (descendant, label)})


def reverse(tree: Tree, word: int) -> Tree:
    return put_under(tree, tree.heads[word], word) if tree.heads[word] > 0 else tree


def make_root(tree: Tree, word: int) -> Tree:
    """The former roots hang on the word."""
    roots = [other for other in tree.words if tree.heads[other] == 0]
    label = tree.labels[word if word in roots else roots[0]] if roots else ROOT
    arcs = {root: (word, tree.labels[word] if tree.heads[word] == root else UNSPECIFIED) for root in roots}
    return with_changes(tree, arcs | {word: (0, ROOT if label == BLANK else label)})


def take(tree: Tree, other: Tree, words: Iterable[int]) -> Tree:
    return with_changes(tree, {word: other.arc(word) for word in words if other.heads[word] != NO_HEAD})


def linked_words(tree: Tree, other: Tree, word: int) -> list[int]:
    """The word, and those whose arcs must or should come from `other` with its own.

    They should if they only move between the word's own heads and words that must, as the dependents of a
    reversed arc do.
    """
    moved = {each for each in tree.words if other.heads[each] not in (tree.heads[each], NO_HEAD)}

    def with_what_must(linked: set[int]) -> set[int]:
        """Or there would be a cycle, or one more root."""
        while True:
            result = take(tree, other, linked)
            more = {member for each in linked for member in cycle_through(result, each)}
            if any(other.heads[each] == 0 for each in linked & moved):
                more |= {each for each in moved if tree.heads[each] == 0}
            if more & moved <= linked:
                return linked
            linked = linked | (more & moved)

    core, heads = with_what_must({word}), {tree.heads[word], other.heads[word]} - {0, NO_HEAD}
    for head in heads & moved if len(heads) == 2 else ():
        if heads <= (with_head := with_what_must({head})):  # the word is such a dependent itself
            core = with_head
    anchors = core | heads
    ends = {each: {tree.heads[each], other.heads[each]} for each in moved}
    following = {each for each in moved if ends[each] <= anchors and ends[each] & core}
    return sorted(with_what_must({word} | core | following))
