"""The last step: what the same question gives on a real treebank."""

from functools import partial

from core.experiments.charts.overview import draw_differences
from core.experiments.stored import SHIPPED_FOLDER, open_results
from core.tour.step import Exhibit, Step
from core.wording import signed

RESULTS = SHIPPED_FOLDER / "function-heads-builtin.json"


def stored_results(representation: str, before: Step) -> Step:
    """Behind its chart the window stays as it was."""
    results = open_results(RESULTS)
    differences = {row.representation: row.difference for row in results.rows if row.difference}
    within, inverted = (differences[representation][view] for view in ("within", "scores"))
    better = sum(each["scores"].significant and each["scores"].value > 0 for each in differences.values())
    caption = (
        f"Against UD, {representation} scores {signed(within.value)} LAS before inversion and "
        f"{signed(inverted.value)} after it "
        f"(95% interval {signed(inverted.low)} to {signed(inverted.high)}). "
        f"Transforms that end significantly better than UD: {better or 'none'} of {len(differences)}. "
        "Your treebank may answer otherwise."
    )
    exhibit = Exhibit(
        partial(draw_differences, results),
        "Stored results on the English Web Treebank, not computed during this tour",
        f"{results.data_summary()} {results.caption()}",
        representation,
    )
    return before._replace(title="So does it help?", caption=(caption,), pane="", exhibit=exhibit)
