"""From files to a Treebank."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.errors import FileError
from core.files import read_at_most, read_stream
from core.treebank import limits
from core.treebank.column import Column, Ints
from core.treebank.decoding import (
    decode,
    line_end_of,
    with_line_end,
    with_plain_line_ends,
    without_inner_marks,
)
from core.treebank.dialects import dialect_of, first_row
from core.treebank.finding import Paths, as_paths, is_pml, treebank_files
from core.treebank.header import Header, common_header, read_header, ud_version
from core.treebank.limits import BLANK_LINE
from core.treebank.origin import Origin, stamp_of
from core.treebank.problem import Problem
from core.treebank.scan import Scan, scan
from core.treebank.tree import Trees, starts_from
from core.treebank.treebank import Treebank

BLOCK_BYTES = 2**20  # small enough for the scan's temporary arrays to stay in the processor's cache


class _Part(NamedTuple):
    """What one file adds to a treebank."""

    origin: Origin
    text: bytes  # CoNLL-U that ends with a blank line, or nothing
    header: Header
    faults: dict[int, str]  # by line: what the scan cannot know, since it sees only CoNLL-U


def read_treebank(paths: Paths, encoding: str | None = None) -> Treebank:
    """Read files and folders as one treebank. Broken sentences are kept, and listed in `problems`.

    `encoding` is that of the files that are not Unicode.
    """
    files, name = treebank_files(paths), _name_of(paths)
    if is_pml(files[0]):
        from core.treebank.pml.reading import read_pml

        return read_pml(files, name)
    parts, room = [], limits.MAX_BYTES
    for file in files:
        origin = Origin(str(file), file, stamp_of(file))
        parts.append(_part(origin, read_at_most(file, room), encoding, room))
        room -= len(parts[-1].text)
    return _build(parts, name)


def read_text(text: str | bytes, name: str = "text") -> Treebank:
    content = text.encode() if isinstance(text, str) else text
    return _build([_part(Origin(name), content, None, limits.MAX_BYTES)], name)


def read_beginning(paths: Paths, encoding: str | None = None, *, size: int = 2**16) -> Treebank:
    """The first few sentences, to show while the rest is being read. Of PML there are none."""
    file, name = treebank_files(paths)[0], _name_of(paths)
    if is_pml(file):
        return read_text(b"", name)
    with read_stream(file) as stream:
        content = stream.read(size)
    text, encoding = decode(content, str(file), encoding, len(content) < size)
    if len(content) == size:
        text = with_plain_line_ends(text)
        ends = [blank.end() for blank in BLANK_LINE.finditer(text)]
        text = text[: ends[-1]] if ends else b""
    return _build([_part_of_text(Origin(str(file), file, encoding=encoding), text)], name)


def _name_of(paths: Paths) -> str:
    first, *others = as_paths(paths)
    return f"{first} and {len(others):,} more" if others else str(first)


def _part(origin: Origin, content: bytes | None, encoding: str | None, room: int) -> _Part:
    if content is not None:
        text, encoding = decode(content, origin.name, encoding)
        part = _part_of_text(origin._replace(encoding=encoding), text)
        if len(part.text) <= room:
            return part
    raise FileError(origin.name, None, f"The treebank is over the limit of {limits.MAX_BYTES >> 20:,} MiB.")


def _part_of_text(origin: Origin, text: bytes) -> _Part:
    limits.check_lines(text, origin.name)
    text = with_plain_line_ends(text)
    limits.check_sentence_sizes(text, origin.name)
    text = without_inner_marks(text)
    missing = 0 if text.endswith(b"\n") else 1
    if text[text.rfind(b"\n", 0, len(text) - 1 + missing) + 1 :].strip():
        missing += 1  # so that the last sentence can be moved like any other
    text += line_end_of(text) * missing
    faults: dict[int, str] = {}
    if dialect := dialect_of(text, origin.name):
        origin = origin._replace(dialect=dialect, own_text=text)
        text, faults = dialect.as_conllu(text, origin.name)
    words_start = first_row(text)
    header = read_header(text, words_start, origin.name)
    return _Part(origin, text if words_start < len(text) else b"", header, faults)


class _Joined:
    """The texts of all the files, one after another, so that small files are scanned together."""

    def __init__(self, parts: list[_Part]) -> None:
        self.parts = parts
        self.line_end = line_end_of(next((part.text for part in parts if part.text), b""))
        texts = [
            text if line_end_of(text) == self.line_end else with_line_end(text, self.line_end)
            for text in (part.text for part in parts)
        ]
        self.text = b"".join(texts)
        self.starts = starts_from(np.array([len(text) for text in texts[:-1]]))
        self.lines_before = starts_from(np.array([text.count(b"\n") for text in texts[:-1]]))

    def place(self, lines: Ints) -> tuple[Ints, Ints]:
        """For lines of the joined text, their parts and their lines within these."""
        parts = (np.searchsorted(self.lines_before, lines) - 1).astype(np.int32)
        return parts, lines - self.lines_before[parts]

    def error(self, line: int, cause: str) -> FileError:
        parts, lines = self.place(np.array([line]))
        return FileError(self.parts[parts[0]].origin.name, int(lines[0]), cause)

    def scans(self, name: str) -> Iterator[Scan]:
        """Of blocks that are cut at blank lines."""
        text, array = self.text, np.frombuffer(self.text, np.uint8)
        yield scan(np.frombuffer(b"\n", np.uint8), 1)  # gives an empty file its arrays
        start, line, sentences, broken = 0, 1, 0, 0
        while start < len(text):
            blank = BLANK_LINE.search(text, start + BLOCK_BYTES)
            end = blank.end() if blank else len(text)
            block = scan(array[start:end], line)
            np.add(block.spans, start, out=block.spans)
            np.add(block.bounds, start, out=block.bounds)
            sentences += len(block.spans)
            faults = [problem for problem in block.problems.values() if not problem.unfinished]
            broken += len(faults)
            if broken > limits.MAX_BROKEN:
                line, cause, *_ = min(faults)
                raise self.error(line, limits.too_many_broken(cause))
            limits.check_sentence_count(sentences, name)
            yield block
            start, line = end, line + block.line_count

    def problems(self, scans: list[Scan], origin_of: Ints) -> dict[int, Problem]:
        found, first = {}, 0
        for block in scans:
            found.update({first + sentence: problem for sentence, problem in sorted(block.problems.items())})
            first += len(block.spans)
        if len(self.parts) > 1 or self.parts[0].faults:
            for index, problem in found.items():
                line = problem.line - self.lines_before.item(origin_of[index])
                cause = self.parts[origin_of[index]].faults.get(line, problem.cause)
                found[index] = problem._replace(line=line, cause=cause)
        return found


def _build(parts: list[_Part], name: str) -> Treebank:
    joined = _Joined(parts)
    if len(parts) > 1:
        limits.check_lines(joined.text, name)
    scans = list(joined.scans(name))
    trees = Trees(
        starts_from(np.concatenate([block.trees.lengths for block in scans])),
        np.concatenate([block.trees.heads for block in scans]),
        Column.concatenate([block.trees.labels for block in scans]),
    )
    origin_of, lines = joined.place(np.concatenate([block.lines for block in scans]))
    spans = np.concatenate([block.spans for block in scans])
    if len(spans):  # comments with no words after them belong to a sentence of their own file
        last_of_file = np.flatnonzero(np.diff(origin_of))
        spans[last_of_file, 1] = joined.starts[origin_of[last_of_file + 1]]
        spans[:, 0] = np.concatenate([[0], spans[:-1, 1]])
        spans[-1, 1] = len(joined.text)
    sizes = np.bincount(origin_of, trees.lengths, len(parts)).tolist()
    header = common_header([(part.origin.name, part.header) for part in parts], sizes)
    return Treebank(
        name=name,
        origins=tuple(part.origin for part in parts),
        origin_of=origin_of,
        text=np.frombuffer(joined.text, np.uint8),
        line_end=joined.line_end,
        spans=spans,
        lines=lines,
        bounds=np.concatenate([block.bounds for block in scans]),
        written=trees,
        trees=trees,
        problems=joined.problems(scans, origin_of),
        header=header,
        source=header.source or ud_version(trees.labels),
    )
