"""A chart as a file's bytes, on white."""

import textwrap

from core.charts import ON_WHITE, TEXT_SIZE
from core.experiments.charts import Chart
from core.experiments.charts.parts import PLAIN
from core.experiments.details import Breakdown
from core.experiments.formats import figure_bytes
from core.experiments.results import Results

LETTERS_PER_INCH = 16
LINE_INCHES = 0.15


def chart_caption(chart: Chart, shown: Results | Breakdown, results: Results) -> str:
    if isinstance(shown, Results):
        baseline = f" ({results.rows[0].representation})" * chart.title.endswith("baseline")
        return f"{chart.title}{baseline}. {results.caption()}"
    inverted = ", after inversion to UD" * ("scores" in results.views)
    parser = f" with {results.plan.parsers[shown.parser].title}" * (len(results.plan.parsers) > 1)
    return f"{chart.title} for {shown.representation}{parser}{inverted}. {results.caption()}"


def render(chart: Chart, shown: Results | Breakdown, kind: str, captioned_by: Results | None = None) -> bytes:
    """`kind` is pdf, svg or png."""
    from matplotlib.figure import Figure

    width, height = chart.inches(shown)
    caption = chart_caption(chart, shown, captioned_by) if captioned_by else ""
    lines = textwrap.wrap(caption, int(width * LETTERS_PER_INCH))
    figure = Figure((width, height + LINE_INCHES * len(lines)))
    chart.draw(shown, figure, ON_WHITE)
    if lines:
        figure.supxlabel(
            "\n".join(lines), x=0.01, ha="left", color=ON_WHITE.muted, size=TEXT_SIZE - 1, **PLAIN
        )
    return figure_bytes(figure, kind)
