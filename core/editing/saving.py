"""Writing edits into the files that their sentences came from. This runs in a child process."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.editing.annotation import Annotation, annotation_of, text_with, with_arcs
from core.editing.history import History
from core.errors import FileError
from core.files import read_stream, resolved, write_file
from core.progress import SILENT, Progress
from core.representations import Representation, as_gold, convert
from core.treebank import Treebank, read_text, read_treebank, stamp_of, to_bytes
from core.treebank.finding import is_pml
from core.treebank.revision import sentence_for
from core.treebank.rewriting import rewritten
from resources import RESOURCES

_CHANGED = "It has changed on disk since it was opened."


class ChangedOnDisk(FileError):
    """Someone else has written the file since it was read."""


class Change(NamedTuple):
    on_disk: Annotation
    edited: Annotation


class Saved(NamedTuple):
    stamps: dict[Path, str]  # of the files that were written
    error: FileError | None  # what stopped the others


def changes_in(history: History) -> dict[int, Change]:
    return {index: Change(history.on_disk(index), edited) for index, edited in history.unsaved.items()}


def is_experiment_data(path: Path) -> bool:
    return path.name == "test.conllu.gz" and os.access(path.with_name("experiment.json"), os.F_OK)


def why_kept_as_it_is(path: Path) -> str:
    """Empty for a file that edits may be saved to."""
    target = resolved(path)
    if resolved(RESOURCES) in target.parents:
        return "The sample is part of treebench."
    if is_experiment_data(target):
        return "An experiment’s results depend on this file."
    for each, name in ((target, path.name), (target.parent, f"The folder of {path.name}")):
        if os.access(each, os.F_OK) and not os.access(each, os.W_OK):
            return f"{name} is read-only."
    return ""


def save(
    original: Treebank,
    changes: Mapping[int, Change],
    declared: Representation,
    stamps: Mapping[Path, str],
    progress: Progress = SILENT,
) -> Saved:
    """`declared` is the representation that the files are in. None is written unless all are unchanged."""
    by_file: dict[Path, dict[int, str]] = {}
    for index, change in changes.items():
        file = original.file_of(index)
        assert file
        by_file.setdefault(file, {})[index] = _text(original, index, change.on_disk, declared)
    for file, texts in by_file.items():
        _check_stamp(file, stamps[file])
        _check_sentences(original, file, texts)
    texts = {index: _text(original, index, change.edited, declared) for index, change in changes.items()}
    contents, written = rewritten(original, texts), {}
    try:
        for path, content in contents.items():
            write_file(path, content, partial(_check_stamp, path, stamps[path]))
            written[path] = stamp_of(path)
    except FileError as error:
        return Saved(written, error)
    return Saved(written, None)


def save_whole(
    gold: Treebank, declared: Representation, path: Path, stamp: str = "", progress: Progress = SILENT
) -> Treebank:
    """Returns the treebank as it reads from its new file. `stamp` is for the file that it was read from."""
    if is_pml(path):
        raise FileError(path, None, "A file of this name would be read as PML. End it in .conllu.")
    # A copy must always be possible, so it is in UD where the file's representation might lose an edit.
    content = to_bytes(convert(gold, declared, progress) if declared.exact else gold)
    if unreadable := gold.errors(need_trees=False):  # among other columns, such a line can be misread
        lengths = read_text(content, str(path)).trees.lengths
        if lengths.tolist() != gold.trees.lengths.tolist():
            error = unreadable[next((i for i in unreadable if lengths[i : i + 1].any()), min(unreadable))]
            raise FileError(error.path, error.line, f"{error.cause} It would read otherwise in the copy.")
    write_file(path, content, partial(_check_stamp, path, stamp) if stamp and stamp_of(path) else None)
    return as_gold(read_treebank(path), progress)


def _check_stamp(path: Path, stamp: str) -> None:
    if not (present := stamp_of(path)):
        raise FileError(path, None, "The file is no longer there.")
    if present != stamp:
        raise ChangedOnDisk(path, None, _CHANGED)


def _check_sentences(original: Treebank, path: Path, texts: Mapping[int, str]) -> None:
    """A change can keep a file's size and time. One to other sentences than these is not written over."""
    with read_stream(path) as stream:
        content = stream.read()
    with suppress(FileError):
        if rewritten(original, texts)[path] == content:
            return
    raise ChangedOnDisk(path, None, _CHANGED)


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
