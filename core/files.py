"""Compressed and atomic files."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from core.errors import FileError

SMALL_FILE_BYTES = 2**20
PIECE_BYTES = 2**20
UNMEASURED_BYTES = 64 * 2**20  # more than this is measured before it is kept, so a bomb takes no memory
COMPRESSIONS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
MAX_KEY_PARTS = 32  # of a dotted TOML key, which takes time and memory as the square of this

_DEEP_KEY = r"""(?m)(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){%d}"""


@contextmanager
def read_stream(path: Path) -> Iterator[BinaryIO]:
    """The bytes of a file, unpacked if its suffix names a compression."""
    import lzma
    import zlib

    module = COMPRESSIONS.get(path.suffix.lower())
    try:
        with (
            path.open("rb") as stream,
            import_module(module).open(stream) if module else nullcontext(stream) as plain,
        ):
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
def write_atomically(path: Path, last_check: Callable[[], object] | None = None) -> Iterator[BinaryIO]:
    """A stream that replaces `path` only once it is complete and on disk, and `last_check` has not raised."""
    from core.leftovers import temporary

    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError("the file is read-only")
        target = resolved(path)
        with temporary(target.parent) as draft:
            with draft.open("xb") as stream:
                _copy_rights(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if last_check:
                last_check()
            draft.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise FileError(path, None, f"Cannot write it: {error.strerror or error}.") from error


def _copy_rights(old: Path, new: Path) -> None:
    """As far as the disk and the user's own rights go: colleagues may share the file through its group."""
    with suppress(OSError):
        status = old.stat()
        for user, group in ((-1, status.st_gid), (status.st_uid, -1)) if hasattr(os, "chown") else ():
            with suppress(OSError):
                os.chown(new, user, group)
        new.chmod(status.st_mode)


def _sync_folder(folder: Path) -> None:
    """Or a power cut could undo the renaming. Not every system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_file(path: Path, content: bytes, last_check: Callable[[], object] | None = None) -> None:
    """Write atomically, packed if the suffix names a compression."""
    if module := COMPRESSIONS.get(path.suffix.lower()):
        content = import_module(module).compress(content)  # as a stream, gzip would record the draft's name
    with write_atomically(path, last_check) as stream:
        stream.write(content)


def resolved(path: Path) -> Path:
    """Unlike `Path.resolve`, it does not raise for links that form a loop."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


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

    text = read_small_text(path, limit)
    if re.search(_DEEP_KEY % MAX_KEY_PARTS, text):
        raise FileError(path, None, f"A dotted key is over the limit of {MAX_KEY_PARTS} parts.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(path, None, f"This is not a TOML file: {error}.") from error


def file_title(path: Path) -> str:
    """A file's name without the suffixes that say nothing of its content."""
    while path.suffix.lower() in (
        ".gz",
        ".xz",
        ".bz2",
        ".conllu",
        ".conll",
        ".conllx",
        ".conllup",
        ".cupt",
        ".model",
    ):
        path = path.with_suffix("")
    return path.name
