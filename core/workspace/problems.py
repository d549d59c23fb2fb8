"""What is wrong in the open files, as rows that are worked out only when they are looked at."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.editing.adjudication import Version, undecided_tags
from core.editing.enhanced import stale_in
from core.editing.marks import Status
from core.events import Event
from core.progress import Progress
from core.treebank import Field, Ints, Treebank
from core.treebank.remarks import Remark, remarks
from core.workspace.document import Document
from core.workspace.parse import Parse
from core.workspace.workspace import Workspace

COLUMNS = ["Sentence", "Place", "Problem"]
STALE_DEPS, STRAY_MARKS = "Stale DEPS", "Marks without a sentence"


class Entry(NamedTuple):
    sentence: int | None  # None for what gold does not have
    word: int
    place: str
    cause: str
    doubts_deps: bool = False

    def cells(self) -> list[str]:
        return ["" if self.sentence is None else f"{self.sentence + 1:,}", self.place, self.cause]


class Kind(NamedTuple):
    title: str
    size: int
    entry: Callable[[int], Entry]


class Findings(NamedTuple):
    broken: Ints  # sentences
    unfinished: Ints
    remarks: list[Remark]
    undecided: list[tuple[int, int, Field]]
    doubtful_deps: Ints  # [words, 2]: sentence and ID


def find(gold: Treebank, versions: Sequence[Version], progress: Progress) -> Findings:
    """Runs in the worker."""
    sentences = np.fromiter(gold.problems, np.int32)
    unfinished = np.array([problem.unfinished for problem in gold.problems.values()], bool)
    return Findings(
        np.sort(sentences[~unfinished]),
        np.sort(sentences[unfinished]),
        remarks(gold),
        undecided_tags(gold, versions),
        np.array(stale_in(gold), np.int32).reshape(-1, 2),
    )


class Problems:
    """The treebank is looked through only while someone is `watching`."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.changed: Event[[]] = Event()
        self.watching = False
        self._found: tuple[Document, Treebank, Findings] | None = None
        for event in (
            workspace.opened,
            workspace.edited,
            workspace.parses_changed,
            workspace.marked,
            workspace.renamed,
        ):
            event.subscribe(self._follow)

    @property
    def looking(self) -> bool:
        return self._found is None or self._found[0] is not self.workspace.document

    def watch(self, watching: bool) -> None:
        self.watching = watching
        self._follow()

    def kinds(self) -> list[Kind]:
        """Those that have entries, the gravest first."""
        document, kinds = self.workspace.document, []

        def add(title: str, items: Sequence[Any] | Ints, entry: Callable[..., Entry]) -> None:
            if len(items):
                kinds.append(Kind(title, len(items), lambda row: entry(items[row])))

        if self._found and not self.looking:
            _, gold, found = self._found
            add("Broken sentences", found.broken, partial(self._without_tree, gold))
            add(
                "Doubtful annotation",
                found.remarks,
                lambda it: self._at(it.sentence, it.word, it.cause, it.line),
            )
            add(
                "Undecided tags",
                found.undecided,
                lambda it: self._at(it[0], it[1], f"Its {it[2].name} is undecided."),
            )
        stale = [(index, word) for index, words in sorted(document.history.stale.items()) for word in words]
        add(STALE_DEPS, stale, lambda it: self._stale(*it))
        if self._found and not self.looking:
            others = found.doubtful_deps[~np.isin(found.doubtful_deps[:, 0], list(document.history.stale))]
            add(
                "DEPS without the basic arc",
                others,
                lambda it: self._stale(*it.tolist())._replace(doubts_deps=True),
            )
        if parse := document.parse:
            for title, sentences in _gaps_of(parse).items():
                add(title, sentences, lambda index: self._at(index, 0, parse.errors[index]))
            add(
                "Only in the parse",
                parse.extra,
                lambda it: Entry(None, 0, _place(*it[:2]), f"Not in gold: {it[2]}"),
            )
        strays = [mark for mark in document.stray_marks if mark.note or mark.status is Status.DOUBTFUL]
        add(
            STRAY_MARKS,
            strays,
            lambda it: Entry(None, 0, _place(*it.place[:2]), f"A marked sentence is gone. {it.note}"),
        )
        if self._found and not self.looking:
            add("Unfinished sentences", found.unfinished, partial(self._without_tree, gold))
        return kinds

    def _at(self, index: int, word: int, cause: str, line: int = 0) -> Entry:
        gold = self.workspace.document.gold
        return Entry(index, word, _place(gold.origin(index).name, line or int(gold.lines[index])), cause)

    def _without_tree(self, gold: Treebank, index: int) -> Entry:
        problem = gold.problems[int(index)]
        return self._at(int(index), 0, problem.cause, problem.line)

    def _stale(self, index: int, word: int) -> Entry:
        row = self.workspace.document.history.now(index)[word - 1]
        arc = f"{row[Field.HEAD]}:{row[Field.DEPREL]}"
        return self._at(index, word, f"“{row[Field.FORM]}” is {arc}, but its DEPS is {row[Field.DEPS]}.")

    def _follow(self) -> None:
        space, document = self.workspace, self.workspace.document
        if not self.watching:
            return
        if document.ready and (self.looking or (self._found and self._found[1] is not document.gold)):
            take = partial(self._take, document, document.gold)
            space.worker.request("problems", partial(find, document.gold, document.versions), take)
        self.changed.emit()

    def _take(self, document: Document, gold: Treebank, found: Findings) -> None:
        self._found = document, gold, found
        self.changed.emit()


@lru_cache(maxsize=1)
def _gaps_of(parse: Parse) -> dict[str, list[int]]:
    aligned = parse.pairing.overlaps if parse.pairing else {}
    missing = [index for index in parse.errors if index not in aligned]
    return {"Without a parse": missing, "Tokenised differently": list(aligned)}


def everything(kinds: list[Kind]) -> Kind:
    starts = np.cumsum([0, *(kind.size for kind in kinds)])

    def entry(row: int) -> Entry:
        which = int(np.searchsorted(starts, row, "right")) - 1
        return kinds[which].entry(row - int(starts[which]))

    return Kind("All problems", int(starts[-1]), entry)


def _place(file: str, line: int) -> str:
    return f"{Path(file).name}:{line}"
