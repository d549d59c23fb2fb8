"""Charts of one representation's words."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from core.charts import ON_WHITE, TEXT_SIZE, ChartColours
from core.experiments.charts.parts import (
    PLAIN,
    Mark,
    add_legend,
    add_mark,
    begin,
    mix,
    name_rows,
    say,
    short,
    write_beside,
)
from core.experiments.details import GROUPINGS, Breakdown, Selection
from core.wording import signed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_LABELS = 20
MOST_CONFUSED = 14


def draw_accuracy(
    breakdown: Breakdown, figure: Figure, colours: ChartColours = ON_WHITE, grouping: str = "label"
) -> list[Mark]:
    """LAS for each group of words, beside the baseline's. `grouping` is a key of GROUPINGS."""
    groups = breakdown.groups[grouping][:MOST_LABELS]
    if not groups:
        return say(figure, colours, "No words were scored.")
    [axes], marks = begin(figure, colours), []
    compared, rows = breakdown.representation != breakdown.baseline, range(len(groups))
    own, theirs = (np.array(scores, float) for scores in zip(*(group[2:] for group in groups), strict=True))
    if compared:
        axes.hlines(rows, theirs, own, color=colours.muted, linewidth=1.5)
        label = f"{short(breakdown.baseline)} (baseline)"
        axes.plot(
            theirs, rows, "o", mfc=colours.paper, mec=colours.muted, mew=1.4, label=label, clip_on=False
        )
    axes.plot(own, rows, "o", color=colours.accent, label=short(breakdown.representation), clip_on=False)
    least = min(10 * (np.nanmin([own, theirs]) // 10), 90)
    axes.set_xlim(least - 1, 101)
    columns = [("Words", 44, colours.muted), ("LAS", 88, colours.ink), *[("Δ", 132, colours.ink)] * compared]
    for title, offset, _ in columns:
        write_beside(axes, -0.9, offset, title, colours.muted)
    for y, group in enumerate(groups):
        gain = "" if group.baseline_las is None else signed(own[y] - theirs[y])
        for text, (_, offset, colour) in zip(
            (f"{group.words:,}", f"{own[y]:.2f}", gain), columns, strict=False
        ):
            write_beside(axes, y, offset, text, colour)
        selection = Selection(breakdown.representation, breakdown.parser, grouping, group.value)
        text = f"{GROUPINGS[grouping]} {group.value}: LAS {own[y]:.2f} on {group.words:,} words"
        marks.append(add_mark(axes, y, None, selection, text))
    name_rows(axes, [group.value for group in groups])
    commonest = f" (the {len(groups)} commonest)" * (len(groups) < len(breakdown.groups[grouping]))
    axes.set(xlabel="LAS", ylabel=GROUPINGS[grouping] + commonest)
    axes.grid(axis="both")
    add_legend(axes, colours, 2)
    return marks


def draw_confusion(breakdown: Breakdown, figure: Figure, colours: ChartColours = ON_WHITE) -> list[Mark]:
    """How often each gold label was parsed as another, for the labels most often involved."""
    if not breakdown.confusions:
        return say(figure, colours, "No label was mistaken for another.")
    from matplotlib.colors import LinearSegmentedColormap

    involved: Counter[str] = Counter()
    for pair, count in sorted(breakdown.confusions.items()):
        involved.update(dict.fromkeys(pair, count))
    labels = [label for label, _ in involved.most_common(MOST_CONFUSED)]
    counts = np.array([[breakdown.confusions.get((gold, parsed), 0) for parsed in labels] for gold in labels])
    [axes], marks = begin(figure, colours), []
    # The darkest shade stops short of the accent, so that the numbers can stay in ink.
    shades = LinearSegmentedColormap.from_list("", [colours.paper, mix(colours.paper, colours.accent, 0.6)])
    edges = np.arange(len(labels) + 1) - 0.5
    axes.pcolormesh(
        edges, edges, np.sqrt(counts), cmap=shades, vmin=0, edgecolors=colours.grid, linewidth=0.4
    )
    for y, x in np.argwhere(counts).tolist():
        axes.text(x, y, f"{counts[y, x]}", ha="center", va="center", color=colours.ink, size=TEXT_SIZE - 1)
        selection = Selection(breakdown.representation, breakdown.parser, "confusion", labels[y], labels[x])
        text = f"{labels[y]} parsed as {labels[x]}: {counts[y, x]:,} words"
        marks.append(add_mark(axes, y, (x - 0.5, x + 0.5), selection, text))
    name_rows(axes, labels)
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(labels)), [short(label) for label in labels], **slant, **PLAIN)
    axes.set(xlabel="Parsed as (words, summed over the seeds)", ylabel="Gold label")
    axes.spines["bottom"].set_visible(False)
    return marks
