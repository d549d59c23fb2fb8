"""What is on show, and the results that go with it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from core.drawing.look import Look
from core.errors import RepresentationError, TreebenchError
from core.evaluation.blame import Blame
from core.evaluation.review import Changes, Review
from core.evaluation.scores import Scoring
from core.events import Event
from core.jobs.child import Failure
from core.jobs.process import Post
from core.jobs.queue import JobQueue
from core.jobs.worker import Worker
from core.representations import Catalogue, Representation
from core.representations.hybrid.pml_step import needs_pml
from core.treebank import Ints
from core.workspace import tasks
from core.workspace.document import Document
from core.workspace.notice import Notice
from core.workspace.parse import Parse, Setup
from core.workspace.results import Results
from core.workspace.sentence_view import SentenceView


def _neighbour(numbers: Ints, here: float, step: int) -> int:
    """The position of the first sorted number after `here`, or the last before it. The ends wrap round."""
    position = np.searchsorted(numbers, here, "right") if step > 0 else np.searchsorted(numbers, here) - 1
    return int(position) % len(numbers)


class Workspace:
    def __init__(self, post: Post) -> None:
        self.post = post
        self.document = Document()
        self.catalogue = Catalogue()
        self.representation = self.catalogue.representation("ud", "ud2")
        self.compared: Representation | None = None  # shown beside it in place of UD and the parse
        self.scoring = Scoring()
        self.careful = False  # whether parses are inverted carefully
        self.phrases_shown = False  # the phrases derived from UD; those of PML always are
        self.look = Look()
        self.word = 0  # the ID of the selected word; 0 for none
        self._view: SentenceView | None = None

        self.opened: Event[[]] = Event()  # the document or its gold treebank is another
        self.renamed: Event[[]] = Event()  # it has been saved under another name
        self.edited: Event[[]] = Event()  # `document.gold` has the same words, but other annotation
        self.marked: Event[[]] = Event()
        self.parses_changed: Event[[]] = Event()  # the list, or the one on show
        self.representation_changed: Event[[]] = Event()
        self.catalogue_changed: Event[[]] = Event()
        self.view_changed: Event[[]] = Event()  # for any reason, `view` is another
        self.selection_changed: Event[[]] = Event()
        self.revealed: Event[[]] = Event()  # the selection is to be brought to the middle
        self.results_changed: Event[[]] = Event()  # scores or changes have come, or gone stale
        self.notified: Event[[Notice]] = Event()

        self.jobs, self.worker = JobQueue(post), Worker(post)
        self._results = Results(self)
        self.worker.failed.subscribe(self.report)
        for source in (self.jobs, self.worker):
            source.warned.subscribe(lambda text: self.notified.emit(Notice(text, "warning")))
        self.worker.request("start", tasks.start, lambda _: None)

    def close(self) -> None:
        self.jobs.close()
        self.worker.close()

    def report(self, failure: Failure) -> None:
        self.notified.emit(Notice(failure.message, details=failure.details))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns an error that is meant for the user into a notice."""
        try:
            yield
        except TreebenchError as error:
            self.notified.emit(Notice(str(error)))

    @property
    def view(self) -> SentenceView | None:
        """The sentence on show, in all its forms."""
        document = self.document
        if self._view is None and len(document.gold):
            self._view = self.view_of(document.index)
        return self._view

    def view_of(self, index: int) -> SentenceView:
        return SentenceView(self.document.gold, index, self.document.parse, self.scoring)

    @property
    def ud(self) -> Representation:
        """Not for PML."""
        return self.catalogue.representation("ud", self.document.gold.source)

    @property
    def review(self) -> Review | None:
        return self.document.parse.review if self.document.parse else None

    @property
    def changes(self) -> Changes | None:
        return self.document.changes.get(self.representation)

    def show_document(self, document: Document, representation: Representation | None = None) -> None:
        """The toggles stay as they are, if they suit the treebank and it names no representation."""
        self.document, self.compared, self._view, self.word = document, None, None, 0
        representation = representation or document.only_representation
        if representation and representation.rules:
            self.use_catalogue(self.catalogue.with_rules(representation.rules))
        try:
            kept = self.representation.chosen if self.representation.source != "pml" else {}
            chosen = representation.chosen if representation else kept
            self.representation = self.catalogue.from_switches(chosen, document.gold.source)
        except RepresentationError:
            self.representation = self.catalogue.from_switches({}, document.gold.source)
        self.refresh(self.opened, self.parses_changed, self.representation_changed)

    def take_edits(self, index: int, word: int) -> None:
        """The document's history has changed. Show this sentence and word."""
        document = self.document
        moved, document.index, self.word = index != document.index, index, word
        document.gold, self._view = document.history.treebank, None
        self.edited.emit()
        self.view_changed.emit()
        if moved and word:
            self.revealed.emit()
        self._results.renew()

    def use_catalogue(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.catalogue_changed.emit()

    def set_switch(self, key: str, part: str | None) -> None:
        self._try_showing(lambda: self.catalogue.switched(self.representation, key, part))

    def set_switches(self, chosen: Mapping[str, str]) -> None:
        self._try_showing(lambda: self.catalogue.from_switches(chosen, self.document.gold.source))

    def _try_showing(self, representation: Callable[[], Representation]) -> None:
        try:
            self.show_representation(representation())
        except RepresentationError as error:
            self.notified.emit(Notice(str(error), "warning"))

    def show_representation(self, representation: Representation) -> None:
        if representation != self.representation and self._can_show(representation):
            if representation.rules and representation.rules != self.representation.rules:
                self.use_catalogue(self.catalogue.with_rules(representation.rules))
            self.representation = representation.with_repairs(None)  # those belong to a parse
            self._announce(self.representation_changed)

    def _can_show(self, representation: Representation) -> bool:
        """If not, the user is told why."""
        only = self.document.only_representation
        if only and representation != only:
            self.notified.emit(Notice(str(needs_pml(self.document.title, only.name)), "warning"))
            self.representation_changed.emit()  # the toggles go back
        return not only or representation == only

    def compare_with(self, representation: Representation | None) -> None:
        if representation is None or self._can_show(representation):
            self.compared = representation
            self._announce(self.representation_changed)

    def show_phrases(self, shown: bool) -> None:
        self.phrases_shown = shown
        self._announce(self.representation_changed)

    def set_look(self, look: Look) -> None:
        self.look = look
        self.view_changed.emit()

    def set_scoring(self, scoring: Scoring) -> None:
        self.scoring = scoring
        self.forget_results()

    def set_careful(self, careful: bool) -> None:
        self.careful = careful
        self.forget_results()
        self.parses_changed.emit()

    def forget_results(self) -> None:
        for parse in self.document.parses:
            parse.representation = parse.representation.with_repairs(None)
            self._results.forget(parse)
        self.refresh()

    def add_parse(self, parse: Parse, show: bool = True) -> None:
        """It replaces an earlier parse of the same origin."""
        if not self._can_show(parse.representation):
            return
        document, origin = self.document, (parse.path, parse.model, parse.representation)
        if parse.path or parse.model:
            document.parses = [
                old for old in document.parses if (old.path, old.model, old.representation) != origin
            ]
        document.parses.append(parse)
        if show or (document.parse and document.parse not in document.parses):
            self.show_parse(parse)
        else:
            self._results.request_missing()
            self.parses_changed.emit()

    def show_parse(self, parse: Parse | None, in_its_representation: bool = False) -> None:
        if parse and parse not in self.document.parses:  # it was refused
            return
        if parse and in_its_representation:
            self.show_representation(parse.representation)
        self.document.parse, self.compared = parse, None
        self.refresh(self.parses_changed)

    def remove_parse(self, parse: Parse) -> None:
        parses = self.document.parses
        parses.remove(parse)
        self.show_parse(
            self.document.parse if self.document.parse in parses else parses[-1] if parses else None
        )

    def go_to(self, index: int, word: int = 0) -> None:
        if not 0 <= index < len(self.document.gold):
            return
        if index != self.document.index:
            self.document.index, self._view, self.word = index, None, word
            self.view_changed.emit()
        else:
            self.select(word)
        if word:
            self.revealed.emit()

    def go_to_word(self, number: int) -> None:
        """`number` counts the words of the whole treebank."""
        self.go_to(*self.document.gold.trees.locate(number))

    def select(self, word: int) -> None:
        if word != self.word:
            self.word = word
            self.selection_changed.emit()

    def step_word(self, step: int) -> None:
        if self.view and (size := len(self.view.sentence)):
            self.select(min(max(self.word + step, 1), size) if self.word else 1 if step > 0 else size)

    def step_error(self, kinds: tuple[Blame, ...], step: int) -> None:
        """Go to the next or previous error of these kinds, round the end of the file if need be."""
        words = self.review.words(kinds) if self.review else np.zeros(0, int)
        if not len(words):
            text = "There is no such error." if self.review else "The parse is still being scored."
            self.notified.emit(
                Notice(text if self.document.parse else "Train or open a parse first.", "note")
            )
            return
        here = int(self.document.gold.trees.starts[self.document.index]) + (self.word or 0.5) - 1
        position = _neighbour(words, here, step)
        self.go_to_word(int(words[position]))
        self.notified.emit(Notice(f"Error {position + 1:,} of {len(words):,}", "note"))

    def step_change(self, step: int) -> None:
        """Go to the next or previous sentence that the representation changes."""
        sentences = np.flatnonzero(self.changes.words if self.changes else [])
        if len(sentences):
            index = int(sentences[_neighbour(sentences, self.document.index, step)])
            self.go_to(index, self.view_of(index).first_change(self.representation))
        else:
            self.notified.emit(
                Notice("The toggles change no sentence." if self.changes else "Still counting.", "note")
            )

    def baseline_of(self, parse: Parse) -> Parse | None:
        """The parse that the same setup made in UD."""
        if not isinstance(parse.model, Setup) or parse.representation.is_ud:
            return None
        return next(
            (ud for ud in self.document.parses if ud.model == parse.model and ud.representation.is_ud), None
        )

    def refresh(self, *events: Event[[]]) -> None:
        self._view = None
        self._announce(*events)

    def _announce(self, *events: Event[[]]) -> None:
        """For a change that leaves the sentence's own parse and blame as they are."""
        for event in (*events, self.view_changed, self.results_changed):
            event.emit()
        self._results.request_missing()
