"""A snapshot as one file: a zip of `workspace.json` and the parses that have no file of their own.

Paths are relative to it, so that a folder can be moved or shared whole. Reading it runs no code from it.
"""

import json
import os
import zipfile
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from core.archives import read_description, read_entry, reading_archive, unpacked_size
from core.drawing.look import Look
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place
from core.errors import FileError, TreebenchError
from core.evaluation.scores import Scoring
from core.files import resolved, write_atomically
from core.parsers.registry import get_parser
from core.progress import SILENT, Progress
from core.representations import Representation
from core.workspace.parse import Setup
from core.workspace.snapshot import KeptParse, Snapshot, is_there
from resources import RESOURCES

SUFFIX = ".treebench"
FORMAT = "treebench-workspace"
VERSION = 1
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_JSON_BYTES = 64 * 2**20
MAX_PARSES = 1000
BUNDLED = "treebench:"  # begins the path of a file that comes with the program, wherever that is installed

_DESCRIPTION = "workspace.json"

Value = TypeVar("Value")


def write_workspace(snapshot: Snapshot, path: Path, progress: Progress = SILENT) -> None:
    description = json.dumps(_Writer(resolved(path).parent).description(snapshot))
    size = len(description) + sum(len(parse.text) for parse in snapshot.parses)
    if cause := _limit_passed(size, len(description), len(snapshot.parses)):  # it would not open again
        raise FileError(path, None, cause)
    with (
        write_atomically(path) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_DESCRIPTION, description)
        for number, parse in enumerate(snapshot.parses, 1):
            if not parse.paths:
                archive.writestr(_member(number), parse.text)


def read_workspace(path: Path, progress: Progress = SILENT) -> Snapshot:
    with reading_archive(path, "workspace") as archive:
        snapshot = _Reader(archive, resolved(path).parent).snapshot()
    for needed in (*snapshot.paths, *snapshot.versions):
        if not is_there(needed):
            advice = "Put it back, or move the workspace along with its files."
            raise FileError(path, None, f"It needs {needed}, which is not there. {advice}")
    return snapshot


def _limit_passed(unpacked: int, description: int, parses: int) -> str:
    for amount, limit, name in (
        (unpacked, MAX_UNPACKED_BYTES, f"{MAX_UNPACKED_BYTES >> 30} GiB"),
        (description, MAX_JSON_BYTES, f"{MAX_JSON_BYTES >> 20} MiB of marks and settings"),
        (parses, MAX_PARSES, f"{MAX_PARSES:,} parses"),
    ):
        if amount > limit:
            return f"The workspace is over the limit of {name}."
    return ""


def _member(number: int) -> str:
    return f"parses/{number}.conllu"


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, cache(self._relative)

    def description(self, snapshot: Snapshot) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            **snapshot._asdict(),
            "paths": list(map(self._path, snapshot.paths)),
            "versions": list(map(self._path, snapshot.versions)),
            "marks": list(map(self._mark, snapshot.marks)),
            "parses": list(map(self._parse, snapshot.parses)),
            "representation": snapshot.representation.to_json(),
            "compared": snapshot.compared and snapshot.compared.to_json(),
            "scoring": snapshot.scoring._asdict(),
            "look": snapshot.look._asdict(),
        }

    def _relative(self, path: Path | None) -> str | None:
        if path is None:
            return None
        path = resolved(path)
        if path.is_relative_to(RESOURCES.resolve()):
            return BUNDLED + path.relative_to(RESOURCES.resolve()).as_posix()
        return (
            Path(os.path.relpath(path, self.folder)) if path.drive == self.folder.drive else path
        ).as_posix()

    def _mark(self, mark: ReviewMark) -> dict[str, Any]:
        place = mark.place._asdict() | {"file": self._path(Path(mark.place.file))}
        return place | {"status": mark.status.value, "note": mark.note, "time": mark.time}

    def _parse(self, parse: KeptParse) -> dict[str, Any]:
        model = parse.model
        return {
            "name": parse.name,
            "representation": parse.representation.to_json(),
            "paths": list(map(self._path, parse.paths)),
            "encoding": parse.encoding,
            "doubts_gold": parse.doubts_gold,
            "model": self._path(model) if isinstance(model, Path) else None,
            "setup": model._asdict()
            | {"training": self._path(model.training), "settings": dict(model.settings)}
            if isinstance(model, Setup)
            else None,
        }


class _Reader:
    def __init__(self, archive: zipfile.ZipFile, folder: Path) -> None:
        self.archive, self.folder, self._path = archive, folder, cache(self._absolute)

    def snapshot(self) -> Snapshot:
        unpacked = unpacked_size(self.archive)
        if cause := _limit_passed(unpacked, self.archive.getinfo(_DESCRIPTION).file_size, 0):
            raise TreebenchError(cause)
        data = read_description(self.archive, "workspace", VERSION)
        if cause := _limit_passed(0, 0, len(data["parses"])):
            raise TreebenchError(cause)
        if not data["paths"] or len(data["versions"]) not in (0, 2):
            raise ValueError("no treebank")
        return Snapshot(
            paths=tuple(map(self._path, _a(list, data["paths"]))),
            encoding=_a(str, data["encoding"] or "") or None,
            versions=tuple(map(self._path, _a(list, data["versions"]))),
            marks=list(map(self._mark, data["marks"])),
            parses=[self._parse(number, parse) for number, parse in enumerate(data["parses"], 1)],
            parse=None if data["parse"] is None else _a(int, data["parse"]),
            representation=Representation.from_json(data["representation"]),
            compared=Representation.from_json(data["compared"]) if data["compared"] else None,
            scoring=Scoring(**{name: _a(bool, value) for name, value in data["scoring"].items()}),
            careful=_a(bool, data["careful"]),
            phrases=_a(bool, data["phrases"]),
            look=Look(**{name: _a(bool, value) for name, value in data["look"].items()}),
            filter=_a(str, data["filter"]),
            order=_a(str, data["order"]),
            sentence=_a(int, data["sentence"]),
            word=_a(int, data["word"]),
        )

    def _absolute(self, text: str) -> Path:
        if not text or b"\0" in os.fsencode(text):
            raise ValueError("no path")
        base = RESOURCES if text.startswith(BUNDLED) else self.folder
        return resolved(base / text.removeprefix(BUNDLED))

    def _mark(self, data: dict[str, Any]) -> ReviewMark:
        place = Place(
            str(self._path(data["file"])),
            _a(int, data["line"]),
            *(_a(str, data[name]) for name in Place._fields[2:]),
        )
        return ReviewMark(place, Status(data["status"]), _a(str, data["note"]), _a(float, data["time"]))

    def _parse(self, number: int, data: dict[str, Any]) -> KeptParse:
        model: Setup | Path | None = self._path(data["model"]) if data["model"] else None
        if setup := data["setup"]:
            get_parser(setup["parser"])
            training = self._path(setup["training"]) if setup["training"] else None
            model = Setup(training, setup["parser"], tuple(setup["settings"].items()), _a(int, setup["seed"]))
            hash(model)  # settings are single values
        return KeptParse(
            _a(str, data["name"]),
            Representation.from_json(data["representation"]),
            model,
            tuple(map(self._path, _a(list, data["paths"]))),
            _a(str, data["encoding"] or "") or None,
            b"" if data["paths"] else read_entry(self.archive, _member(number)),
            _a(bool, data["doubts_gold"]),
        )


def _a(kind: type[Value], value: object) -> Value:
    if type(value) is not kind:  # to `isinstance`, true is a number
        raise TypeError(f"not a {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character
    if isinstance(value, int | float) and not abs(value) < 2**53:
        raise ValueError("no count or time")
    return value
