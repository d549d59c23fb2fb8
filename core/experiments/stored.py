"""An experiment's folder, opened for reading. It needs none of the original files."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from core.downstream.in_experiments import stored_studies, studies
from core.errors import FileError, TreebenchError
from core.evaluation.significance import DRAWS
from core.experiments.cells import Cell, CellScores, read_scores, statistics_file
from core.experiments.folder import MANIFEST, PLAN, Manifest, gold_file, row_name
from core.experiments.plan import Plan, Setup
from core.experiments.plan_file import read_plan
from core.experiments.results import Results
from core.experiments.storage import each, number, reading
from core.experiments.stored_parses import read_parse
from core.experiments.summary import summarise
from core.parsers.runs import Output
from core.progress import SILENT, Progress
from core.representations import Representation
from core.treebank import Treebank, read_treebank
from resources import RESOURCES

SHIPPED_FOLDER = RESOURCES / "experiments" / "results"


def shipped_results() -> list[Path]:
    """The results of docs/replication.md, for `open_results`. They have figures, but no sentences."""
    return sorted(SHIPPED_FOLDER.glob("*.json"))


def open_results(source: Path | str, progress: Progress = SILENT) -> Results:
    """From an experiment's folder, or from a file of its results as JSON."""
    source = Path(source)
    if source.is_dir() or source.name == MANIFEST:
        return Experiment(source if source.is_dir() else source.parent).results()
    with reading(source) as data:
        results = Results.from_json(data)
        studies(results.downstream)  # finds damage now
        return results


class Experiment:
    def __init__(self, folder: Path | str, manifest: Manifest | None = None) -> None:
        self.folder = Path(folder)
        self.manifest = manifest or Manifest.load(self.folder)
        self.damaged: dict[Cell, FileError] = {}
        self._scores: dict[Cell, CellScores] = {}
        self._golds: dict[Path, Treebank] = {}

    def cells(self) -> list[Cell]:
        """The whole grid, finished or not, seed by seed so that a first answer comes early."""
        plan = self.manifest.plan
        return [
            Cell(representation.name, parser, seed)
            for seed in range(1, plan.seeds + 1)
            for parser in range(len(plan.parsers))
            for representation in self.manifest.representations
        ]

    def finished(self) -> dict[Cell, CellScores]:
        """Looks again each time, so it follows an experiment that is running."""
        self.damaged = {}
        for cell in self.cells():
            if cell not in self._scores and (self.folder / cell.file).exists():
                try:
                    self._scores[cell] = read_scores(
                        self.folder / cell.file, self.manifest.data["test"]["sentences"]
                    )
                except FileError as error:
                    self.damaged[cell] = error
        return self._scores

    def results(self, draws: int = DRAWS) -> Results:
        statistics, faults = {}, []
        for own in self.manifest.representations:
            try:
                statistics[own.name] = self._statistics(own.name)
            except FileError as error:
                faults.append(f"{error} Resuming makes it again.")
        results = summarise(self.manifest, self.finished(), statistics, draws)
        results.notices += [*map(str, self.damaged.values()), *faults]
        results.downstream = stored_studies(self.folder, self.manifest.plan)
        return results

    def plan_to_resume(self) -> Plan:
        """With the paths of the data, as they were when it last ran."""
        if not (self.folder / PLAN).exists():
            cause = (
                f"It has no {PLAN} to say where the data is. Start the same experiment in this folder again."
            )
            raise FileError(self.folder, None, cause)
        return read_plan(self.folder / PLAN)

    def representation(self, name: str) -> Representation:
        for representation in self.manifest.representations:
            if representation.name == name:
                return representation
        names = ", ".join(representation.name for representation in self.manifest.representations)
        raise TreebenchError(f"The experiment has no representation “{name}”; it has {names}.")

    def setup(self, cell: Cell) -> Setup | None:
        """The settings that the cell trains with; None until tuning has chosen them."""
        if self.manifest.plan.tuning == "none":
            return self.manifest.plan.parsers[cell.parser]
        return self.manifest.chosen.get(row_name(cell.parser, cell.representation))

    def gold_path(self, cell: Cell) -> Path:
        """The test sentences in UD, the same for every cell; or, from PML, in the cell's representation."""
        return self.folder / gold_file(self.representation(cell.representation))

    def gold(self, cell: Cell) -> Treebank:
        path = self.gold_path(cell)
        if path not in self._golds:
            self._golds[path] = read_treebank(path)
        return self._golds[path]

    def output(self, cell: Cell) -> Output:
        """The parser's own trees, in the cell's representation, over the words of its gold."""
        return read_parse(self.folder / cell.file, self.gold(cell))

    def parse(self, cell: Cell) -> Treebank:
        """The same as a treebank that says what it is, ready to be shown or written."""
        header = self.representation(cell.representation).header
        return self.gold(cell).with_trees(self.output(cell).trees, header)

    def _statistics(self, representation: str) -> dict[str, Any]:
        path = self.folder / statistics_file(representation)
        if not path.exists():
            return {}
        with reading(path) as data:
            return each(number)(data)
