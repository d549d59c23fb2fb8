"""Grew's two dialects of regular expressions, as Python's."""

import re
import warnings

from core.search.request import Place

MAX_NESTING = 50
MAX_REPEATS = 100_000  # the matcher keeps a record of every repeat that `{n}` forces on it

_STR_PIECE = re.compile(rb"\\.|\[\^?+\]?+[^\]]*\]|[*+?]+|.", re.DOTALL)
_STR_OPERATORS = {
    rb"\(": b"(",
    rb"\)": b")",
    rb"\|": b"|",
    rb"\b": rb"\b",
    b".": b".",
    b"^": b"^",
    b"$": b"$",
}


def compile_expression(written: str, place: Place) -> re.Pattern[str] | re.Pattern[bytes]:
    """`re"..."` becomes an expression over bytes; `/.../` and `/.../i` one over characters."""
    try:
        if written.startswith("re"):
            translated = _from_str_dialect(written[3:-1].replace('\\"', '"').encode())
            _check_limits(translated.decode("latin-1"))
            return re.compile(translated)
        source, _, flag = written[1:].rpartition("/")
        _check_limits(source)
        # Python only warns of `[[:alpha:]]`, and would then read it as something else.
        with warnings.catch_warnings(action="error", category=FutureWarning):
            return re.compile(source, re.IGNORECASE if flag else 0)
    except (re.error, ValueError, OverflowError, RecursionError, FutureWarning) as error:
        raise place.error(f"This regular expression is wrong: {getattr(error, 'msg', error)}.") from error


def _from_str_dialect(source: bytes) -> bytes:
    """OCaml's Str: groups and alternatives are written with a backslash, and braces mean nothing."""
    pieces: list[bytes] = []
    for piece in (found[0] for found in _STR_PIECE.finditer(source)):
        if piece in _STR_OPERATORS:
            pieces.append(_STR_OPERATORS[piece])
        elif piece[0] in b"*+?":
            if not pieces or pieces[-1] in (b"(", b"|"):  # with nothing to repeat, it stands for itself
                pieces.append(re.escape(piece[:1]))
                piece = piece[1:]
            pieces.append(piece[:1] if len(set(piece)) <= 1 else b"*")  # `a+?` is `\(a+\)?`, not lazy
        elif piece == b"[":
            raise ValueError("a [ is never closed")
        elif piece.startswith(b"["):
            opening = b"[^" if piece.startswith(b"[^") else b"["
            members = re.findall(rb"(.)(?:-(.))?", piece[len(opening) : -1], re.DOTALL)
            spans = (rb"\x%02x-\x%02x" % (low[0], (high or low)[0]) for low, high in members)
            pieces.append(opening + b"".join(spans) + b"]")
        elif re.fullmatch(rb"\\[1-9]", piece):
            pieces.append(b"(?:%s)" % piece)
        else:
            pieces.append(re.escape(piece[-1:]))
    return b"".join(pieces)


def _check_limits(source: str) -> None:
    repeats = [1]  # for each open group, the most repeats forced within it
    last = 1  # the same for the piece before
    for piece in re.findall(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]?|\{[0-9]+|.", source, re.DOTALL):
        if piece == "(":
            repeats.append(1)
        elif piece == ")" and len(repeats) > 1:
            last = repeats.pop()
        else:
            last = last * int(piece[1:]) if piece[0] == "{" and piece[1:] else 1
        repeats[-1] = max(repeats[-1], last)
        if len(repeats) > MAX_NESTING + 1:
            raise ValueError(f"its groups are nested deeper than the limit of {MAX_NESTING}")
        if last > MAX_REPEATS:
            raise ValueError(f"it asks for more repeats than the limit of {MAX_REPEATS:,}")
