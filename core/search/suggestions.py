"""Requests that teach the language, and the keys that suit a request."""

from typing import NamedTuple

from core.search.matches import Matches
from core.search.request import Node

MAX_SUGGESTED_NODES = 4


class Example(NamedTuple):
    title: str
    text: str
    keys: tuple[str, ...] = ()


EXAMPLES = [
    Example("A phrase, as plain text", "of the"),
    Example("Words by tag and feature", "pattern { W [upos=NOUN|PROPN, Number=Plur] }", ("W.lemma",)),
    Example("Words by a regular expression", "pattern { W [form=/.*ing/i] }", ("W.upos",)),
    Example(
        "A label, with any subtype",
        "% 1=nsubj is the label's first part; -[nsubj]-> would be the whole label\n"
        "pattern { e: H -[1=nsubj]-> D }",
        ("e.label",),
    ),
    Example(
        "The order of subject, verb and object",
        "pattern { V -[obj]-> O; V -[1=nsubj]-> S }",
        ("S#V#O",),
    ),
    Example(
        "A subject after its head",
        "% << is anywhere before, and < just before\npattern { H -[1=nsubj]-> S; H << S }",
    ),
    Example(
        "A singular noun without a determiner",
        "pattern { N [upos=NOUN, Number=Sing] }\nwithout { N -[det|nmod:poss]-> * }  % * is any word",
    ),
    Example("A subject that does not agree", "pattern { V -[nsubj]-> S; V.Number <> S.Number }"),
    Example("Sentences with crossing arcs", "global { is_not_projective }"),
    Example(
        "A subject only in the enhanced graph",
        "% E: marks an edge from DEPS\npattern { V -[E:nsubj]-> S } without { V -[nsubj]-> S }",
    ),
]
PARSE_EXAMPLES = [
    Example(
        "obl parsed as nmod",
        "% P: marks an arc of the parse, and * is any head\npattern { H -[obl]-> D; * -[P:nmod]-> D }",
    ),
    Example(
        "Prepositional phrases on the wrong head",
        "% differs is head, label or both\npattern { N [differs=head|both]; N -[case]-> * }",
    ),
    Example(
        "Introduced errors under a copula",
        "% Where the copula is the head, as in cophead_f\n"
        "pattern { C [upos=AUX, lemma=be]; C -> D; D [blame=introduced] }",
    ),
    Example(
        "Introduced errors beside a copula, in UD",
        "% blame is correct, parser, introduced or forgiven\n"
        "pattern { H -> D; H -[cop]-> *; D [blame=introduced] }",
    ),
    Example("Introduced errors by cause", "pattern { W [blame=introduced] }", ("W.cause",)),
    Example(
        "Confused labels",
        "% G$ may be the same word as H\npattern { g: H -> D; p: G$ -[parsed=yes]-> D; g.label <> p.label }",
        ("g.label", "p.label"),
    ),
]


def likely_keys(matches: Matches, with_parse: bool) -> list[str]:
    pattern = matches.pattern
    nodes = pattern.nodes_by_interest[: 1 if matches.plain else MAX_SUGGESTED_NODES]
    keys = [f"{name}.label" for name in matches.edge_names]
    keys += [f"{name}.{feature}" for name in nodes for feature in ("upos", "lemma", "form")]
    for clause in pattern.clauses:
        if isinstance(clause, Node) and clause.name in nodes:
            keys += [f"{clause.name}.{test.feature}" for tests in clause.alternatives for test in tests]
    keys += ["#".join(sorted(nodes, key=pattern.nodes.index))] if len(nodes) > 1 else []
    keys += [f"{name}.{measure}" for name in matches.edge_names for measure in ("length", "delta")]
    keys += [f"{name}.{part}" for name in nodes[:1] if with_parse for part in ("differs", "blame", "cause")]
    return list(dict.fromkeys(keys))
