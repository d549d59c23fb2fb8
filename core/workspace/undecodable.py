"""Trying an encoding on the line that was not Unicode."""

from itertools import islice
from pathlib import Path

from core.errors import EncodingError, TreebenchError
from core.files import read_stream
from core.treebank.decoding import known_encoding

LONGEST = 4096


def faulty_line(error: EncodingError) -> bytes:
    with read_stream(Path(error.path)) as stream:
        return next(islice(stream, (error.line or 1) - 1, None), b"")[:LONGEST]


def read_as(line: bytes, encoding: str) -> str:
    text = line.decode(known_encoding(encoding), "replace")
    if "\ufffd" in text.strip()[:-1]:  # the line may be cut within its last character
        raise TreebenchError(f"The line is not valid {encoding} either.")
    return " ".join(text.split())
