"""All that it takes to come back to the work in hand."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.drawing.look import Look
from core.editing.marks import ReviewMark
from core.errors import FileError
from core.evaluation.scores import Scoring
from core.parsers.model import as_parse
from core.progress import Progress
from core.representations import Representation
from core.treebank import Treebank, to_bytes
from core.workspace.parse import Parse, Setup
from core.workspace.parse_reading import read_parse


class KeptParse(NamedTuple):
    name: str
    representation: Representation
    model: Setup | Path | None
    paths: tuple[Path, ...]  # of its own files
    encoding: str | None
    text: bytes  # CoNLL-U, for a parse that has no file
    doubts_gold: bool = False


class Snapshot(NamedTuple):
    paths: tuple[Path, ...]
    encoding: str | None
    versions: tuple[Path, ...]
    marks: list[ReviewMark]
    parses: list[KeptParse]
    parse: int | None  # the position of the one on show
    representation: Representation
    compared: Representation | None
    scoring: Scoring
    careful: bool
    phrases: bool
    look: Look
    filter: str
    order: str
    sentence: int
    word: int


def with_parses(snapshot: Snapshot, gold: Treebank, parses: list[Parse], progress: Progress) -> Snapshot:
    """They go before those that the snapshot has already, and replace any from the same files."""
    kept = []
    for parse in parses:
        representation = parse.representation.with_repairs(None)
        own = None if parse.files else parse.own_treebank(gold)
        text = (
            b"" if own is None else to_bytes(as_parse(own, own.trees, representation, parse.seen_in_training))
        )
        kept.append(
            KeptParse(
                parse.name, representation, parse.model, parse.files, parse.encoding, text, parse.doubts_gold
            )
        )
    files = {parse.paths for parse in kept if parse.paths}
    return snapshot._replace(parses=kept + [parse for parse in snapshot.parses if parse.paths not in files])


def is_there(path: Path) -> bool:
    """A pipe or a device does not count, since reading it might never end."""
    return os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113 (they never raise)


def read_kept(kept: KeptParse, gold: Treebank, progress: Progress) -> Parse:
    """It is paired with gold anew, since that may have changed."""
    if missing := next((path for path in kept.paths if not is_there(path)), None):
        raise FileError(missing, None, "The file is no longer there.")
    name, rules = kept.representation.name, kept.representation.rules
    with tempfile.TemporaryDirectory() as folder:
        unpacked = Path(folder, "kept parse.conllu")
        unpacked.write_bytes(kept.text)
        path = kept.paths if len(kept.paths) > 1 else (*kept.paths, unpacked)[0]
        parse = read_parse(path, gold, name, rules, progress, kept.encoding)
    parse = replace(parse, name=kept.name, model=kept.model, doubts_gold=kept.doubts_gold)
    return parse if kept.paths else replace(parse, path=None, tags=None)
