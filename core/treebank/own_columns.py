"""From CoNLL-U back to the columns of the files that a treebank came from."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from core.treebank.column import Field
from core.treebank.dialects import CONLL_U, DECLARATION, ROW, STANDARD, Dialect, declaration_in, first_row
from core.treebank.treebank import Treebank


def in_own_columns(treebank: Treebank, body: bytes) -> bytes:
    """`body` is the treebank's sentences in CoNLL-U, line for line.

    If the files differ in their columns, or lack one that is now needed, the result has the ten columns
    of CoNLL-U and then all the others.
    """
    origins = list(compress(treebank.origins, np.bincount(treebank.origin_of)))
    if not any(origin.dialect for origin in origins):
        return body
    dialects = {dialect.columns: dialect for dialect in (origin.dialect or CONLL_U for origin in origins)}
    dialect, lines = next(iter(dialects.values())), body.splitlines(keepends=True)
    unchanged = len(dialects) == 1 and _holds(dialect, lines)
    if not unchanged:
        extras = dict.fromkeys(name for each in dialects.values() for name in each.extras)
        if not extras:
            return body
        dialect = Dialect.declaring((*STANDARD, *extras))
    pieces = []
    for line, (own, old) in zip(lines, _own_lines(treebank), strict=True):
        content = line.rstrip(b"\r\n")
        fields, cells = content.split(b"\t"), old.split(b"\t")
        if len(fields) < len(Field) or any(fields[len(Field) :]) or not ROW.match(content):
            cells = [content if own is CONLL_U else old]
        elif unchanged:
            for field, place in own.places.items():
                cells[place] = fields[field]
        else:
            named = dict(zip(own.columns, cells, strict=False))
            cells = [*fields[: len(Field)], *(named.get(name, b"_") for name in dialect.extras)]
        pieces.append(b"\t".join(cells) + line[len(content) :])
    text = b"".join(pieces)
    if not dialect.declaration or (unchanged and len(origins) == 1 and declaration_in(text)):
        return text
    return dialect.declaration + treebank.line_end + DECLARATION.sub(b"", text)


def _holds(dialect: Dialect, lines: list[bytes]) -> bool:
    missing = [field for field in Field if field != Field.ID and field not in dialect.places]
    rows = (line.rstrip(b"\r\n").split(b"\t") for line in lines if not line.startswith(b"#"))
    return not missing or all(
        row[field] == b"_" for row in rows if len(row) == len(Field) and row[0].strip() for field in missing
    )


def _own_lines(treebank: Treebank) -> Iterator[tuple[Dialect, bytes]]:
    """Each line of each sentence as its file has it. Those of a CoNLL-U file are not needed, and empty."""
    text = treebank.text.tobytes()
    lines_of = [origin.own_text.splitlines() for origin in treebank.origins]
    sentences = zip(
        treebank.origin_of.tolist(), treebank.lines.tolist(), treebank.spans.tolist(), strict=True
    )
    for origin, line, (start, end) in sentences:
        dialect, count = treebank.origins[origin].dialect, text.count(b"\n", start, end)
        first = line - 1 - text.count(b"\n", start, first_row(text, start))
        for own in lines_of[origin][first : first + count] if dialect else [b""] * count:
            yield dialect or CONLL_U, own
