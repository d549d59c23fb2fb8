"""Compressed and atomic files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from core.errors import FileError

SMALL_FILE_BYTES = 2**20
PIECE_BYTES = 2**20
UNMEASURED_BYTES = 64 * 2**20  # more than this is measured before it is kept, so a bomb takes no memory
COMPRESSIONS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


@contextmanager
def _through_compression(stream: BinaryIO, path: Path, mode: str) -> Iterator[BinaryIO]:
    module = COMPRESSIONS.get(path.suffix.lower())
    with import_module(module).open(stream, mode) if module else nullcontext(stream) as plain:
        yield plain


@contextmanager
def read_stream(path: Path) -> Iterator[BinaryIO]:
    """The bytes of a file, unpacked if its suffix names a compression."""
    import lzma
    import zlib

    try:
        with path.open("rb") as stream, _through_compression(stream, path, "rb") as plain:
            yield plain
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"The compressed file is damaged ({error})"
        raise FileError(path, None, f"{cause}.") from error


def read_at_most(path: Path, limit: int) -> bytes | None:
    """The unpacked bytes of a file, or None if there are more than `limit`."""
    with read_stream(path) as stream:
        size = path.stat().st_size
        if size > limit:
            return None
        if size and path.suffix.lower() not in COMPRESSIONS:
            return stream.read()
        pieces, size = [], 0
        can_reread = path.is_file()
        while size <= limit and (piece := stream.read(PIECE_BYTES)):
            size += len(piece)
            pieces.append(piece)
            if size > UNMEASURED_BYTES and can_reread:
                pieces.clear()
        if size > limit:
            return None
        if size > UNMEASURED_BYTES and can_reread:
            stream.seek(0)
            return stream.read(size)
        return b"".join(pieces)


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """A stream that replaces `path` only once it is complete and on disk."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".treebench-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, None, f"Cannot write it: {error.strerror or error}.") from error


def write_file(path: Path, content: bytes) -> None:
    """Write atomically, packed if the suffix names a compression."""
    with write_atomically(path) as stream, _through_compression(stream, path, "wb") as plain:
        plain.write(content)


def read_small_text(path: Path, limit: int = SMALL_FILE_BYTES) -> str:
    """For a file that people write by hand, such as settings."""
    import webencodings

    with read_stream(path) as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        raise FileError(path, None, f"It is over the limit of {limit >> 10:,} KiB.")
    try:
        return webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise FileError(path, None, "Save the file as UTF-8 text.") from error


def read_toml(path: Path, limit: int = SMALL_FILE_BYTES) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_small_text(path, limit))
    except (ValueError, RecursionError) as error:
        raise FileError(path, None, f"This is not a TOML file: {error}.") from error


def file_title(path: Path) -> str:
    """A file's name without the suffixes that say nothing of its content."""
    while path.suffix.lower() in (".gz", ".xz", ".bz2", ".conllu", ".conll", ".conllx", ".conllup", ".model"):
        path = path.with_suffix("")
    return path.name
