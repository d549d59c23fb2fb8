"""An experiment's parses, in the form that the workspace shows. These functions run in a worker."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.experiments.cells import Cell
from core.experiments.details import Selection, sentences_behind
from core.experiments.plan import Setup
from core.experiments.stored import Experiment
from core.progress import SILENT, Progress
from core.treebank import Ints, Treebank
from core.workspace.parse import Parse

# The clearest examples come first: many such words for the sentence's length, and not merely two of two.
EXTRA_WORDS = 10


class CellParse(NamedTuple):
    cell: Cell
    parse: Parse
    gold: Treebank  # one for all cells, except from PML
    gold_path: Path


class Hits(NamedTuple):
    """One seed's sentences behind a figure. Arrays, because thousands of objects would stall the window."""

    own: CellParse
    baseline: CellParse | None
    sentences: Ints
    gains: Ints  # right words, minus the baseline's
    starts: Ints  # of each sentence in `words`, and then the end
    words: Ints  # IDs

    def words_of(self, row: int) -> list[int]:
        return [int(word) for word in self.words[self.starts[row] : self.starts[row + 1]]]


def read_parses(folder: Path, progress: Progress = SILENT) -> list[CellParse]:
    experiment = Experiment(folder)
    progress.update(None, "Reading the parses")
    return [_read(experiment, cell) for cell in sorted(experiment.finished())]


def find_hits(
    folder: Path, selection: Selection, open_gold: Treebank | None, progress: Progress = SILENT
) -> tuple[list[Hits], bool]:
    """For each seed that has any; and whether `open_gold` is their gold already."""
    experiment, found, seeds = Experiment(folder), sentences_behind(folder, selection, progress), []
    for cell in sorted({hit.cell for hit in found}):
        hits, lengths = [hit for hit in found if hit.cell == cell], experiment.gold(cell).trees.lengths
        hits.sort(key=lambda hit: -len(hit.words) / (lengths[hit.sentence] + EXTRA_WORDS))
        seeds.append(
            Hits(
                _read(experiment, cell),
                _read(experiment, hits[0].baseline) if hits[0].baseline else None,
                np.array([hit.sentence for hit in hits]),
                np.array([hit.gain for hit in hits]),
                np.cumsum([0, *(len(hit.words) for hit in hits)]),
                np.array([word for hit in hits for word in hit.words]),
            )
        )
    return seeds, bool(seeds and open_gold and open_gold.fingerprint() == seeds[0].own.gold.fingerprint())


def _read(experiment: Experiment, cell: Cell) -> CellParse:
    setups = experiment.manifest.plan.parsers
    number = f" {cell.parser + 1}" * (len(setups) > 1)
    name = f"{Setup(setups[cell.parser].parser).title}{number}, seed {cell.seed}"
    representation = experiment.representation(cell.representation)
    parse = Parse(name, representation, *experiment.output(cell), path=experiment.folder / cell.file)
    return CellParse(cell, parse, experiment.gold(cell), experiment.gold_path(cell))
