"""Train and then parse, on a held-out file or by cross-validation, reusing cached results."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tokenize import TokenError
from typing import Any, NamedTuple

import numpy as np

from core.errors import FileError, ParserError
from core.files import read_stream, write_file
from core.parsers.cache import ResultCache, cached
from core.parsers.interface import Settings
from core.parsers.model import NEGLIGIBLE_OVERLAP, Model, parse, train
from core.parsers.model_file import load_model, save_model
from core.parsers.registry import DEFAULT_PARSER, complete_settings, get_parser
from core.progress import SILENT, Progress
from core.representations import Representation
from core.treebank import Column, Ints, Treebank, Trees

FOLDS = 5

_DAMAGE = (KeyError, ValueError, TypeError, AttributeError, RuntimeError, SyntaxError, TokenError)


@dataclass(frozen=True)
class Recipe:
    """All that decides a model, but for the training data."""

    representation: Representation
    parser: str = DEFAULT_PARSER
    settings: Settings = field(default_factory=dict)
    seed: int = 1

    def identity(self) -> list[Any]:
        """As JSON, with the defaults filled in, and a setting's file by its content."""
        settings = complete_settings(self.parser, self.settings)
        for option in get_parser(self.parser).OPTIONS:
            if option.file_pattern and settings[option.key]:
                with read_stream(Path(settings[option.key])) as stream:
                    settings[option.key] = hashlib.sha256(stream.read()).hexdigest()
        return [self.representation.to_json(), self.parser, settings, self.seed]


class Output(NamedTuple):
    trees: Trees  # the parser's own, over the words of the treebank that it parsed
    seen_in_training: float  # percent of those words; 0 where negligible


def run_model(model: Model, treebank: Treebank, progress: Progress = SILENT) -> Output:
    parsed = parse(model, treebank, progress)
    return Output(parsed.trees, parsed.header.seen_in_training)


def trained_model(
    training: Treebank, recipe: Recipe, cache: ResultCache | None = None, progress: Progress = SILENT
) -> Model:
    def run() -> Model:
        return train(training, recipe.representation, recipe.parser, recipe.settings, recipe.seed, progress)

    return cached(
        cache, ".model", lambda: [training.fingerprint(), recipe.identity()], run, load_model, save_model
    )


def train_and_parse(
    training: Treebank,
    target: Treebank,
    recipe: Recipe,
    cache: ResultCache | None = None,
    progress: Progress = SILENT,
    keep_model: bool = False,
) -> Output:
    def run() -> Output:
        model = trained_model(training, recipe, cache if keep_model else None, progress.part(0, 0.92))
        return run_model(model, target, progress.part(0.92, 1))

    return _cached(cache, lambda: [training.fingerprint(), target.fingerprint(), recipe.identity()], run)


def deal_folds(treebank: Treebank, count: int = FOLDS) -> Ints:
    """For each sentence, its fold: runs of neighbours, so that few documents lie on both sides of a split."""
    twins = first_occurrences(treebank)
    is_first = twins == np.arange(len(twins))
    return ((np.cumsum(is_first) - 1) * count // max(np.count_nonzero(is_first), 1))[twins]


def first_occurrences(treebank: Treebank) -> Ints:
    """For each sentence, the first with the same words. A split must keep the two on one side."""
    _, firsts, groups = np.unique(treebank.sentence_hashes(), return_index=True, return_inverse=True)
    return firsts[groups]


def cross_validate(
    treebank: Treebank,
    recipe: Recipe,
    cache: ResultCache | None = None,
    progress: Progress = SILENT,
    folds: Ints | None = None,
) -> Output:
    """Parse each fold with a parser trained on the others. `folds` gives each sentence's fold."""
    present = treebank.trees.present
    if folds is None:  # only sentences with trees are dealt, or a fold might have nothing to learn from
        folds = np.zeros(len(treebank), int)
        folds[present] = deal_folds(treebank.select(np.flatnonzero(present)))
    numbers = np.unique(folds)
    if len(np.unique(folds[present])) < 2:
        raise ParserError(f"Cross-validation needs two different sentences with trees in {treebank.name}.")

    def run() -> Output:
        trees, seen = treebank.trees.blank(), 0.0
        for done, fold in enumerate(numbers):
            held_out = np.flatnonzero(folds == fold)
            part = progress.part(done / len(numbers), (done + 1) / len(numbers), f"Fold {done + 1}: ")
            training = treebank.select(np.flatnonzero(folds != fold))
            output = train_and_parse(training, treebank.select(held_out), recipe, progress=part)
            trees = trees.with_sentences(held_out, output.trees)
            seen += output.seen_in_training * len(output.trees.heads) / treebank.word_count
        return Output(trees, seen if seen >= NEGLIGIBLE_OVERLAP else 0.0)

    return _cached(cache, lambda: [treebank.fingerprint(), folds.tolist(), recipe.identity()], run)


def pack_output(output: Output) -> bytes:
    trees, stream = output.trees, io.BytesIO()
    described = np.frombuffer(json.dumps([trees.labels.values, output.seen_in_training]).encode(), np.uint8)
    np.savez_compressed(
        stream, starts=trees.starts, heads=trees.heads, codes=trees.labels.codes, json=described
    )
    return stream.getvalue()


def read_output(path: Path) -> Output:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            labels, seen = json.loads(arrays["json"].tobytes())
            return Output(Trees(arrays["starts"], arrays["heads"], Column(arrays["codes"], labels)), seen)
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, *_DAMAGE) as error:
        raise FileError(path, None, "The stored parse is missing or damaged.") from error


def _cached(cache: ResultCache | None, inputs: Callable[[], list[Any]], run: Callable[[], Output]) -> Output:
    def write(output: Output, path: Path) -> None:
        write_file(path, pack_output(output))

    return cached(cache, ".npz", inputs, run, read_output, write)
