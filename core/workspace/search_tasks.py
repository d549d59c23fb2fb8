"""What the search worker runs. It keeps its corpus, and its latest groups, from one task to the next."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.errors import TreebenchError
from core.evaluation.scores import Scoring
from core.progress import Progress
from core.representations import Representation, convert
from core.search import Corpus, Group, Groups, Matches, export, export_groups, group_by, search
from core.treebank import Treebank, Trees

SHOWN_CELLS = 1_000_000  # of the matches that the window gets at a time
SHOWN_GROUPS = 2000


class Source(NamedTuple):
    """What is searched."""

    gold: Treebank
    shown: Representation
    parsed: Trees | None
    made_in: Representation | None
    scoring: Scoring


class Query(NamedTuple):
    text: str = ""
    keys: tuple[str, ...] = ()
    group: tuple[str, ...] | None = None  # the values of the one that is chosen
    start: int = 0  # the sentence from which matches are wanted, where there are too many to have them all


class Answer(NamedTuple):
    matches: Matches  # of the chosen group
    total: int  # of all groups
    groups: list[Group]  # the largest ones
    group_count: int
    key_error: TreebenchError | None


class _Session:
    def __init__(self, source: Source, progress: Progress) -> None:
        gold, shown, parsed, made_in, scoring = source
        if parsed is None or made_in is None:
            self.corpus = Corpus(convert(gold, shown, progress))
        else:
            self.corpus = Corpus.with_parse(gold, shown, parsed, made_in, scoring, progress)
        self.warming: Iterator[object] = self.corpus.warming_up()
        self._grouped: tuple[str, Matches, Groups] | None = None

    def grouped(self, query: Query, progress: Progress) -> tuple[Matches, Groups]:
        if not (self._grouped and (self._grouped[0], self._grouped[2].keys) == (query.text, query.keys)):
            matches = search(self.corpus, query.text, progress=progress)
            self._grouped = query.text, matches, group_by(self.corpus, matches, query.keys, progress)
        return self._grouped[1:]

    def narrowed(self, query: Query, progress: Progress) -> tuple[Matches, Groups]:
        matches, groups = self.grouped(query, progress)
        if query.group is None:
            return matches, groups
        chosen = np.array([group.values == query.group for group in groups.groups], bool)[groups.of_match]
        return matches.select(chosen), groups._replace(of_match=groups.of_match[chosen])


class Forgotten(TreebenchError):
    """The process is a new one, and must be sent its source."""


_source: Source | None = None
_session: _Session | None = None


def load(source: Source | None, progress: Progress) -> None:
    global _source, _session
    _source, _session = source, None


def _current(progress: Progress) -> _Session:
    global _session
    if _source is None:
        raise Forgotten("The search process has ended. Try again.")
    _session = _session or _Session(_source, progress)
    return _session


def warm_up(progress: Progress) -> bool:
    """One step of it. False if none was left."""
    return next(_current(progress).warming, None) is not None


def answer(query: Query, progress: Progress) -> Answer:
    session = _current(progress)
    matches = search(session.corpus, query.text, SHOWN_CELLS, query.start, progress)
    if not query.keys:
        return Answer(matches, matches.count, [], 0, None)
    try:
        narrowed, (_, groups, _) = session.narrowed(query, progress)
    except TreebenchError as error:
        return Answer(matches, matches.count, [], 0, error)
    shown = matches if query.group is None else narrowed
    return Answer(shown, matches.count, groups[:SHOWN_GROUPS], len(groups), None)


def write_hits(query: Query, path: Path, progress: Progress) -> None:
    session = _current(progress)
    if query.keys:
        matches, groups = session.narrowed(query, progress)
        export(session.corpus, matches, path, groups, progress)
    else:
        export(session.corpus, search(session.corpus, query.text, progress=progress), path, None, progress)


def write_groups(query: Query, path: Path, progress: Progress) -> None:
    export_groups(_current(progress).grouped(query, progress)[1], path)
