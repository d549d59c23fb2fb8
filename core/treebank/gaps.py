"""The sentences of two paired versions that cannot be compared word for word, and why."""

from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.treebank.column import Ints
from core.treebank.pairing import Pairing
from core.treebank.treebank import Treebank
from core.wording import counted


class Why(Enum):
    UNMATCHED = "unmatched"
    UNFINISHED = "unfinished"
    BROKEN = "broken"
    BESIDE = "aligned_with_treeless"  # retokenised together with a sentence that has no tree


_PHRASES = {
    Why.UNMATCHED: "found only in {}",
    Why.UNFINISHED: "unfinished in {}",
    Why.BROKEN: "broken in {}",
    Why.BESIDE: "aligned with one that has no tree",
}
_Reasons = dict[int, tuple[Why, int | None, str]]  # by sentence, with the line at fault and the cause


class Gap(NamedTuple):
    """A sentence that is left out."""

    why: Why
    sentence: int  # its index in its own version
    file: str
    line: int
    sent_id: str | None
    text: str
    cause: str

    def summary(self) -> dict[str, Any]:
        return self._asdict() | {"why": self.why.value, "sentence": self.sentence + 1}


def find_gaps(
    gold: Treebank, pairing: Pairing, with_problems_of_gold: bool = True
) -> tuple[list[Gap], list[Gap]]:
    """Gold's and the other version's. The sound partner of a faulty sentence is not listed."""
    parsed = pairing.parsed
    if pairing.is_plain and not gold.problems and not parsed.problems:
        return [], []
    ours, theirs = map(_unmatched, (gold, parsed), pairing.sentences_in(), (parsed, gold))
    for one, (other, difference) in pairing.near_misses.items():
        ours[one] = Why.UNMATCHED, None, f"In its place, {_place(parsed, other)} has {difference}."
        theirs[other] = Why.UNMATCHED, None, f"It has {difference} as in {_place(gold, one)}."
    start, end = pairing.stretches[:, :2].T
    spoilt = pairing.retokenised & ~pairing.with_both_trees(gold) & (end - start > 1)
    for one in pairing.sentences_in(spoilt)[0].tolist():
        if one not in gold.problems:
            ours[one] = Why.BESIDE, None, "It is aligned together with a sentence that has no tree."
    ours |= _problems(gold) if with_problems_of_gold else {}
    return _as_gaps(gold, ours), _as_gaps(parsed, theirs | _problems(parsed))


def _unmatched(treebank: Treebank, paired: Ints, other: Treebank) -> _Reasons:
    reason = Why.UNMATCHED, None, f"No match in {Path(other.name).name}."
    return dict.fromkeys(np.delete(np.arange(len(treebank)), paired).tolist(), reason)


def _problems(treebank: Treebank) -> _Reasons:
    return {
        index: (Why.UNFINISHED if problem.unfinished else Why.BROKEN, problem.line, problem.cause)
        for index, problem in treebank.problems.items()
    }


def _as_gaps(treebank: Treebank, reasons: _Reasons) -> list[Gap]:
    gaps = []
    for index, (why, line, cause) in sorted(reasons.items()):
        sentence, place = treebank[index], (treebank.origin(index).name, line or int(treebank.lines[index]))
        gaps.append(Gap(why, index, *place, sentence.comment("sent_id"), sentence.text, cause))
    return gaps


def _place(treebank: Treebank, index: int) -> str:
    return f"{Path(treebank.origin(index).name).name}:{treebank.lines[index]}"


def summarise_gaps(sides: Mapping[str, list[Gap]]) -> dict[str, Any]:
    """For JSON: each side's counts and list. `sides` is by name."""
    counts = {why.value: {name: _count(gaps, why) for name, gaps in sides.items()} for why in _PHRASES}
    return counts | {"left_out": {name: [gap.summary() for gap in gaps] for name, gaps in sides.items()}}


def describe_gaps(sides: Mapping[str, list[Gap]]) -> str:
    """Such as "3 sentences found only in gold and 1 unfinished in the parse"."""
    parts: list[str] = []
    for why, phrase in _PHRASES.items():
        for name, gaps in sides.items():
            if count := _count(gaps, why):
                parts.append(f"{f'{count:,}' if parts else counted(count, 'sentence')} {phrase.format(name)}")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _count(gaps: list[Gap], why: Why) -> int:
    return sum(gap.why is why for gap in gaps)
