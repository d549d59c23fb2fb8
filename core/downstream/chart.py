"""LAS against a task's score, one point for each representation."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from core.charts import ON_WHITE, TEXT_SIZE, ChartColours, style_axes
from core.downstream.results import Row, StudyResults
from core.downstream.tables import measures
from core.downstream.tasks import MEASURES, System
from core.wording import signed

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TITLE = "Does a better parse make a better application?"
SCORES = {"las": "LAS within the representation", "las_in_ud": "LAS after inversion to UD"}
COLUMNS = 3
MARKERS = "osD^"
CAPTION = "One point for each representation. Lines are 95% intervals over test documents; ρ is Spearman's."


class Point(NamedTuple):
    """What a mark stands for."""

    measure: str
    system: System
    text: str  # for a tooltip; plain text


def inches(results: StudyResults) -> tuple[float, float]:
    """A size at which the chart of all measures is not cramped."""
    count = max(len(measures(results)), 1)
    return max(7.0, 3.5 * min(count, COLUMNS)), 0.9 + 2.9 * -(-count // COLUMNS)


def draw_las_against_tasks(
    results: StudyResults,
    figure: Figure,
    colours: ChartColours = ON_WHITE,
    shown: list[str] | None = None,
    score: str = "las",
) -> list[tuple[Artist, Point]]:
    """Clear the figure and draw a panel for each measure in `shown`; by default, for all."""
    figure.clear()
    figure.set_layout_engine("constrained", w_pad=0.08, h_pad=0.08)
    figure.set_facecolor(colours.paper)
    shown = [measure for measure in shown or MEASURES if results.rows_of(measure, "parsed")]
    if not shown:
        figure.text(0.5, 0.5, "The chart needs results with parsed trees.", ha="center", color=colours.muted)
        return []
    points = []
    columns = min(len(shown), COLUMNS)
    for place, measure in enumerate(shown, 1):
        axes = figure.add_subplot(-(-len(shown) // columns), columns, place)
        points += _draw_panel(axes, results, measure, score, colours)
    handles = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    legend = figure.legend(
        handles.values(),
        handles,
        loc="outside upper center",
        ncols=columns + 2,
        frameon=False,
        fontsize=TEXT_SIZE,
        labelcolor=colours.ink,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return points


def _draw_panel(
    axes: Axes, results: StudyResults, measure: str, score: str, colours: ChartColours
) -> list[tuple[Artist, Point]]:
    style_axes(axes, colours)
    axes.grid()
    correlation = results.rank_correlation(measure, score)
    found = (
        f"ρ = {signed(correlation[0])}, p = {correlation[1]:.2g}" if correlation else "no rank correlation"
    )
    axes.set_title(f"{MEASURES[measure]}\n{found}", loc="left", color=colours.ink, size=TEXT_SIZE + 1)
    axes.set(xlabel=SCORES[score], ylabel="F1")
    for row in results.rows_of(measure, "none"):
        axes.axhline(row.f1[measure], color=colours.muted, linewidth=1, linestyle="--", label="no syntax")
    rows = results.rows_of(measure, "parsed")
    points: list[tuple[Artist, Point]] = []
    groups = list(dict.fromkeys(_group(row, rows) for row in rows))
    palette = (colours.accent, colours.parser, colours.forgiven, colours.introduced)
    for row in rows:
        group, x, y = _group(row, rows), row.parser[score], row.f1[measure]
        shape, colour = divmod(groups.index(group), len(palette))
        (left, right), (low, high) = row.interval[score], row.interval[measure]
        axes.hlines(y, left, right, color=palette[colour], linewidth=1, alpha=0.35)
        axes.vlines(x, low, high, color=palette[colour], linewidth=1, alpha=0.35)
        marker = MARKERS[(shape + colour) % len(MARKERS)]
        [mark] = axes.plot(
            x, y, marker, color=palette[colour], markeredgecolor=colours.paper, markersize=7, label=group
        )
        text = f"{row.representation}\nLAS {x:.2f}, F1 {y:.2f} (95% interval {low:.2f} to {high:.2f})"
        points.append((mark, Point(measure, row.system, text)))
    return points


def _group(row: Row, rows: list[Row]) -> str:
    """A few representations are told apart; many, by the first part of their names."""
    return row.representation if len(rows) <= len(MARKERS) else row.representation.partition("+")[0]
