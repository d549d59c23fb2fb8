"""A study as a file, and what an experiment's exports take from its studies."""

from functools import partial
from pathlib import Path
from typing import Any

from core.downstream import chart
from core.downstream.in_experiments import studies
from core.downstream.results import StudyResults
from core.downstream.tables import tables
from core.downstream.tasks import MEASURES
from core.experiments.formats import csv_text, figure_bytes, write_by_suffix
from core.experiments.html_page import page, paragraph, picture_section, table_section
from core.progress import SILENT, Progress


def export_study(
    results: StudyResults, path: Path, drawing: dict[str, Any] | None = None, progress: Progress = SILENT
) -> None:
    """In the format that the suffix names. `drawing` has the arguments of `draw_las_against_tasks`."""
    write_by_suffix(
        path,
        partial(_html, results),
        partial(_csv, results),
        partial(tables, results),
        results.to_json,
        partial(_picture, results, **drawing or {}),
    )


def _csv(results: StudyResults) -> str:
    lines: list[Any] = [
        ["measure", "representation", "trees", "las", "precision", "recall", "f1", "low", "high"]
    ]
    for measure in MEASURES:
        for row in results.rows_of(measure):
            scores = row.precision[measure], row.recall[measure], row.f1[measure], *row.interval[measure]
            lines.append([measure, *row.system, row.parser.get("las"), *scores])
    return csv_text(lines)


def _html(results: StudyResults) -> str:
    parts = [paragraph("notice", notice) for notice in results.notices + results.failures]
    parts += map(table_section, tables(results))
    if results.has_parses:
        parts.append(picture_section(chart.TITLE, _picture(results, "svg"), chart.CAPTION))
    parts += [paragraph("data", text) for text in results.join_reports()]
    return page(results.title, parts)


def _picture(results: StudyResults, kind: str, **drawing: Any) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure((7.0, 4.5) if drawing.get("shown") else chart.inches(results))
    chart.draw_las_against_tasks(results, figure, **drawing)
    return figure_bytes(figure, kind)


def report_figures(stored: list[dict[str, Any]]) -> list[tuple[str, bytes, str]]:
    """From `Results.downstream`: the title, the SVG and the caption of each parser's chart."""
    return [
        (chart.TITLE, _picture(study, "svg"), f"{chart.CAPTION} Parser: {study.settings['parser']}.")
        for study in studies(stored)
        if study.has_parses
    ]


def csv_figures(stored: list[dict[str, Any]], parser: int, representation: str) -> dict[str, float]:
    return {
        f"{measure}_{name}": getattr(row, name)[measure]
        for study in studies(stored[parser : parser + 1])
        for row in study.rows
        if row.system == (representation, "parsed")
        for measure in row.f1
        for name in ("precision", "recall", "f1")
    }
