"""Agreement between two versions, open or on disk, and the way from its figures to the sentences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.errors import TreebenchError
from core.evaluation.agreement import (
    Agreement,
    Confusion,
    common_representation,
    describe_extent,
    figures_of,
    in_common_terms,
    measure_agreement,
)
from core.evaluation.scores import Scoring
from core.events import Event
from core.jobs.child import Failure
from core.jobs.worker import Worker
from core.progress import Progress
from core.representations import Catalogue, to_ud
from core.representations.recognition import UndeclaredRepresentation
from core.treebank import Ints, Treebank, read_treebank
from core.treebank.finding import as_paths
from core.treebank.gaps import Gap
from core.workspace.document import Document
from core.workspace.files import Files
from core.workspace.listing import Listing, Selection
from core.workspace.opening import Opening
from core.workspace.parse import Parse

Source = Document | Parse | Path  # a document stands for its gold

CONFUSION_COLUMNS = ["Label in A", "Label in B", "Words"]
GAP_COLUMNS = ["In", "Place", "Sentence", "Why"]


class Findings(NamedTuple):
    agreement: Agreement
    figures: dict[str, str]
    extent: str
    left_out: str
    confusions: list[Confusion]
    gaps: list[tuple[int, Gap]]  # each with its side: 0 for A


class AgreementBoard:
    def __init__(self, files: Files, listing: Listing, worker: Worker) -> None:
        self.files, self.workspace, self.listing, self.worker = files, files.workspace, listing, worker
        self.sources: list[Source | None] = [None, None]
        self.as_shown = False  # compare in the representation on show, not in UD
        self.findings: Findings | str = ""  # or why there are none
        self.changed: Event[[]] = Event()
        self._paths: list[Path] = []
        self._asked: object = None

    def choices(self) -> dict[Source, str]:
        """With their titles."""
        document = self.workspace.document
        titles: dict[Source, str] = {document: f"Gold: {document.title}"} if document.ready else {}
        titles |= {parse: f"Parse: {parse.title}" for parse in document.parses}
        return titles | {path: f"{path.name} in {path.parent.name or path.parent}" for path in self._paths}

    def choose(self, side: int, source: Source) -> None:
        if isinstance(source, Path) and source not in self._paths:
            self._paths.append(source)
        self.sources[side] = source
        self.refresh()

    def refresh(self) -> None:
        """Measure again, if anything has changed that the figures depend on."""
        space, document, choices = self.workspace, self.workspace.document, self.choices()
        for side, usual in enumerate((document, document.parse)):
            if self.sources[side] not in choices:
                self.sources[side] = usual if usual in choices else None
        name = space.representation.name if self.as_shown else None
        versions = [
            each.gold if isinstance(each, Document) else each for each in self.sources if each is not None
        ]
        asked = versions, name, space.scoring, space.careful
        if asked != self._asked:
            self._asked = asked
            self.worker.withdraw("agree")
            self.findings = (
                "Comparing…" if len(versions) == 2 else "Choose two versions of a text to compare."
            )
            if len(versions) == 2:
                rules = space.catalogue.rules_as_data
                task = partial(
                    _compare, document.gold, versions, name, rules, space.scoring, document.encoding
                )
                self.worker.request("agree", task, self._take, self._fail)
        self.changed.emit()

    def reread(self) -> None:
        """Files may have changed on disk."""
        if any(isinstance(source, Path) for source in self.sources):
            self._asked = None
        self.refresh()

    def paths(self) -> list[Path]:
        """Of those two that are one file or folder each."""
        return [paths[0] for paths in map(_paths_of, filter(None, self.sources)) if len(paths) == 1]

    def confusion_row(self, row: int) -> list[str]:
        assert isinstance(self.findings, Findings)
        a, b, words = self.findings.confusions[row]
        return [a, b, f"{words:,}"]

    def gap_row(self, row: int) -> list[str]:
        assert isinstance(self.findings, Findings)
        side, gap = self.findings.gaps[row]
        return ["AB"[side], f"{Path(gap.file).name}:{gap.line}", gap.text, gap.cause]

    @property
    def open_side(self) -> int | None:
        """The one through which sentences are found in the open treebank. With none, A has to be opened."""
        document = self.workspace.document
        gold = (
            side for side, each in enumerate(self.sources) if each is document or (each,) == document.paths
        )
        parses = (side for side, each in enumerate(self.sources) if isinstance(each, Parse))
        return next(gold, next(parses, None))

    def list_confusion(self, row: int) -> None:
        assert isinstance(self.findings, Findings)
        agreement, confusion, side = self.findings.agreement, self.findings.confusions[row], self.open_side
        own = (agreement.b if side else agreement.a).sentences[agreement.words_behind(confusion)]
        source, other = self.sources[side or 0], self.sources[not side]
        sentences = _in_gold(source, np.unique(own))

        def show() -> None:
            self._show_as_parse(source if isinstance(source, Parse) else other)
            self.listing.show_only(Selection(f"{confusion.a} / {confusion.b}", sentences))

        if side is None:
            assert isinstance(source, Path)
            opening = Opening((source,), self.workspace.document.encoding)
            self.files.when_saved(partial(self.files.open, opening, [show]))
        else:
            show()

    def show_gap(self, row: int) -> bool:
        """Whether the open treebank has the sentence."""
        assert isinstance(self.findings, Findings)
        side, gap = self.findings.gaps[row]
        source = self.sources[side]
        if side != self.open_side and not isinstance(source, Parse):
            return False
        found = _in_gold(source, np.array([gap.sentence]))
        if len(found):
            self._show_as_parse(source if isinstance(source, Parse) else self.sources[not side])
            self.workspace.go_to(int(found[0]))
        return len(found) > 0

    def _show_as_parse(self, source: Source | None) -> None:
        space = self.workspace
        if isinstance(source, Path):
            self.files.open_parse(source, encoding=space.document.encoding)
        elif isinstance(source, Parse) and source is not space.document.parse:
            space.show_parse(source)

    def _take(self, findings: Findings) -> None:
        self.findings = findings
        self.changed.emit()

    def _fail(self, failure: Failure) -> None:
        self.findings = failure.message
        if isinstance(failure.error, UndeclaredRepresentation):
            self.findings += " Open it as a parse, which asks what it is in, and then choose that parse here."
        elif not isinstance(failure.error, TreebenchError):
            self.workspace.report(failure)
        self.changed.emit()


def _paths_of(source: Source) -> Sequence[Path]:
    if isinstance(source, Parse):
        return as_paths(source.path or ())
    return source.paths if isinstance(source, Document) else [source]


def _in_gold(source: Source | None, sentences: Ints) -> Ints:
    """A version's own sentences as those of the treebank that it is, or is a parse of."""
    if not (isinstance(source, Parse) and source.pairing):
        return sentences
    start, end = source.pairing.stretches[:, 2:].T
    own = np.sort(sentences)
    return source.pairing.sentences_in(np.searchsorted(own, start) < np.searchsorted(own, end))[0]


def _compare(
    gold: Treebank,
    versions: Sequence[Treebank | Parse | Path],
    name: str | None,
    rules: Sequence[object],
    scoring: Scoring,
    encoding: str | None,
    progress: Progress,
) -> Findings:
    """It runs in a child process."""
    catalogue = Catalogue().with_rules(rules)

    def treebank_of(version: Treebank | Parse | Path) -> Treebank:
        if isinstance(version, Path):
            return in_common_terms(read_treebank(version, encoding), catalogue)
        return version if isinstance(version, Treebank) else _parse_in_common_terms(version, gold)

    a, b = map(treebank_of, versions)
    agreement = measure_agreement(a, b, common_representation(a, b, name, catalogue), scoring, progress)
    summary = agreement.summary()
    gaps = [(side, gap) for side, each in enumerate((agreement.a, agreement.b)) for gap in each.gaps]
    extent = describe_extent(summary)
    if any(len(np.unique(side.sentences)) > agreement.sentences for side in (agreement.a, agreement.b)):
        extent += (
            f". A has {len(a):,} sentences and B {len(b):,}; those that they split differently count as one."
        )
    return Findings(
        agreement,
        figures_of(summary),
        extent,
        agreement.left_out(),
        agreement.confusions(),
        gaps,
    )


def _parse_in_common_terms(parse: Parse, gold: Treebank) -> Treebank:
    parsed = parse.own_treebank(gold)
    parsed = parsed.with_trees(parsed.trees, parse.representation.header)
    return replace(parsed if gold.source == "pml" else to_ud(parsed, parse.representation), name=parse.title)
