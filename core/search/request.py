"""A request as data, and the error that points into its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from core.errors import TreebenchError

ABSENT = ""  # the value of a feature that a node or an edge lacks
EXCERPT = 60  # characters shown on either side of a fault


class RequestError(TreebenchError):
    """A fault in a request or a key. `offset` counts characters from 0; lines and columns count from 1."""

    def __init__(self, text: str, offset: int, length: int, cause: str) -> None:
        super().__init__(text, offset, length, cause)
        self.text, self.offset, self.length, self.cause = text, offset, length, cause
        self.line = text.count("\n", 0, offset) + 1
        self.column = offset - text.rfind("\n", 0, offset)

    def __str__(self) -> str:
        return f"Line {self.line}, column {self.column}: {self.cause}"

    def with_caret(self) -> str:
        """The message, the faulty line, and carets under the fault."""
        before = self.text[self.offset - self.column + 1 : self.offset][-EXCERPT:]
        rest = self.text[self.offset :].partition("\n")[0][:EXCERPT]
        line = re.sub(r"\s", " ", before + rest).rstrip()
        return f"{self}\n  {line}\n  {' ' * len(before)}{'^' * max(1, min(self.length, len(rest)))}"


class Place(NamedTuple):
    text: str
    offset: int
    length: int

    def error(self, cause: str) -> RequestError:
        return RequestError(*self, cause)


class Layer(Enum):
    """Where an edge comes from. The value is the prefix of its label."""

    BASIC = ""
    PARSED = "P:"
    ENHANCED = "E:"


class Label(NamedTuple):
    layer: Layer
    name: str

    def __str__(self) -> str:
        return self.layer.value + self.name

    def feature(self, feature: str) -> str:
        first, _, second = self.name.partition(":")
        features = {"label": str(self), "1": first, "2": second}
        return features.get(feature, "yes" if feature == self.layer.name.lower() else ABSENT)


EDGE_FEATURES = ("label", "1", "2", "enhanced", "parsed")


class Test(NamedTuple):
    """With `values` None it asks for presence, or for absence if `negated`."""

    feature: str
    values: frozenset[str] | re.Pattern[str] | re.Pattern[bytes] | None
    negated: bool
    place: Place

    def accepts(self, value: str) -> bool:
        if self.values is None:
            return (value == ABSENT) == self.negated
        if value == ABSENT:
            return False
        if isinstance(self.values, frozenset):
            return (value in self.values) != self.negated
        subject = value if isinstance(self.values.pattern, str) else value.encode()
        return (self.values.fullmatch(subject) is None) == self.negated  # type: ignore[arg-type]


class Edge(NamedTuple):
    """An end that is None was written `*`."""

    name: str
    head: str | None
    dependent: str | None
    tests: tuple[Test, ...]
    layers: frozenset[Layer]
    place: Place

    @property
    def named(self) -> bool:
        return not self.name.isdigit()  # unnamed edges are numbered

    @property
    def binds(self) -> bool:
        return self.head is not None and self.dependent is not None

    def accepts(self, label: Label) -> bool:
        return label.layer in self.layers and all(t.accepts(label.feature(t.feature)) for t in self.tests)


class Node(NamedTuple):
    """All tests of one alternative hold. `A.lemma = "go"` is one too, and its name may be an edge's."""

    name: str
    alternatives: tuple[tuple[Test, ...], ...]


class Relation(NamedTuple):
    first: str
    kind: str  # "<", "<<" or "->>"
    second: str


class Comparison(NamedTuple):
    first: str
    first_feature: str
    second: str
    second_feature: str
    equal: bool
    place: Place


class Shape(NamedTuple):
    name: str  # "projective", "tree", "forest" or "cyclic"
    negated: bool


Clause = Node | Edge | Relation | Comparison


class Block(NamedTuple):
    nodes: tuple[str, ...]  # the names that it adds
    clauses: tuple[Clause, ...]
    negated: bool = False

    @property
    def edges(self) -> list[Edge]:
        """Those that a match binds."""
        return [clause for clause in self.clauses if isinstance(clause, Edge) and clause.binds]

    @property
    def nodes_by_interest(self) -> tuple[str, ...]:
        """The dependent of the first edge comes first: the arc is its own, whichever head it is given."""
        return tuple(dict.fromkeys([*(str(edge.dependent) for edge in self.edges[:1]), *self.nodes]))

    def node_features(self) -> Iterator[tuple[str, Place]]:
        for clause in self.clauses:
            if isinstance(clause, Node):
                yield from ((test.feature, test.place) for tests in clause.alternatives for test in tests)
            elif isinstance(clause, Comparison):
                yield from ((clause.first_feature, clause.place), (clause.second_feature, clause.place))


class Request(NamedTuple):
    pattern: Block
    filters: tuple[Block, ...] = ()  # `with` and `without`
    sentence_tests: tuple[Test | Shape, ...] = ()
    enhanced: bool = False  # whether it names `E:` or `enhanced`


class PlainText(NamedTuple):
    text: str


class FeatureKey(NamedTuple):
    name: str
    feature: str
    place: Place


class OrderKey(NamedTuple):
    names: tuple[str, ...]


class WhetherKey(NamedTuple):
    block: Block
    enhanced: bool


Key = FeatureKey | OrderKey | WhetherKey
