"""An experiment's tables, computed once for the window, the terminal and every export."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Any

from core.downstream.in_experiments import studies
from core.downstream.tables import tables as study_tables
from core.evaluation.statistics import TITLES
from core.experiments.cells import VIEWS
from core.experiments.details import Selection
from core.experiments.entries import ABSENT, Entry, Table, figure
from core.experiments.results import Results, Row, mean_count
from core.wording import signed
from resources import RESOURCES

VARIANTS = {"f": "full", "p": "partial", "s": "simple"}
TRANSFORMS = ("auxhead", "casehead", "cophead", "markhead")


def tables(results: Results) -> list[Table]:
    """The overview; then the paper's own tables, if the experiment follows one; then the rest."""
    found = [overview(results)]
    for parser in range(len(results.plan.parsers)):
        rows = {row.representation: row for row in results.rows if row.parser == parser}
        if results.plan.paper in _PAPER_TABLES and rows.keys() >= published(results.plan.paper).keys():
            found += _PAPER_TABLES[results.plan.paper](results, rows)
    return [*found, *task_tables(results), _all_scores(results), _statistics(results)]


def task_tables(results: Results) -> list[Table]:
    """Of the downstream tasks, parser by parser."""
    return [table for study in studies(results.downstream) for table in study_tables(study)]


@cache
def _papers() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "experiments" / "papers.toml").read_text("utf-8"))


def published(paper: str) -> dict[str, dict[str, Entry]]:
    """The paper's figures, by representation and column."""
    return {
        name: {
            column: Entry(text.rstrip("*"), None, float(text.rstrip("*")), text.endswith("*"))
            for column, text in zip(_papers()[paper]["columns"], row, strict=True)
            if text
        }
        for name, row in _papers()[paper]["rows"].items()
    }


def _select(row: Row, kind: str) -> Selection:
    return Selection(row.representation, row.parser, kind)


def _statistic(row: Row, key: str) -> Entry:
    return figure(row.statistics.get(key), Selection(row.representation, row.parser, "statistic", key))


def _name(results: Results, row: Row) -> Entry:
    return Entry(results.row_title(row), _select(row, "errors") if row.seeds else None)


def _score(row: Row, view: str, measure: str = "las", starred: bool = False) -> Entry:
    if row.failures and not row.seeds:
        return Entry("failed")
    marked = starred and view in row.difference and row.difference[view].significant
    return figure(row.score(view, measure), _select(row, view))._replace(marked=marked)


def _difference(row: Row, view: str) -> list[Entry]:
    """The difference, its interval and its p-value."""
    if not (verdict := row.difference.get(view)):
        return [Entry("")] * 3
    selection = _select(row, view)
    return [
        Entry(signed(verdict.value), selection, verdict.value, verdict.significant),
        Entry(f"{signed(verdict.low)} to {signed(verdict.high)}", selection, verdict.low),
        Entry("< 0.001" if verdict.p < 0.001 else f"{verdict.p:.3f}", selection, verdict.p),
    ]


def _errors(row: Row, kind: str) -> Entry:
    if not row.blame:
        return Entry(ABSENT)
    count = row.blame[kind] / len(row.seeds)
    return Entry(mean_count(count), _select(row, kind), count)


def overview(results: Results) -> Table:
    plan, last = results.plan, results.views[-1]
    inverted = last == "scores"
    header = [
        "Representation",
        *["Within", "Δ"] * inverted,
        "In UD" if inverted else "LAS",
        "Δ",
        "95% interval",
    ]
    header += ["p", "Spread", *["Introduced", "Forgiven"] * inverted]
    rows = []
    for row in results.rows:
        entries = [_name(results, row), *[_score(row, "within"), _difference(row, "within")[0]] * inverted]
        entries += [_score(row, last), *_difference(row, last), figure(row.spread(last))]
        entries += [_errors(row, kind) for kind in ("introduced", "forgiven") if inverted]
        rows.append(entries)
    caption = "LAS" + " within each representation and after inversion to UD" * inverted
    compared = len(results.rows) > len(plan.parsers)
    caption += f"; Δ is the difference from {results.rows[0].representation}" * compared
    caption += "; spread is the best seed minus the worst" * (plan.seeds > 1)
    caption += "; errors introduced and forgiven by inversion are for one parse" * inverted
    # One seed has no spread, and no p-value unless the test over sentences alone decides.
    unused = {"Spread", *["p"] * (plan.correction != "none")} if plan.seeds == 1 else set()
    if not compared:
        unused |= {"Δ", "95% interval", "p"}
    kept = [index for index, title in enumerate(header) if title not in unused]
    rows = [[entries[index] for index in kept] for entries in rows]
    return Table("Results", [header[index] for index in kept], rows, f"{caption}. {results.caption()}")


def _all_scores(results: Results) -> Table:
    measures = ["las", "uas", "la", *["clas"] * ("scores" in results.views)]  # CLAS is defined on UD
    columns = [(view, measure) for view in results.views for measure in measures]
    places = {"within": " within" * (len(results.views) > 1), "scores": " in UD"}
    header = [measure.upper() + places[view] for view, measure in columns]
    rows = [
        [_name(results, row), *(_score(row, view, measure, measure == "las") for view, measure in columns)]
        for row in results.rows
    ]
    return Table("All scores", ["Representation", *header], rows, results.caption())


def _statistics(results: Results) -> Table:
    keys = ["labels", "changed", "nonprojective_sentences", "short_arcs", "mean_arc_length", "mean_depth"]
    rows = [
        [Entry(row.representation), *(_statistic(row, key) for key in keys)]
        for row in results.rows
        if row.parser == 0
    ]
    caption = f"The gold trees of train ({results.data['train']['words']:,} words) in each representation."
    return Table("The training data", ["Representation", *(TITLES[key] for key in keys)], rows, caption)


def _paper_caption(results: Results, rows: dict[str, Row]) -> str:
    parser = results.plan.parsers[next(iter(rows.values())).parser].title
    whose = f"The scores are those of {parser}. " * (len(results.plan.parsers) > 1)
    return f"{whose}{results.caption()} “Paper” is {_papers()[results.plan.paper]['source']}."


def _function_head_tables(results: Results, rows: dict[str, Row]) -> list[Table]:
    paper = published("function-heads")
    titles = {
        "changed": "Table 1. Words of train changed, % (without punctuation)",
        "nonprojective_sentences": "Table 2. Sentences of train with crossing arcs, %",
        "within": "Table 3. LAS within the representation",
        "scores": "Table 4. LAS after inversion to UD",
    }
    variants = list(VARIANTS.values())
    header = ["Transform", *map(str.capitalize, variants), *(f"Paper: {variant}" for variant in variants)]

    def ours(name: str, key: str) -> Entry:
        return _score(rows[name], key, starred=True) if key in VIEWS else _statistic(rows[name], key)

    found = []
    for key, title in titles.items():
        body = []
        for transform in TRANSFORMS:
            names = [f"{transform}_{letter}" for letter in VARIANTS]
            body.append(
                [
                    Entry(transform),
                    *(ours(name, key) for name in names),
                    *(paper[name][key] for name in names),
                ]
            )
        if key in paper["ud"]:
            body.append(
                [Entry("ud"), ours("ud", key), Entry(""), Entry(""), paper["ud"][key], Entry(""), Entry("")]
            )
        found.append(Table(title, header, body, _paper_caption(results, rows)))
    return found


def _hybrid_tables(results: Results, rows: dict[str, Row]) -> list[Table]:
    header = ["LAS", "UAS", "LA", "Labels"]
    body = [
        [
            Entry(name),
            *(_score(rows[name], "within", measure, measure == "las") for measure in ("las", "uas", "la")),
            _statistic(rows[name], "labels"),
            *figures.values(),
        ]
        for name, figures in published("hybrid-16").items()
    ]
    titles = ["Representation", *header, *(f"Paper: {title}" for title in header)]
    return [Table("Table 1. Scores within each representation", titles, body, _paper_caption(results, rows))]


_PAPER_TABLES = {"function-heads": _function_head_tables, "hybrid-16": _hybrid_tables}


def search_table(search: dict[str, Any]) -> Table:
    """The trials of one of `Results.searches`."""
    rows = [
        [
            Entry(f"{step['phase']}: {step['change']}"),
            figure(step["las"]),
            figure(round(step["seconds"])),
            Entry("yes" if step["kept"] else ""),
        ]
        for step in search["steps"]
    ]
    title = f"{search['representation']}, {search['kind']}"
    return Table(title, ["Trial", "LAS", "Seconds", "Kept"], rows, str(search["outcome"]))


def conclusion(results: Results) -> str:
    """The answer to “which is best, and is the difference real?”, for each parser."""
    view, sentences = results.views[-1], []
    for parser, setup in enumerate(results.plan.parsers):
        rows = [row for row in results.rows if row.parser == parser and view in row.difference]
        if not rows:
            continue
        best = max(rows, key=lambda row: row.difference[view].value)
        verdict, baseline = best.difference[view], results.rows[0].representation
        start = f"For {setup.title}: the" if len(results.plan.parsers) > 1 else "The"
        sentences.append(
            f"{start} best alternative to {baseline}{' after inversion' * (view == 'scores')} is "
            f"{best.representation}: {signed(verdict.value)} LAS "
            f"(95% interval {signed(verdict.low)} to {signed(verdict.high)})."
        )
        marked = [row.difference[view].value > 0 for row in rows if row.difference[view].significant]
        if results.plan.seeds == 1 and results.plan.correction != "none":
            sentences.append("One seed cannot tell whether that is real; run three.")
        elif len(rows) == 1:
            sentences.append(f"The difference is {'' if marked else 'not '}significant.")
        else:
            better, worse = sum(marked) or "none", len(marked) - sum(marked) or "none"
            sentences.append(f"Significantly better: {better} of {len(rows)}; significantly worse: {worse}.")
    return " ".join(sentences)
