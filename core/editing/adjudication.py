"""Deciding between two annotations of a text.

The result starts with what they agree on. A word that they differ on starts without a head, so the result's
own file says what is left to do.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.editing.annotation import BLANK, TAGS, Annotation, annotation_of, text_with, with_values
from core.editing.saving import why_kept_as_it_is
from core.errors import FileError
from core.files import file_title, resolved, same_file, write_file
from core.progress import SILENT, Progress
from core.representations import Catalogue, to_ud
from core.representations.recognition import representation_of
from core.treebank import Field, Ints, Treebank, read_beginning, read_treebank
from core.treebank.dialects import DECLARATION
from core.treebank.header import without_header
from core.treebank.pairing import UNPAIRED, pair

SOURCES_KEY = "adjudicated_from"
ARC = (Field.HEAD, Field.DEPREL)
JUDGED = (*TAGS, *ARC, Field.DEPS)  # MISC and comments are the first annotation's


class Version(NamedTuple):
    path: Path
    treebank: Treebank  # in UD
    partners: Ints  # by sentence of the result: its own sentence with the same words, or UNPAIRED

    @property
    def name(self) -> str:
        return file_title(self.path)

    def sentence(self, index: int) -> Treebank | None:
        own = int(self.partners[index])
        return None if own == UNPAIRED else self.treebank.select(np.array([own]))

    def annotation(self, index: int) -> Annotation | None:
        alone = self.sentence(index)
        return None if alone is None else annotation_of(alone[0])


def read_version(path: Path, result: Treebank, encoding: str | None = None) -> Version:
    treebank = _in_ud(path, encoding)
    return Version(path, treebank, pair(result, treebank).partners)


def _in_ud(path: Path, encoding: str | None) -> Treebank:
    treebank = read_treebank(path, encoding)
    return to_ud(treebank, representation_of(treebank, None, Catalogue()))


def annotated_fields(annotation: Annotation) -> list[Field]:
    """A field that is blank throughout the sentence has not been done, which is no opinion."""
    return [field for field in JUDGED if any(row[field] != BLANK for row in annotation)]


def disputes(one: Annotation, other: Annotation) -> dict[int, list[Field]]:
    """By word ID, the fields that the two differ on."""
    fields = [field for field in annotated_fields(one) if field in annotated_fields(other)]
    found = (
        (word, [field for field in fields if ours[field] != theirs[field]])
        for word, (ours, theirs) in enumerate(zip(one, other, strict=True), 1)
        if ours != theirs
    )
    return {word: differing for word, differing in found if differing}


def common_ground(one: Annotation, other: Annotation) -> Annotation:
    lacking = set(annotated_fields(other)) - set(annotated_fields(one))
    filled = {(word, field): row[field] for word, row in enumerate(other, 1) for field in lacking}
    opened = {
        (word, field): BLANK for word, fields in disputes(one, other).items() for field in (*fields, *ARC)
    }
    return with_values(one, filled | opened)


def open_fields(result: Annotation, versions: Sequence[Annotation | None]) -> dict[int, list[Field]]:
    """By word ID, what is still blank and cannot stay so."""
    one, other = versions
    differing = disputes(one, other) if one and other else {}
    found = {}
    for word, row in enumerate(result, 1):
        tags = [field for field in differing.get(word, ()) if field in TAGS and one and other]
        tags = [
            f
            for f in tags
            if row[f] == BLANK and all(each and each[word - 1][f] != BLANK for each in versions)
        ]
        if fields := [Field.HEAD] * (row[Field.HEAD] == BLANK) + tags:
            found[word] = fields
    return found


def taken_from(version: Annotation, result: Annotation, word: int, other: Annotation | None) -> Annotation:
    """The result with this version's side of whatever the word is disputed on, other than its arc."""
    fields = disputes(version, other).get(word, []) if other else annotated_fields(version)
    return with_values(
        result, {(word, field): version[word - 1][field] for field in fields if field not in ARC}
    )


def begin(
    first: Path, second: Path, result: Path, encoding: str | None = None, progress: Progress = SILENT
) -> None:
    """Write the result's file, unless it is there already: then the work goes on where it stopped."""
    for source in (first, second):
        if same_file(source, result) or resolved(source) in (resolved(result), *resolved(result).parents):
            raise FileError(result, None, "The result needs a file of its own, outside the two annotations.")
    sources = json.dumps(sorted(resolved(path).name for path in (first, second)))
    with suppress(OSError):
        if result.stat().st_size:
            beginning = read_beginning(result)
            if not len(beginning) or beginning[0].comment(SOURCES_KEY) != sources:  # it would hide disputes
                cause = (
                    f"It does not begin with “# {SOURCES_KEY} = {sources}”, so it is no result of these two."
                )
                raise FileError(result, None, f"{cause} Choose another name.")
            return
    if reason := why_kept_as_it_is(result):
        raise FileError(result, None, f"{reason} Choose another place for the result.")
    one, other = _in_ud(first, encoding), _in_ud(second, encoding)
    pairing = pair(one, other)
    texts = [f"# {SOURCES_KEY} = {sources}\n"]
    for sentence, partner in zip(one, pairing.partners.tolist(), strict=True):
        if not sentence.index % 500:
            progress.update(sentence.index / len(one), "Finding what the two agree on")
        annotation = annotation_of(sentence)
        if partner != UNPAIRED:
            annotation = common_ground(annotation, annotation_of(other[partner]))
        elif sentence.index in pairing.overlaps:  # the other has it with other words, so nothing is agreed
            words = range(1, len(annotation) + 1)
            annotation = with_values(annotation, {(word, field): BLANK for word in words for field in ARC})
        texts.append(text_with(sentence, annotation))
    only_theirs = np.setdiff1d(np.arange(len(other)), pairing.sentences_in()[1]).tolist()
    texts += [text_with(other[index], annotation_of(other[index])) for index in only_theirs]
    lines = without_header("".join(texts).encode()).splitlines()
    write_file(result, b"".join(line + one.line_end for line in lines if not DECLARATION.match(line)))


def undecided_tags(result: Treebank, versions: Sequence[Version]) -> list[tuple[int, int, Field]]:
    """Sentence, word and field, for tags that are left blank in sentences whose arcs are all decided."""
    if not versions:
        return []
    both = np.flatnonzero(np.all([each.partners != UNPAIRED for each in versions], 0) & result.trees.present)
    words, found = result.trees.words_of(both), []
    for field in TAGS:
        one, other = (each.treebank.select(each.partners[both]).column(field) for each in versions)
        left = result.column(field).take(words).test(BLANK.__eq__) & ~one.agrees_with(other)
        left &= one.test(BLANK.__ne__) & other.test(BLANK.__ne__)
        found += [(*result.trees.locate(word), field) for word in words[left].tolist()]
    return sorted(found)
