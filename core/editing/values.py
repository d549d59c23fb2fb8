"""What may be typed into a field, and what to suggest for it."""

import re
from collections import Counter

import numpy as np

from core.editing.annotation import BLANK
from core.errors import TreebenchError
from core.progress import SILENT, Progress
from core.representations import Representation, transform
from core.treebank import Column, Field, Source, Treebank
from core.treebank.universal import RELATIONS, UPOS

MOST_SUGGESTIONS = 2000

_PAIRS = {
    Field.FEATS: (re.compile(r"[^=|]+=[^=|]+"), "Case=Nom|Number=Sing"),
    Field.DEPS: (re.compile(r"[0-9]+(\.[0-9]+)?:[^|]+"), "2:nsubj|4:nsubj"),
}


def cleaned(field: Field, typed: str) -> str:
    """The value to store: `_` for none, and features in UD's order."""
    value = typed.strip()
    if field in _PAIRS:
        value = "|".join(filter(None, (part.strip() for part in value.split("|"))))
    if value in ("", BLANK):
        return BLANK
    if re.search(r"[\t\n\r]" if field in (Field.LEMMA, Field.MISC) else r"\s", value):
        name = "A label" if field is Field.DEPREL else field.name
        raise TreebenchError(f"{name} cannot hold {'a space' if ' ' in value else 'a tab or a line break'}.")
    if field in _PAIRS:
        pattern, example = _PAIRS[field]
        if wrong := next((part for part in value.split("|") if not pattern.fullmatch(part)), None):
            raise TreebenchError(f"“{wrong}” does not belong in {field.name}; write it like {example}.")
    if field is Field.FEATS:
        return "|".join(sorted(value.split("|"), key=str.lower))
    return value


def commonest_first(column: Column) -> list[str]:
    counts = np.bincount(column.codes, minlength=len(column.values))
    order = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), MOST_SUGGESTIONS)]
    return [column.values[code] for code in order.tolist() if column.values[code] != BLANK]


def standard_values(field: Field, source: Source) -> list[str]:
    """UD v2's own, for a file that does not have them all yet."""
    return {Field.UPOS: UPOS, Field.DEPREL: RELATIONS}.get(field, []) if source == "ud2" else []


def values_in_use(
    treebank: Treebank, representation: Representation, progress: Progress = SILENT
) -> dict[Field, list[str]]:
    """The values in use, commonest first. Those of FEATS are single features."""
    found = {
        field: commonest_first(treebank.column(field)) for field in (Field.UPOS, Field.XPOS, Field.FEATS)
    }
    features = Counter(feature for value in found[Field.FEATS] for feature in value.split("|"))
    return found | {
        Field.FEATS: [feature for feature, _ in features.most_common()],
        Field.DEPREL: commonest_first(transform(treebank, representation)[0].labels),
    }
