"""A study's figures as plain data."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from core.downstream.tasks import LEARNERS, TASKS, TREES, System
from core.evaluation.significance import LEVEL
from core.experiments.storage import check_format, each, finite, typed

FORMAT = "treebench-downstream-results"
VERSION = 1
PARSER_SCORES = ("las", "las_in_ud", "la")


class Gap(NamedTuple):
    """One system's F1 minus another's, with its 95% interval and its p-value after Holm's correction."""

    value: float
    low: float
    high: float
    p: float

    @property
    def significant(self) -> bool:
        return (self.low > 0 or self.high < 0) and self.p < LEVEL

    def reversed(self) -> Gap:
        return Gap(-self.value, -self.high, -self.low, self.p)


@dataclass
class Row:
    """One system on one task. Figures are percentages, by measure."""

    task: str
    representation: str
    trees: str
    precision: dict[str, float] = field(default_factory=dict)
    recall: dict[str, float] = field(default_factory=dict)
    f1: dict[str, float] = field(default_factory=dict)  # for coreference, each is the mean of three metrics
    interval: dict[str, list[float]] = field(default_factory=dict)  # of each F1, and of each of `parser`
    details: dict[str, dict[str, float]] = field(default_factory=dict)  # F1 by metric and after each sieve
    parser: dict[str, float] = field(default_factory=dict)  # las, las_in_ud and la; for parsed trees
    against_no_syntax: dict[str, Gap] = field(default_factory=dict)
    against_best: dict[str, Gap] = field(default_factory=dict)  # with such trees; the best itself has none
    seconds: float = 0.0  # of one core, without parsing

    @property
    def system(self) -> System:
        return System(self.representation, self.trees)


@dataclass
class StudyResults:
    rows: list[Row]
    settings: dict[str, Any]  # parser, seed, quick, learner, targets_from and scored_on
    tasks: dict[str, dict[str, Any]]  # corpus, documents, jackknifed, lists and joins
    notices: list[str]
    failures: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        corpora = " and ".join(dict.fromkeys(task["corpus"] for task in self.tasks.values()))
        tasks = (
            "Downstream tasks" if len(self.tasks) > 1 else ", ".join(TASKS[task].title for task in self.tasks)
        )
        sources = [title for trees, title in TREES.items() if any(row.trees == trees for row in self.rows)]
        learner = [LEARNERS[self.settings["learner"]]] if "frames" in self.tasks else []
        details = ", ".join(sources[-1:] + learner)
        return f"{tasks} on {corpora}" + f" ({details})" * bool(details)

    @property
    def has_parses(self) -> bool:
        return any(row.trees == "parsed" for row in self.rows)

    def join_reports(self, *tasks: str) -> list[str]:
        """Of those tasks; by default, of all."""
        return [join["text"] for task in tasks or self.tasks for join in self.tasks[task]["joins"]]

    def rows_of(self, measure: str, trees: str | None = None) -> list[Row]:
        return [row for row in self.rows if measure in row.f1 and trees in (None, row.trees)]

    def winner(self, measure: str, trees: str) -> Row | None:
        """The representation that is significantly ahead of every other, if there is one."""
        rows = self.rows_of(measure, trees)
        behind = [row.against_best[measure].significant for row in rows if measure in row.against_best]
        return max(rows, key=lambda row: row.f1[measure]) if behind and all(behind) else None

    def rank_correlation(self, measure: str, score: str = "las") -> tuple[float, float] | None:
        """Spearman's between the parsers' score and F1, with its p-value; None if either does not vary."""
        pairs = np.array([(row.parser[score], row.f1[measure]) for row in self.rows_of(measure, "parsed")])
        if len(pairs) < 3 or not np.ptp(pairs, axis=0).all():
            return None
        from scipy.stats import spearmanr

        correlation = spearmanr(pairs)
        return float(correlation.statistic), float(correlation.pvalue)

    def to_json(self) -> dict[str, Any]:
        rows = [
            asdict(row)
            | {key: {measure: gap._asdict() for measure, gap in getattr(row, key).items()} for key in _GAPS}
            for row in self.rows
        ]
        winners = {
            measure: {
                trees: (best := self.winner(measure, trees)) and best.representation
                for trees in TREES
                if len(self.rows_of(measure, trees)) > 1
            }
            for task in self.tasks
            for measure in TASKS[task].measures
        }
        rest = {key: value for key, value in vars(self).items() if key != "rows"}
        return {"format": FORMAT, "version": VERSION, "results": rows, "winners": winners, **rest}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> StudyResults:
        check_format(data, FORMAT, VERSION)
        tasks = {
            task: typed(own, corpus=str, documents=int, jackknifed=bool, lists=str, joins=_joins)
            for task, own in data["tasks"].items()
        }
        settings = typed(
            data["settings"], seed=int, quick=bool, learner=str, targets_from=str, scored_on=str, parser=str
        )
        rows = list(map(_row_from_json, data["results"]))
        if (
            not {row.task for row in rows} <= tasks.keys() <= TASKS.keys()
            or settings["learner"] not in LEARNERS
        ):
            raise ValueError("a task or a learner that does not exist")
        return cls(rows, settings, tasks, list(map(str, data["notices"])), list(map(str, data["failures"])))


_GAPS = ("against_no_syntax", "against_best")


def _joins(joins: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [join | typed(join, text=str) for join in joins]


def _row_from_json(data: dict[str, Any]) -> Row:
    def by(keys: Iterable[str], kind: Callable[[Any], Any]) -> Callable[[Any], dict[str, Any]]:
        return lambda table: typed(table, **dict.fromkeys(keys, kind))

    def interval(ends: list[float]) -> list[float]:
        return [finite(ends[0]), finite(ends[1])]

    if data["trees"] not in TREES:
        raise ValueError("trees of no known kind")
    measures, of_parser = TASKS[data["task"]].measures, PARSER_SCORES * (data["trees"] == "parsed")
    gaps = each(lambda gap: Gap(**by(Gap._fields, finite)(gap)))
    return Row(
        **typed(data, task=str, representation=str, trees=str, seconds=finite, details=each(each(finite))),
        **by(("precision", "recall", "f1"), by(measures, finite))(data),
        **typed(data, parser=by(of_parser, finite), interval=by([*measures, *of_parser], interval)),
        **by(_GAPS, gaps)(data),
    )
