"""From the cells' counts to an experiment's figures: means over seeds, and tests of the differences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from core.evaluation.scores import seen_notice
from core.evaluation.significance import DRAWS, LEVEL, Comparison, compare_over_seeds, holm
from core.experiments.cells import VIEWS, Cell, CellScores
from core.experiments.folder import Manifest
from core.experiments.plan import Plan
from core.experiments.results import Results, Row, Verdict


def summarise(
    manifest: Manifest,
    cells: Mapping[Cell, CellScores],
    statistics: Mapping[str, dict[str, Any]],
    draws: int = DRAWS,
) -> Results:
    plan, representations = manifest.plan, manifest.representations
    rows, scores = [], []
    for parser in range(len(plan.parsers)):
        for name in (representation.name for representation in representations):
            planned = [Cell(name, parser, seed) for seed in range(1, plan.seeds + 1)]
            done = [cell for cell in planned if cell in cells]
            failures = [manifest.failures.get(cell.file) for cell in planned if cell not in cells]
            row = Row(name, parser, [cell.seed for cell in done], statistics=statistics.get(name, {}))
            row.failures = list(dict.fromkeys(filter(None, failures)))
            scores.append([cells[cell] for cell in done])
            rows.append(_with_means(row, scores[-1]))
    views = ["within"] if representations[0].source == "pml" else list(VIEWS)
    for view in views:
        _judge(rows, scores, view, plan, draws)
    seen = max((cell.seen_in_training for cell in cells.values()), default=0)
    return Results(
        plan,
        rows,
        views,
        {
            cause: title
            for representation in representations
            for cause, title in representation.causes.items()
        },
        manifest.data,
        manifest.versions,
        list(manifest.searches),
        manifest.notices + [seen_notice(seen)] * bool(seen),
    )


def _with_means(row: Row, cells: Sequence[CellScores]) -> Row:
    for view in cells[0].counts if cells else ():
        by_seed = [cell.counts[view].scores() for cell in cells]
        values = {key: [value for own in by_seed if (value := own[key]) is not None] for key in by_seed[0]}
        setattr(row, view, {key: fmean(own) if own else None for key, own in values.items()})
        row.las_by_seed[view] = values["las"]
    if row.scores:
        row.blame, row.causes = _sums([cell.blame for cell in cells]), _sums([cell.causes for cell in cells])
    row.seconds = sum(cell.seconds for cell in cells)
    return row


def _sums(counts: Sequence[dict[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for own in counts:
        total.update(own)
    return dict(total)


def _judge(rows: list[Row], scores: list[list[CellScores]], view: str, plan: Plan, draws: int) -> None:
    """Each row against its own parser's baseline. The correction runs across all of them."""
    compared: list[tuple[Row, Comparison]] = []
    height = len(rows) // len(plan.parsers)
    for baseline in range(0, len(rows), height):
        ready = [index for index in range(baseline, baseline + height) if rows[index].las_by_seed.get(view)]
        if len(ready) > 1 and ready[0] == baseline:
            right = [np.array([cell.counts[view].arcs for cell in scores[index]]) for index in ready]
            words = [scores[index][0].counts[view].words for index in ready]
            comparisons = compare_over_seeds(right[0], right[1:], words, draws)
            compared += zip((rows[index] for index in ready[1:]), comparisons, strict=True)
    if plan.correction == "holm":
        deciding = holm([comparison.p for _, comparison in compared], family=len(rows) - len(plan.parsers))
    else:
        deciding = [comparison.p_sentences for _, comparison in compared]
    for (row, comparison), p in zip(compared, deciding, strict=True):
        row.difference[view] = Verdict(*comparison, p, p < LEVEL)
