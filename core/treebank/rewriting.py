"""Put edited sentences back into their files, changing no other byte."""

from bisect import bisect_right
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from core.errors import FileError
from core.files import read_stream
from core.treebank.column import Field
from core.treebank.decoding import LINE_END, byte_order_mark
from core.treebank.dialects import CONLL_U
from core.treebank.treebank import Treebank

PIECE_BYTES = 2**16


def rewritten(treebank: Treebank, texts: Mapping[int, str]) -> dict[Path, bytes]:
    """The new content, before compression, of each file that holds one of these sentences.

    `texts[index]` is like `treebank[index].raw`, but for some fields of its words. The files are read
    anew, so they may hold earlier edits.
    """
    by_file: dict[Path, list[int]] = defaultdict(list)
    for index in texts:
        file = treebank.file_of(index)
        if file is None or treebank.header.has_phrases:
            raise FileError(treebank.name, None, "Only CoNLL files can be saved in place.")
        by_file[file].append(index)
    return {
        file: _File(file, treebank, indexes[0]).rewritten(indexes, texts) for file, indexes in by_file.items()
    }


class _File:
    def __init__(self, path: Path, treebank: Treebank, sentence: int) -> None:
        self.path, self.treebank, origin = path, treebank, treebank.origin(sentence)
        self.encoding, self.dialect = origin.encoding, origin.dialect or CONLL_U
        # Some old encodings can spell a character in two ways, so bytes are decoded only where they must be.
        self.working = self.encoding if "\t\n".encode(self.encoding) == b"\t\n" else "utf-8"
        self.lines = _Lines(b"")

    def rewritten(self, sentences: list[int], texts: Mapping[int, str]) -> bytes:
        with read_stream(self.path) as stream:
            content = stream.read()
        mark = byte_order_mark(content)
        try:
            self.lines = _Lines(_recoded(content[len(mark) :], self.encoding, self.working))
            for index in sentences:
                self._set_sentence(index, texts[index])
        except UnicodeDecodeError as error:
            raise FileError(self.path, None, "The file's encoding has changed since it was read.") from error
        return mark + _recoded(self.lines.joined(), self.working, self.encoding)

    def _set_sentence(self, index: int, text: str) -> None:
        first = int(self.treebank.lines[index])
        old, new = _words(self.treebank[index].raw, first), _words(text, first)
        on_disk = {line: self._fields(line) for line in new}
        moved = any(on_disk[line][Field.ID] not in (None, fields[Field.ID]) for line, fields in new.items())
        other_forms = sum(
            on_disk[line][Field.FORM] not in (None, fields[Field.FORM], old[line][Field.FORM])
            for line, fields in new.items()
        )
        if moved or other_forms > (len(new) + 1) // 2:
            raise self._moved(first)
        for line, fields in new.items():
            for field in Field:
                if on_disk[line][field] is None and fields[field] != old[line][field]:
                    cause = f"The file has no {field.name} column to hold “{fields[field]}”."
                    raise FileError(self.path, line, f"{cause} Save it under another name.")
                if on_disk[line][field] not in (None, fields[field]):
                    self._set_field(line, field, fields[field])

    def _fields(self, line: int) -> list[str | None]:
        """None for a field that has no column."""
        content = self.lines[line - 1] if line <= len(self.lines) else b""
        cells = content.removeprefix(BOM_UTF8).rstrip(b"\r\n").split(b"\t")
        if len(cells) < len(self.dialect.columns):
            raise self._moved(line)
        places = map(self.dialect.places.get, Field)
        return [None if place is None else cells[place].decode(self.working) for place in places]

    def _set_field(self, line: int, field: Field, value: str) -> None:
        content = self.lines[line - 1].rstrip(b"\r\n")
        cells = content.split(b"\t")
        try:
            cells[self.dialect.places[field]] = value.encode(self.working)
        except UnicodeEncodeError as error:
            cause = f"The file's encoding, {self.encoding}, cannot hold {value[error.start]!r}."
            raise FileError(self.path, line, f"{cause} Save it under another name.") from error
        self.lines[line - 1] = b"\t".join(cells) + self.lines[line - 1][len(content) :]

    def _moved(self, line: int) -> FileError:
        return FileError(self.path, line, "The file has changed, and the edited sentence is no longer here.")


def _words(text: str, first_line: int) -> dict[int, list[str]]:
    """By line, the fields of a sentence's words, multiword tokens and empty nodes."""
    lines = enumerate(text.split("\n"))
    rows = {number: line for number, line in lines if line.strip(" \t\r\v\f") and not line.startswith("#")}
    shift = first_line - min(rows, default=0)
    split = {number + shift: line.rstrip("\r").split("\t") for number, line in rows.items()}
    return {number: fields for number, fields in split.items() if len(fields) >= len(Field)}


class _Lines:
    """Each with its line end. Only the pieces of the text that are looked into are split up."""

    def __init__(self, text: bytes) -> None:
        self._text, self._cuts, self._firsts = text, [0], [0]
        self._split: dict[int, list[bytes]] = {}
        has_returns = b"\r" in text
        while (start := self._cuts[-1]) < len(text):
            end = text.find(b"\n", start + PIECE_BYTES) + 1 or len(text)
            self._cuts.append(end)
            count = text.count(b"\n", start, end)
            stray = has_returns and text.count(b"\r", start, end) != text.count(b"\r\n", start, end)
            if stray or end == len(text):
                count = len(self._piece(len(self._firsts) - 1))
            self._firsts.append(self._firsts[-1] + count)

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, line: int) -> bytes:
        piece = bisect_right(self._firsts, line) - 1
        return self._piece(piece)[line - self._firsts[piece]]

    def __setitem__(self, line: int, content: bytes) -> None:
        piece = bisect_right(self._firsts, line) - 1
        self._piece(piece)[line - self._firsts[piece]] = content

    def joined(self) -> bytes:
        whole = memoryview(self._text)
        return b"".join(
            b"".join(self._split[piece]) if piece in self._split else whole[start:end]
            for piece, (start, end) in enumerate(pairwise(self._cuts))
        )

    def _piece(self, piece: int) -> list[bytes]:
        if piece not in self._split:
            self._split[piece] = _lines(self._text[self._cuts[piece] : self._cuts[piece + 1]])
        return self._split[piece]


def _lines(text: bytes) -> list[bytes]:
    if b"\r" not in text or b"\r\r" not in text:  # one byte is looked for many times faster than two
        return text.splitlines(keepends=True)
    pieces = [*LINE_END.split(text), b""]
    return [content + end for content, end in zip(pieces[::2], pieces[1::2], strict=True) if content or end]


def _recoded(text: bytes, old: str, new: str) -> bytes:
    return text if old == new else text.decode(old).encode(new)
