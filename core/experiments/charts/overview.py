"""Charts of the whole grid."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from core.charts import ON_WHITE, TEXT_SIZE, ChartColours
from core.experiments.cells import VIEWS
from core.experiments.charts.parts import (
    Mark,
    add_legend,
    add_mark,
    begin,
    mix,
    name_rows,
    say,
)
from core.experiments.details import Selection
from core.experiments.results import Results, Row, mean_count
from core.wording import signed

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _compared(results: Results) -> list[Row]:
    return [row for row in results.rows if row.representation != results.rows[0].representation]


def draw_differences(results: Results, figure: Figure, colours: ChartColours = ON_WHITE) -> list[Mark]:
    """LAS minus the baseline's with its 95% interval, and each seed. A marked difference is filled."""
    rows = _compared(results)
    verdicts = [verdict for row in rows for verdict in row.difference.values()]
    if not verdicts:
        return say(
            figure, colours, "Differences appear once the baseline and another representation are done."
        )
    panels, marks = begin(figure, colours, len(results.views)), []
    low, high = min(0, *(own.low for own in verdicts)), max(0, *(own.high for own in verdicts))
    margin = 0.06 * (high - low) or 1
    for axes, view in zip(panels, results.views, strict=True):
        axes.set_title(VIEWS[view], loc="left", color=colours.ink, size=TEXT_SIZE + 1)
        axes.set_xlabel("Difference in LAS, points")
        axes.grid(axis="x")
        axes.axvline(0, color=colours.muted, linewidth=1)
        for y, row in enumerate(rows):
            if not (verdict := row.difference.get(view)):
                continue
            colour = colours.muted
            if verdict.significant:
                colour = colours.accent if verdict.value > 0 else colours.parser
            seeds = np.array(row.las_by_seed[view])
            axes.plot([verdict.low, verdict.high], [y, y], color=colour, linewidth=1.5, solid_capstyle="butt")
            if len(seeds) > 1:
                axes.plot(
                    seeds - seeds.mean() + verdict.value, [y] * len(seeds), "|", color=colour, ms=7, mew=0.8
                )
            fill = colour if verdict.significant else colours.paper
            axes.plot(verdict.value, y, "o", mfc=fill, mec=colour, ms=6, mew=1.4)
            place = axes.get_yaxis_transform()
            value = signed(verdict.value) + "*" * verdict.significant
            axes.text(1.02, y, value, transform=place, va="center", color=colours.ink, size=TEXT_SIZE)
            text = f"{results.row_title(row)}: {value} ({signed(verdict.low)} to {signed(verdict.high)})"
            marks.append(add_mark(axes, y, None, Selection(row.representation, row.parser, view), text))
    axes = panels[0]
    name_rows(axes, [results.row_title(row) for row in rows])
    axes.update_datalim([(low - margin, 0), (high + margin, 0)])
    axes.margins(x=0.01)
    axes.locator_params(axis="x", nbins=6)
    axes.plot([], [], "o-", color=colours.muted, mfc=colours.paper, mew=1.4, label="Mean and 95% interval")
    if results.plan.seeds > 1:
        axes.plot([], [], "|", color=colours.muted, label="One seed")
    for sign, colour, label in ((1, colours.accent, "better"), (-1, colours.parser, "worse")):
        if any(own.significant and own.value * sign > 0 for own in verdicts):
            axes.plot([], [], "o", color=colour, label=f"* Significantly {label}")
    add_legend(axes, colours, 4)
    return marks


def draw_blame(results: Results, figure: Figure, colours: ChartColours = ON_WHITE) -> list[Mark]:
    """Errors that inversion forgave, to the left; those that it introduced, by cause, to the right."""
    rows = [row for row in results.rows if row.blame and row.representation != "ud"]
    if not rows:
        return say(figure, colours, "Blame appears once a parse has been inverted to UD.")
    [axes], marks = begin(figure, colours), []
    totals = sum((Counter(row.causes) for row in rows), Counter[str]())
    causes = [cause for cause in results.cause_titles if totals[cause]]
    series = [("forgiven", "", "Forgiven", colours.forgiven)]
    for cause, tone in zip(causes, np.linspace(-0.5, 0.45, len(causes)) * (len(causes) > 1), strict=True):
        colour = mix(colours.introduced, colours.paper if tone > 0 else colours.ink, abs(tone))
        series.append(("cause", cause, f"Introduced: {results.cause_titles[cause].lower()}", colour))
    ends = {"forgiven": np.zeros(len(rows)), "cause": np.zeros(len(rows))}
    for kind, cause, title, colour in series:
        counts = [
            ((row.causes if cause else row.blame) or {}).get(cause or kind, 0) / len(row.seeds)
            for row in rows
        ]
        starts, widths = ends[kind], np.array(counts) * (1 if cause else -1)
        axes.barh(range(len(rows)), widths, 0.68, starts, color=colour, ec=colours.paper, lw=0.6, label=title)
        ends[kind] = starts + widths
        for y, row in enumerate(rows):
            if counts[y]:
                selection = Selection(row.representation, row.parser, kind, cause)
                text = f"{results.row_title(row)}. {title}: {mean_count(counts[y])}"
                marks.append(add_mark(axes, y, (starts[y], ends[kind][y]), selection, text))
    for sign, side, values in ((-1, "right", ends["forgiven"]), (1, "left", ends["cause"])):
        for y, end in enumerate(values):
            style: dict[str, Any] = {"ha": side, "va": "center", "color": colours.ink, "size": TEXT_SIZE}
            axes.annotate(mean_count(abs(end)), (end, y), (4 * sign, 0), textcoords="offset points", **style)
    low, high = ends["forgiven"].min(), ends["cause"].max()
    margin = 0.09 * (high - low) or 1
    axes.set_xlim(low - margin, high + margin)
    axes.axvline(0, color=colours.muted, linewidth=1)
    axes.locator_params(axis="x", integer=True)
    axes.xaxis.set_major_formatter(lambda count, _: f"{abs(count):,.0f}")
    axes.set_xlabel("Errors forgiven (left) and introduced (right) by inversion, in one parse")
    name_rows(axes, [results.row_title(row) for row in rows])
    add_legend(axes, colours, 3)
    return marks
