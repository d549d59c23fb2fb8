"""What the folders of experiments and of studies share: one run at a time, and JSON that may be damaged."""

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from core.errors import FileError, TreebenchError
from core.files import read_stream, write_file
from core.representations import Catalogue, Representation

MAX_JSON_BYTES = 256 * 2**20
LOCK = ".lock"
LOCK_SECONDS = 2  # a run that was just cancelled may still be ending
DRAFTS = ".treebench-*.tmp"  # what a kill leaves of an atomic write

DAMAGE = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


@contextmanager
def held(folder: Path, own_file: str) -> Iterator[None]:
    """A new or empty folder, or one that has `own_file`. No other run can have it meanwhile."""
    make_folder(folder)
    if not (folder / own_file).exists() and any(folder.glob("[!.]*")):
        raise FileError(folder, None, "It holds other files. Name a new or an empty folder.")
    with ExitStack() as stack:
        try:
            # SQLite's lock works alike on every system, and ends with its process, however that ends.
            lock = sqlite3.connect(folder / LOCK, timeout=LOCK_SECONDS, isolation_level=None)
            stack.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            causes = {
                sqlite3.SQLITE_BUSY: "What it holds is already running.",
                sqlite3.SQLITE_FULL: "Cannot write in the folder: the disk is full.",
            }
            cause = causes.get(error.sqlite_errorcode, f"Cannot write in the folder: {error}.")
            raise FileError(folder, None, cause) from error
        for draft in (
            [*folder.glob(DRAFTS), *folder.glob(f"*/{DRAFTS}")] if (folder / own_file).exists() else ()
        ):
            with suppress(OSError):
                draft.unlink()
        yield


def holds_another(folder: Path, what: str, changes: list[str]) -> FileError:
    cause = f"It holds another {what}, which differs in: {', '.join(changes)}."
    return FileError(folder, None, f"{cause} Name a new folder.")


def with_stored_rules(catalogue: Catalogue, stored: Iterable[Representation]) -> Catalogue:
    """A run that is resumed keeps its rules, even where their files are gone."""
    rules = [rule for representation in stored for rule in representation.rules]
    return catalogue.with_rules(rule for rule in rules if rule["name"] not in catalogue.user_rules)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, None, f"Cannot make the folder: {error.strerror or error}.") from error


def write_inside(folder: Path, name: str, content: bytes) -> None:
    make_folder((folder / name).parent)
    write_file(folder / name, content)


def path_from(folder: Path, path: Path | str) -> str:
    """Relative if it is in or below the folder, so that the two can move together. Links are kept."""
    start, whole = (Path(os.path.abspath(own)) for own in (folder, path))  # noqa: PTH100
    return (whole.relative_to(start) if whole.is_relative_to(start) else whole).as_posix()


def check_format(data: dict[str, Any], name: str, version: int) -> None:
    if data["format"] != name:
        raise ValueError("another format")
    if data["version"] > version:
        raise TreebenchError(f"It has format version {data['version']}; update treebench.")


@contextmanager
def reading(path: Path) -> Iterator[Any]:
    """The JSON in a stored file. Whatever is wrong with its shape is reported as damage to that file."""
    with read_stream(path) as stream:
        content = stream.read(MAX_JSON_BYTES + 1)
    if len(content) > MAX_JSON_BYTES:
        raise FileError(path, None, f"It is over the limit of {MAX_JSON_BYTES >> 20} MiB.")
    with damage_to(path):
        try:
            yield json.loads(content)
        except TreebenchError as error:
            raise FileError(path, None, str(error)) from error


@contextmanager
def damage_to(path: Path) -> Iterator[None]:
    """For work on what was read from that file."""
    try:
        yield
    except DAMAGE as error:
        raise FileError(path, None, "It is damaged, or treebench did not write it.") from error


def file_name(representation: str) -> str:
    return representation if len(representation) < 90 else f"{zlib.crc32(representation.encode()):08x}"


def read_json(path: Path) -> Any:
    with reading(path) as data:
        return data


def remove_damaged(paths: Iterable[Path], read: Callable[[Path], object] = read_json) -> None:
    """So that resuming makes them again."""
    for path in paths:
        try:
            read(path)
        except FileError:
            path.unlink()


def typed(data: dict[str, Any], **kinds: Callable[[Any], Any]) -> dict[str, Any]:
    """Those keys of untrusted JSON, each converted to its kind."""
    return {key: kind(data[key]) for key, kind in kinds.items()}


def finite(value: Any) -> Any:
    if not abs(value) < 1e15:
        raise ValueError("not a number")
    return value


def number(value: Any) -> Any:
    """Absent, or finite."""
    return None if value is None else finite(value)


def each(kind: Callable[[Any], Any]) -> Callable[[Any], dict[str, Any]]:
    """For `typed`: a table whose values are all of that kind."""
    return lambda table: {key: kind(value) for key, value in table.items()}
