"""One cell of the grid: train, parse and score. Its file holds the raw parse and the counts."""

from __future__ import annotations

import io
import json
import os
import time
import zipfile
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.errors import FileError
from core.evaluation.evaluation import evaluate
from core.evaluation.scores import Counts, Scoring
from core.evaluation.statistics import measure
from core.experiments.data import Data, Part
from core.experiments.folder import row_name
from core.experiments.plan import Setup
from core.experiments.storage import DAMAGE, file_name
from core.parsers.cache import ResultCache
from core.parsers.runs import Output, Recipe, cross_validate, deal_folds, pack_output, train_and_parse
from core.progress import Progress
from core.representations import Representation
from core.treebank import Field

VIEWS = {"within": "Within the representation", "scores": "After inversion to UD"}


class Cell(NamedTuple):
    representation: str
    parser: int = 0  # its place in the plan's parsers
    seed: int = 1

    @property
    def file(self) -> str:
        return f"cells/{row_name(self.parser, self.representation)}_{self.seed}.npz"


class CellScores(NamedTuple):
    counts: dict[str, Counts]  # by view; PML has only "within"
    blame: dict[str, int]
    causes: dict[str, int]
    seen_in_training: float
    seconds: float


class Stopwatch:
    """Leaves out time spent waiting for a core, so that a busy machine does not shorten a search."""

    def __init__(self) -> None:
        self.started, self.used = time.monotonic(), sum(os.times()[:4])

    def seconds(self) -> float:
        passed = time.monotonic() - self.started
        # Windows does not count the time of child processes, such as Java.
        return passed if os.name == "nt" else min(passed, sum(os.times()[:4]) - self.used)


def parse_part(
    training: Part,
    target: Part,
    representation: Representation,
    setup: Setup,
    seed: int,
    progress: Progress,
    cache: ResultCache | None = None,
    folds: int = 0,
) -> Output:
    if setup.parser == "builtin" and "_" not in target.seen.column(Field.UPOS).used_values():
        setup = setup.changed(tagger=False)  # it would have nothing to do
    with setup.on_disk() as settings:
        recipe = Recipe(representation, setup.parser, settings, seed)
        if folds:
            return cross_validate(target.seen, recipe, cache, progress, deal_folds(target.seen, folds))
        return train_and_parse(training.seen, target.seen, recipe, cache, progress)


def run_cell(
    data: Data,
    representation: Representation,
    setup: Setup,
    seed: int,
    scoring: Scoring,
    folds: int,
    use_cache: bool,
    progress: Progress,
) -> bytes:
    stopwatch, cache = Stopwatch(), ResultCache() if use_cache else None
    output = parse_part(data.train, data.test, representation, setup, seed, progress, cache, folds)
    evaluation = evaluate(data.test.gold, output.trees, representation, scoring)
    summary = evaluation.summary()
    views = {"within": evaluation.within, "scores": evaluation.inverted}
    scores = CellScores(
        {view: counts for view, counts in views.items() if counts is not None},
        summary["blame"] or {},
        summary["causes"] or {},
        output.seen_in_training,
        stopwatch.seconds(),
    )
    # One file, so that a cell is either all there or not at all. `runs.read_output` reads it as it is.
    stream = io.BytesIO(pack_output(output))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("scores.json", json.dumps(scores._asdict(), default=np.ndarray.tolist))
    return stream.getvalue()


def read_scores(path: Path, sentences: int) -> CellScores:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("scores.json") as entry:
            data = json.loads(entry.read(2**16 + 2**8 * sentences))
        shape = (len(Counts._fields), sentences)
        views = dict.fromkeys(["within", *data["counts"]])
        return CellScores(
            {view: Counts(*np.array(data["counts"][view], int).reshape(shape)) for view in views},
            {kind: int(count) for kind, count in data["blame"].items()},
            {cause: int(count) for cause, count in data["causes"].items()},
            float(data["seen_in_training"]),
            float(data["seconds"]),
        )
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, *DAMAGE) as error:
        raise FileError(path, None, "The stored cell is damaged; resuming makes it again.") from error


def statistics_file(representation: str) -> str:
    return f"statistics/{file_name(representation)}.json"


def run_statistics(data: Data, representation: Representation, progress: Progress) -> bytes:
    summary: dict[str, Any] = measure(data.train.gold, representation, progress).summary()
    del summary["representation"]
    return json.dumps(summary).encode()
