"""Asks the worker for the whole-file results that what is on show needs."""

from __future__ import annotations

import time
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from core.evaluation.review import Changes, Review, find_changes, review
from core.evaluation.significance import Difference
from core.progress import Progress
from core.representations import Representation
from core.workspace import tasks
from core.workspace.document import Document
from core.workspace.notice import Notice
from core.workspace.parse import Parse

if TYPE_CHECKING:
    from core.workspace.workspace import Workspace


REST_SECONDS = 0.1


def _rest(progress: Progress) -> None:
    time.sleep(REST_SECONDS)


class Results:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.worker = workspace, workspace.worker
        self._changes_key: Hashable = None  # only the latest toggle is worth counting

    def request_missing(self) -> None:
        space, document, parse = self.workspace, self.workspace.document, self.workspace.document.parse
        if not document.ready:
            return
        baseline = space.baseline_of(parse) if parse else None
        for each in filter(None, (parse, baseline)):
            if space.careful and each.representation.function_heads and not each.representation.careful:
                if not self.worker.has(("repairs", each)):
                    repair = partial(tasks.find_repairs, document.gold, each)
                    self.worker.request(("repairs", each), repair, partial(self._take_repairs, each))
            elif each.review is None and not self.worker.has(("review", each)):
                self._request_review(each)
        if parse and parse.review and baseline and baseline.review and not parse.against_ud:
            compare = partial(tasks.compare_las, parse.review, baseline.review)
            self.worker.request(("against ud", parse), compare, partial(self._take_difference, parse))
        if space.changes is None and not self.worker.has(("changes", document, space.representation)):
            self._request_changes()

    def forget(self, parse: Parse) -> None:
        for kind in ("repairs", "review", "against ud"):
            self.worker.withdraw((kind, parse))
        parse.review = parse.against_ud = None

    def renew(self) -> None:
        """After an edit. What is on show stays until its successor comes, so that the panels do not blink."""
        space, document = self.workspace, self.workspace.document
        shown, changes = space.review, space.changes
        if self.worker.idle:  # the edit is drawn first, and a run of them is scored once
            self.worker.request("rest", _rest, lambda _: None)
        for parse in document.parses:
            self.forget(parse)
        if document.parse and shown:
            document.parse.review = shown
            self._request_review(document.parse)
        document.changes = {space.representation: changes} if changes else {}
        self._request_changes()
        self.request_missing()

    def _request_review(self, parse: Parse) -> None:
        space = self.workspace
        task = partial(review, space.document.gold, parse.trees, parse.representation, space.scoring)
        self.worker.request(("review", parse), task, partial(self._take_review, parse))

    def _request_changes(self) -> None:
        document, representation = self.workspace.document, self.workspace.representation
        key = "changes", document, representation
        if self.worker.has(self._changes_key) and self._changes_key != key:
            assert isinstance(self._changes_key, tuple)
            document.changes.pop(self._changes_key[-1], None)  # it may be from before an edit
        self.worker.withdraw(self._changes_key)
        self._changes_key = key
        find = partial(find_changes, document.gold, representation)
        self.worker.request(key, find, partial(self._take_changes, document, representation))

    def _take_repairs(self, parse: Parse, careful: Representation) -> None:
        parse.representation, parse.review, parse.against_ud = careful, None, None
        self.workspace.refresh(self.workspace.parses_changed)

    def _take_review(self, parse: Parse, result: Review) -> None:
        parse.review, parse.against_ud = result, None
        self.workspace.results_changed.emit()
        self.request_missing()

    def _take_difference(self, parse: Parse, difference: Difference | None) -> None:
        parse.against_ud = difference
        self.workspace.results_changed.emit()

    def _take_changes(self, document: Document, representation: Representation, changes: Changes) -> None:
        document.changes[representation] = changes
        if changes.warnings:
            more = f" There are {len(changes.warnings) - 1} more such cases." * (len(changes.warnings) > 1)
            self.workspace.notified.emit(
                Notice(changes.warnings[0] + more, "warning", details="\n".join(changes.warnings))
            )
        self.workspace.results_changed.emit()
