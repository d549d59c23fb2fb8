"""Function-head transforms as data: the TOML files that linguists write, and the built-in ones."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from core.errors import FileError, RepresentationError
from core.files import read_toml
from core.treebank import Field, Sentence, Source, Tree
from core.treebank.column import join_fields
from resources import RESOURCES

MAX_RULE_BYTES = 64 * 2**10
TESTED_FIELDS = {"form": Field.FORM, "lemma": Field.LEMMA, "upos": Field.UPOS, "xpos": Field.XPOS}
_TEXTS = ("name", "title", "explanation", "complement_title", "example")
_LABEL_LISTS = ("head_level", "stay_in_full", "stay_in_full_ud2")


@dataclass(frozen=True, eq=False)
class Rule:
    """docs/representations.md describes the keys."""

    data: dict[str, Any]  # as written, to travel inside files and models
    name: str
    title: str
    explanation: str
    complement_title: str
    example: str
    promote: Mapping[str, str]  # the base of a function word's label: that of its complement
    never: tuple[tuple[tuple[Field, frozenset[str]], ...], ...]
    head_level: frozenset[str]
    stay_in_full: frozenset[str]
    stay_in_full_ud2: frozenset[str]

    def stays_in_full(self, source: Source) -> frozenset[str]:
        return self.stay_in_full | self.stay_in_full_ud2 if source == "ud2" else self.stay_in_full

    def exempt(self, sentence: Sentence, words: list[int]) -> list[int]:
        """Those of the words that pass all the tests of one `[[never]]` table."""
        found = []
        for tests in self.never:
            passing = words
            for field, values in tests:
                written = _fields(sentence, passing, field) if passing else []
                compared = map(str.lower, written) if field is Field.FORM else written
                passing = list(compress(passing, map(values.__contains__, compared)))
            found += passing
        return found

    @classmethod
    def from_data(cls, data: Any) -> Rule:
        _require(isinstance(data, dict), "A rule is a table of keys and values.")
        _check_keys(data, [*_TEXTS, *_LABEL_LISTS, "promote", "never"])
        name = data.get("name")
        _require(
            isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9]{0,30}head", name) is not None,
            'A rule needs a name of small letters and digits that ends in “head”, such as name = "dethead".',
        )
        defaults = {"title": name, "explanation": "", "complement_title": "complement", "example": ""}
        texts = {key: data.get(key, defaults.get(key)) for key in _TEXTS}
        for key, text in texts.items():
            _require(isinstance(text, str), f"{key} must be text in quotes.")
        _check_example(str(texts["example"]))
        lists: dict[str, Any] = {key: frozenset(_bases(data.get(key, []), key)) for key in _LABEL_LISTS}
        promote = _promotions(data.get("promote"), lists["head_level"])
        never = _exemptions(data.get("never", []))
        _check_size(json.dumps(data, ensure_ascii=False))
        return cls(data=data, promote=promote, never=never, **texts, **lists)


def _fields(sentence: Sentence, words: list[int], field: Field) -> list[str]:
    """`sentence.field` for many words at once."""
    treebank, rows = sentence.treebank, np.array(words) + (sentence.first - 1)
    if field in treebank.replaced:
        return treebank.replaced[field].take(rows).strings()
    starts = treebank.bounds[rows, field]
    return (
        join_fields(treebank.text, starts, treebank.bounds[rows, field + 1] - starts)
        .decode()
        .split("\t")[:-1]
    )


def read_rule(path: Path) -> Rule:
    try:
        return Rule.from_data(read_toml(path, MAX_RULE_BYTES))
    except RepresentationError as error:
        raise FileError(path, None, str(error)) from error


@cache
def built_in_rules() -> list[Rule]:
    return [read_rule(path) for path in sorted((RESOURCES / "rules").glob("*.toml"))]


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise RepresentationError(message)


def _check_size(written: str) -> None:
    """For a rule that came as JSON, inside a treebank, a model or a workspace."""
    _require(len(written) <= 2 * MAX_RULE_BYTES, f"A rule is over the limit of {MAX_RULE_BYTES >> 10} KiB.")
    _require(not re.search("[\ud800-\udfff]", written), "A rule holds half a character.")


def _check_keys(table: dict[str, Any], known: list[str]) -> None:
    for key in table:
        _require(key in known, f"“{key}” is not a key here; use {', '.join(known)}.")


def _check_example(example: str) -> None:
    words = [re.fullmatch(r"[^/]+/[^/]+/([0-9]{1,2})/[^/]+", word) for word in example.split()]
    heads = [0, *(int(word[1]) for word in words if word)]
    _require(
        all(words) and max(heads) < len(heads) == len(Tree(heads, []).preorder()),
        'example must be a tree of form/UPOS/head/label, such as "the/DET/2/det dog/NOUN/0/root".',
    )


def _texts(values: Any, key: str) -> list[str]:
    is_list = isinstance(values, list) and all(isinstance(value, str) for value in values)
    _require(is_list, f'{key} must be a list of texts, such as ["a", "b"].')
    return values


def _bases(values: Any, key: str) -> list[str]:
    for label in _texts(values, key):
        _require(
            re.fullmatch(r"\w+", label) is not None, f"“{label}” in {key} must be a label with no subtype."
        )
    return values


def _promotions(table: Any, head_level: frozenset[str]) -> dict[str, str]:
    _require(
        isinstance(table, dict) and bool(table),
        'A rule needs a [promote] table that names the complement of each label, such as det = "noun".',
    )
    labels = _bases([*table, *table.values()], "[promote]")
    for label, count in Counter(labels).items():
        _require(count == 1, f"“{label}” stands twice in [promote], so it could not be inverted.")
        _require(label not in head_level, f"“{label}” cannot be both in [promote] and head-level.")
        _require(label not in ("dep", "root"), f"“{label}” cannot stand in [promote]: the inverse writes it.")
    return table


def _exemptions(tables: Any) -> tuple[tuple[tuple[Field, frozenset[str]], ...], ...]:
    is_list = isinstance(tables, list) and all(isinstance(table, dict) and table for table in tables)
    _require(is_list, "Write each exception as a [[never]] table with form, lemma, upos or xpos.")
    for table in tables:
        _check_keys(table, list(TESTED_FIELDS))
    return tuple(
        tuple(
            (TESTED_FIELDS[key], frozenset(map(str.lower if key == "form" else str, _texts(values, key))))
            for key, values in table.items()
        )
        for table in tables
    )
