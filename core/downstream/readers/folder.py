"""Recognising what a folder of data holds, and reading one task's corpus from it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import webencodings

from core.downstream.corpus import Corpus, DownstreamError, JoinReport, Part
from core.downstream.readers import corefud, fullstack, iob2, propositions
from core.downstream.readers.tables import read_file
from core.errors import FileError
from core.experiments.data import broken_sentences
from core.files import COMPRESSIONS, read_stream
from core.progress import SILENT, Progress
from core.representations import to_ud
from core.treebank import Treebank, read_treebank

SPLITS = ("train", "dev", "test")
EXPECTED = {
    "ner": "IOB2 files such as train.iob2 and test.iob2",
    "frames": "Universal Propositions files such as up-train.conllu and up-test.conllu",
    "coref": "CoNLL-U files with Entity= in MISC, such as test.conllu",
}
_SNIFFED_BYTES = 2**18

Files = dict[str, Path]  # by split


@dataclass(frozen=True)
class Data:
    """Where a task's data is."""

    folder: Path
    treebank: Path | None = None  # a folder of trees, for layers that have none beside them
    score_on: str = "test"  # or "dev"
    skip_broken: bool = False  # leave out sentences with broken trees, instead of stopping
    encoding: str = ""  # of the trees that are not Unicode


def available_tasks(folder: Path) -> list[str]:
    return [task for task in EXPECTED if fullstack.find_layer(folder, task) or _files(folder, task)]


def load_corpora(data: Data, tasks: list[str], progress: Progress = SILENT) -> dict[str, Corpus]:
    """The systems learn from train or, where a layer has none, from dev."""

    @cache
    def read(path: Path) -> Treebank:
        treebank = read_treebank(path, data.encoding or None)
        broken_sentences(treebank, data.skip_broken, progress)  # the joins leave them out
        return to_ud(treebank)

    return {task: _load_corpus(data, task, read) for task in tasks}


def _load_corpus(data: Data, task: str, read: Callable[[Path], Treebank]) -> Corpus:
    archive = fullstack.find_layer(data.folder, task)
    layer = {} if archive else _files(data.folder, task)
    if not archive and not layer:
        expected = f"{EXPECTED[task]}, or FullStack's {fullstack.LAYERS[task][0]}"
        raise FileError(data.folder, None, f"Nothing here is annotated for {task}; it needs {expected}.")
    trees = _tree_files(data)
    annotated = layer or trees
    if data.score_on not in annotated:
        what = f"{task} data" if layer else "trees"
        raise FileError(data.folder, None, f"No file of {what} has “{data.score_on}” in its name.")
    learning = next((split for split in SPLITS[:2] if split in annotated and split != data.score_on), None)
    splits = [split for split in (learning, data.score_on) if split]

    parts = {}
    for split in splits:
        if path := (layer if task == "coref" and layer else trees).get(split):
            parts[split] = Part(read(path))
        elif task == "frames" and layer:
            parts[split] = Part(propositions.own_trees(read_file(layer[split])))
        else:
            cause = (
                f"There are no trees for the {split} part. Add {split}.conllu, or name the treebank's folder."
            )
            raise FileError(data.treebank or data.folder, None, cause)
    reports = _add_layer(data.folder, task, parts)
    for report in reports:
        if not report.joined and not report.left_out:
            raise DownstreamError(f"{report.layer} has no sentences of {report.trees}.")
        if not report.joined:
            raise DownstreamError(f"{report} The layer and the trees must have the same sentences.")
    if task == "frames":  # entity types are a feature of frames
        _add_layer(data.folder, "ner", {learning: parts[learning]} if learning else {})
    separate = learning != "train" and "train" in trees
    return Corpus(
        data.folder.resolve().name,
        parts.get(learning or ""),
        parts[data.score_on],
        read(trees["train"]) if separate else None,
        reports,
        shared_roles=not archive,
        mentions_by_head=not archive,
    )


def _add_layer(folder: Path, task: str, parts: dict[str, Part]) -> list[JoinReport]:
    if archive := fullstack.find_layer(folder, task):
        return fullstack.add_layer(list(parts.values()), archive, task)
    if task == "coref":
        return [corefud.add_chains(part) for part in parts.values()]
    add, files = iob2.add_entities if task == "ner" else propositions.add_frames, _files(folder, task)
    return [add(part, read_file(files[s]), files[s].name) for s, part in parts.items() if s in files]


def _tree_files(data: Data) -> Files:
    folders = [data.treebank] if data.treebank else [data.folder, *_treebanks_beside(data.folder)]
    found = (_files(folder, kind) for kind in ("trees", "coref") for folder in folders)
    return next(filter(None, found), {})


def _treebanks_beside(folder: Path) -> list[Path]:
    """For a file named in UD's way, such as en_ewt-ud-dev: folders named after `ewt`, the newest first."""
    codes = {found[1] for path in _listing(folder) if (found := re.match(r"[a-z]+_([a-z]+)-", path.name))}
    beside = _listing(folder.resolve().parent) if codes else []
    named = [path for path in beside if path.is_dir() and codes & set(_words(path.name))]
    return sorted(named, key=lambda path: [int(n) for n in re.findall("[0-9]+", path.name)], reverse=True)


def _files(folder: Path, kind: str) -> Files:
    found: Files = {}
    for path in _listing(folder):
        split = next((word for word in reversed(_words(path.name)) if word in SPLITS), None)
        if split and path.is_file() and _kind(path) == kind:
            if split in found:
                cause = f"Both {found[split].name} and {path.name} could be the {split} part; move one away."
                raise FileError(folder, None, cause)
            found[split] = path
    return found


def _kind(path: Path) -> str | None:
    suffix = (path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path).suffix.lower()
    if suffix in (".iob2", ".iob", ".bio"):
        return "ner"
    if suffix != ".conllu":
        return None
    with read_stream(path) as stream:
        beginning = webencodings.decode(stream.read(_SNIFFED_BYTES), "utf-8")[0]
    if not re.search(r"^[0-9]+\t", beginning, re.MULTILINE):
        raise FileError(
            path, None, "It has no lines of CoNLL-U, with tabs between the columns and LF or CRLF after."
        )
    if re.search(r"^[0-9]+(\t[^\t\n]*){9}\t\S", beginning, re.MULTILINE):
        return "frames"
    return "coref" if re.search(r"[\t|]Entity=\(|^# global\.Entity", beginning, re.MULTILINE) else "trees"


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise FileError(folder, None, f"{error.strerror}.") from error


def _words(name: str) -> list[str]:
    return re.findall("[a-z]+", name.lower())
