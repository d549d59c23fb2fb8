"""From the systems' counts to a study's figures, with a paired bootstrap over the test documents."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from core.downstream.coreference.metrics import METRICS
from core.downstream.results import PARSER_SCORES, Gap, Row, StudyResults
from core.downstream.tasks import NO_SYNTAX, TASKS, TREES, System
from core.evaluation.significance import Floats, bootstrap_sums, holm
from core.experiments.storage import each, finite, typed

QUICK_NOTICE = (
    "A quick run: training trees are not jackknifed, so they are too good, "
    "and the entity tagger stops after half of its iterations."
)


def checked_outcome(outcome: dict[str, Any], task: str, system: System, documents: int) -> dict[str, Any]:
    """The counts of a stored outcome, as `summarise` takes them."""

    def counts(own: Any) -> Floats:
        array = np.array(own, float).reshape(documents, len(own[0]), 4)
        if not array.size or not ((array >= 0) & (array < 1e15)).all():
            raise ValueError("not counts")
        return array

    checked = typed(outcome, counts=each(counts), parser=each(counts), seconds=finite)
    metrics = len(METRICS) if task == "coref" else 1
    if any(checked["counts"][measure].shape[1] != metrics for measure in TASKS[task].measures) or (
        tuple(checked["parser"]) != PARSER_SCORES * (system.trees == "parsed")
    ):
        raise ValueError("counts of something else")
    return checked


def scores(sums: Floats) -> Floats:
    """[..., metrics, 4] counts -> [3, ..., metrics]: precision, recall and F1; 0 over nothing."""
    precision, recall = (100 * sums[..., part] / np.maximum(sums[..., part + 1], 1e-9) for part in (0, 2))
    return np.array([precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-9)])


def summarise(description: Mapping[str, Any], outcomes: Mapping[tuple[str, System], Any]) -> StudyResults:
    rows = []
    for task in description["tasks"]:
        own = {system: outcome for (name, system), outcome in outcomes.items() if name == task}
        ordered = sorted(own, key=lambda system: list(TREES).index(system.trees))
        described = [_row(task, system, own[system]) for system in ordered]
        for measure in TASKS[task].measures:
            _compare([(row, draws[measure]) for row, draws in described], measure)
        rows += [row for row, _ in described]
    settings, planned = description["settings"], len(description["tasks"]) * len(description["systems"])
    notices = {
        QUICK_NOTICE: settings["quick"],
        f"Only {len(rows)} of {planned} systems are done.": len(rows) < planned,
        "It was begun with one version of treebench, and continued with another.": description.get(
            "mixed_code"
        ),
    }
    kept = ("corpus", "documents", "jackknifed", "lists", "joins")
    tasks = {task: {key: own[key] for key in kept} for task, own in description["tasks"].items()}
    return StudyResults(rows, dict(settings), tasks, [notice for notice, holds in notices.items() if holds])


def _row(task: str, system: System, outcome: Mapping[str, Any]) -> tuple[Row, dict[str, Floats]]:
    """Also each measure's F1 in every draw. The seed is fixed, so all systems draw the same documents."""
    row = Row(task, *system, seconds=round(float(outcome["seconds"]), 1))
    counts = {key: np.array(own, float) for key, own in (outcome["counts"] | outcome["parser"]).items()}
    totals = {key: scores(own.sum(axis=0)) for key, own in counts.items()}
    draws = {}
    for key in (*TASKS[task].measures, *outcome["parser"]):
        sums = bootstrap_sums(counts[key].reshape(len(counts[key]), -1))
        draws[key] = scores(sums.reshape(len(sums), -1, 4))[2].mean(axis=1)
        row.interval[key] = np.percentile(draws[key], [2.5, 97.5]).tolist()
    row.parser = {key: float(totals[key][2, 0]) for key in outcome["parser"]}
    for measure in TASKS[task].measures:
        row.precision[measure], row.recall[measure], row.f1[measure] = totals[measure].mean(axis=1).tolist()
        if task == "coref":
            stages = {
                key.partition("/")[2]: own for key, own in totals.items() if key.startswith(f"{measure}/")
            }
            row.details[measure] = dict(zip(METRICS, totals[measure][2].tolist(), strict=True))
            row.details[measure] |= {sieve: float(own[2].mean()) for sieve, own in stages.items()}
    return row, draws


Drawn = tuple[Row, Floats]


def _compare(systems: list[Drawn], measure: str) -> None:
    """The best is known only afterwards, so its tests are corrected for every pair that there is."""
    baseline = [own for own in systems if own[0].system == NO_SYNTAX]
    for trees in ("gold", "parsed"):
        group = [own for own in systems if own[0].trees == trees]
        for (row, _), gap in zip(
            group, _gaps([(own, base) for own in group for base in baseline], measure), strict=False
        ):
            row.against_no_syntax[measure] = gap
        best = max((row for row, _ in group), key=lambda row: row.f1[measure], default=None)
        pairs = list(combinations(group, 2))
        for ((one, _), (other, _)), gap in zip(pairs, _gaps(pairs, measure), strict=True):
            if other is best:
                one.against_best[measure] = gap
            elif one is best:
                other.against_best[measure] = gap.reversed()


def _gaps(pairs: list[tuple[Drawn, Drawn]], measure: str) -> list[Gap]:
    gaps = []
    for (one, ones), (other, others) in pairs:
        differences = ones - others
        low, high = np.percentile(differences, [2.5, 97.5]).tolist()
        across = min(np.sum(differences <= 0), np.sum(differences >= 0))
        p = min(1.0, 2 * (across + 1) / (len(differences) + 1))
        # Every draw from a single document is that document, which says nothing about chance.
        gaps.append(
            Gap(one.f1[measure] - other.f1[measure], low, high, p if np.ptp(ones) or np.ptp(others) else 1.0)
        )
    return (
        [gap._replace(p=p) for gap, p in zip(gaps, holm([gap.p for gap in gaps]), strict=True)]
        if gaps
        else []
    )
