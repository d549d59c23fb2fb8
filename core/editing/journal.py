"""Unsaved edits and marks, written down as they are made so that they outlive a crash."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from core.editing.annotation import Annotation
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place
from core.errors import FileError
from core.folders import data_folder
from core.leftovers import started
from core.treebank import Field

FORMAT_VERSION = 1
WAIT_SECONDS = 1.0  # for another window that is writing
CLOCK_SECONDS = 5  # setting the clock shifts the time at which a process seems to have begun

_PLACE = "file BLOB, line INTEGER, words TEXT, sent_id TEXT, previous TEXT, next TEXT"
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS edits ({_PLACE}, before, after, owner, PRIMARY KEY (file, line, words, owner));
CREATE TABLE IF NOT EXISTS marks ({_PLACE}, status, note, time, PRIMARY KEY (file, line, words));
PRAGMA user_version = {FORMAT_VERSION};
"""
_KEEP = "REPLACE INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_NO_DAMAGE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "PERM", "NOMEM", "PROTOCOL")  # SQLite's names


class Unsaved(NamedTuple):
    place: Place
    before: Annotation  # as the file had it
    after: Annotation
    owner: str  # the process that made it


class StartedAnew(FileError):
    """The journal works again, but may lack some of what it held."""


class _Damage(Exception):
    """Something that treebench did not write."""


def journal_path() -> Path:
    """Each format has a file of its own, so a newer treebench never takes the journal from an older one."""
    return data_folder() / f"journal-{FORMAT_VERSION}.sqlite"


@cache
def this_process() -> str:
    return f"{os.getpid()} {started(os.getpid()) or 0:.0f}"


def _is_running(owner: str) -> bool:
    pid, start = _process(owner)
    return (actual := started(pid)) is not None and abs(actual - start) < CLOCK_SECONDS


class Journal:
    def __init__(self) -> None:
        self.path = journal_path()
        self._connection: sqlite3.Connection | None = None
        self._file: int | None = None  # the identity of the one that is connected
        self._wait = WAIT_SECONDS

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
                _KEEP.format("edits"),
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
                _KEEP.format("marks"),
                ((*_stored(place), status.value, note, time) for place, status, note, time in kept),
            )

    def edits(self, asker: str = "") -> list[Unsaved]:
        """Those of the asking process, and those that ended processes left. Another window keeps its own."""
        running = cache(_is_running)
        edits = self._read("SELECT * FROM edits ORDER BY rowid", [()], _edit)
        return [edit for edit in edits if edit.owner == asker or not running(edit.owner)]

    def marks(self, files: Iterable[str]) -> list[ReviewMark]:
        return self._read("SELECT * FROM marks WHERE file = ?", ([os.fsencode(f)] for f in files), _mark)

    def abandoned_files(self) -> list[Path]:
        """The files with edits that no running window holds."""
        running = cache(_is_running)
        rows = self._read("SELECT DISTINCT file, owner FROM edits", [()], _holder)
        left = dict.fromkeys(file for file, owner in rows if not running(owner))
        return list(map(Path, filter(os.path.exists, left)))

    def _read(self, query: str, arguments: Iterable[Any], decode: Callable[..., Any]) -> list[Any]:
        if not os.path.exists(self.path):  # noqa: PTH110 (it never raises)
            return []
        with self._transaction() as database:
            return [_decoded(decode, row) for each in arguments for row in database.execute(query, each)]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if self._connection and self._identity() != self._file:
            self.close()
            raise StartedAnew(self.path, None, "It has been removed or replaced.")
        try:
            self._connection = self._connection or self._connect()
            with self._connection:
                yield self._connection
        except (sqlite3.Error, OSError, _Damage, UnicodeDecodeError) as error:
            self.close()
            self._wait = 0  # or each key press would wait for a lock that may never go
            name = getattr(error, "sqlite_errorname", "")
            if isinstance(error, OSError) or any(part in name for part in _NO_DAMAGE):
                cause = getattr(error, "strerror", None) or str(error)
                raise FileError(self.path, None, f"{cause[:1].upper()}{cause[1:]}.") from error
            raise self._start_anew() from error
        if not self._wait:
            self._wait = WAIT_SECONDS
            self._connection.execute(f"PRAGMA busy_timeout = {1000 * WAIT_SECONDS:.0f}")

    def _identity(self) -> int | None:
        with suppress(OSError):
            return self.path.stat().st_ino
        return None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._connection = database = sqlite3.connect(self.path, self._wait)
        self._file = self._identity()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == 0:
            database.executescript(_SCHEMA)
        elif version != FORMAT_VERSION:
            raise _Damage
        database.execute("PRAGMA synchronous = NORMAL")  # a key press must not wait for the disk
        return database

    def _start_anew(self) -> FileError:
        """The damaged file is kept beside a new one, which gets the rows that can still be read."""
        aside = self.path.with_name(f"{self.path.stem}-damaged-{time.time_ns()}.sqlite")
        try:
            for ending in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{ending}").rename(f"{aside}{ending}")
            with self._connect() as database:
                for table, decode in (("edits", _edit), ("marks", _mark)):
                    database.executemany(_KEEP.format(table), _sound_rows(aside, table, decode))
        except (sqlite3.Error, OSError) as error:
            self.close()
            return FileError(self.path, None, f"It is damaged, and a new one cannot be made: {error}.")
        cause = f"It was damaged, and is now {aside.name}. A new one has what could still be read."
        return StartedAnew(self.path, None, cause)


def _sound_rows(path: Path, table: str, decode: Callable[..., object]) -> Iterator[tuple[Any, ...]]:
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path, 0)) as database:
        database.text_factory = lambda text: text.decode(errors="replace")
        for row in database.execute(f"SELECT * FROM {table}"):
            with suppress(_Damage):
                _decoded(decode, row)
                yield row


def _stored(place: Place) -> tuple[Any, ...]:
    """A file's name need not be Unicode."""
    return os.fsencode(place.file), *place[1:]


def _decoded(decode: Callable[..., Any], row: tuple[Any, ...]) -> Any:
    try:
        return decode(*row)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise _Damage from error


def _place(file: bytes, line: int, *texts: str) -> Place:
    if b"\0" in file or list(map(type, (line, *texts))) != [int, str, str, str, str]:
        raise ValueError("no place")
    return Place(os.fsdecode(file), line, *texts)


def _process(owner: str) -> tuple[int, int]:
    pid, start = map(int, owner.split(" "))
    return pid, start


def _holder(file: bytes, owner: str) -> tuple[str, str]:
    _process(owner)
    return os.fsdecode(file), owner


def _edit(*row: Any) -> Unsaved:
    *place, before, after, owner = row
    _process(owner)
    edit = Unsaved(_place(*place), _annotation(before), _annotation(after), owner)
    if [row[: Field.LEMMA] for row in edit.before] != [row[: Field.LEMMA] for row in edit.after]:
        raise ValueError("other words")
    return edit


def _annotation(text: str) -> Annotation:
    rows = tuple(map(tuple, json.loads(text)))
    for number, row in enumerate(rows, 1):
        line = "\t".join(row).encode()
        if not len(row) == len(Field) == line.count(b"\t") + 1 or b"\n" in line or b"\r" in line:
            raise ValueError("no line of CoNLL-U")
        if not all(row[: Field.HEAD]) or int(row[Field.ID]) != number:
            raise ValueError("no word")
    return rows


def _mark(*row: Any) -> ReviewMark:
    *place, status, note, time = row
    if not (isinstance(note, str) and isinstance(time, float)):
        raise TypeError("no mark")
    return ReviewMark(_place(*place), Status(status), note, time)
