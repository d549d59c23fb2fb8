"""Reading the zip files that treebench writes, each of which a JSON entry describes."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from core.errors import FileError, TreebenchError

# What a reader meets when bytes or values are not as they were written.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    RuntimeError,
    AttributeError,
    OverflowError,
)


@contextmanager
def reading_archive(path: Path | str, kind: str) -> Iterator[zipfile.ZipFile]:
    """Whatever goes wrong within becomes a FileError. `kind` is a noun, such as "model"."""
    try:
        with zipfile.ZipFile(path) as archive:
            # Only these two methods unpack no more than is asked for.
            if any(
                each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                for each in archive.infolist()
            ):
                raise ValueError("another compression")
            yield archive
    except OSError as error:
        raise FileError(path, None, f"{error.strerror or error}.") from error
    except TreebenchError as error:
        raise FileError(path, None, str(error)) from error
    except _DAMAGE as error:
        raise FileError(path, None, f"This is not a treebench {kind}, or it is damaged.") from error


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def read_entry(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than it claims to hold."""
    with archive.open(name) as stream:
        return stream.read(archive.getinfo(name).file_size)


def read_description(archive: zipfile.ZipFile, kind: str, newest_version: int) -> dict[str, Any]:
    description = json.loads(read_entry(archive, f"{kind}.json"))
    if description["format"] != f"treebench-{kind}":
        raise ValueError("another format")
    if description["version"] > newest_version:
        raise TreebenchError(f"The {kind} has format version {description['version']}; update treebench.")
    return description
