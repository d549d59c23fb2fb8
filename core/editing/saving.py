"""Writing edits into the files that their sentences came from. This runs in a child process."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from core.editing.annotation import Annotation, annotation_of, text_with, with_arcs
from core.errors import FileError
from core.files import write_file
from core.progress import SILENT, Progress
from core.representations import Representation, as_gold, convert
from core.treebank import Treebank, read_treebank, stamp_of, write_treebank
from core.treebank.revision import sentence_for
from core.treebank.rewriting import rewritten
from resources import RESOURCES


class ChangedOnDisk(FileError):
    """Someone else has written the file since it was read."""


class Saved(NamedTuple):
    stamps: dict[Path, str]  # of the files that were written
    error: FileError | None  # what stopped the others


def why_kept_as_it_is(path: Path) -> str:
    """Empty for a file that edits may be saved to."""
    if RESOURCES.resolve() in path.resolve().parents:
        return "The sample is part of treebench."
    if path.name == "test.conllu.gz" and path.with_name("experiment.json").exists():
        return "An experiment’s results depend on this file."
    return f"{path.name} is read-only." if path.exists() and not os.access(path, os.W_OK) else ""


def save(
    original: Treebank,
    annotations: Mapping[int, Annotation],
    declared: Representation,
    stamps: Mapping[Path, str],
    progress: Progress = SILENT,
) -> Saved:
    """`declared` is the representation that the files are in. None is written unless all are as stamped."""
    files = list(dict.fromkeys(filter(None, map(original.file_of, annotations))))
    _check_unchanged(files, stamps)
    texts = {index: _text(original, index, annotation, declared) for index, annotation in annotations.items()}
    contents, written = rewritten(original, texts), {}
    try:
        for path, content in contents.items():
            _check_unchanged([path], stamps)
            write_file(path, content)
            written[path] = stamp_of(path)
    except FileError as error:
        return Saved(written, error)
    return Saved(written, None)


def save_whole(gold: Treebank, declared: Representation, path: Path, progress: Progress = SILENT) -> Treebank:
    """Returns the treebank as it reads from its new file."""
    if not declared.exact:
        raise FileError(
            path, None, f"{declared.name} has no exact inverse. Export the treebank in UD instead."
        )
    write_treebank(convert(gold, declared, progress), path)
    return as_gold(read_treebank(path), progress)


def _check_unchanged(files: list[Path], stamps: Mapping[Path, str]) -> None:
    for path in files:
        if not path.exists():
            raise FileError(path, None, "The file is no longer there.")
        if stamp_of(path) != stamps[path]:
            raise ChangedOnDisk(path, None, "It has changed on disk since it was opened.")


def _text(original: Treebank, index: int, annotation: Annotation, declared: Representation) -> str:
    sentence = original[index]
    if annotation == annotation_of(sentence):
        return sentence.raw
    if not declared.is_ud:
        edited = sentence_for(original, index, text_with(sentence, annotation))[0]
        if not edited.problem:
            tree = declared.apply(edited.tree, edited).tree
            if declared.invert(tree, edited) != edited.tree:
                cause = f"The file is in {declared.name}, which cannot hold this sentence as it is edited."
                raise original.error(index, cause)
            annotation = with_arcs(annotation, tree)
    return text_with(sentence, annotation)
