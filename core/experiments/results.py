"""An experiment's figures, as plain data: enough for its tables and its two overview charts."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.evaluation.significance import LEVEL
from core.experiments.cells import VIEWS
from core.experiments.folder import checked_data, checked_search
from core.experiments.plan import CORRECTIONS, TAGS, Plan
from core.experiments.storage import check_format, each, finite, number, typed

FORMAT = "treebench-results"
VERSION = 1

Scores = dict[str, float | None]  # las, uas, la and clas


class Verdict(NamedTuple):
    """A row's LAS against the baseline's. See `significance.Comparison`."""

    value: float
    low: float
    high: float
    p_sentences: float
    p_seeds: float | None
    p: float  # the one that decides: of both tests and corrected, unless the plan says otherwise
    significant: bool


@dataclass
class Row:
    """One representation with one parser. Scores are means over the finished seeds; counts are sums."""

    representation: str
    parser: int  # its place in the plan's parsers
    seeds: list[int] = field(default_factory=list)
    within: Scores | None = None
    scores: Scores | None = None  # after inversion; PML has none
    blame: dict[str, int] | None = None
    causes: dict[str, int] | None = None
    las_by_seed: dict[str, list[float]] = field(default_factory=dict)  # by view
    difference: dict[str, Verdict] = field(default_factory=dict)  # by view; the baseline has none
    statistics: dict[str, Any] = field(default_factory=dict)  # of train: see `statistics.TITLES`
    seconds: float = 0.0
    failures: list[str] = field(default_factory=list)

    def score(self, view: str, measure: str = "las") -> float | None:
        return (getattr(self, view) or {}).get(measure)

    def spread(self, view: str) -> float | None:
        """The best seed's LAS minus the worst's."""
        scores = self.las_by_seed.get(view, [])
        return max(scores) - min(scores) if len(scores) > 1 else None


@dataclass
class Results:
    plan: Plan
    rows: list[Row]  # parser by parser, each with its baseline first
    views: list[str]  # of VIEWS; the last is the one to rank by
    cause_titles: dict[str, str]
    data: dict[str, dict[str, Any]]
    versions: dict[str, str]
    searches: list[dict[str, Any]]
    notices: list[str]
    downstream: list[dict[str, Any]] = field(default_factory=list)  # see `downstream.in_experiments.studies`

    @property
    def cells_done(self) -> int:
        return sum(len(row.seeds) for row in self.rows)

    @property
    def cell_count(self) -> int:
        return len(self.rows) * self.plan.seeds

    def row_title(self, row: Row) -> str:
        several = len(self.plan.parsers) > 1
        return row.representation + (f" ({self.plan.parsers[row.parser].title})" if several else "")

    def caption(self) -> str:
        """The parser, tags, tuning, seeds and correction, for every table and chart."""
        plan = self.plan
        budget = f"{plan.minutes:g} min each"
        tuning = {
            "none": "no tuning",
            "search": f"settings searched on train for each representation ({budget})",
            "cross-selection": f"settings searched on train ({budget}) and cross-selected on dev",
        }[plan.tuning]
        correction = CORRECTIONS[plan.correction]
        if plan.correction == "none":
            marks = f"* p < {LEVEL} over sentences alone, {correction}"
        elif plan.seeds == 1:
            marks = "no marks and so no correction, since one seed cannot show chance variation"
        else:
            marks = f"* p < {LEVEL} over both sentences and seeds, after {correction}"
        parsers = " and ".join(setup.title for setup in plan.parsers)
        seeds = "1 seed" if plan.seeds == 1 else f"mean of {plan.seeds} seeds"
        unfinished = f" Only {self.cells_done} of {self.cell_count} cells are done."
        return (
            f"Parser: {parsers}; {TAGS[plan.tags]}; {tuning}; {seeds}; {plan.scoring}; {marks}."
            + unfinished * (self.cells_done < self.cell_count)
        )

    def data_summary(self) -> str:
        train, test = self.data["train"], self.data["test"]
        if self.plan.folds:
            return f"{self.plan.folds}-fold cross-validation on {train['words']:,} words of {train['name']}."
        tested = test["name"] if self.plan.test else "it, held out"
        trained = f"Trained on {train['words']:,} words of {train['name']}"
        return f"{trained}; tested on {test['words']:,} words of {tested}."

    def to_json(self) -> dict[str, Any]:
        rows = [
            vars(row) | {"difference": {view: verdict._asdict() for view, verdict in row.difference.items()}}
            for row in self.rows
        ]
        rest = {key: value for key, value in vars(self).items() if key != "rows"}
        head = {"format": FORMAT, "version": VERSION, "caption": self.caption(), "results": rows}
        return head | rest | {"plan": self.plan.to_data()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Results:
        """Raises one of `storage.DAMAGE` for what `to_json` could not have written."""
        check_format(data, FORMAT, VERSION)
        plan, rows = Plan().updated(data["plan"]), list(map(_row_from_json, data["results"]))
        if not rows or any(row.parser not in range(len(plan.parsers)) for row in rows):
            raise ValueError("rows that do not fit the plan")
        return cls(
            plan,
            rows,
            list(VIEWS) if "scores" in data["views"] else ["within"],
            each(str)(data["cause_titles"]),
            checked_data(data["data"]),
            each(str)(data["versions"]),
            list(map(checked_search, data["searches"])),
            list(map(str, data["notices"])),
            list(data.get("downstream", [])),
        )


def _row_from_json(data: dict[str, Any]) -> Row:
    row = Row(**typed(data, representation=str, parser=int, seeds=list, seconds=float))
    row.within, row.scores = (None if data[view] is None else each(number)(data[view]) for view in VIEWS)
    row.statistics = each(number)(data["statistics"] or {})
    row.failures = list(map(str, data["failures"]))
    if row.scores and row.seeds:
        row.blame = typed(data["blame"], correct=int, parser=int, introduced=int, forgiven=int)
        row.causes = each(int)(data["causes"])
    row.las_by_seed = {view: list(map(finite, own)) for view, own in data["las_by_seed"].items()}
    for view in filter(data["difference"].get, row.las_by_seed):
        kinds = dict.fromkeys(Verdict._fields, finite) | {"p_seeds": number, "significant": bool}
        row.difference[view] = Verdict(**typed(data["difference"][view], **kinds))
    return row


def mean_count(count: float) -> str:
    """A mean over seeds keeps a decimal only where it is small enough for that to show."""
    return f"{round(count, 1):g}" if count < 10 else f"{count:,.0f}"
