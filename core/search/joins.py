"""Matching a block by joins: each step extends or filters a table of partial matches.

Tables go through the steps depth first and in pieces, so memory does not grow with the number of matches.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from core.search.conditions import Conditions
from core.search.counting import Placements, Span
from core.search.graph import Graph, offsets_of
from core.search.request import Block, Comparison, Edge, Node, Relation
from core.search.tables import SENTENCE, Check, Table, filtered, parts_of, pieces_of, rows_of
from core.treebank import Flags, Ints

MAX_COUNTED_NODES = 4  # the terms of the sum grow as the factorial of this
ORIGIN = "<origin>"  # in `with` and `without`: the row of the match that is being extended

Step = Callable[[Table], Iterator[Table]]


class Join:
    """The plan for one block. The names of `outer` are bound already.

    No step refers back to it, so its arrays are freed at once, and not by the cycle collector.
    """

    def __init__(self, conditions: Conditions, block: Block, outer: Block) -> None:
        self.conditions, self.graph, self.block = conditions, conditions.graph, block
        self.steps: list[Step] = []
        self.nodes = [*outer.nodes, *block.nodes]
        self.bound = {*outer.nodes, *(edge.name for edge in outer.edges)}
        self.edges = block.edges
        self.relations = [clause for clause in block.clauses if isinstance(clause, Relation)]
        self.allowed = {name: np.ones(len(self.graph), bool) for name in block.nodes}
        self.checks: list[tuple[set[str], Check]] = []  # waiting for their names to be bound
        self._distinct: list[set[str]] = []  # pairs of names, waiting likewise
        self._loose: list[tuple[int, str, Span]] = []  # the last steps, where they only place a node
        self._equal: list[tuple[str, Ints, str, Ints]] = []  # two names with their codes, both ways round
        self._read_clauses({edge.name for edge in [*outer.edges, *block.edges]})
        self.edge_counts = {edge.name: np.count_nonzero(self._usable(edge, False)) for edge in self.edges}
        self._add_checks()
        while self.edges or not self.bound.issuperset(self.nodes):
            self.steps.append(self._next_step())
            self._add_checks()

    @property
    def countable(self) -> bool:
        return bool(self._loose)

    def count(self, table: Table) -> Ints:
        """By sentence, how many rows `run` would give. The last nodes are never placed."""
        loose = self._loose[-MAX_COUNTED_NODES:]
        spans = {name: span for _, name, span in loose}
        taken = [name for name in self.nodes if name not in spans and not name.endswith("$")]
        placements = Placements(spans, self.allowed, taken)
        counts = np.zeros(len(self.graph.present), np.int64)
        for piece in self.run(table, steps=self.steps[: loose[0][0] if loose else None]):
            np.add.at(counts, piece[SENTENCE], placements.count(piece))
        return counts

    def run(
        self, table: Table, wanted: Check | None = None, steps: list[Step] | None = None
    ) -> Iterator[Table]:
        """Every way to extend the rows. Rows that are no longer `wanted` are dropped on the way."""
        steps = self.steps if steps is None else steps
        pending = [(table, filtered([], table))]  # for each step under way: its input, and its output to come
        while pending:
            source, output = pending[-1]
            piece = next(output, None) if wanted is None or wanted(source).any() else None
            if piece is None:
                pending.pop()
                continue
            self.conditions.report(int(piece[SENTENCE][0]) / len(self.graph.present))
            if len(pending) > len(steps):
                yield piece
                continue
            for rest in filtered([wanted] if wanted else [], piece):
                pending.append((rest, steps[len(pending) - 1](rest)))

    def extends(self, table: Table) -> Flags:
        """For each row, whether the block can be satisfied."""
        found = np.zeros(len(table[SENTENCE]), bool)
        for piece in self.run(table | {ORIGIN: np.arange(len(found))}, lambda rows: ~found[rows[ORIGIN]]):
            found[piece[ORIGIN]] = True
        return found

    def _read_clauses(self, edge_names: set[str]) -> None:
        self.labels = {edge.name: self.conditions.labels(edge) for edge in self.edges}
        for clause in self.block.clauses:
            if isinstance(clause, Node):
                self._restrict(clause.name, self.conditions.passing(clause, clause.name in edge_names))
            elif isinstance(clause, Edge) and not clause.binds:
                self._restrict(str(clause.head or clause.dependent), self.conditions.ends(clause))
            elif isinstance(clause, Comparison):
                firsts, seconds = self.conditions.compared(clause, edge_names)
                self.checks.append(
                    ({clause.first, clause.second}, partial(_compare, clause, firsts, seconds))
                )
                if clause.equal:
                    self._equal += [
                        (clause.first, firsts, clause.second, seconds),
                        (clause.second, seconds, clause.first, firsts),
                    ]
        for index, name in enumerate(self.nodes):
            for other in self.nodes[:index] if name in self.block.nodes else ():
                if not name.endswith("$") and not other.endswith("$"):
                    self._distinct.append({name, other})

    def _restrict(self, name: str, passing: Flags) -> None:
        if name in self.allowed:
            self.allowed[name] &= passing
        else:
            self.checks.append(({name}, lambda table: passing.take(table[name])))

    def _add_checks(self) -> None:
        ready = [check for names, check in self.checks if names <= self.bound]
        self.checks = [(names, check) for names, check in self.checks if not names <= self.bound]
        for relation in [r for r in self.relations if {r.first, r.second} <= self.bound]:
            self.relations.remove(relation)
            ready.append(partial(_related, self.graph, relation))
        if ready:
            self._loose.clear()
        ready += [partial(_differ, pair) for pair in self._distinct if pair <= self.bound]
        self._distinct = [pair for pair in self._distinct if not pair <= self.bound]
        if ready:
            self.steps.append(partial(filtered, ready))

    def _usable(self, edge: Edge, by_head: bool) -> Flags:
        edges = self.graph.sorted_edges(by_head)
        usable = self.labels[edge.name].take(edges.labels)
        for name, nodes in ((edge.head, edges.heads), (edge.dependent, edges.dependents)):
            if name in self.allowed:
                usable &= self.allowed[name].take(nodes)
        return usable & (edges.heads == edges.dependents) if edge.head == edge.dependent else usable

    def _next_step(self) -> Step:
        """The cheapest first: a bound node's edge, neighbour, path or equal, and then anything rare."""
        edge = min(
            self.edges,
            key=lambda edge: (-len({edge.head, edge.dependent} & self.bound), self.edge_counts[edge.name]),
            default=None,
        )
        if edge and {edge.head, edge.dependent} & self.bound:
            return self._edge_step(edge)
        for kind in ("<", "->>"):
            for relation in self.relations:
                if relation.kind == kind and len({relation.first, relation.second} & self.bound) == 1:
                    down = relation.first in self.bound
                    name = relation.second if down else relation.first
                    return self._node_step(name) if kind == "<" else self._path_step(relation, down)
        for known, known_codes, name, codes in self._equal:
            if known in self.bound and name not in self.bound and name in self.allowed:
                return self._equal_step(known, known_codes, name, codes)
        counts = {name: np.count_nonzero(self.allowed[name]) for name in self.nodes if name not in self.bound}
        ties = Counter(name for relation in self.relations for name in (relation.first, relation.second))
        rarest = min(counts, key=lambda name: (counts[name], -ties[name]))
        if edge and self.edge_counts[edge.name] <= counts[rarest]:
            return self._edge_step(edge)
        return self._node_step(rarest)

    def _edge_step(self, edge: Edge) -> Step:
        head, dependent = str(edge.head), str(edge.dependent)
        by_head = head in self.bound and dependent not in self.bound
        near, far = (head, dependent) if by_head else (dependent, head)
        edges = self.graph.sorted_edges(by_head).take(np.flatnonzero(self._usable(edge, by_head)))
        columns = {head: edges.heads, dependent: edges.dependents, edge.name: edges.labels}
        offsets = offsets_of(np.bincount(columns[near], minlength=len(self.graph)))
        graph, bound = self.graph, self.bound & {near, far}
        self.edges.remove(edge)
        self._loose.clear()
        self.bound |= columns.keys()

        def step(table: Table) -> Iterator[Table]:
            firsts, ends = (table[near], table[near] + 1) if bound else _sentence_span(graph, table)
            for rows, items in pieces_of(offsets.take(firsts), offsets.take(ends)):
                if far in bound:
                    meeting = table[far].take(rows) == columns[far].take(items)
                    rows, items = rows[meeting], items[meeting]
                if len(rows):
                    yield rows_of(table, rows) | {
                        n: c.take(items) for n, c in columns.items() if n not in bound
                    }

        return step

    def _node_step(self, name: str) -> Step:
        """Any allowed node of the sentence, within the stretch that word order leaves."""
        nodes, offsets = np.flatnonzero(self.allowed[name]), offsets_of(self.allowed[name])
        graph = self.graph
        orders = [relation for relation in self.relations if relation.kind != "->>"]
        after = [r for r in orders if r.second == name and r.first in self.bound]
        before = [r for r in orders if r.first == name and r.second in self.bound]
        self.relations = [relation for relation in self.relations if relation not in after + before]
        self.bound.add(name)

        def span(table: Table) -> tuple[Ints, Ints]:
            firsts, ends = _sentence_span(graph, table)
            for other, kind, _ in after:
                firsts = np.maximum(firsts, table[other] + 1)
                ends = np.minimum(ends, table[other] + 2) if kind == "<" else ends
            for _, kind, other in before:
                ends = np.minimum(ends, table[other])
                firsts = np.maximum(firsts, table[other] - 1) if kind == "<" else firsts
            return firsts, np.maximum(firsts, ends)

        def step(table: Table) -> Iterator[Table]:
            for rows, items in pieces_of(*map(offsets.take, span(table))):
                yield rows_of(table, rows) | {name: nodes.take(items)}

        needed = {relation.first for relation in after} | {relation.second for relation in before}
        while any(loose in needed for _, loose, _ in self._loose):
            del self._loose[0]
        self._loose = [] if name.endswith("$") else [*self._loose, (len(self.steps), name, span)]
        return step

    def _equal_step(self, known: str, known_codes: Ints, name: str, codes: Ints) -> Step:
        """The nodes of the sentence whose feature has the value that a bound name has."""
        width = np.int64(max(known_codes.max(initial=0), codes.max(initial=0)) + 1)
        nodes = np.flatnonzero(self.allowed[name] & (codes > 0))
        keys = self.graph.sentence_of[nodes] * width + codes[nodes]
        order = np.argsort(keys, kind="stable")
        nodes, keys = nodes[order], keys[order]
        self.bound.add(name)
        self._loose.clear()

        def step(table: Table) -> Iterator[Table]:
            wanted = table[SENTENCE] * width + known_codes.take(table[known])
            for rows, items in pieces_of(keys.searchsorted(wanted), keys.searchsorted(wanted, "right")):
                yield rows_of(table, rows) | {name: nodes.take(items)}

        return step

    def _path_step(self, relation: Relation, down: bool) -> Step:
        source, name = (relation.first, relation.second) if down else (relation.second, relation.first)
        graph, allowed = self.graph, self.allowed[name]
        self.relations.remove(relation)
        self.bound.add(name)
        self._loose.clear()

        def step(table: Table) -> Iterator[Table]:
            for rows, nodes in graph.walk(table[source], down):
                kept = np.flatnonzero(allowed.take(nodes))
                kept = kept[np.argsort(rows[kept], kind="stable")]
                for piece in parts_of(kept):
                    yield rows_of(table, rows[piece]) | {name: nodes[piece]}

        return step


def _sentence_span(graph: Graph, table: Table) -> tuple[Ints, Ints]:
    return graph.starts.take(table[SENTENCE]), graph.starts.take(table[SENTENCE] + 1)


def _related(graph: Graph, relation: Relation, table: Table) -> Flags:
    first, second = table[relation.first], table[relation.second]
    if relation.kind != "->>":
        return first + 1 == second if relation.kind == "<" else first < second
    above = np.zeros(len(first), bool)
    for rows, nodes in graph.walk(second, down=False):
        above[rows[first.take(rows) == nodes]] = True
    return above


def _compare(clause: Comparison, firsts: Ints, seconds: Ints, table: Table) -> Flags:
    first, second = firsts.take(table[clause.first]), seconds.take(table[clause.second])
    return (first > 0) & (second > 0) & ((first == second) == clause.equal)


def _differ(pair: set[str], table: Table) -> Flags:
    name, other = pair
    return table[name] != table[other]
