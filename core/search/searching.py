"""From a request to its matches."""

import numpy as np

from core.progress import SILENT, Progress
from core.search.conditions import Conditions
from core.search.corpus import Corpus
from core.search.graph import Graph
from core.search.joins import Join
from core.search.matches import Matches
from core.search.parsing import parse_request
from core.search.request import Block, Layer, PlainText, Request
from core.search.tables import SENTENCE, Table, rows_of
from core.treebank import Ints

MAX_KEPT_CELLS = 10_000_000  # a match takes one for its sentence, and one for each node and edge
PLAIN_PATTERN = Block(("first", "last"), ())


def search(
    corpus: Corpus,
    request: str | Request | PlainText,
    cells: int = MAX_KEPT_CELLS,
    start: int = 0,
    progress: Progress = SILENT,
) -> Matches:
    """Count every match, and keep as many as fit into `cells`, from the sentence `start` on."""
    request = parse_request(request) if isinstance(request, str) else request
    if isinstance(request, PlainText):
        firsts, lasts = corpus.text_index.find(request.text)
        order = np.argsort(firsts, kind="stable")
        table = {SENTENCE: corpus.graph().sentence_of[firsts], "first": firsts, "last": lasts}
        found = _Collector(corpus.graph(), PLAIN_PATTERN, cells, start)
        found.add(rows_of(table, order))
        return found.matches()
    for block in (request.pattern, *request.filters):
        corpus.check(block)
    conditions = Conditions(corpus, corpus.graph(request.enhanced), progress)
    pattern = Join(conditions, request.pattern, Block((), ()))
    filters = [Join(conditions, block, request.pattern) for block in request.filters]
    sentences = conditions.sentences(request)
    countable = pattern.countable and _can_merge(request)
    found = _Collector(conditions.graph, request.pattern, cells, start)
    for table in pattern.run({SENTENCE: sentences[sentences >= start] if countable else sentences}):
        for join in filters:
            table = rows_of(table, np.flatnonzero(join.extends(table) != join.block.negated))
        found.add(table)
        if countable and found.room < 0:
            break
    if countable and (start or found.room < 0):
        found.by_sentence = _count(pattern, request.filters, {SENTENCE: sentences})
    return found.matches()


def _can_merge(request: Request) -> bool:
    """Whether the filter, made a part of the pattern, would give each match at most once."""
    return len(request.filters) <= 1 and not any(
        block.nodes
        or request.enhanced
        or any({Layer.BASIC, Layer.PARSED} <= edge.layers for edge in block.edges)
        for block in request.filters
    )


def _count(pattern: Join, filters: tuple[Block, ...], table: Table) -> Ints:
    if not filters:
        return pattern.count(table)
    merged = pattern.block._replace(clauses=pattern.block.clauses + filters[0].clauses)
    counts = Join(pattern.conditions, merged, Block((), ())).count(table)
    return pattern.count(table) - counts if filters[0].negated else counts


class _Collector:
    """Takes tables in order of sentence."""

    def __init__(self, graph: Graph, pattern: Block, cells: int, start: int) -> None:
        self.graph, self.pattern, self.start = graph, pattern, start
        names = (SENTENCE, *pattern.nodes, *(edge.name for edge in pattern.edges))
        self.kept: dict[str, list[Ints]] = {name: [np.zeros(0, np.int32)] for name in names}
        self.room = cells // len(names)
        self.by_sentence: Ints = np.zeros(len(graph.present), np.int64)

    def add(self, table: Table) -> None:
        np.add.at(self.by_sentence, table[SENTENCE], 1)
        skipped = int(np.count_nonzero(table[SENTENCE] < self.start))
        for name, pieces in self.kept.items() if self.room > 0 else ():
            pieces.append(table[name][skipped : skipped + self.room].astype(np.int32))
        self.room -= len(table[SENTENCE]) - skipped

    def matches(self) -> Matches:
        graph, pattern = self.graph, self.pattern
        table = {name: np.concatenate(self.kept.pop(name)) for name in list(self.kept)}
        if self.room < 0 and len(sentences := table[SENTENCE]):
            before = int(np.count_nonzero(sentences < sentences[-1]))
            if before and len(sentences) - before < self.by_sentence[sentences[-1]]:
                table = rows_of(table, slice(before))  # a sentence is kept in part only if it is alone
        table = rows_of(table, _reading_order(table, graph, pattern.nodes_by_interest))
        ids, decimals = graph.ids.astype(np.int16), graph.decimals.astype(np.int16)
        return Matches(
            pattern,
            plain=pattern is PLAIN_PATTERN,
            enhanced=graph.enhanced,
            by_sentence=self.by_sentence,
            sentences=table[SENTENCE],
            words={name: ids.take(table[name]) for name in pattern.nodes},
            decimals={name: decimals.take(table[name]) for name in pattern.nodes},
            label_codes={edge.name: table[edge.name] for edge in pattern.edges},
            labels=graph.labels,
        )


def _reading_order(table: Table, graph: Graph, names: tuple[str, ...]) -> Ints | slice:
    """By the first node, then the second, and on for as many as fit into one number."""
    if not names:
        return slice(None)
    keys = table[names[0]].astype(np.int64)
    width = 2 * int(np.diff(graph.starts).max(initial=1))  # above the spread of distances in a sentence
    for name in names[1 : 1 + 32 // width.bit_length()]:
        keys = keys * width + (table[name] - table[names[0]])
    return np.argsort(keys, kind="stable")
