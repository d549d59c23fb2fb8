"""Matches sorted into groups by one or two keys."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.errors import TreebenchError
from core.progress import SILENT, Progress
from core.search.conditions import Conditions
from core.search.corpus import Corpus
from core.search.joins import Join
from core.search.matches import Matches
from core.search.parsing import parse_key
from core.search.request import FeatureKey, Key, OrderKey, WhetherKey
from core.search.tables import SENTENCE, Table
from core.treebank import Column, Ints

MAX_KEYS = 2
UNDEFINED = "__undefined__"


class Group(NamedTuple):
    values: tuple[str, ...]  # one for each key
    size: int


class Groups(NamedTuple):
    keys: tuple[str, ...]
    groups: list[Group]  # the largest first
    of_match: Ints  # for each match, its place in `groups`


def group_by(corpus: Corpus, matches: Matches, keys: Sequence[str], progress: Progress = SILENT) -> Groups:
    if not 1 <= len(keys) <= MAX_KEYS:
        raise TreebenchError(f"Matches are grouped by one or two keys, not by {len(keys)}.")
    parsed = [parse_key(key, matches.pattern) for key in keys]
    matches.require_complete()
    columns = [_key_column(corpus, matches, key, progress) for key in parsed]
    examples, of_match = _distinct_rows([column.codes for column in columns])
    values = zip(*(column.take(examples).strings() for column in columns), strict=True)
    groups = list(map(Group, values, np.bincount(of_match).tolist()))
    order = sorted(range(len(groups)), key=lambda group: (-groups[group].size, groups[group].values))
    return Groups(tuple(keys), [groups[group] for group in order], np.argsort(order)[of_match])


def _distinct_rows(columns: list[Ints]) -> tuple[Ints, Ints]:
    """One row for each combination of codes, and for every row the number of its combination."""
    examples = numbers = np.zeros(len(columns[0]), np.int64)
    for codes in columns:
        combined = numbers * (int(codes.max(initial=0)) + 1) + codes
        _, examples, numbers = np.unique(combined, return_index=True, return_inverse=True)
    return examples, numbers


def _key_column(corpus: Corpus, matches: Matches, key: Key, progress: Progress) -> Column:
    graph = corpus.graph(matches.enhanced or (isinstance(key, WhetherKey) and key.enhanced))
    conditions = Conditions(corpus, graph, progress)
    table = {SENTENCE: matches.sentences, **matches.label_codes}
    for name, words in matches.words.items():
        table[name] = graph.nodes_at(matches.sentences, words, matches.decimals[name])
    if isinstance(key, WhetherKey):
        corpus.check(key.block)
        return Column(Join(conditions, key.block, matches.pattern).extends(table).astype(int), ["No", "Yes"])
    if isinstance(key, OrderKey):
        return _word_order(table, key.names)
    return _feature(conditions, matches, table, key)


def _feature(conditions: Conditions, matches: Matches, table: Table, key: FeatureKey) -> Column:
    edge = next((edge for edge in matches.pattern.edges if edge.name == key.name), None)
    if edge and key.feature in ("length", "delta"):
        deltas = table[str(edge.dependent)] - table[str(edge.head)]
        values, codes = np.unique(deltas if key.feature == "delta" else np.abs(deltas), return_inverse=True)
        return Column(codes, list(map(str, values.tolist())))
    conditions.corpus.check_feature(key.feature, key.place)
    column = conditions.column(key.feature, of_edge=edge is not None)
    return Column(column.codes[table[key.name]], [value or UNDEFINED for value in column.values])


def _word_order(table: Table, names: tuple[str, ...]) -> Column:
    ranks = [np.sum([table[other] < table[name] for other in names], axis=0) for name in names]
    examples, codes = _distinct_rows(ranks)

    def written(row: int) -> str:
        places: dict[int, list[str]] = {}
        for name, rank in zip(names, ranks, strict=True):
            places.setdefault(rank[row], []).append(name)
        return " << ".join(" = ".join(places[rank]) for rank in sorted(places))  # `$` names can coincide

    return Column(codes, [written(row) for row in examples.tolist()])
