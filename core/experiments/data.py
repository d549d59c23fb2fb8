"""An experiment's sentences: read, split, and with the tags that the parser is to see."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.errors import FileError
from core.experiments.plan import Plan, PlanError
from core.parsers.runs import first_occurrences
from core.progress import SILENT, Progress
from core.representations import as_gold
from core.treebank import Column, Field, Flags, Ints, Treebank, read_treebank

BLOCK = 20  # sentences that stay together, so that few documents lie on both sides of a split
PREDICTED = (Field.LEMMA, Field.UPOS, Field.XPOS, Field.FEATS)


class BrokenSentenceError(FileError):
    def __str__(self) -> str:
        return f"{super().__str__()} --skip-broken leaves such sentences out."


class Part(NamedTuple):
    gold: Treebank
    seen: Treebank  # by the parser: the same, but for automatic tags

    def select(self, sentences: Flags) -> Part:
        chosen = np.flatnonzero(sentences)
        gold = self.gold.select(chosen)
        return Part(gold, gold if self.seen is self.gold else self.seen.select(chosen))

    def limited(self, words: int) -> Part:
        """About that many words, spread evenly; all for 0."""
        whole = not words or words >= self.gold.word_count
        return self if whole else self.select(spread(len(self.gold), words / self.gold.word_count))

    def describe(self) -> dict[str, Any]:
        gold = self.gold
        counts = {"sentences": len(gold), "words": gold.word_count}
        digest = gold.fingerprint()
        if gold.header.has_phrases:  # which are never written, and so not in the fingerprint
            digest = sha256("".join([digest, *(sentence.raw for sentence in gold)]).encode()).hexdigest()
        return {"name": Path(gold.name).absolute().name, "sha256": digest, **counts}


@dataclass(frozen=True, eq=False)
class Data:
    """What every unit of work is given. Under cross-validation, `test` is `train`."""

    train: Part
    test: Part
    dev: Part | None = None

    def parts(self) -> dict[str, Part]:
        return {name: part for name in ("train", "dev", "test") if (part := getattr(self, name))}


def blocks(count: int) -> Ints:
    return np.arange(count) // max(1, min(BLOCK, count // 100))


def spread(count: int, share: float) -> Flags:
    """That share of the sentences, in evenly spaced runs; at least one."""
    numbers = blocks(count)
    total = int(numbers[-1]) + 1
    taken = max(1, round(share * total))
    return np.isin(numbers, (2 * np.arange(taken) + 1) * total // (2 * taken))


def load_data(plan: Plan, progress: Progress = SILENT) -> Data:
    """With gold tags; `with_tags` lays predicted ones over them."""
    if not plan.train:
        raise PlanError("Name a treebank to train on.")
    train = _read(plan.train, plan, progress)
    dev, test = (_read(path, plan, progress) if path else None for path in (plan.dev, plan.test))
    for other in filter(None, (dev, test)):
        if (other.gold.source == "pml") != (train.gold.source == "pml"):
            raise PlanError(f"{other.gold.name} and {train.gold.name} must both be UD, or both be PML.")
    if dev and test and np.array_equal(dev.gold.sentence_hashes(), test.gold.sentence_hashes()):
        raise PlanError("dev and test hold the same sentences, so choices would be made on the test set.")
    if not test and not plan.folds:
        held_out = spread(len(train.gold), plan.held_out)[first_occurrences(train.gold)]
        if not held_out.any():
            raise PlanError(f"{train.gold.name} has too few different sentences to hold some out.")
        if held_out.all():
            raise PlanError(
                f"Holding out {plan.held_out:.0%} of {train.gold.name} leaves nothing to train on."
            )
        train, test = train.select(~held_out), train.select(held_out)
    train = train.limited(plan.train_words)
    if len(train.gold) < plan.folds:
        raise PlanError(f"{train.gold.name} has fewer sentences than the {plan.folds} folds.")
    return Data(train, test or train, dev)


def broken_sentences(treebank: Treebank, skip: bool, progress: Progress) -> list[int]:
    """Those to leave out, each with a warning; unless they may not be."""
    errors = treebank.errors()
    for index, error in errors.items():
        if not skip:
            raise BrokenSentenceError(error.path, error.line, error.cause)
        progress.warn(f"Left out sentence {index + 1}: {error}")
    return list(errors)


def _read(path: str, plan: Plan, progress: Progress) -> Part:
    treebank = read_treebank(path, plan.encoding or None)
    treebank = as_gold(treebank.without(broken_sentences(treebank, plan.skip_broken, progress)))
    if not len(treebank):
        raise FileError(path, None, "It has no trees.")
    return Part(treebank, treebank)


def jackknife_train(data: Data, progress: Progress) -> bytes:
    from core.parsers.builtin import jackknife

    return _pack_tags({"train": jackknife(data.train.gold, progress=progress)})


def tag_the_rest(data: Data, progress: Progress) -> bytes:
    from core.parsers.builtin import tag, train_tagger

    tagger = train_tagger(data.train.gold, progress=progress)
    others = {name: part for name, part in data.parts().items() if part is not data.train}
    return _pack_tags({name: tag(tagger, part.gold) for name, part in others.items()})


def _pack_tags(tagged: dict[str, Treebank]) -> bytes:
    columns = {name: [part.column(field).strings() for field in PREDICTED] for name, part in tagged.items()}
    return json.dumps(columns).encode()


def with_tags(data: Data, stored: list[dict[str, list[list[str]]]]) -> Data:
    """`stored` is what `jackknife_train` and `tag_the_rest` wrote."""
    parts = {}
    for name, columns in (item for tags in stored for item in tags.items()):
        gold = data.parts()[name].gold
        parts[name] = Part(
            gold, gold.with_columns(dict(zip(PREDICTED, map(Column.of, columns), strict=True)))
        )
    return replace(data, **{"test": parts["train"]} | parts)
