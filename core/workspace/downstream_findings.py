"""Entities, frames and mentions in one shape, judged against gold. This runs in a worker."""

import pickle
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from core.downstream.annotations import Mention
from core.downstream.answers import Annotations, Answers, open_answers
from core.downstream.tasks import TASK_OF, System
from core.drawing.diagram import Span, Verdict
from core.progress import Progress
from core.treebank import Field, Ints, Treebank
from core.wording import counted, shortened

LONGEST_QUOTE = 24  # characters

Topic = tuple[Hashable, ...]


class Finding(NamedTuple):
    span: Span
    topic: Topic  # the question that it answers, the same for every system
    claim: Hashable  # equal to gold's if it is right; None for what is not judged
    word: int
    text: str  # the answer, in words
    frame: int = 0  # its target, where findings are drawn a frame at a time


class Side(NamedTuple):
    """One system on one sentence."""

    gold: list[Finding]
    predicted: list[Finding]

    def answer(self, topic: Topic) -> set[Hashable]:
        """What is right is alike in every representation, whichever word heads it."""
        return {
            own.text if own.span.verdict is Verdict.WRONG else Verdict.RIGHT
            for own in self.predicted
            if own.topic == topic and own.claim is not None
        }

    def errs_on(self, topic: Topic) -> bool:
        faults = (Verdict.WRONG, Verdict.MISSED)
        return any(own.topic == topic and own.span.verdict in faults for own in self.gold + self.predicted)


class Compared(NamedTuple):
    """Arrays and bytes, because thousands of objects would stall the window."""

    treebanks: list[Treebank]  # for each system
    sentences: Ints  # those in which gold or a system has anything
    errors: Ints  # [sentences, systems]
    differing: Ints  # rows of `sentences`
    packed: list[bytes]

    def sides(self, row: int) -> list[Side]:
        sides: list[Side] = pickle.loads(self.packed[row])  # from our own worker, never from a file
        return sides


def compare_systems(folder: Path, measure: str, systems: Sequence[System], progress: Progress) -> Compared:
    progress.update(None, "Reading the answers")
    every = [open_answers(folder, measure, system) for system in systems]
    sentences = sorted({index for own in every for index in own.gold.keys() | own.predicted.keys()})
    first, last = every[0], every[-1]
    differing = [first.of(index)[1].claims != last.of(index)[1].claims for index in sentences]
    errors = [[own.errors(index) for own in every] for index in sentences]
    return Compared(
        [own.treebank for own in every],
        np.array(sentences, int),
        np.array(errors, int).reshape(-1, len(every)),
        np.flatnonzero(differing),
        [pickle.dumps([_side(own, measure, index) for own in every]) for index in sentences],
    )


def _side(answers: Answers, measure: str, index: int) -> Side:
    forms = answers.treebank[index].fields(Field.FORM)
    if TASK_OF[measure] == "coref":
        gold, predicted = _mentions(answers, index)
    else:
        gold, predicted = ([*_entities(own), *_frames(own, measure, forms)] for own in answers.of(index))
    return Side(
        _judged(gold, predicted, Verdict.NONE, Verdict.MISSED),
        _judged(predicted, gold, Verdict.RIGHT, Verdict.WRONG),
    )


def _judged(own: list[Finding], others: list[Finding], shared: Verdict, alone: Verdict) -> list[Finding]:
    claims = {other.claim for other in others}
    return [
        each
        if each.claim is None
        else each._replace(span=each.span._replace(verdict=shared if each.claim in claims else alone))
        for each in own
    ]


def _entities(annotations: Annotations) -> Iterator[Finding]:
    for entity in annotations.entities:
        yield Finding(Span(*entity), entity[:2], entity, entity.first, entity.type)


def _frames(annotations: Annotations, measure: str, forms: Sequence[str]) -> Iterator[Finding]:
    for target, name, elements in annotations.frames:
        title, frame = name.replace("_", " "), 0 if measure == "targets" else target
        claim = None if measure == "elements" else (target, name)  # there, the targets are given
        yield Finding(Span(target, target, title, target=True), (target,), claim, target, title, frame)
        for role, head, words, _ in elements if frame else ():
            span, topic = Span(min(words), max(words), role.replace("_", " ")), (target, name, role)
            yield Finding(span, topic, (*topic, head), head, quoted([forms[head]]), frame)


def _mentions(answers: Answers, index: int) -> list[list[Finding]]:
    """Chains get letters. A predicted one takes that of the gold chain with which it shares the most."""
    sides = [
        {shown.chain: chains[shown.chain] for shown in sorted(own.mentions)}
        for own, chains in zip(
            answers.of(index), (answers.gold_chains, answers.predicted_chains), strict=True
        )
    ]
    gold = [{mention.identity for mention in chain} for chain in sides[0].values()]
    unused = dict(enumerate(gold))
    found: list[list[Finding]] = [[], []]
    for number, chain in enumerate(sides[0].values()):
        found[0] += _links(chain, number, answers.treebank, index)
    for place, chain in enumerate(sides[1].values()):
        shared = {number: len(own & {each.identity for each in chain}) for number, own in unused.items()}
        if any(shared.values()):
            del unused[number := max(shared, key=shared.__getitem__)]
        else:
            number = len(gold) + place - (len(gold) - len(unused))
        found[1] += _links(chain, number, answers.treebank, index)
    return found


def _links(chain: Sequence[Mention], number: int, treebank: Treebank, index: int) -> Iterator[Finding]:
    """A mention is judged by the one before it in its chain."""
    letter = ascii_uppercase[number % 26] + str(number // 26 or "")
    for before, mention in zip((None, *chain), chain, strict=False):
        if mention.sentence != index:
            continue
        label, text = letter, "opens a chain"
        if before:
            forms, back = treebank[before.sentence].fields(Field.FORM), index - before.sentence
            label = f"{letter} after {forms[before.key][:LONGEST_QUOTE]}"
            text = f"after {quoted(forms[before.first : before.last + 1])}"
            text += f", {counted(back, 'sentence')} back" * bool(back)
        claim = (mention.key, before.identity) if before else None
        yield Finding(Span(mention.first, mention.last, label), (mention.key,), claim, mention.key, text)


def quoted(forms: Sequence[str]) -> str:
    """Isolated, so that words in a right-to-left script do not reorder the text around them."""
    text = " ".join(forms)
    text = shortened(text, 2 * LONGEST_QUOTE)
    return f"“\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}”"
