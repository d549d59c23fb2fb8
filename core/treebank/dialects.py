"""CoNLL-X and CoNLL-U Plus, which are read by putting each line into the ten columns of CoNLL-U."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter

from core.errors import FileError
from core.treebank.column import Field
from core.treebank.limits import check_sentence_count

STANDARD = tuple(field.name for field in Field)
CONLL_X = (*STANDARD[:8], "PHEAD", "PDEPREL")  # Buchholz and Marsi (2006); test data has the first six
MAX_COLUMNS = 100

DECLARATION = re.compile(rb"^# *global\.columns *=([^\r\n]*)(?:\r?\n)?", re.MULTILINE)
ROW = re.compile(rb"^(?!#)[ \t\v\f]*\S[^\r\n]*", re.MULTILINE)
_UD1_NAMES = {"UPOSTAG": "UPOS", "XPOSTAG": "XPOS"}
_SAMPLED_ROWS = 50
_EXPLAINED_LINES = 100_000
_PIECE_BYTES = 2**20


@dataclass(frozen=True)
class Dialect:
    columns: tuple[str, ...]
    declaration: bytes = b""  # the line that names the columns; CoNLL-X has none

    @classmethod
    def declaring(cls, columns: tuple[str, ...]) -> Dialect:
        return cls(columns, f"# global.columns = {' '.join(columns)}".encode())

    @cached_property
    def places(self) -> dict[Field, int]:
        """The column of each field that there is."""
        return {Field[name]: place for place, name in enumerate(self.columns) if name in STANDARD}

    @cached_property
    def extras(self) -> list[str]:
        return [name for name in self.columns if name not in STANDARD]

    def as_conllu(self, text: bytes, name: str) -> tuple[bytes, dict[int, str]]:
        """The same lines in ten columns, and what is wrong with those that do not fit, by line."""
        width = len(self.columns)
        places = (self.places.get(field, width + (field == Field.ID)) for field in Field)
        pick, hash_is_comment = itemgetter(*places), self.columns[0] == "ID" or width == 1
        faults: dict[int, str] = {}
        pieces, number, word, sentences = [], 0, 0, 0
        for lines in _in_pieces(text):
            for position, line in enumerate(lines):
                number += 1
                content = line.rstrip(b"\r\n")
                cells = content.split(b"\t")
                fits = len(cells) == width or (len(cells) > width and not any(cells[width:]))
                if not content.strip():
                    word, sentences = 0, sentences + (word > 0)
                    continue
                if self._is_declared_by(content):
                    row = CONLL_U.declaration
                elif content.startswith(b"#") and (hash_is_comment or not (fits and any(cells[1:]))):
                    continue
                elif fits:
                    word += 1
                    row = b"\t".join(pick([*cells[:width], b"_", b"%d" % word]))
                else:
                    row = b" ".join(cells)  # with its tabs, it might pass for CoNLL-U
                    if len(faults) < _EXPLAINED_LINES:
                        faults[number] = self._misfit(len(cells))
                lines[position] = row + line[len(content) :]
            check_sentence_count(sentences, name)
            pieces.append(b"".join(lines))
        return b"".join(pieces), faults

    def _is_declared_by(self, line: bytes) -> bool:
        found = DECLARATION.match(line) if self.declaration else None
        return found is not None and columns_named(found[1].decode()) == self.columns

    def _misfit(self, count: int) -> str:
        found = "no tabs" if count == 1 else f"{count} columns"
        return f"The line has {found}; a word in this file needs {len(self.columns)}, with tabs between."


CONLL_U = Dialect.declaring(STANDARD)


def first_row(text: bytes, start: int = 0) -> int:
    """The offset of the first line that is neither blank nor a comment, or else of the text's end."""
    row = ROW.search(text, start)
    return row.start() if row else len(text)


def declaration_in(text: bytes) -> re.Match[bytes] | None:
    return DECLARATION.search(text, 0, first_row(text))


def dialect_of(text: bytes, name: str) -> Dialect | None:
    """None for CoNLL-U."""
    if declared := declaration_in(text):
        columns = columns_named(declared[1].decode())
        if not 0 < len(set(columns)) == len(columns) <= MAX_COLUMNS:
            cause = (
                f"global.columns must name from 1 to {MAX_COLUMNS} columns, each once, with spaces between."
            )
            raise FileError(name, text.count(b"\n", 0, declared.start()) + 1, cause)
        if columns != STANDARD:
            return Dialect(columns, declared[0].rstrip(b"\r\n"))
        return None
    widths = (_conll_x_width(row[0]) for row in ROW.finditer(text))
    if width := next(widths, 0):
        others = list(islice(widths, _SAMPLED_ROWS))
        if 2 * (others.count(width) + 1) > len(others) + 1:  # or it is a damaged line of CoNLL-U
            return Dialect(CONLL_X[:width])
    return None


def columns_named(names: str) -> tuple[str, ...]:
    return tuple(_UD1_NAMES.get(name, name) for name in names.upper().split())


def _conll_x_width(row: bytes) -> int:
    """0 if the row may be CoNLL-U. PHEAD is a bare number, which DEPS never is."""
    cells = row.rstrip(b"\t").split(b"\t", 10)
    is_conll_x = len(cells) in (6, 8) or (len(cells) == 10 and cells[8].isdigit())
    return len(cells) if is_conll_x and cells[0].isdigit() else 0


def _in_pieces(text: bytes) -> Iterator[list[bytes]]:
    start = 0
    while start < len(text):
        end = text.find(b"\n", start + _PIECE_BYTES) + 1 or len(text)
        yield text[start:end].splitlines(keepends=True)
        start = end
