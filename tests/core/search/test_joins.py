"""The joins against a matcher that tries every assignment, and their behaviour on large requests."""

import gc
import math
import random
import tracemalloc
from collections import Counter
from itertools import product

import networkx
import pytest

from core.errors import TreebenchError
from core.progress import Progress
from core.search import Corpus, graph, group_by, search, tables
from core.treebank import Tree, read_text
from tests.trees import treebank_of

LABELS = ["a", "a:x", "b"]
ARROWS = {
    "->": lambda label: not label.startswith("P:"),
    "-[a]->": lambda label: label == "a",
    "-[^a|b]->": lambda label: label not in ("a", "b") and not label.startswith("P:"),
    "-[1=a]->": lambda label: label in ("a", "a:x", "E:a", "E:a:x"),
    "-[E:a|E:b]->": lambda label: label in ("E:a", "E:b"),
    "-[P:b|a]->": lambda label: label in ("P:b", "a"),
    "-[^P:b]->": lambda label: label in ("P:a", "P:a:x"),
}
NODE_TESTS = {
    "[]": lambda value: True,
    "[F=p]": lambda value: value == "p",
    "[F<>p]": lambda value: value == "q",
    "[!F]|[F=q]": lambda value: value != "p",
}


class Sentence:
    """A random sentence with a parse, enhanced edges and perhaps an empty node."""

    def __init__(self, rng):
        size = rng.randint(1, 4)
        self.gold, self.parsed = (self.random_tree(rng, size) for _ in range(2))
        self.nodes = list(range(size + 1))
        if rng.random() < 0.5:
            after = rng.randint(0, size)
            self.nodes.insert(after + 1, f"{after}.1")
        self.values = {node: rng.choice(["p", "q", None]) if node else None for node in self.nodes}
        self.enhanced = sorted(
            {(rng.choice(self.nodes), rng.choice(self.nodes[1:]), rng.choice(LABELS)) for _ in self.nodes},
            key=str,
        )

    @staticmethod
    def random_tree(rng, size):
        order, heads = [0, *rng.sample(range(1, size + 1), size)], [0] * (size + 1)
        for place, word in enumerate(order[1:], 1):
            heads[word] = rng.choice(order[:place])
        return Tree(heads, ["", *rng.choices(LABELS, k=size)])

    def conllu(self):
        lines = []
        for node in self.nodes[1:]:
            arc = self.gold.arc(node) if isinstance(node, int) else "__"
            deps = "|".join(f"{head}:{label}" for head, to, label in self.enhanced if to == node) or "_"
            feats = f"F={self.values[node]}" if self.values[node] else "_"
            lines.append("\t".join(map(str, [node, "w", "_", "_", "_", feats, *arc, deps, "_"])))
        return "\n".join(lines) + "\n\n"

    def show(self, enhanced):
        self.shown = [node for node in self.nodes if enhanced or isinstance(node, int)]
        self.edges = [(self.gold.heads[w], w, self.gold.labels[w]) for w in self.gold.words]
        self.edges += [(head, to, f"E:{label}") for head, to, label in self.enhanced if enhanced]
        self.paths = networkx.transitive_closure(networkx.DiGraph([edge[:2] for edge in self.edges]))
        self.edges += [(self.parsed.heads[w], w, f"P:{self.parsed.labels[w]}") for w in self.parsed.words]

    def ways(self, clause, nodes):
        """In how many ways the clause holds: only parallel edges make that more than one."""
        first, operator, second = clause
        one, other = nodes.get(first), nodes.get(second)
        if operator in NODE_TESTS:
            return NODE_TESTS[operator](self.values[one])
        if operator in ARROWS:
            count = sum(
                one in (h, None) and other in (d, None) and ARROWS[operator](a) for h, d, a in self.edges
            )
            return count > 0 if "*" in clause else count
        if operator in ("=", "<>"):
            values = self.values[one], self.values[other]
            return None not in values and (values[0] == values[1]) == (operator == "=")
        gap = self.shown.index(other) - self.shown.index(one)
        return {"<": gap == 1, "<<": gap > 0, ">": gap == -1, ">>": gap < 0}.get(
            operator, self.paths.has_edge(one, other)
        )

    def matches(self, names, clauses, bound):
        for chosen in product(self.shown, repeat=len(names)):
            nodes = bound | dict(zip(names, chosen, strict=True))
            distinct = [node for name, node in nodes.items() if not name.endswith("$")]
            ways = len(set(distinct)) == len(distinct)
            for clause in clauses:
                ways = ways and ways * self.ways(clause, nodes)
            yield from [nodes] * ways


def random_clauses(rng, new, outer):
    names = outer + new
    clauses = [(name, rng.choice(["[]", "[]", *NODE_TESTS]), "") for name in new]
    for _ in range(rng.randint(0, 3) if names else 0):
        first, second = rng.sample(names, 2) if len(names) > 1 and rng.random() < 0.95 else [names[0]] * 2
        arrow = rng.choice(["->", *ARROWS])
        clauses += rng.choices(
            [
                (first, arrow, second),
                rng.choice([(first, arrow, "*"), ("*", arrow, second), (first, "[F=p]", "")]),
                (first, rng.choice(["<", "<<", ">", ">>", "->>", "->>", "=", "<>"]), second),
            ],
            weights=[3, 1, 3],
        )
    return rng.sample(clauses, len(clauses))


def written(kind, clauses):
    texts = (f"{a}.F {op} {b}.F" if op in ("=", "<>") else f"{a} {op} {b}" for a, op, b in clauses)
    return f"{kind} {{ {'; '.join(texts)} }}"


@pytest.mark.parametrize("piece", [3, 1000])
def test_joins_agree_with_trying_every_assignment(piece, monkeypatch):
    monkeypatch.setattr(tables, "PIECE_ROWS", piece)
    monkeypatch.setattr(graph, "WALK_CELLS", piece * 3)
    rng = random.Random(piece)
    sentences = [Sentence(rng) for _ in range(8)]
    parsed = treebank_of(*(sentence.parsed for sentence in sentences)).trees
    corpus = Corpus(read_text("".join(sentence.conllu() for sentence in sentences)), parsed)
    fruitful = 0
    for _ in range(400):
        names = rng.sample(["A", "B", "C", "D$"], rng.choice([0, 1, 2, 2, 3, 3]))
        pattern, filters = random_clauses(rng, names, []), []
        for kind in rng.choices(["with", "without"], k=rng.choice([0, 0, 1, 2])):
            new = rng.sample(["X", "Y", "Z$"], rng.randint(0, 2))
            filters.append((kind, new, random_clauses(rng, new, names)))
        text = " ".join([written("pattern", pattern), *(written(kind, body) for kind, _, body in filters)])
        expected = Counter()
        for index, sentence in enumerate(sentences):
            sentence.show(enhanced="E:" in text)
            for nodes in sentence.matches(names, pattern, {}):
                if all(
                    (next(sentence.matches(new, body, nodes), None) is None) == (kind == "without")
                    for kind, new, body in filters
                ):
                    expected[index, *nodes.values()] += 1
        matches = search(corpus, text)
        found = [
            (matches.sentences[row], *(matches.node(row, n) for n in names)) for row in range(len(matches))
        ]
        assert Counter(found) == expected, text
        places = list(map(matches.place, range(len(matches))))
        assert places == sorted(places)
        some = search(corpus, text, cells=rng.choice([0, 30]), start=rng.choice([0, 3]))
        assert some.by_sentence.tolist() == matches.by_sentence.tolist(), text
        assert set(map(some.place, range(len(some)))) <= set(places)
        fruitful += bool(expected)
    assert fruitful > 150


def test_counting_loose_nodes_agrees_with_listing_them():
    rng = random.Random(1)
    sentences = [Sentence(rng) for _ in range(30)]
    parsed = treebank_of(*(sentence.parsed for sentence in sentences)).trees
    corpus = Corpus(read_text("".join(sentence.conllu() for sentence in sentences)), parsed)
    for _ in range(300):
        names = rng.sample(["A", "B", "C", "D", "E", "F$"], rng.randint(2, 5))
        clauses = [(name, rng.choice(["[]", "[]", "[!F]|[F=q]"]), "") for name in names]
        for _ in range(rng.randint(0, 2)):
            first, second = rng.sample(names, 2)
            clauses.append((first, rng.choice(["<", "<<", ">>", "->"]), second))
        text = written("pattern", clauses)
        if rng.random() < 0.5:
            text += written(rng.choice(["with", "without"]), random_clauses(rng, [], names))
        counted, listed = search(corpus, text, cells=0), search(corpus, text)
        assert listed.complete
        assert counted.by_sentence.tolist() == listed.by_sentence.tolist(), text


def test_a_million_million_matches_are_counted():
    assert search(chain(1000), "pattern { A []; B []; C []; D [] }", cells=0).count == math.perm(1001, 4)
    with pytest.raises(TreebenchError, match="too many"):
        search(chain(3000), "pattern { A []; B []; C []; D []; E []; F [] }", cells=0)


def chain(size):
    return Corpus(treebank_of(Tree([0, *range(size)], ["", *["dep"] * size])))


def test_a_tree_a_thousand_words_deep():
    assert search(chain(1000), "pattern { A []; B []; A ->> B }").count == 1001 * 1000 // 2


def test_a_search_and_an_old_corpus_leave_no_arrays_behind():
    gold, request = (
        chain(1000).treebank,
        "pattern { A -> B; B ->> C; C [form=w9]; D []; C < D; E []; A.form = E.form }",
    )
    search(Corpus(gold), request)
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(3):
            search(Corpus(gold), request)
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()
        gc.enable()


def test_a_filter_stops_at_its_first_way():
    many = "; ".join(f"N{number} []" for number in range(8))
    assert search(chain(30), f"pattern {{ A [] }} with {{ {many} }}").count == 31


def test_matches_past_the_limit_are_counted_but_not_kept():
    corpus = chain(300)
    matches = search(corpus, "pattern { A []; B [] }", cells=300)
    assert (matches.count, len(matches), matches.complete) == (301 * 300, 100, False)
    with pytest.raises(TreebenchError, match="Narrow"):
        group_by(corpus, matches, ["A.form"])


class Cancel(Progress, Exception):
    def update(self, done, stage):
        self.stage = stage
        raise self


def test_an_endless_request_reports_progress_in_bounded_memory():
    corpus = chain(1000)
    tracemalloc.start()
    try:
        with pytest.raises(Cancel):
            search(
                corpus,
                "pattern { A []; B []; C []; D []; E []; F []; G []; H [] }",
                cells=0,
                progress=Cancel(),
            )
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()


def test_an_expression_is_announced_before_it_can_hang():
    corpus = Corpus(read_text(f"1\t{'a' * 99}\t_\t_\t_\t_\t0\troot\t_\t_\n"))
    with pytest.raises(Cancel) as raised:
        search(corpus, "pattern { W [form=/(a+)+b/] }", progress=Cancel())
    assert "regular expression" in raised.value.stage
