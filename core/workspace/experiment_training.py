"""The sentences of train behind a statistic. The folder has no copy, so they open from their own file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.errors import FileError
from core.evaluation.statistics import TITLES, measure
from core.experiments.data import load_data
from core.experiments.details import Selection
from core.experiments.stored import Experiment
from core.progress import Progress
from core.representations import Representation
from core.treebank import read_treebank
from core.workspace import listing as lists
from core.workspace.files import Files
from core.workspace.opening import Opening


class TrainingSentences(NamedTuple):
    opening: Opening
    total: int  # sentences in the file
    representation: Representation
    listed: lists.Selection

    def show(self, files: Files, listing: lists.Listing) -> None:
        space, document = files.workspace, files.workspace.document

        def list_them() -> None:
            space.show_representation(self.representation)
            listing.show_only(self.listed)

        paths = tuple(map(Path.resolve, document.paths))
        if document.ready and (paths, len(document.gold)) == (self.opening.paths, self.total):
            list_them()
        else:
            files.when_saved(partial(files.open, self.opening, [list_them]))


def find_training_sentences(folder: Path, selection: Selection, progress: Progress) -> TrainingSentences:
    """This runs in a worker."""
    progress.update(None, "Reading the training data")
    experiment, figure = Experiment(folder), selection.value
    plan, representation = experiment.plan_to_resume(), experiment.representation(selection.representation)
    train = load_data(plan).train
    if train.describe()["sha256"] != experiment.manifest.data["train"]["sha256"]:
        raise FileError(plan.train, None, "It has changed since the experiment ran.")
    behind = measure(train.gold, representation, progress).sentences_behind(figure)
    # Train is a part of the file where sentences were held out or left out.
    opening = Opening((Path(plan.train).resolve(),), plan.encoding or None)
    whole = read_treebank(opening.paths, opening.encoding)
    places = np.searchsorted(whole.spans[:, 0], train.gold.spans[behind, 0])
    title = "With a new label" if figure == "labels" else TITLES[figure].removesuffix(", %")
    return TrainingSentences(opening, len(whole), representation, lists.Selection(title, places))
