"""The scores of a parse that has its own tokens or sentences."""

from dataclasses import replace
from functools import partial
from typing import Any

from core.evaluation.aligned import aligned_summary
from core.evaluation.review import Review
from core.workspace.parse import Parse
from core.workspace.workspace import Workspace


class AlignedScoring:
    """Adds the retokenised sentences to each new review, and so follows edits and settings as that does."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._followed: Review | None = None
        workspace.results_changed.subscribe(self._follow)

    def _follow(self) -> None:
        space, parse, review = self.workspace, self.workspace.document.parse, self.workspace.review
        if parse and review is None:
            parse.aligned = None
        if not (parse and parse.pairing and parse.retokenised and review) or review is self._followed:
            return
        self._followed = review
        arrays = replace(parse.pairing, overlaps={}, near_misses={})  # these are slow to send, and not needed
        task = partial(aligned_summary, space.document.gold, arrays, parse.representation, review.scoring)
        space.worker.request(("aligned", parse), task, partial(self._take, parse))

    def _take(self, parse: Parse, summary: dict[str, Any]) -> None:
        parse.aligned = summary
        self.workspace.results_changed.emit()
