"""Behind the figures: the sentences of any cell or bar, and accuracy by label and by length.

These evaluate the stored parses again, so the window calls them in its worker.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.errors import TreebenchError
from core.evaluation.blame import Blame
from core.evaluation.evaluation import evaluate
from core.evaluation.scores import percentage
from core.experiments.cells import Cell
from core.experiments.stored import Experiment
from core.progress import SILENT, Progress
from core.representations import invert
from core.treebank import Column, Flags, Ints, base

GROUPINGS = {"label": "Gold label", "arc_length": "Gold arc length", "sentence_length": "Sentence length"}
ARC_LENGTHS = {0: "root", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5–6", 7: "7–9", 10: "10+"}  # by the least
SENTENCE_LENGTHS = {1: "1–5", 6: "6–10", 11: "11–15", 16: "16–20", 21: "21–30", 31: "31–40", 41: "41+"}


class Selection(NamedTuple):
    """What a table's cell or a chart's mark stands for: some words, in every seed's parse of one row.

    kind                                      the words
    "within", "scores"                        right in only one of the row and its baseline, in that view
    "errors"                                  wrong
    "introduced", "forgiven"                  by inversion
    "cause"                                   introduced, with `value` as their cause
    "label", "arc_length", "sentence_length"  wrong, in the group `value`
    "confusion"                               with the gold label `value`, parsed as `parsed`

    The kind "statistic" stands instead for the sentences of train behind the figure `value`.
    """

    representation: str
    parser: int
    kind: str
    value: str = ""
    parsed: str = ""


class Hit(NamedTuple):
    sentence: int  # its index in the test set
    cell: Cell  # whose parse shows it
    baseline: Cell | None  # the baseline's parse with the same seed, to put beside it
    words: list[int]  # IDs
    gain: int  # right words in this sentence, minus the baseline's


class Group(NamedTuple):
    value: str
    words: int  # in the test set
    las: float | None
    baseline_las: float | None


class Breakdown(NamedTuple):
    """One row's words after inversion (for PML, as parsed). Errors are summed over the seeds."""

    representation: str
    parser: int
    baseline: str
    groups: dict[str, list[Group]]  # by the keys of GROUPINGS
    confusions: dict[tuple[str, str], int]  # (gold label, parsed label): words


class _Words:
    """One cell, word by word."""

    def __init__(self, experiment: Experiment, cell: Cell) -> None:
        gold, representation = experiment.gold(cell), experiment.representation(cell.representation)
        scoring, parsed = experiment.manifest.plan.scoring, experiment.output(cell).trees
        self.evaluation = evaluate(gold, parsed, representation, scoring)
        self.blame = self.evaluation.blame
        self.scored = self.blame != Blame.UNSCORED
        self.right = {
            "within": np.isin(self.blame, [Blame.CORRECT, Blame.INTRODUCED]),
            "scores": np.isin(self.blame, [Blame.CORRECT, Blame.FORGIVEN]),
        }
        self.wrong = self.scored & ~self.right["scores"]
        trees = gold.trees
        if self.evaluation.inverted is not None:
            parsed = invert(gold, representation, parsed)
        key = str if scoring.subtypes else base
        self.parsed_labels = _mapped(parsed.labels, key)
        self.groups = {
            "label": _mapped(trees.labels, key),
            "arc_length": _binned(np.where(trees.heads, np.abs(trees.heads - trees.ids), 0), ARC_LENGTHS),
            "sentence_length": _binned(trees.lengths[trees.sentence_of], SENTENCE_LENGTHS),
        }

    def selected(self, selection: Selection, baseline: _Words | None) -> Flags:
        kind, value = selection.kind, selection.value
        if kind in self.right and baseline:
            return self.right[kind] != baseline.right[kind]
        if kind in self.right:
            return self.scored & ~self.right[kind]
        if kind in self.groups:
            return self.wrong & self.groups[kind].test(value.__eq__)
        if kind == "confusion":
            parsed = self.parsed_labels.test(selection.parsed.__eq__)
            return self.scored & self.groups["label"].test(value.__eq__) & parsed
        if kind == "cause":
            words = [word for word, why in self.evaluation.explanations.items() if why.cause == value]
            return np.isin(np.arange(len(self.blame)), words)
        return self.wrong if kind == "errors" else self.blame == Blame[kind.upper()]


def _mapped(labels: Column, key: Callable[[str], str]) -> Column:
    index: dict[str, int] = {}
    return Column(labels.coded_by(index, key), list(index))


def _binned(lengths: Ints, bins: dict[int, str]) -> Column:
    return Column(np.digitize(lengths, list(bins)) - 1, list(bins.values()))


def _finished(experiment: Experiment, representation: str, parser: int) -> list[Cell]:
    return sorted(cell for cell in experiment.finished() if cell[:2] == (representation, parser))


def sentences_behind(folder: Path | str, selection: Selection, progress: Progress = SILENT) -> list[Hit]:
    """A hit for each sentence and seed that has such words; those with the most come first."""
    experiment, hits = Experiment(folder), []
    cells = _finished(experiment, *selection[:2])
    for done, cell in enumerate(cells):
        progress.update(done / len(cells), "Finding the sentences")
        other = cell._replace(representation=experiment.manifest.representations[0].name)
        words, trees = _Words(experiment, cell), experiment.gold(cell).trees
        baseline = _Words(experiment, other) if other != cell and other in experiment.finished() else None
        view = "within" if selection.kind == "within" else "scores"
        own, theirs = (trees.count_by_sentence(side.right[view]) for side in (words, baseline or words))
        selected = words.selected(selection, baseline)
        for index in np.flatnonzero(trees.count_by_sentence(selected)).tolist():
            ids = np.flatnonzero(selected[trees.starts[index] : trees.starts[index + 1]]) + 1
            gain = int(own[index] - theirs[index])
            hits.append(Hit(index, cell, other if baseline else None, ids.tolist(), gain))
    return sorted(hits, key=lambda hit: (-len(hit.words), hit.sentence, hit.cell.seed))


def break_down(
    folder: Path | str, representation: str, parser: int = 0, progress: Progress = SILENT
) -> Breakdown:
    experiment = Experiment(folder)
    name, baseline = (
        experiment.representation(representation).name,
        experiment.manifest.representations[0].name,
    )
    progress.update(None, "Counting the errors")
    seeds = {
        own: [_Words(experiment, cell) for cell in _finished(experiment, own, parser)]
        for own in {name, baseline}
    }
    if not seeds[name]:
        raise TreebenchError(f"No cell of {name} has finished yet.")
    groups = {}
    for grouping in GROUPINGS:
        (right, words), (their_right, their_words) = (
            _tally(seeds[own], grouping) for own in (name, baseline)
        )
        values = [value for value in seeds[name][0].groups[grouping].values if words[value]]
        groups[grouping] = [
            Group(
                value,
                words[value] // len(seeds[name]),
                percentage(right[value], words[value]),
                percentage(their_right[value], their_words[value]),
            )
            for value in values
        ]
    groups["label"].sort(key=lambda group: (-group.words, group.value))
    confusions: Counter[tuple[str, str]] = Counter()
    for own in seeds[name]:
        gold, parsed = own.groups["label"], own.parsed_labels
        confused = own.scored & ~gold.agrees_with(parsed)
        confusions.update(zip(gold.take(confused).strings(), parsed.take(confused).strings(), strict=True))
    return Breakdown(name, parser, baseline, groups, dict(confusions))


def _tally(seeds: list[_Words], grouping: str) -> tuple[Counter[str], Counter[str]]:
    right: Counter[str] = Counter()
    scored: Counter[str] = Counter()
    for words in seeds:
        right.update(words.groups[grouping].take(words.right["scores"]).strings())
        scored.update(words.groups[grouping].take(words.scored).strings())
    return right, scored
