"""From the bytes of a file to UTF-8 text."""

import codecs
import re
from contextvars import ContextVar

from core.errors import EncodingError, TreebenchError

LINE_END = re.compile(rb"(\r{0,3}\n|\r)")  # each faulty conversion to Windows line ends adds a return
# What a command's --encoding named, so that it reaches every treebank that the command comes to read.
DEFAULT_ENCODING: ContextVar[str | None] = ContextVar("encoding", default=None)

_PIECE_BYTES = 2**14  # small enough for many pieces to be plain ASCII, which decodes fastest
_STRAY_RETURN = re.compile(rb"\r(?!\n)")
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # begins like the mark of UTF-16
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def known_encoding(name: str) -> str:
    """Python's name for an encoding, with the byte order spelled out."""
    try:
        b"\t\t\t\t".decode(name, "replace")
    except (LookupError, ValueError) as error:
        advice = "Try a name such as latin-1, cp1252, cp1257, koi8-r, gb18030 or shift-jis."
        raise TreebenchError(f"“{name}” is not a known encoding. {advice}") from error
    name = codecs.lookup(name).name
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(name, name)


def byte_order_mark(content: bytes) -> bytes:
    return next((mark for mark in _MARKS if content.startswith(mark)), b"")


def decode(content: bytes, name: str, otherwise: str | None, whole: bool = True) -> tuple[bytes, str]:
    """The text, and the encoding that it was in: Unicode if it can be, and else the one named."""
    mark = byte_order_mark(content)
    otherwise = known_encoding(named) if (named := otherwise or DEFAULT_ENCODING.get()) else None
    content, encoding = content[len(mark) :], _MARKS.get(mark, "utf-8")
    try:
        if not mark and b"\0" in content[:2]:
            raise EncodingError(name, 1, "This is not UTF-8 text; it may be UTF-16 with no byte order mark.")
        return _as_utf8(content, encoding, name, whole), encoding
    except EncodingError:
        if mark or not otherwise:
            raise
    return _as_utf8(content, otherwise, name, whole), otherwise


def _as_utf8(content: bytes, encoding: str, name: str, whole: bool) -> bytes:
    decoder, pieces = codecs.getincrementaldecoder(encoding)(), []
    for start in range(0, len(content), _PIECE_BYTES):
        end = start + _PIECE_BYTES
        try:
            piece = decoder.decode(content[start:end], whole and end >= len(content))
            if encoding != "utf-8":
                pieces.append(piece.encode())
        except UnicodeError as error:
            # The error counts from the bytes that the decoder held back, and ends where this piece does.
            rest = len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else 1
            place = min(end, len(content)) - rest
            before = content[:place].decode(encoding, "replace").encode(errors="replace")
            cause = f"Byte 0x{content[place]:02X} is not valid {encoding.upper()}."
            raise EncodingError(name, with_plain_line_ends(before).count(b"\n") + 1, cause) from error
    return content if encoding == "utf-8" else b"".join(pieces)


def without_inner_marks(text: bytes) -> bytes:
    """Joining files leaves their byte order marks at the starts of lines."""
    # One byte is looked for many times faster than several.
    return text.replace(b"\n" + codecs.BOM_UTF8, b"\n") if codecs.BOM_UTF8[:1] in text else text


def line_end_of(text: bytes) -> bytes:
    return b"\r\n" if text.endswith(b"\r\n", 0, text.find(b"\n") + 1) else b"\n"


def with_plain_line_ends(text: bytes) -> bytes:
    """Only LF and CRLF. After a bare return, a comment would swallow the lines that follow it."""
    return with_line_end(text, line_end_of(text)) if b"\r" in text and _STRAY_RETURN.search(text) else text


def with_line_end(text: bytes, line_end: bytes) -> bytes:
    # A byte that UTF-8 never uses stands in meanwhile, so that no line end is replaced twice.
    for old in (b"\r\r\r\n", b"\r\r\n", b"\r\n", b"\r", b"\n"):
        text = text.replace(old, b"\xff")
    return text.replace(b"\xff", line_end)
