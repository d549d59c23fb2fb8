"""How much a treebank may hold. The largest in UD have 3.5 million words."""

import re

from core.errors import FileError

MAX_BYTES = 1024 * 2**20  # of all its files, after decompression; offsets are 32-bit
MAX_LINES = 25_000_000
MAX_SENTENCES = 2_000_000
MAX_BROKEN = 100_000
MAX_SENTENCE_WORDS = 5000
MAX_SENTENCE_BYTES = 4 * 2**20
MAX_FILES = 100_000
MAX_FOLDER_ENTRIES = 500_000

BLANK_LINE = re.compile(rb"\n[ \t\r]*\n")


def check_sentence_sizes(text: bytes, name: str) -> None:
    """Quick, so that nothing slower is begun on a file that is far from a treebank."""
    for start in range(0, len(text) - MAX_SENTENCE_BYTES, MAX_SENTENCE_BYTES):
        if not BLANK_LINE.search(text, start, start + MAX_SENTENCE_BYTES):
            cause = f"No blank line ends this sentence within the limit of {MAX_SENTENCE_BYTES >> 20} MiB."
            raise FileError(name, text.count(b"\n", 0, start) + 1, cause)


def check_sentence_count(count: int, name: str) -> None:
    if count > MAX_SENTENCES:
        raise FileError(name, None, f"The treebank is over the limit of {MAX_SENTENCES:,} sentences.")


def check_lines(text: bytes, name: str) -> None:
    if len(text) > MAX_LINES and any(end in text and text.count(end) > MAX_LINES for end in (b"\n", b"\r")):
        raise FileError(name, None, f"The treebank is over the limit of {MAX_LINES:,} lines.")


def too_many_broken(cause: str) -> str:
    return f"{cause} Over {MAX_BROKEN:,} sentences are broken, which is the limit."
