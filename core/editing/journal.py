"""Unsaved edits and marks, written down as they are made so that they outlive a crash."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from core.editing.annotation import Annotation
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place
from core.errors import FileError
from core.folders import data_folder

FORMAT_VERSION = 1
WAIT_SECONDS = 1.0  # for another window that is writing

_PLACE = "file TEXT, line INTEGER, words TEXT, sent_id TEXT"
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS edits ({_PLACE}, before, after, owner, PRIMARY KEY (file, line, words, owner));
CREATE TABLE IF NOT EXISTS marks ({_PLACE}, status, note, time, PRIMARY KEY (file, line, words));
PRAGMA user_version = {FORMAT_VERSION};
"""


class Unsaved(NamedTuple):
    place: Place
    before: Annotation  # as the file had it
    after: Annotation
    owner: str  # the process that made it


def journal_path() -> Path:
    return data_folder() / "journal.sqlite"


@cache
def this_process() -> str:
    return _process(os.getpid())


def _process(pid: int) -> str:
    with suppress(psutil.Error):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return f"{pid} {process.create_time():.0f}"
    return ""


class Journal:
    def __init__(self) -> None:
        self.path = journal_path()
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def replace_edits(self, gone: Iterable[tuple[Place, str]], kept: Iterable[Unsaved] = ()) -> None:
        """`gone` names edits by their place and owner."""
        with self._transaction() as database:
            database.executemany(
                "DELETE FROM edits WHERE (file, line, words, owner) = (?, ?, ?, ?)",
                ((*_stored(place)[:3], owner) for place, owner in gone),
            )
            database.executemany(
                "REPLACE INTO edits VALUES (?, ?, ?, ?, ?, ?, ?)",
                (
                    (*_stored(place), json.dumps(old), json.dumps(new), owner)
                    for place, old, new, owner in kept
                ),
            )

    def replace_marks(self, gone: Iterable[Place], kept: Iterable[ReviewMark]) -> None:
        with self._transaction() as database:
            database.executemany(
                "DELETE FROM marks WHERE (file, line, words) = (?, ?, ?)",
                (_stored(place)[:3] for place in gone),
            )
            database.executemany(
                "REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)",
                ((*_stored(place), status.value, note, time) for place, status, note, time in kept),
            )

    def edits(self, files: Iterable[Path], asker: str) -> list[Unsaved]:
        """Those of the asking process, and those that ended processes left. Another window keeps its own."""
        running = cache(lambda owner: _process(int(owner.split()[0])) == owner)
        return [
            Unsaved(place, *(tuple(map(tuple, json.loads(text))) for text in (before, after)), owner)  # type: ignore
            for place, (before, after, owner) in self._rows("edits", files)
            if owner == asker or not running(owner)
        ]

    def marks(self, files: Iterable[Path]) -> list[ReviewMark]:
        return [
            ReviewMark(place, Status(status), note, time)
            for place, (status, note, time) in self._rows("marks", files)
        ]

    def abandoned_files(self) -> list[Path]:
        """The files with edits that no running window holds."""
        if not self.path.exists():
            return []
        with self._transaction() as database:
            rows = database.execute("SELECT DISTINCT file, owner FROM edits").fetchall()
        left = (os.fsdecode(file) for file, owner in rows if _process(int(owner.split()[0])) != owner)
        return [Path(file) for file in dict.fromkeys(left) if Path(file).exists()]

    def _rows(self, table: str, files: Iterable[Path]) -> Iterator[tuple[Place, list]]:
        if not self.path.exists():
            return
        with self._transaction() as database:
            for file in files:
                rows = database.execute(
                    f"SELECT * FROM {table} WHERE file = ? ORDER BY rowid", [os.fsencode(file)]
                )
                yield from ((Place(str(file), *row[1:4]), list(row[4:])) for row in rows.fetchall())

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise FileError(self.path, None, f"{str(error).capitalize()}.") from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, WAIT_SECONDS)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise FileError(self.path, None, "A newer treebench wrote it.")
            if version < FORMAT_VERSION:
                database.executescript(_SCHEMA)
        database = sqlite3.connect(self.path, WAIT_SECONDS)
        database.execute("PRAGMA synchronous = NORMAL")  # a key press must not wait for the disk
        return database


def _stored(place: Place) -> tuple[bytes, int, str, str]:
    """A file's name need not be Unicode."""
    return os.fsencode(place.file), place.line, place.words, place.sent_id
