"""A treebank: the bytes of its files, the places of its fields, and what has been laid over them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from core.errors import FileError
from core.treebank.column import Bytes, Column, Field, Flags, Ints, decode_fields, join_fields
from core.treebank.header import Header, Source
from core.treebank.origin import Origin
from core.treebank.problem import Problem
from core.treebank.sentence import Sentence, comment_pattern
from core.treebank.tree import Trees, starts_from


@dataclass(frozen=True, eq=False, repr=False)
class Treebank:
    """Immutable. Sentences count from 0; words count from 0 across the whole treebank.

    Multiword tokens and empty nodes are not words: they stay in the text. A broken sentence keeps its
    index and has no tree; if its lines are unreadable it has no words either.
    """

    name: str
    origins: tuple[Origin, ...]
    origin_of: Ints  # [sentences]: which of the origins holds it
    text: Bytes  # CoNLL-U in UTF-8, line for line as in the files
    line_end: bytes
    spans: Ints  # [sentences, 2]: offsets in the text
    lines: Ints  # [sentences]: the line of the first word, in the sentence's own file
    bounds: Ints  # [words, 11]: field f lies from bounds[f] to bounds[f + 1] - 1
    written: Trees  # as they stand in the text
    trees: Trees
    problems: Mapping[int, Problem]
    header: Header
    source: Source
    replaced: Mapping[Field, Column] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, index: int) -> Sentence:
        return Sentence(self, index, int(self.trees.starts[index]))

    def __iter__(self) -> Iterator[Sentence]:
        return (Sentence(self, index, first) for index, first in enumerate(self.trees.starts[:-1].tolist()))

    @property
    def word_count(self) -> int:
        return len(self.bounds)

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.stamps)

    @property
    def stamps(self) -> Mapping[Path, str]:
        """What `stamp_of` gave for each file just before it was read."""
        return {origin.path: origin.stamp for origin in self.origins if origin.path}

    def origin(self, index: int) -> Origin:
        return self.origins[self.origin_of[index]]

    def file_of(self, index: int) -> Path | None:
        return self.origin(index).path

    def error(self, index: int, cause: str, line: int | None = None) -> FileError:
        """An error that names the sentence's own file, and its first word's line unless another is given."""
        return FileError(self.origin(index).name, line or int(self.lines[index]), cause)

    def column(self, which: Field) -> Column:
        """Decoded anew on each call. Heads and labels are in `trees`."""
        return self.replaced[which] if which in self.replaced else self.written_column(which)

    def written_column(self, which: Field) -> Column:
        return decode_fields(self.text, *self.extents(which))

    def extents(self, which: Field) -> tuple[Ints, Ints]:
        """Where each word's field starts, and its length with the separator after it."""
        starts = self.bounds[:, which].copy()
        return starts, self.bounds[:, which + 1] - starts

    def comments(self, key: str) -> list[str | None]:
        """Each sentence's `comment(key)`, found in one pass."""
        found = list(re.finditer(comment_pattern(key).encode(), b"\n" + self.text.data))
        before, until = np.searchsorted([line.start() for line in found], self.spans.T).tolist()
        lines = (found[last - 1] if last > first else None for first, last in zip(before, until, strict=True))
        return [line[1].decode().strip() if line else None for line in lines]

    def joined_forms(self) -> bytes:
        return join_fields(self.text, *self.extents(Field.FORM))

    def is_punctuation(self) -> Flags:
        tag = "z" if self.source == "pml" else "PUNCT"
        return self.column(Field.UPOS).test(tag.__eq__)

    def sentence_hashes(self) -> Ints:
        """64 bits for each sentence, from its forms alone."""
        from hashlib import blake2b

        forms = self.joined_forms()
        cuts = starts_from(self.extents(Field.FORM)[1])[self.trees.starts].tolist()
        digests = (blake2b(forms[start:end], digest_size=8).digest() for start, end in pairwise(cuts))
        return np.frombuffer(b"".join(digests), "<u8")

    def fingerprint(self) -> str:
        """Equal for treebanks that would be written alike."""
        from hashlib import sha256

        from core.treebank.writing import to_bytes

        return sha256(to_bytes(self)).hexdigest()

    def with_trees(self, trees: Trees, header: Header | None = None) -> Treebank:
        present = trees.present
        problems = {index: problem for index, problem in self.problems.items() if not present[index]}
        header = header or self.header
        return replace(
            self, trees=trees, problems=problems, header=header, source=header.source or self.source
        )

    def with_columns(self, columns: Mapping[Field, Column]) -> Treebank:
        """Other tags, lemmas, features or DEPS for every word."""
        return replace(self, replaced={**self.replaced, **columns})

    def select(self, sentences: Ints) -> Treebank:
        """The given sentences, in the given order. The text is shared, not copied."""
        words = self.trees.words_of(sentences)
        broken = enumerate(sentences.tolist()) if self.problems else ()
        return replace(
            self,
            origin_of=self.origin_of[sentences],
            spans=self.spans[sentences],
            lines=self.lines[sentences],
            bounds=self.bounds[words],
            written=self.written.select(sentences),
            trees=self.trees.select(sentences),
            problems={index: self.problems[old] for index, old in broken if old in self.problems},
            replaced={which: column.take(words) for which, column in self.replaced.items()},
        )

    def without(self, sentences: list[int]) -> Treebank:
        return self.select(np.delete(np.arange(len(self)), sentences)) if sentences else self

    def errors(self, need_trees: bool = True) -> dict[int, FileError]:
        """By sentence, what stands in the way of using its tree or, failing that need, its words."""
        return {
            index: problem.as_error(self.origin(index).name)
            for index, problem in self.problems.items()
            if need_trees or not problem.words_readable
        }
