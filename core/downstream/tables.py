"""The paper's Tables 2 to 5, for any representations, and what they come to."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Any

from core.downstream.results import Gap, Row, StudyResults
from core.downstream.tasks import LEARNERS, MEASURES, TASK_OF, TREES
from core.experiments.entries import ABSENT, Entry, Table, figure
from core.wording import signed
from resources import RESOURCES

PAPER_TABLES = {"predicted_mentions": 2, "entities": 3, "targets": 4, "elements": 5}
DETAILS = {
    "muc": "MUC",
    "b_cubed": "B³",
    "pairwise": "Pairwise",
    "A": "After A",
    "B": "After B",
    "C": "After C",
}


def measures(results: StudyResults) -> list[str]:
    return [measure for measure in MEASURES if results.rows_of(measure)]


def tables(results: StudyResults) -> list[Table]:
    return [table(results, measure) for measure in measures(results)]


@cache
def published() -> dict[str, Any]:
    """`source`, and the paper's F1 by measure and then by representation or "none"."""
    return tomllib.loads((RESOURCES / "downstream" / "paper.toml").read_text("utf-8"))


def table(results: StudyResults, measure: str) -> Table:
    """Its rows are those of `results.rows_of(measure)`. A column with nothing in it is left out."""
    rows = results.rows_of(measure)
    paper = published().get(measure, {})
    paper = paper if any(row.representation in paper for row in rows) else {}
    lines = [_line(row, measure, paper) for row in rows]
    header = [title for title in lines[0] if any(line[title].text != ABSENT for line in lines)]
    title = f"Table {PAPER_TABLES[measure]}. {MEASURES[measure]}" if paper else MEASURES[measure]
    notes = [conclusion(results, measure), caption(results, measure)]
    if "Δ no syntax" in header or "Δ best" in header:
        notes.append(
            "Δ is F1 minus that of no syntax, or of the best representation with such trees, with its 95% "
            "interval; * p < 0.05 in a paired bootstrap over documents, after Holm's correction."
        )
    notes += [f"“Paper” is {published()['source']}."] * bool(paper)
    body = [[line[column] for column in header] for line in lines]
    return Table(title, header, body, " ".join(notes + results.notices).strip())


def _line(row: Row, measure: str, paper: dict[str, str]) -> dict[str, Entry]:
    line = {"System": Entry(str(row.system)), "LAS": figure(row.parser.get("las"))}
    if measure == "targets":
        line["LA"] = figure(row.parser.get("la"))
    line |= {title: figure(row.details.get(measure, {}).get(key)) for key, title in DETAILS.items()}
    line |= {
        "P": figure(row.precision[measure]),
        "R": figure(row.recall[measure]),
        "F1": figure(row.f1[measure]),
    }
    line["Δ no syntax"] = _gap(row.against_no_syntax.get(measure))
    line["Δ best"] = _gap(row.against_best.get(measure))
    printed = paper.get({"none": "none", "parsed": row.representation}.get(row.trees, ""))
    return line | {"Paper: F1": Entry(printed, None, float(printed)) if printed else Entry(ABSENT)}


def _gap(gap: Gap | None) -> Entry:
    return Entry(_described(gap), None, gap.value, gap.significant) if gap else Entry(ABSENT)


def _described(gap: Gap) -> str:
    return f"{signed(gap.value)} ({signed(gap.low)} to {signed(gap.high)})"


def caption(results: StudyResults, measure: str) -> str:
    """The data and the settings behind a measure's figures."""
    name, settings = TASK_OF[measure], results.settings
    task = results.tasks[name]
    parts = [f"{task['documents']:,} {settings['scored_on']} documents of {task['corpus']}", "gold tags"]
    if results.rows_of(measure, "parsed"):
        parts.append(f"parser: {settings['parser']}, seed {settings['seed']}, LAS within the representation")
        parts += ["training trees jackknifed"] * (task["jackknifed"] and name != "coref")
    if name == "frames":
        parts.append(LEARNERS[settings["learner"]])
        if settings["targets_from"] and measure != "elements":
            parts.append(
                "targets found "
                + (
                    "without syntax"
                    if settings["targets_from"] == "none"
                    else f"in {settings['targets_from']}"
                )
            )
    if name == "coref":
        parts += ["P, R and F1 are means of MUC, B³ and pairwise after sieve D", "no syntax is a flat tree"]
    if task["lists"]:
        parts.append(f"{'word lists' if name == 'coref' else 'gazetteer'}: {task['lists']}")
    return "; ".join(parts) + "."


def conclusion(results: StudyResults, measure: str) -> str:
    """Does syntax help, and does a representation win? None is named where an interval includes zero."""
    sentences = []
    for trees in ("gold", "parsed"):
        rows = results.rows_of(measure, trees)
        gaps = [row.against_no_syntax[measure] for row in rows if measure in row.against_no_syntax]
        findings = []
        if len(gaps) == 1:
            verdict = "significant" if gaps[0].significant else "not significant"
            findings.append(f"syntax makes a difference of {_described(gaps[0])}, which is {verdict}")
        elif gaps:
            helped, harmed = (
                sum(gap.significant and gap.value * sign > 0 for gap in gaps) for sign in (1, -1)
            )
            findings.append(
                f"syntax helps significantly in {helped} of {len(gaps)} representations and harms in {harmed}"
            )
        if len(rows) > 1:
            low, high = min(row.f1[measure] for row in rows), max(row.f1[measure] for row in rows)
            winner = results.winner(measure, trees)
            verdict = f"{winner.representation} is" if winner else "no representation is"
            findings.append(
                f"F1 runs from {low:.2f} to {high:.2f}, and {verdict} significantly ahead of all others"
            )
        if findings:
            sentences.append(f"With {TREES[trees]}, {'; '.join(findings)}.")
    if correlation := results.rank_correlation(measure):
        sentences.append(
            f"The rank correlation of LAS and F1 is {signed(correlation[0])} (p = {correlation[1]:.2g})."
        )
    return " ".join(sentences)
