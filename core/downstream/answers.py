"""Gold and predicted annotations, sentence by sentence."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.downstream.annotations import Entity, Mention
from core.downstream.frames.spans import path_between
from core.downstream.stored import StudyFolder
from core.downstream.tasks import TASK_OF, System
from core.experiments.storage import reading
from core.representations import transform
from core.treebank import Treebank, Trees


class ShownElement(NamedTuple):
    role: str
    head: int
    words: tuple[int, ...]  # gold's span; for a predicted element, its head alone
    path: tuple[int, ...]  # from the target to the head in the system's tree; empty without syntax


class ShownFrame(NamedTuple):
    target: int
    name: str
    elements: tuple[ShownElement, ...]


class ShownMention(NamedTuple):
    first: int
    last: int
    chain: int  # its place in `Answers.gold_chains` or in `Answers.predicted_chains`


@dataclass
class Annotations:
    """Of one sentence. Only the list of the measure's task has anything in it."""

    entities: list[Entity] = field(default_factory=list)
    frames: list[ShownFrame] = field(default_factory=list)
    mentions: list[ShownMention] = field(default_factory=list)
    claims: set[Hashable] = field(default_factory=set)  # the same, alike in every representation


@dataclass
class Answers:
    """Of one system, for one measure. A sentence with nothing in it is absent from `gold` or `predicted`."""

    treebank: Treebank  # the test sentences, with the trees that the system was given; gold UD if none
    gold: dict[int, Annotations] = field(default_factory=dict)
    predicted: dict[int, Annotations] = field(default_factory=dict)
    gold_chains: list[tuple[Mention, ...]] = field(default_factory=list)
    predicted_chains: list[tuple[Mention, ...]] = field(default_factory=list)

    def of(self, sentence: int) -> tuple[Annotations, Annotations]:
        """Gold and predicted."""
        return self.gold.get(sentence, Annotations()), self.predicted.get(sentence, Annotations())

    def errors(self, sentence: int) -> int:
        """What is missed, and what is found wrongly."""
        gold, predicted = self.of(sentence)
        return len(gold.claims ^ predicted.claims)


def open_answers(folder: Path | str, measure: str, system: System) -> Answers:
    stored, task = StudyFolder(folder), TASK_OF[measure]
    path, in_ud = stored.outcome_path(task, system), stored.sentences(task)
    answers = Answers(stored.given_trees(task, system, in_ud))
    with reading(path) as outcome:
        sides = [outcome["answers"][measure][side] for side in ("gold", "predicted")]
        for index, words, names in (place for side in sides for place in _places(task, side)):
            _check(answers.treebank.trees, index, words, names)
        if task == "ner":
            answers.gold, answers.predicted = map(_entities, sides)
        elif task == "coref":
            chains = [[tuple(Mention(*own) for own in chain) for chain in side] for side in sides]
            answers.gold_chains, answers.predicted_chains = chains
            answers.gold, answers.predicted = map(_mentions, chains)
        else:
            spans = {
                (index, frame[0], head): tuple(words)
                for index, frame in sides[0]
                for _, head, words in frame[2]
            }
            carriers = None
            if system.trees != "none":
                carriers = transform(in_ud, stored.representations[system.representation])[1]
            answers.gold, answers.predicted = (
                _frames(side, answers.treebank, carriers, spans, measure != "elements") for side in sides
            )
    return answers


def _places(task: str, stored: list[Any]) -> Iterator[tuple[int, list[int], list[str]]]:
    """For each answer: its sentence, its words and its names."""
    if task == "ner":
        yield from ((index, [first, last], [kind]) for index, (first, last, kind) in stored)
    elif task == "coref":
        yield from ((index, words, []) for chain in stored for index, *words in chain)
    else:
        for index, (target, name, elements) in stored:
            yield index, [target], [name]
            yield from ((index, [head, *words], [role]) for role, head, words in elements)


def _check(trees: Trees, index: int, words: list[int], names: list[str]) -> None:
    typed = all(type(own) is int for own in (index, *words)) and all(type(own) is str for own in names)
    if not (
        typed
        and index >= 0
        and trees.present[index]
        and 1 <= min(words) <= max(words) <= trees.lengths[index]
    ):
        raise ValueError("an answer that is not in the sentences")


def _entities(stored: list[Any]) -> dict[int, Annotations]:
    found: dict[int, Annotations] = defaultdict(Annotations)
    for index, entity in stored:
        found[index].entities.append(Entity(*entity))
        found[index].claims.add(Entity(*entity))
    return dict(found)


def _mentions(chains: list[tuple[Mention, ...]]) -> dict[int, Annotations]:
    """A mention claims the one before it in its chain."""
    found: dict[int, Annotations] = defaultdict(Annotations)
    for number, chain in enumerate(chains):
        for place, mention in enumerate(chain):
            found[mention.sentence].mentions.append(ShownMention(mention.first, mention.last, number))
            if place:
                found[mention.sentence].claims.add((mention.key, chain[place - 1].identity))
    return dict(found)


def _frames(
    stored: list[Any],
    treebank: Treebank,
    carriers: Any,
    spans: dict[Any, tuple[int, ...]],
    with_targets: bool,
) -> dict[int, Annotations]:
    """An element is claimed as gold's span, if it heads one, or else as the UD word whose arc it carries."""
    found: dict[int, Annotations] = defaultdict(Annotations)
    trees = treebank.trees
    carried = trees.ids if carriers is None else trees.ids[np.argsort(carriers)]
    for index, (target, name, elements) in stored:
        shown, tree = [], trees[index]
        for role, head, words in elements:
            path = () if carriers is None else tuple(path_between(tree, target, head))
            shown.append(ShownElement(role, head, tuple(words) or (head,), path))
            place = spans.get((index, target, head)) or int(carried[trees.starts[index] + head - 1])
            found[index].claims.add((target, name, role, place))
        found[index].frames.append(ShownFrame(target, name, tuple(shown)))
        found[index].claims.update([(target, name)] * with_targets)
    return dict(found)
