"""The files that a treebank was read from."""

from pathlib import Path
from typing import NamedTuple

from core.treebank.dialects import Dialect


class Origin(NamedTuple):
    name: str
    path: Path | None = None  # None for text that came from no file
    stamp: str = ""
    encoding: str = "utf-8"
    dialect: Dialect | None = None  # None for CoNLL-U
    own_text: bytes = b""  # of a dialect: the text with its own columns, in UTF-8


def stamp_of(path: Path) -> str:
    """Changes whenever the file is written. Empty for a file that is gone."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}"
