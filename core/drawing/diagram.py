"""What a diagram shows, before any geometry."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from core.treebank import NO_HEAD, Field, Sentence, Tree
from core.treebank.sentence import MultiwordToken
from core.wording import shortened

LONGEST_TEXT = 48  # characters; a URL would otherwise push its neighbours off the screen
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Mark(Enum):
    """Why an arc stands out. The value is the role of its colour."""

    PLAIN = "ink"
    CHANGED = "changed"
    PARSER = "parser"
    INTRODUCED = "introduced"
    FORGIVEN = "forgiven"
    DIFFERENT = "different"  # not as in gold, where blame does not apply
    MEMBER = "muted"  # joins a phrase to one of its members
    PATH = "accent"  # from a frame's target to an element
    ENHANCED = "enhanced"


MARK_TITLES = {
    Mark.PLAIN: "Correct",
    Mark.CHANGED: "Changed",
    Mark.PARSER: "Parser error",
    Mark.INTRODUCED: "Introduced",
    Mark.FORGIVEN: "Forgiven",
    Mark.DIFFERENT: "Differs",
    Mark.MEMBER: "Member of a phrase",
    Mark.PATH: "Path from the target",
    Mark.ENHANCED: "Enhanced",
}


class Node(NamedTuple):
    """A place in the row of words."""

    word: int  # its word ID; 0 for what is not a word, such as a phrase
    form: str
    rows: tuple[str, ...] = ()  # under the form
    boxed: bool = False


class EmptyNode(NamedTuple):
    after: int  # the place that it follows
    text: str


class Arc(NamedTuple):
    """Its ends are places in the row, from 1, and the empty nodes count on from there; head 0 is the root."""

    head: int
    dependent: int
    label: str
    mark: Mark = Mark.PLAIN
    head_marked: bool = False  # the line takes the mark's colour
    label_marked: bool = False  # the label gets a frame in it
    below: bool = False


class Verdict(Enum):
    """How a span compares with the other band. The value is the role of its colour."""

    NONE = "muted"
    RIGHT = "forgiven"
    WRONG = "parser"
    MISSED = "introduced"


class Span(NamedTuple):
    """A stretch of places in the row, such as a named entity."""

    first: int
    last: int
    label: str
    verdict: Verdict = Verdict.NONE
    target: bool = False  # of a frame


class Band(NamedTuple):
    """Spans that are drawn together under the words."""

    title: str
    spans: tuple[Span, ...]
    gold: bool = False


class Diagram(NamedTuple):
    nodes: tuple[Node, ...]
    arcs: tuple[Arc, ...]
    tokens: tuple[MultiwordToken, ...] = ()  # by place in the row
    right_to_left: bool = False
    bands: tuple[Band, ...] = ()
    empty_nodes: tuple[EmptyNode, ...] = ()
    top_down: bool = False  # the arcs above the words are the branches of a tree


def words_of(sentence: Sentence) -> Diagram:
    """The sentence with no arcs yet."""
    forms, tags = sentence.fields(Field.FORM), sentence.fields(Field.UPOS)
    nodes = tuple(
        Node(word, shorten(forms[word]), ("" if tags[word] == "_" else shorten(tags[word]),))
        for word in range(1, len(forms))
    )
    tokens = tuple(token._replace(form=shorten(token.form)) for token in sentence.multiword_tokens())
    return Diagram(nodes, (), tokens, is_right_to_left(forms))


def arcs_of(tree: Tree, other: Tree | None = None, marks: Mark | list[Mark] = Mark.PLAIN) -> tuple[Arc, ...]:
    """A tree's arcs. Those that differ from `other` take the mark: one for all, or one for each word ID."""
    arcs = []
    for word in tree.words:
        head, label = tree.arc(word)
        if head not in (NO_HEAD, word):
            other_head, other_label = other.arc(word) if other else (head, label)
            differs = head != other_head, label != other_label
            mark = marks[word] if isinstance(marks, list) else marks if any(differs) else Mark.PLAIN
            arcs.append(Arc(head, word, printable(label), mark, *differs))
    return tuple(arcs)


def changed_arcs(tree: Tree, other: Tree) -> tuple[Arc, ...]:
    """A new head marks the line, and a new label alone marks the label, unless every label is spelt anew."""
    arcs = arcs_of(tree, other)
    respelt = all(arc.label_marked for arc in arcs)
    arcs = tuple(
        arc._replace(label_marked=arc.label_marked and not (arc.head_marked or respelt)) for arc in arcs
    )
    return tuple(
        arc._replace(mark=Mark.CHANGED) if arc.head_marked or arc.label_marked else arc for arc in arcs
    )


def overlay(upper: Diagram, lower: Diagram) -> Diagram:
    """All of `upper`, and under the words the arcs of `lower` that differ from it."""
    shared = {(*arc[:3], arc.below) for arc in upper.arcs}
    differing = (arc._replace(below=True) for arc in lower.arcs if (*arc[:3], arc.below) not in shared)
    return upper._replace(arcs=(*upper.arcs, *differing), empty_nodes=upper.empty_nodes or lower.empty_nodes)


def is_right_to_left(forms: Iterable[str]) -> bool:
    """Whether more words begin in a right-to-left script than in a left-to-right one."""
    return sum(first_direction(form[:8]) for form in forms) > 0


def first_direction(text: str) -> int:
    """1 if the first letter that has a direction runs from right to left, -1 if the other way, or else 0."""
    directions = map(unicodedata.bidirectional, text)
    return next((-1 if way == "L" else 1 for way in directions if way in ("L", "R", "AL")), 0)


def shorten(text: str, longest: int = LONGEST_TEXT) -> str:
    return printable(shortened(text, longest))


def printable(text: str) -> str:
    """Control characters by their numbers: a font would hide them, and XML and TeX refuse them."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)
