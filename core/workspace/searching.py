"""The search on show: its request, its hits, and the place that the user has reached among them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.errors import TreebenchError
from core.events import Event
from core.jobs.child import Failure
from core.jobs.worker import Worker
from core.search import RequestError
from core.workspace import search_tasks
from core.workspace.files_in_use import check_free
from core.workspace.hits import Hits, Place, group_title
from core.workspace.listing import Listing, Selection
from core.workspace.notice import Notice
from core.workspace.search_tasks import Answer, Query, Source
from core.workspace.searcher import Searcher
from core.workspace.workspace import Workspace


class Searching:
    def __init__(self, workspace: Workspace, listing: Listing, worker: Worker) -> None:
        self.workspace, self.listing, self.worker = workspace, listing, worker
        self.searcher = Searcher(workspace, worker)
        self.query = Query()
        self.answer: Answer | None = None
        self.hits: Hits | None = None
        self.error: TreebenchError | None = None  # why there is no answer
        self.row: int | None = None  # of the hit on show
        self._place: Place | None = None  # of that hit, or of where it was before it was put right
        self._asked: tuple[Query, Source | None] = self.query, None
        self.fresh = False  # the user has just asked for this, and is to be taken to its first hit
        self._steps: list[int] = []  # taken while the hits were out of date
        self._listed: Selection | None = None

        self.changed: Event[[]] = Event()  # the query, the answer or the error
        self.moved: Event[[]] = Event()  # `row`
        self.arrived: Event[[]] = Event()  # a hit is to be brought into sight
        self.outdated: Event[[]] = Event()  # call `refresh` once these stop coming
        workspace.opened.subscribe(self._follow_file)
        workspace.view_changed.subscribe(self._follow_sentence)
        for event in (workspace.edited, workspace.results_changed):
            event.subscribe(self._check)

    @property
    def busy(self) -> bool:
        return self.worker.has("search") or self.worker.has("export")

    @property
    def stale(self) -> bool:
        """Whether the latest search was for another query, or in other trees."""
        query, source = self._asked
        return bool(self.query.text) and not (query == self.query and self.searcher.is_current(source))

    @property
    def fault(self) -> RequestError | None:
        """The error, if it points into the request."""
        return self.error if isinstance(self.error, RequestError) else None

    def find(self, text: str, keys: Sequence[str] | None = None) -> None:
        """Without `keys`, the present ones stay if they suit the request."""
        self.searcher.cancel("search")
        self._asked = Query(), None
        kept = self.query.keys if keys is None else tuple(keys)
        self._change(Query(text, kept) if text.strip() else Query())
        if not self.query.text:
            self._show(None)

    def group_by(self, keys: Sequence[str]) -> None:
        if self.query.text and tuple(keys) != self.query.keys:
            self.searcher.cancel("search")
            self._change(self.query._replace(keys=tuple(keys), group=None), fresh=False)

    def choose_group(self, values: tuple[str, ...] | None) -> None:
        if values != self.query.group:
            self._change(self.query._replace(group=values))

    def cancel(self) -> None:
        if self.worker.has("search"):
            self.searcher.cancel("search")
            self._asked = self.query, self.searcher.source
            self._show(None, TreebenchError("The search was cancelled."))
        self.searcher.cancel("export")
        self.searcher.warm_up()

    def refresh(self) -> None:
        """A search that is under way is let finish, since ending it costs a new process."""
        if self.stale and self.workspace.document.ready and not self.worker.has("search"):
            self._asked = self.query, self.searcher.source
            self.searcher.request("search", partial(search_tasks.answer, self.query), self._take, self._fail)

    def step(self, step: int) -> None:
        """To the next or previous hit, as the trees are now."""
        if self.stale or self.worker.has("search"):
            self._steps.append(step)
            self.refresh()
        elif self.hits and len(self.hits):
            self._step(self.hits, step)
        elif self.query.text:
            self.workspace.notified.emit(Notice("There is no hit.", "note"))

    def go_to(self, row: int) -> None:
        assert self.hits
        matches = self.hits.matches
        self.row, self._place = row, self.hits.place(row)
        self.workspace.go_to(matches.sentences.item(row), matches.word_of(row))
        self.moved.emit()
        self.arrived.emit()
        self.workspace.notified.emit(Notice(f"Hit {self.hits.number(row):,} of {self.hits.count:,}", "note"))

    def found_words(self) -> frozenset[int]:
        """In the sentence on show: those of the present hit, or else of all its hits."""
        if self.hits is None:
            return frozenset()
        matches, row = self.hits.matches, self.row
        return matches.words_in(
            matches.rows_in(self.workspace.document.index) if row is None else range(row, row + 1)
        )

    def export_hits(self, path: Path) -> None:
        """As a table or a treebank, by the name."""
        grouped = self.answer and not self.answer.key_error
        self._export(search_tasks.write_hits, self.query if grouped else Query(self.query.text), path)

    def export_groups(self, path: Path) -> None:
        self._export(search_tasks.write_groups, self.query, path)

    def _export(self, write: Callable[..., None], query: Query, path: Path) -> None:
        space = self.workspace
        with space.reporting():
            check_free(space.document, path)
            saved = partial(space.notified.emit, Notice(f"Saved {path.name}", "note"))
            self.searcher.request("export", partial(write, query, path), lambda _: saved(), space.report)

    def _change(self, query: Query, fresh: bool = True) -> None:
        self.query, self.fresh, self.error = query._replace(start=0) if fresh else query, fresh, None
        self._steps.clear()
        self.refresh()
        self.changed.emit()

    def _check(self) -> None:
        if self.stale:
            self.outdated.emit()

    def _follow_file(self) -> None:
        self.searcher.cancel("search")
        self.query, self._place = self.query._replace(group=None, start=0), None
        self._asked, self._listed = (Query(), None), None
        self._steps.clear()
        self._show(None)

    def _follow_sentence(self) -> None:
        index = self.workspace.document.index
        if self._place and self._place[0] != index:
            self.row = self._place = None
            self.moved.emit()
        if self.hits is not None and not self.fresh and not self.worker.has("search"):
            matches = self.hits.matches
            room = search_tasks.SHOWN_CELLS // (1 + len(matches.words) + len(matches.label_codes))
            self.query = self.query._replace(start=self.hits.start_for(index, self._asked[0].start, room))
            self._check()

    def _take(self, answer: Answer) -> None:
        if self._asked[0] != self.query:
            self.refresh()
            return
        if self.fresh and answer.key_error:
            self.query, answer = Query(self.query.text), answer._replace(key_error=None)
            self._asked = self.query, self._asked[1]
        self._show(answer)
        if self.fresh and self.hits:
            self.go_to(0)
        self._restrict_list()
        self.fresh = False
        self._follow_sentence()
        self.refresh()
        steps, self._steps = self._steps, []
        for step in steps:
            self.step(step)

    def _fail(self, failure: Failure) -> None:
        if failure.details:
            self.workspace.report(failure)
        self._show(None, failure.error or TreebenchError(failure.message))
        self._check()

    def _show(self, answer: Answer | None, error: TreebenchError | None = None) -> None:
        self.answer, self.error = answer, error
        self.hits, self.row = Hits(answer.matches) if answer else None, None
        if self.fresh:
            self._place = None
        if self.hits is None:
            self._steps.clear()
            self.fresh = self.fresh and not error
            self._restrict_list()
        elif self._place and len(rows := self.hits.rows_at(self._place)):
            self.row = rows.start
        self.changed.emit()
        self.moved.emit()

    def _step(self, hits: Hits, step: int) -> None:
        space = self.workspace
        index = space.document.index
        if self.row is not None:
            row = self.row + step
        elif self._place or space.word:
            rows = hits.rows_at(self._place or (index, space.word))
            row = rows.stop if step > 0 else rows.start - 1
        else:
            row = hits.matches.rows_in(index).start - (step < 0)
        if 0 <= row < len(hits) or hits.matches.complete:
            self.go_to(row % len(hits))
            return
        sentence = hits.sentence_beyond(index, step)  # its hits are yet to be fetched
        self.row, self._place = None, (sentence, -1 if step > 0 else len(space.document.gold[sentence]) + 1)
        space.go_to(sentence)
        self.step(step)

    def _restrict_list(self) -> None:
        """Hits that only follow a change neither move the user nor overrule a filter chosen since."""
        listing, group = self.listing, self.query.group
        title = f"Hits: {group_title(group)}" if group else "Hits"
        selection = Selection(title, self.hits.sentences) if self.hits else None
        if selection and self.fresh:
            listing.show_only(selection)
        elif listing.selection is self._listed and (selection or self._listed):
            listing.renew_selection(selection)
        elif selection:
            return
        self._listed = selection
