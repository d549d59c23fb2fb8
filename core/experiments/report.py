"""The HTML report: one file that needs no other, no script and no network."""

from html import escape
from typing import Any

from core.downstream.export import report_figures
from core.experiments.charts import DETAIL_CHARTS, OVERVIEW_CHARTS, Chart
from core.experiments.details import Breakdown
from core.experiments.html_page import page, paragraph, picture_section, section, table_element, table_section
from core.experiments.pictures import chart_caption, render
from core.experiments.results import Results
from core.experiments.tables import conclusion, search_table, tables


def to_html(results: Results, breakdown: Breakdown | None = None) -> str:
    first, *others = tables(results)
    charts = [OVERVIEW_CHARTS["differences"]] * any(row.difference for row in results.rows)
    charts += [OVERVIEW_CHARTS["blame"]] * any(
        row.blame and row.representation != "ud" for row in results.rows
    )
    failures = [f"{results.row_title(row)} failed: {cause}" for row in results.rows for cause in row.failures]
    parts = [
        paragraph("data", results.data_summary()),
        paragraph("conclusion", conclusion(results)),
        *(paragraph("notice", notice) for notice in results.notices + failures),
        table_section(first),
        *(_chart_section(chart, results, results) for chart in charts),
        *map(table_section, others),
        *(picture_section(*figure) for figure in report_figures(results.downstream)),
        *(_chart_section(chart, breakdown, results) for chart in DETAIL_CHARTS.values() if breakdown),
        section("Searches", "".join(map(_search, results.searches)), "") if results.searches else "",
        section("Data and versions", _provenance(results), ""),
    ]
    return page(results.plan.title, parts)


def _chart_section(chart: Chart, shown: Results | Breakdown, results: Results) -> str:
    return picture_section(chart.title, render(chart, shown, "svg"), chart_caption(chart, shown, results))


def _search(search: dict[str, Any]) -> str:
    table = search_table(search)
    summary = f"<summary><b>{escape(table.title)}.</b> {escape(table.caption)}</summary>"
    return f"<details>{summary}{table_element(table)}</details>"


def _provenance(results: Results) -> str:
    lines = [
        f"{name}: {part['name']}, {part['sentences']:,} sentences, {part['words']:,} words, "
        f"SHA-256 {part['sha256'][:16]}…"
        for name, part in results.data.items()
    ]
    lines.append(", ".join(f"{name} {version}" for name, version in results.versions.items()))
    return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in lines) + "</ul>"
