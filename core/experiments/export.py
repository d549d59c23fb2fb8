"""An experiment's results as files: HTML, CSV, LaTeX and JSON, and charts as PDF, SVG or PNG."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

from core.downstream.export import csv_figures
from core.errors import TreebenchError
from core.experiments.charts import DETAIL_CHARTS, OVERVIEW_CHARTS
from core.experiments.details import Breakdown, break_down
from core.experiments.formats import csv_text, write_by_suffix
from core.experiments.pictures import render
from core.experiments.report import to_html
from core.experiments.results import Results, Row
from core.experiments.stored import open_results
from core.experiments.tables import tables
from core.progress import SILENT, Progress


def export(
    source: Path | str,
    path: Path,
    chart: str = "differences",
    representation: str | None = None,
    parser: int = 0,
    progress: Progress = SILENT,
) -> None:
    """Write an experiment's folder, or a file of its results, in the format that the suffix names.

    Charts of one row show `representation`; by default, the best one beside the baseline.
    """
    results = open_results(source)

    def details() -> Breakdown:
        if not Path(source).is_dir():
            raise TreebenchError("This chart needs the parses, which only the experiment's folder has.")
        return break_down(source, representation or _best(results, parser).representation, parser, progress)

    def as_chart(kind: str) -> bytes:
        shown = results if chart in OVERVIEW_CHARTS else details()
        return render((OVERVIEW_CHARTS | DETAIL_CHARTS)[chart], shown, kind, results)

    def as_html() -> str:
        return to_html(results, details() if Path(source).is_dir() and results.cells_done else None)

    write_by_suffix(
        path, as_html, partial(to_csv, results), partial(tables, results), results.to_json, as_chart
    )


def _best(results: Results, parser: int) -> Row:
    rows = [row for row in results.rows if row.parser == parser and row.seeds]
    if not rows:
        raise TreebenchError("No cell of that parser has finished yet.")
    return max(rows[1:] or rows, key=lambda row: row.score(results.views[-1]) or 0)


def to_csv(results: Results) -> str:
    """One line for each row of the grid, with every figure."""
    lines = [_figures(results, row) for row in results.rows]
    columns = list(dict.fromkeys(key for line in sorted(lines, key=len, reverse=True) for key in line))
    return csv_text([columns, *(map(line.get, columns) for line in lines)])


def _figures(results: Results, row: Row) -> dict[str, Any]:
    parser = results.plan.parsers[row.parser].as_options
    line: dict[str, Any] = {"representation": row.representation, "parser": parser, "seeds": len(row.seeds)}
    for view in results.views:
        figures = (getattr(row, view) or {}) | {"spread": row.spread(view)}
        if verdict := row.difference.get(view):
            figures |= {
                "difference" if key == "value" else key: own for key, own in verdict._asdict().items()
            }
        line |= {f"{'within' if view == 'within' else 'inverted'}_{key}": own for key, own in figures.items()}
    line |= (
        {f"blame_{kind}": count for kind, count in (row.blame or {}).items()}
        | (row.causes or {})
        | {f"train_{key}": own for key, own in row.statistics.items()}
    )
    line |= csv_figures(results.downstream, row.parser, row.representation)
    return line | {"failures": " ".join(row.failures), "caption": results.caption()}
