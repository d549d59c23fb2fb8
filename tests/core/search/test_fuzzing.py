"""Whatever is typed gives an answer or a RequestError, and soon. FUZZ_ROUNDS asks for a longer run."""

import os
import random
import re
import time
from contextlib import suppress

import pytest

from core.search import Corpus, RequestError, group_by, parse_request, search
from core.search.parsing import MAX_CHARACTERS
from core.search.suggestions import EXAMPLES, PARSE_EXAMPLES, likely_keys
from core.treebank import read_text
from tests.trees import conllu

TEXT = conllu("Ann/PROPN/2/nsubj saw/VERB/0/root Rīga/PROPN/2/obj").replace("obj\t_", "obj\t2:obj")
CORPUS = Corpus(read_text(TEXT), read_text(TEXT.replace("obj", "obl")).trees)
REQUESTS = [
    *(example.text for example in EXAMPLES + PARSE_EXAMPLES),
    'pattern { e: A -[1=obj, !2]-> B$; A [form=re"\\(s\\|[^a-z]\\)+.*"]|[!x]; A.x <> B$.x }',
    'pattern { e: A -> B; e.1 = "obj" }',
    "pattern { A [lemma=/(?P<a>s){1,3}\\w*?(?=x)?/i]; A ->> B; B [] } with { * -[^E:a|P:b]-> A; A < B }",
    'global { is_not_tree; sent_id <> "a"|"b"; text = re".*" } without { X -[enhanced=yes]-> Y }',
]
KEYS = ["e.label", "e.delta", "H#D", "D.Case", "D -[det]-> *; H << D", 'e.1 = "obj"']
PIECES = [
    *sorted({piece for text in REQUESTS + KEYS for piece in re.findall(r"\w+|[-<>]+|.", text, re.DOTALL)}),
    *[
        "\x00",
        "\r",
        "\u2028",
        "\ud800",
        "😀",
        "٣",
        "²",
        "İ",
        "\\",
        "\\1",
        "(?",
        "(?i)",
        "(?L)",
        "{99999}",
        "9" * 5000,
    ],
]


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 10])
        new = rng.choice(["", rng.choice(PIECES), rng.choice(PIECES), text[start:end] * rng.choice([2, 9])])
        text = text[:start] + new + text[end:]
    return text


def test_mutated_requests_and_keys():
    rng, matches = random.Random(1), search(CORPUS, "pattern { e: H -> D }")
    answered = refused = 0
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "1500"))):
        text, started = mutated(rng.choice(REQUESTS), rng), time.process_time()
        try:
            found = search(CORPUS, text)
            group_by(CORPUS, found, [rng.choice(likely_keys(found, False) or ["X []"])])
            answered += 1
        except RequestError as error:
            assert 0 <= error.offset <= len(error.text), text
            assert "^" in error.with_caret()
            refused += 1
        with suppress(RequestError):
            group_by(CORPUS, matches, [mutated(rng.choice(KEYS), rng)])
        assert time.process_time() - started < 1, text
    assert min(answered, refused) > 150


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x" * 10**7, "characters"),
        ("pattern { A [" + "a," * 2000 + "a] }", "tests"),
        ("pattern { " + "A [];" * 101 + " }", "clauses"),
        ("with {}" * 101, "clauses"),
        ("pattern { " + "".join(f"N{number} [];" for number in range(31)) + " }", "nodes"),
        ("pattern { A [form=/" + "(" * 2000 + ")" * 2000 + "/] }", "nested"),
        ("pattern { A [form=/(a{999}){999}/] }", "repeats"),
    ],
    ids=lambda value: value[:12],
)
def test_a_request_past_a_limit_is_refused(text, limit):
    with pytest.raises(RequestError) as raised:
        parse_request(text)
    assert "limit" in raised.value.cause
    assert limit in raised.value.cause


@pytest.mark.parametrize("piece", ["{", "[", '"', "/", " ", "%", "a", "a-", "a.", "\\", "=", "a <"])
def test_the_longest_request_is_read_in_linear_time(piece):
    for opening in ("", "pattern { ", "pattern { A [x=", "pattern { A [x=/", 'pattern { A [x=re"'):
        closing = {"/": "/] }", '"': '"] }'}.get(opening[-1:], "x")
        text, started = opening + piece * ((MAX_CHARACTERS - 30) // len(piece)) + closing, time.process_time()
        with suppress(RequestError):
            search(CORPUS, text)
        assert time.process_time() - started < 1, opening
