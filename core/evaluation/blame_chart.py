"""The chart of how the score within a representation becomes the score in UD."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from core.charts import TEXT_SIZE, ChartColours, style_axes
from core.evaluation.blame import Blame
from core.evaluation.review import NO_CAUSE
from core.wording import signed

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure


class Errors(NamedTuple):
    """What stands behind a bar."""

    title: str
    kinds: tuple[Blame, ...]
    cause: int = NO_CAUSE


def draw_blame(
    figure: Figure,
    colours: ChartColours,
    summary: Mapping[str, Any],
    causes: Mapping[str, str],
    note: str = "",
) -> list[tuple[Artist, Errors]]:
    """A waterfall of LAS, from the top down. It returns each row with the errors that it stands for."""
    within, final, point = summary["within"]["las"], summary["scores"]["las"], 100 / summary["words"]
    steps = [
        (Errors(title, (Blame.INTRODUCED,), position), -count, colours.introduced)
        for position, (cause, title) in enumerate(causes.items())
        if (count := summary["causes"][cause])
    ]
    steps.append((Errors("Forgiven", (Blame.FORGIVEN,)), summary["blame"]["forgiven"], colours.forgiven))
    lowest = within - point * summary["blame"]["introduced"]
    spread = max(max(within, final) - lowest, 0.05)
    left, right = lowest - 0.1 * spread, max(within, final) + 0.1 * spread

    axes = figure.add_subplot()
    style_axes(axes, colours)
    rows = [Errors("Before inversion", (Blame.PARSER, Blame.FORGIVEN))]
    rows += [errors for errors, _, _ in steps] + [Errors("After inversion", (Blame.PARSER, Blame.INTRODUCED))]

    def write(row: int, x: float, text: str, weight: str = "normal") -> None:
        axes.annotate(
            text, (x, row), (7, 0), textcoords="offset points", va="center_baseline", size=TEXT_SIZE,
            color=colours.ink, weight=weight, annotation_clip=False,
        )  # fmt: skip

    score = within
    for row, (_, count, colour) in enumerate(steps, 1):
        axes.plot([score, score], [row - 1, row], color=colours.muted, linewidth=0.6, zorder=1)
        axes.barh(row, count * point, 0.66, score, color=colour, zorder=2)
        write(row, max(score, score + count * point), signed(count, 0))
        score += count * point
    axes.plot([final, final], [len(steps), len(steps) + 1], color=colours.muted, linewidth=0.6, zorder=1)
    # The axis does not start at zero, so the two scores are points, not bars.
    for row, value in ((0, within), (len(rows) - 1, final)):
        axes.plot(value, row, "o", color=colours.ink, markersize=6)
        write(row, value, f"LAS {value:.2f}", "bold")
    axes.set(xlim=(left, right), ylim=(len(rows) - 0.5, -0.5), xticks=[])
    axes.set_yticks(range(len(rows)), [errors.title for errors in rows])
    if note:
        figure.supxlabel(note, size=TEXT_SIZE, color=colours.muted)
    axes.spines["bottom"].set_visible(False)
    return [(axes.axhspan(row - 0.5, row + 0.5, alpha=0), errors) for row, errors in enumerate(rows)]
