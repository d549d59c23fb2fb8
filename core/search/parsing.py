"""From the text in the search box to a request, and from a key's text to a key."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import count
from typing import Any

from core.search.expressions import compile_expression
from core.search.request import (
    EDGE_FEATURES,
    Block,
    Clause,
    Comparison,
    Edge,
    FeatureKey,
    Key,
    Layer,
    Node,
    OrderKey,
    Place,
    PlainText,
    Relation,
    Request,
    RequestError,
    Shape,
    Test,
    WhetherKey,
)

MAX_CHARACTERS = 100_000
MAX_CLAUSES = 100
MAX_TESTS = 300  # each is a pass over the treebank
MAX_NODES = 30  # that one block can see

_REQUEST_SIGNS = re.compile(r"[{}\[\]=]|->|<<|>>|<>|\w\s*[<>]\s*\w|^(pattern|without|with|global)\s*\(")
_SHAPE = re.compile(r"is_(not_)?(projective|tree|forest|cyclic)")


def parse_request(text: str) -> Request | PlainText:
    """Text with any sign of the request language is a request, unless all of it is in double quotes."""
    _check_text(text)
    stripped = text.strip()
    if len(stripped) > 2 and stripped[0] == stripped[-1] == '"' and stripped[1:-1].strip():
        return PlainText(stripped[1:-1])
    return _Reader(text).request() if _REQUEST_SIGNS.search(stripped) else PlainText(stripped)


def parse_key(text: str, pattern: Block) -> Key:
    _check_text(text)
    edges = [edge.name for edge in pattern.edges if edge.named]
    if found := re.fullmatch(r"\s*([\w$]+)\.([\w-]+)\s*", text):
        place = Place(text, found.start(1), found.end(2) - found.start(1))
        _check_feature(found[1], found[2], place, pattern.nodes, edges, ("length", "delta"))
        return FeatureKey(found[1], found[2], place)
    if re.fullmatch(r"\s*[\w$]+(\s*#\s*[\w$]+)+\s*", text):
        for name in re.finditer(r"[\w$]+", text):
            _check_node(name[0], Place(text, name.start(), len(name[0])), pattern.nodes)
        return OrderKey(tuple(dict.fromkeys(re.findall(r"[\w$]+", text))))
    if not _REQUEST_SIGNS.search(text):
        cause = "Expected a key such as W.lemma, e.label or A#B, or clauses such as W -[det]-> *."
        raise RequestError(text, 0, len(text), cause)
    reader = _Reader(text)
    return WhetherKey(reader.block(reader.tree("clauses").children, pattern), reader.enhanced)


def _check_text(text: str) -> None:
    if not text.strip():
        raise RequestError(text, 0, 0, "Expected some text, but there is none.")
    if len(text) > MAX_CHARACTERS:
        cause = f"The text is longer than the limit of {MAX_CHARACTERS:,} characters."
        raise RequestError(text, MAX_CHARACTERS, len(text) - MAX_CHARACTERS, cause)
    if stray := re.search("[\ud800-\udfff]", text):  # how Python passes on an undecodable argument
        raise RequestError(text, stray.start(), 1, "This is not a Unicode character.")


def _check_node(name: str, place: Place, nodes: Sequence[str]) -> None:
    if name not in nodes:
        known = f" The nodes are {', '.join(nodes)}." if nodes else ""
        raise place.error(f"No node is called {name}; declare it in the pattern, as in {name} [].{known}")


def _check_feature(
    name: str, feature: str, place: Place, nodes: Sequence[str], edges: list[str], more: Sequence[str] = ()
) -> None:
    if name not in edges:
        _check_node(name, place, nodes)
    elif feature not in (known := [*EDGE_FEATURES, *more]):
        raise place.error(f"An edge has no feature “{feature}”; use one of {', '.join(known)}.")


class _Reader:
    """Walks lark's tree, whose children are tokens and trees by turns."""

    def __init__(self, text: str) -> None:
        self.text, self.enhanced = text, False
        self.clause_numbers, self.test_numbers = count(1), count(1)

    def tree(self, start: str) -> Any:
        from core.search.grammar import parse_tree

        return parse_tree(self.text, start)

    def place(self, first: Any, last: Any = None) -> Place:
        return Place(self.text, first.start_pos, (last or first).end_pos - first.start_pos)

    def request(self) -> Request:
        tree = self.tree("request")
        if not tree.children:
            raise RequestError(self.text, len(self.text), 0, "Expected a block such as pattern { }.")
        blocks = [block.children for block in tree.children if block.data == "block"]
        clauses = [clause for kind, body in blocks if kind == "pattern" for clause in body.children]
        pattern = self.block(clauses, Block((), ()))
        filters = tuple(
            self.block(body.children, pattern)._replace(negated=kind == "without")
            for kind, body in blocks
            if kind != "pattern" and self.counted(kind)
        )
        tests = tuple(self.sentence_test(test.children) for test in tree.find_data("sentence_test"))
        return Request(pattern, filters, tests, self.enhanced)

    def counted(self, token: Any) -> int:
        if (number := next(self.clause_numbers)) > MAX_CLAUSES:
            raise self.place(token).error(f"The request has more than the limit of {MAX_CLAUSES} clauses.")
        return number

    def block(self, trees: list[Any], outer: Block) -> Block:
        """Names are collected first, since a constraint may come before the clause that declares them."""
        nodes, edges = list(outer.nodes), [edge.name for edge in outer.edges]
        for tree in trees:
            tokens = [token for token in tree.children if isinstance(token, str)]
            if tree.data == "edge" and ":" in tokens:
                name, tokens = tokens[0], tokens[2:]
                if "*" in tokens:
                    raise self.place(name).error("An edge with * at one end cannot have a name.")
                if name in edges or name in nodes:
                    raise self.place(name).error(f"The name {name} is already taken.")
                edges.append(str(name))
            if tree.data == "node" or (tree.data == "edge" and "*" not in tokens):
                for name in (token for token in tokens if token != "->" and token not in nodes):
                    if name in edges:
                        raise self.place(name).error(f"The name {name} is already taken by an edge.")
                    if len(nodes) == MAX_NODES:
                        raise self.place(name).error(f"There are more than the limit of {MAX_NODES} nodes.")
                    nodes.append(str(name))
        clauses = tuple(self.clause(tree, nodes, edges) for tree in trees)
        return Block(tuple(nodes[len(outer.nodes) :]), clauses)

    def clause(self, tree: Any, nodes: list[str], edges: list[str]) -> Clause:
        first, *rest = tree.children
        number = self.counted(first)
        if tree.data == "node":
            return Node(str(first), tuple(tuple(self.test(t.children) for t in one.children) for one in rest))
        if tree.data == "edge":
            head, arrow, dependent = tree.children[-3:]
            return self.edge(str(first if len(rest) > 2 else number), head, arrow, dependent, nodes)
        operator, second = rest
        if tree.data == "relation":
            for name in (first, second):
                _check_node(name, self.place(name), nodes)
            if operator.startswith(">"):
                return Relation(str(second), operator.replace(">", "<"), str(first))
            return Relation(str(first), str(operator), str(second))
        name, feature = first.split(".")
        _check_feature(name, feature, self.place(first), nodes, edges)
        if name in edges:
            self.enhanced |= feature == "enhanced" or "E:" in second
        if second in nodes or second in edges:
            raise self.place(second).error(
                f'Write {second}.{feature} for its feature, or "{second}" for text.'
            )
        if second.type != "FEATURE":
            return Node(name, ((self.test(tree.children)._replace(feature=feature),),))
        other, other_feature = second.split(".")
        _check_feature(other, other_feature, self.place(second), nodes, edges)
        return Comparison(name, feature, other, other_feature, operator == "=", self.place(first, second))

    def edge(self, name: str, head: Any, arrow: Any, dependent: Any, nodes: list[str]) -> Edge:
        place = self.place(head, dependent)
        if head == dependent == "*":
            raise place.error("Only one end of an edge may be *; give the other a name.")
        ends = [None if end == "*" else str(end) for end in (head, dependent)]
        for end in (head, dependent):
            if end != "*":
                _check_node(end, self.place(end), nodes)
        tests, layers = ((), {Layer.BASIC, Layer.ENHANCED}) if arrow == "->" else self.label_tests(arrow)
        return Edge(name, ends[0], ends[1], tests, frozenset(layers), place)

    def label_tests(self, tree: Any) -> tuple[tuple[Test, ...], set[Layer]]:
        """The tests, and the layers that they look at: the parse's only if they ask for it."""
        layers = {Layer.BASIC, Layer.ENHANCED}
        if tree.data == "labels":
            negated = tree.children[0] == "^"
            tokens = tree.children[negated:]
            test = Test("label", self.values(tokens), negated, self.place(tokens[0], tokens[-1]))
            named = {layer for token in tokens for layer in _layers_named(token)}
            self.enhanced |= Layer.ENHANCED in named
            if named == {Layer.PARSED} or (named == {Layer.ENHANCED} and not negated):
                return (test,), named
            return (test,), layers | named
        tests = tuple(self.test(child.children) for child in tree.children)
        for test in tests:
            if test.feature not in EDGE_FEATURES[1:]:
                raise test.place.error(f"A label has no part “{test.feature}”; use 1, 2, enhanced or parsed.")
            if test.feature == "parsed" and not test.accepts(""):
                layers = {Layer.PARSED}
            if test.feature == "enhanced":
                self.enhanced = True
                layers = layers if test.accepts("") else layers & {Layer.ENHANCED}
        return tests, layers

    def test(self, tokens: list[Any]) -> Test:
        place = self.place(tokens[0], tokens[-1])
        if next(self.test_numbers) > MAX_TESTS:
            raise place.error(f"The request has more than the limit of {MAX_TESTS} tests.")
        if tokens[0] == "!":
            return Test(str(tokens[1]), None, True, place)
        negated = "<>" in tokens[1:2]
        if len(tokens) > 1 and tokens[2] != "*":
            return Test(_unquoted(tokens[0]), self.values(tokens[2:]), negated, place)
        if negated:
            raise place.error(f"Write !{tokens[0]} for a feature that is absent.")
        return Test(_unquoted(tokens[0]), None, False, place)

    def values(self, tokens: list[Any]) -> frozenset[str] | re.Pattern[str] | re.Pattern[bytes]:
        if tokens[0].type == "EXPRESSION":
            return compile_expression(str(tokens[0]), self.place(tokens[0]))
        return frozenset(map(_unquoted, tokens))

    def sentence_test(self, tokens: list[Any]) -> Test | Shape:
        self.counted(tokens[0])
        if len(tokens) > 1:
            return self.test(tokens)
        if shape := _SHAPE.fullmatch(tokens[0]):
            return Shape(shape[2], bool(shape[1]))
        raise self.place(tokens[0]).error(
            "Expected is_projective, is_tree, is_forest or is_cyclic, one of them with is_not_, "
            'or a test of a comment such as sent_id = "a".'
        )


def _unquoted(token: Any) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)


def _layers_named(token: Any) -> set[Layer]:
    """The layers that a label belongs to, or that an expression mentions or may match."""
    text = token.removeprefix("re").lstrip('"/') if token.type == "EXPRESSION" else _unquoted(token)
    layers = {Layer(text[:2]) if text.startswith(("E:", "P:")) else Layer.BASIC}
    if token.type == "EXPRESSION":
        layers |= {Layer(prefix) for prefix in re.findall("[EP]:", text)}
        layers |= {Layer.BASIC} if re.search(r"\|(?![EP]:)", text) else set()
    return layers
