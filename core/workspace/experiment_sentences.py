"""The sentences behind one of an experiment's figures, here and in the main window."""

from functools import partial

from core.evaluation.scores import Scoring
from core.events import Event
from core.experiments.details import Selection
from core.jobs.child import Failure
from core.treebank import Field
from core.wording import signed
from core.workspace import listing as lists
from core.workspace.document import Document
from core.workspace.experiment_parses import CellParse, Hits, find_hits
from core.workspace.experiments import Experiments
from core.workspace.files import Files
from core.workspace.opening import Opening
from core.workspace.panes import Pane, Row, overlaid, panes_of, shown_name
from core.workspace.sentence_view import SentenceView

TITLES = {  # by the kind of selection
    "within": "Right in only one of the two, before inversion",
    "scores": "Right in only one of the two",
    "errors": "Errors",
    "introduced": "Errors introduced by inversion",
    "forgiven": "Errors forgiven by inversion",
    "cause": "Introduced: {value}",
    "label": "Errors on the gold label {value}",
    "arc_length": "Errors at arc length {value}",
    "sentence_length": "Errors in sentences of {value} words",
    "confusion": "{value} parsed as {parsed}",
}
SEPARATOR = "  ·  "
ABOUT_INVERSION = ("introduced", "forgiven", "cause")


class SentencesBehind:
    def __init__(self, experiments: Experiments, files: Files, listing: lists.Listing) -> None:
        self.experiments, self.files, self.listing = experiments, files, listing
        self.workspace = experiments.workspace
        self.selection: Selection | None = None
        self.seeds: list[Hits] | None = None  # None until they have been found
        self.hits: Hits | None = None  # of the seed on show
        self.row = 0
        self.changed: Event[[]] = Event()
        self._document: Document | None = None  # where the main window has their gold
        self._scoring = Scoring()
        experiments.switched.subscribe(partial(self.follow, None))

    def follow(self, selection: Selection | None) -> None:
        experiments, document = self.experiments, self.workspace.document
        self.selection, self.seeds, self.hits = selection, None, None
        experiments.worker.withdraw("hits")
        if selection and experiments.folder and (results := experiments.results):
            self._scoring = results.plan.scoring
            is_copy = bool(document.path and document.path.parent == experiments.folder)
            alike = (document.has_ud or is_copy) and len(document.gold) == results.data["test"]["sentences"]
            task = partial(find_hits, experiments.folder, selection, document.gold if alike else None)
            experiments.worker.request("hits", task, partial(self._take, document), self._fail)
        self.changed.emit()

    @property
    def compared(self) -> bool:
        return bool(
            self.hits and self.hits.baseline and self.selection and self.selection.kind not in ABOUT_INVERSION
        )

    def title(self) -> str:
        selection, results = self.selection, self.experiments.results
        if not (selection and results):
            return ""
        kind, value = selection.kind, selection.value
        if kind in ("within", "scores") and self.hits and not self.compared:
            kind = "errors"
        if kind == "within" and "scores" not in results.views:
            kind = "scores"  # PML is never inverted
        value = results.cause_titles.get(value, value).lower() if kind == "cause" else value
        baseline = f" and {results.rows[0].representation}" * (kind in ("within", "scores"))
        return (
            f"{selection.representation}{baseline}{SEPARATOR}"
            f"{TITLES[kind].format(value=value, parsed=selection.parsed)}"
        )

    def choose_seed(self, place: int) -> None:
        if self.seeds:
            self.hits, self.row = self.seeds[place], 0
            # Later, since drawing both windows in one turn would stall.
            self.workspace.post(partial(self.show_in_workspace, may_ask=False))
        self.changed.emit()

    def cells(self, row: int) -> list[str]:
        """The sentence's number, its gain over the baseline, and the words in question."""
        assert self.hits
        index, gain = int(self.hits.sentences[row]), int(self.hits.gains[row])
        forms = self.hits.own.gold[index].fields(Field.FORM)
        words = "  ".join(forms[word] for word in self.hits.words_of(row))
        return [f"{index + 1:,}", signed(gain, 0) if gain else "0", words]

    def panes(self) -> list[Row]:
        """The two parses of a comparison; otherwise one parse, before and after inversion."""
        if not (self.hits and self.selection):
            return []
        if self.compared and self.hits.baseline:
            place = 0 if self.selection.kind == "within" else -1
            own, baseline = (self._panes_of(side)[place] for side in (self.hits.own, self.hits.baseline))
            return [[own, baseline._replace(title=f"Baseline: {baseline.title}", role="baseline")]]
        return [self._panes_of(self.hits.own)]

    def show_in_workspace(self, may_ask: bool = True) -> None:
        """Open the gold and the parses there, and list just these sentences.

        If another treebank with unsaved edits is open, it stays unless the user, when asked, lets it go.
        """
        document = self.workspace.document
        if not (hits := self.hits):
            return
        if document is self._document:
            self._list(hits)
        elif may_ask or not document.history.unsaved:
            opening = Opening((hits.own.gold_path,))
            self.files.when_saved(partial(self.files.open, opening, [partial(self._list, hits)]))

    def _panes_of(self, side: CellParse) -> list[Pane]:
        assert self.hits
        view = SentenceView(side.gold, int(self.hits.sentences[self.row]), side.parse, self._scoring)
        name = shown_name(side.parse.representation)
        titles = [f"Parsed in {name}", f"Parsed in {name}, inverted to UD"]
        rows = panes_of(view, side.parse.representation)
        if len(rows) == 1 and view.has_ud and not side.parse.representation.is_ud:
            titles[0] += "  ·  the same in UD"
        return [overlaid(row)[-1]._replace(title=title) for row, title in zip(rows, titles, strict=False)]

    def _list(self, hits: Hits) -> None:
        space = self.workspace
        if hits is not self.hits:
            return
        self._document = space.document
        if space.scoring != self._scoring:  # or its counts would not be the experiment's
            space.set_scoring(self._scoring)
        if space.careful:
            space.set_careful(False)
        for side in (hits.baseline, hits.own):
            if side and side.gold_path == hits.own.gold_path:
                space.add_parse(side.parse, show=False)
        space.show_parse(hits.own.parse, in_its_representation=True)
        self.listing.show_only(lists.Selection(self.title().partition(SEPARATOR)[2], hits.sentences))
        space.go_to(int(hits.sentences[self.row]), hits.words_of(self.row)[0])

    def _take(self, document: Document, found: tuple[list[Hits], bool]) -> None:
        self.seeds, is_open = found
        self._document = document if is_open else None
        self.choose_seed(0)

    def _fail(self, failure: Failure) -> None:
        self.follow(None)
        self.experiments.report(failure)
