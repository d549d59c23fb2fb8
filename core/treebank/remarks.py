"""What is wrong in a treebank but does not stop the use of its trees."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.treebank.column import Column, Field, Flags
from core.treebank.scan import excerpt
from core.treebank.tree import base
from core.treebank.treebank import Treebank
from core.treebank.universal import RELATIONS, UPOS

MAX_OF_A_KIND = 200

# CONJ is UD v1's name for CCONJ.
_UNIVERSAL_TAGS = frozenset([*UPOS, "CONJ", "_"])
_FEATURE = re.compile(r"[^\s=|]+=[^\s=|]+")
_ENHANCED_ARC = re.compile(r"([0-9]{1,6})(\.[0-9]+)?:\S+")
_EMPTY_NODE = re.compile(rb"\n[0-9]+\.[0-9]+\t")
_ROW_ID = re.compile(r"^([0-9]+)(\.[0-9]+)?\t", re.MULTILINE)


class Remark(NamedTuple):
    sentence: int
    word: int  # an ID, or 0 for the whole sentence
    line: int  # in the sentence's own file
    cause: str


def remarks(treebank: Treebank) -> list[Remark]:
    """In the order of the text. Past the first few of a kind, the last one says how many more there are."""
    checks = _Checks(treebank)
    kinds = [checks.repeated_ids(), checks.missing_forms()]
    if treebank.source != "pml":
        kinds += [*checks.roots(), checks.tags(), checks.features(), *checks.enhanced_arcs()]
        kinds += [checks.empty_nodes(), *checks.spelling()]
    return sorted(remark for kind in kinds for remark in kind)


class _Checks:
    def __init__(self, treebank: Treebank) -> None:
        self.treebank, self.trees = treebank, treebank.trees
        self.forms = treebank.column(Field.FORM)

    def repeated_ids(self) -> list[Remark]:
        treebank, repeats = self.treebank, []
        firsts: dict[str, int] = {}
        for index, name in enumerate(treebank.comments("sent_id")):
            if name and firsts.setdefault(name, index) != index:
                repeats.append((index, firsts[name], excerpt(name)))

        def remark(position: int) -> Remark:
            index, first, name = repeats[position]
            file = treebank.origin(first).name
            place = "" if file == treebank.origin(index).name else f" of {Path(file).name}"
            cause = (
                f"The sent_id “{name}” is also that of the sentence on line {treebank.lines[first]}{place}."
            )
            return Remark(index, 0, int(treebank.lines[index]), cause)

        return _capped(range(len(repeats)), remark)

    def missing_forms(self) -> list[Remark]:
        missing = self.forms.test("_".__eq__)
        if 2 * np.count_nonzero(missing) <= len(missing):
            return []
        cause = "Most forms in this treebank are _, as in those whose text is licensed apart."
        return [self._at(int(missing.argmax()), cause)]

    def roots(self) -> Iterator[list[Remark]]:
        trees = self.trees
        on_root, called_root = (
            trees.heads == 0,
            trees.labels.test(lambda label: label.split(":")[0] == "root"),
        )
        later = on_root.copy()
        roots = np.flatnonzero(on_root)
        later[roots[np.diff(trees.sentence_of[roots], prepend=-1) > 0]] = False
        yield self._of(later, lambda word: "hangs on the root, as an earlier word does; UD allows only one.")
        if called_root.any():  # or the labels are not UD's
            yield self._of(
                on_root & ~called_root,
                lambda word: f"has head 0 but the label “{_value(trees.labels, word)}”; UD calls that root.",
            )
            yield self._of(
                called_root & (trees.heads > 0),
                lambda word: f"has the label root but head {trees.heads[word]}.",
            )
        yield self._of((trees.heads >= 0) & trees.labels.test("_".__eq__), lambda word: "has no label yet.")
        unknown = trees.labels.test(lambda label: base(label) not in (*RELATIONS, "_"))
        if self.treebank.source == "ud2" and 10 * np.count_nonzero(unknown) < len(
            unknown
        ):  # or they are its own
            yield self._of(
                unknown,
                lambda word: f"has the label “{_value(trees.labels, word)}”, which is not one of UD’s.",
            )

    def tags(self) -> list[Remark]:
        tags = self.treebank.column(Field.UPOS)
        unknown = ~tags.test(_UNIVERSAL_TAGS.__contains__)
        if 2 * np.count_nonzero(unknown) > len(unknown):  # a tag set of its own
            return []
        return self._of(
            unknown, lambda word: f"has the tag “{_value(tags, word)}”, which is not one of UD’s."
        )

    def features(self) -> list[Remark]:
        features = self.treebank.column(Field.FEATS)
        if not any("=" in value for value in features.values):  # CoNLL-X asks for no names
            return []
        return self._of(
            ~features.test(_are_features),
            lambda word: (
                f"has FEATS “{_value(features, word)}”; write Name=Value|Name=Value, each name once."
            ),
        )

    @cached_property
    def _nodes(self) -> dict[int, list[tuple[int, str]]]:
        """For each sentence with an empty node, all its IDs in two parts, such as 3 and ".1"."""
        offsets = np.array([node.start() for node in _EMPTY_NODE.finditer(b"\n" + self.treebank.text.data)])
        firsts, ends = np.searchsorted(offsets, self.treebank.spans.T)
        return {
            index: [(int(whole[:6]), part) for whole, part in _ROW_ID.findall(self.treebank[index].raw)]
            for index in np.flatnonzero((firsts < ends) & (self.trees.lengths > 0)).tolist()
        }

    def enhanced_arcs(self) -> Iterator[list[Remark]]:
        trees, graph = self.trees, self.treebank.column(Field.DEPS)
        arcs = [
            [] if value == "_" else list(map(_ENHANCED_ARC.fullmatch, value.split("|")))
            for value in graph.values
        ]
        yield self._of(
            np.array([None in each for each in arcs], bool)[graph.codes],
            lambda word: f"has DEPS “{_value(graph, word)}”; write head:label|head:label.",
        )
        heads = [[(int(arc[1]), arc[2] or "") for arc in each if arc] for each in arcs]
        highest = np.array([max(each, default=(0, ""))[0] for each in heads], np.int32)
        missing = highest[graph.codes] > trees.lengths[trees.sentence_of]
        on_empty = np.array([any(part for _, part in each) for each in heads], bool)
        nodes = {index: {(0, ""), *ids} for index, ids in self._nodes.items()}
        for word in np.flatnonzero(on_empty[graph.codes]).tolist():
            missing[word] = not nodes.get(trees.sentence_of.item(word), set()).issuperset(
                heads[graph.codes[word]]
            )
        yield self._of(
            missing, lambda word: f"has DEPS “{_value(graph, word)}”, with a head that is not there."
        )

    def empty_nodes(self) -> list[Remark]:
        found = []
        for index, ids in self._nodes.items():
            word, count = 0, 0
            for whole, part in ids:
                word, count = (word, count + 1) if part else (whole, 0)
                if part and (whole, part) != (word, f".{count}"):
                    found.append((index, f"{whole}{part}", f"{word}.{count}"))
                    break

        def remark(position: int) -> Remark:
            index, written, right = found[position]
            cause = f"The empty node {written} stands where {right} should come."
            return Remark(index, 0, self._line(index, written), cause)

        return _capped(range(len(found)), remark)

    def spelling(self) -> Iterator[list[Remark]]:
        for column in self.forms, self.treebank.column(Field.LEMMA):
            yield self._of(
                column.test(lambda value: value != value.strip()),
                lambda word: "has a space at the start or end of its form or lemma.",
            )
            yield self._of(
                ~column.test(partial(unicodedata.is_normalized, "NFC")),
                lambda word: (
                    "is not in Unicode’s normal form NFC, so it differs from words that look the same."
                ),
            )

    def _of(self, words: Flags, predicate: Callable[[int], str]) -> list[Remark]:
        def remark(word: int) -> Remark:
            return self._at(word, f"Word {self.trees.ids[word]} {predicate(word)}")

        return _capped(np.flatnonzero(words).tolist(), remark)

    def _at(self, word: int, cause: str) -> Remark:
        index, number = self.trees.locate(word)
        return Remark(index, number, self._line(index, self.treebank[index].field(number, Field.ID)), cause)

    def _line(self, index: int, written_id: str) -> int:
        first = int(self.treebank.lines[index])
        if self.treebank.header.has_phrases:
            return first
        lines = self.treebank[index].raw.split("\n")
        rows = [number for number, line in enumerate(lines) if line[:1].isdigit()]
        own = (number for number in rows if lines[number].startswith(f"{written_id}\t"))
        return first + next(own, rows[0]) - rows[0]


def _capped(places: Sequence[int], remark: Callable[[int], Remark]) -> list[Remark]:
    found = list(map(remark, islice(places, MAX_OF_A_KIND)))
    if more := len(places) - len(found):
        found[-1] = found[-1]._replace(cause=f"{found[-1].cause} {more:,} more like it are not listed.")
    return found


def _value(column: Column, word: int) -> str:
    return excerpt(column.values[column.codes[word]])


def _are_features(value: str) -> bool:
    features = value.split("|")
    names = {feature.partition("=")[0] for feature in features}
    return value == "_" or (len(names) == len(features) and all(map(_FEATURE.fullmatch, features)))
