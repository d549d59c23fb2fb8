"""Reading all that a document begins with. This runs in a child process."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from core.editing.adjudication import Version, read_version
from core.editing.journal import Unsaved
from core.editing.marks import ReviewMark
from core.editing.recovery import Recovered, recover
from core.progress import Progress
from core.representations import Representation, as_gold, declared_representation
from core.treebank import Treebank, read_treebank


class Opening(NamedTuple):
    paths: tuple[Path, ...]
    encoding: str | None = None
    versions: tuple[Path, ...] = ()  # the two annotations that it is being decided from
    marks: Sequence[ReviewMark] = ()  # beside those in the journal
    edits: Sequence[Unsaved] = ()  # likewise


class Opened(NamedTuple):
    gold: Treebank
    declared: Representation
    versions: tuple[Version, ...]
    recovered: Recovered
    broken: int  # sentences


def read_document(opening: Opening, asker: str, progress: Progress) -> Opened:
    treebank = read_treebank(opening.paths, opening.encoding)
    gold = as_gold(treebank, progress)
    versions = tuple(read_version(path, gold, opening.encoding) for path in opening.versions)
    recovered = recover(gold, asker, opening.marks, opening.edits)
    broken = sum(not problem.unfinished for problem in gold.problems.values())
    return Opened(gold, declared_representation(treebank), versions, recovered, broken)
