"""The `# global.` lines by which a file says what it is."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Literal, cast, get_args

from core.errors import FileError
from core.treebank.column import Column
from core.treebank.dialects import STANDARD, columns_named
from core.treebank.tree import base

Source = Literal["ud1", "ud2", "pml"]

UD1_BASES = frozenset({"dobj", "nsubjpass", "csubjpass", "auxpass", "mwe", "name", "neg"})

HYBRID_TREE_KEY = "treebench.hybrid_tree"  # the comment in which a PML tree travels; it is never written

# Written without "^" so that the search can skip ahead to a literal.
_LINE = re.compile(rb"# global\.(representation|source|rules|seen_in_training|columns) *= *([^\n]*)\n")


@dataclass(frozen=True)
class Header:
    representation: str | None = None  # None where the file does not say
    source: Source | None = None
    rules: tuple[dict[str, Any], ...] = ()  # users' own rules that the representation needs
    seen_in_training: float = 0.0  # for a parse: the percentage of its words that the parser trained on
    has_phrases: bool = False  # read from PML itself, so that each sentence has its hybrid tree

    def lines(self) -> list[str]:
        values = {}
        if self.representation not in (None, "ud"):
            values = {"representation": self.representation, "source": self.source}
            if self.rules:
                values["rules"] = json.dumps(self.rules)
        if self.seen_in_training:
            values["seen_in_training"] = f"{self.seen_in_training:.1f}%"
        return [f"# global.{key} = {value}" for key, value in values.items()]


def ud_version(labels: Column) -> Source:
    return "ud1" if any(base(label) in UD1_BASES for label in labels.used_values()) else "ud2"


def _header_lines(text: bytes | bytearray) -> list[re.Match[bytes]]:
    return [line for line in _LINE.finditer(text) if line.start() == 0 or text[line.start() - 1] == ord("\n")]


def read_header(text: bytes | bytearray, first_word: int, name: str) -> Header:
    """`first_word` is the offset of the first word: a line after it may only repeat an earlier one."""
    values: dict[str, str] = {}
    for line in _header_lines(text):
        key, value = line[1].decode(), line[2].decode().strip()
        try:
            _check(key, value)
            if line.start() < first_word:
                values.setdefault(key, value)
            if key in ("representation", "source", "rules") and values.get(key) != value:
                raise ValueError(f"The {key} changes to “{value}” here. A file can hold only one.")
        except ValueError as error:
            raise FileError(name, text.count(b"\n", 0, line.start()) + 1, str(error)) from error
    return Header(
        values.get("representation"),
        cast(Source | None, values.get("source")),
        tuple(json.loads(values.get("rules", "[]"))),
        float(values.get("seen_in_training", "0").rstrip("%")),
    )


def _check(key: str, value: str) -> None:
    if key == "source" and value not in get_args(Source):
        raise ValueError(f"The source is “{value}”; use ud1, ud2 or pml.")
    if key == "columns" and columns_named(value) != STANDARD:
        raise ValueError("The columns change here. A file names them once, in its first line.")
    if key == "seen_in_training" and not re.fullmatch(r"(100|[0-9]{1,2})(\.[0-9]+)?%", value):
        raise ValueError(f"“{value}” is not a percentage.")
    if key == "rules":
        try:
            rules = json.loads(value)
        except (ValueError, RecursionError):
            rules = None
        if not isinstance(rules, list):
            raise ValueError("The rules are not a JSON list.")


def common_header(headers: Sequence[tuple[str, Header]], sizes: Sequence[float]) -> Header:
    """For files, by name, that are read as one treebank. `sizes` are their numbers of words."""
    # An empty file says nothing of the others.
    (first_name, first), *others = list(compress(headers, sizes)) or headers[:1]
    for name, header in others:
        ours, theirs = (each.representation or "ud" for each in (header, first))
        if ours != theirs:
            cause = f"It is in {ours}, but {first_name} is in {theirs}."
        elif ours != "ud" and (header.source, header.rules) != (first.source, first.rules):
            cause = f"Its global.source or global.rules differs from that of {first_name}."
        else:
            continue
        raise FileError(name, None, f"{cause} Files that open together must share one representation.")
    seen = sum(header.seen_in_training * size for (_, header), size in zip(headers, sizes, strict=True))
    return replace(first, seen_in_training=seen / max(sum(sizes), 1)) if others else first


def without_header(text: bytes) -> bytes:
    kept, start = [], 0
    for line in _header_lines(text):
        if line[1] != b"columns":
            kept.append(text[start : line.start()])
            start = line.end()
    return b"".join([*kept, text[start:]])
