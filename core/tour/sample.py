"""The tour's own copy of the sample, without the edits and marks that the journal may hold for it."""

from typing import NamedTuple

from core.evaluation.scores import Scoring
from core.progress import SILENT, Progress
from core.representations import declared_representation
from core.tour.script import write_script
from core.tour.step import Step
from core.treebank import Treebank, read_treebank
from core.workspace.document import Document
from core.workspace.files import SAMPLE, SAMPLE_PARSE_SHOWN
from core.workspace.parse import Parse
from core.workspace.parse_reading import read_parse


class Sample(NamedTuple):
    gold: Treebank
    parses: list[Parse]
    shown: Parse
    steps: list[Step]

    def document(self) -> Document:
        return Document(self.gold, (SAMPLE,), declared=declared_representation(self.gold), parses=self.parses)


def read_sample(scoring: Scoring, progress: Progress) -> Sample:
    """It runs in a child process."""
    gold = read_treebank(SAMPLE)
    paths = sorted((SAMPLE.parent / "parses").glob("*.conllu*"))
    parses = [read_parse(path, gold, None, [], progress=SILENT) for path in paths]
    shown = next(parse for parse in parses if parse.representation.name == SAMPLE_PARSE_SHOWN)
    return Sample(gold, parses, shown, write_script(gold, shown, scoring, progress))
