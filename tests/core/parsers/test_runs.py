import os
import random
from contextlib import suppress

import numpy as np

from core.errors import FileError
from core.parsers.cache import ResultCache
from core.parsers.runs import (
    Output,
    Recipe,
    cross_validate,
    deal_folds,
    pack_output,
    read_output,
    train_and_parse,
)
from core.progress import Progress
from core.representations import Catalogue
from core.treebank import read_text, read_treebank
from core.workspace.files import SAMPLE
from tests.mishaps import damaged
from tests.trees import conllu


class Stages(Progress):
    def __init__(self):
        self.seen = []

    def update(self, done, stage):
        self.seen.append(stage)


def test_results_are_reused_only_for_the_same_data_and_recipe(tmp_path):
    sample, cache = read_treebank(SAMPLE), ResultCache(tmp_path)
    training, target = sample.select(np.arange(100)), sample.select(np.arange(100, 152))
    ud, cophead = (Catalogue().representation(name, "ud2") for name in ("ud", "cophead_f"))

    def run(*arguments):
        progress = Stages()
        return train_and_parse(*arguments, cache, progress).trees, bool(progress.seen)

    first, trained = run(training, target, Recipe(ud))
    again, trained_again = run(training, target, Recipe(ud, settings={"preset": "fast"}))
    assert trained and not trained_again and list(first) == list(again)
    for recipe in (Recipe(cophead), Recipe(ud, seed=2), Recipe(ud, settings={"epochs": 1})):
        assert run(training, target, recipe)[1]
    assert run(training.without([0]), target, Recipe(ud))[1]
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes()[:100])
    assert list(run(training, target, Recipe(ud))[0]) == list(first)


def test_the_least_recently_used_results_go_first(tmp_path):
    cache = ResultCache(tmp_path, limit=20)
    paths = [cache.place(".x", number) for number in range(3)]
    for age, path in enumerate(paths):
        path.write_bytes(b"0123456789")
        os.utime(path, (age, age))
    cache.place(".x", 0)
    cache.trim()
    assert [path.exists() for path in paths] == [True, False, True]


def test_cross_validation_parses_every_readable_sentence_unseen():
    treebank = read_text(SAMPLE.read_text() + "1\tshort\n\n1\tbare\t_\t_\t_\t_\t_\t_\t_\t_\n\n")
    output = cross_validate(treebank, Recipe(Catalogue().representation("ud", "ud2")))
    assert output.trees.present.tolist() == [True] * 152 + [False, True] and output.seen_in_training == 0
    assert 0.05 < output.trees.differs_from(treebank.trees).mean() < 0.5


def test_a_repeated_sentence_is_never_both_trained_and_tested_on():
    treebank = read_text(SAMPLE.read_text() * 2)
    folds = deal_folds(treebank)
    assert folds[:152].tolist() == folds[152:].tolist() and set(folds.tolist()) == set(range(5))
    assert cross_validate(treebank, Recipe(Catalogue().representation("ud", "ud2"))).seen_in_training == 0


def test_a_damaged_stored_parse_is_never_taken_for_a_sound_one(tmp_path):
    trees, chance = read_text(conllu("a/X/0/root b/X/1/obj")).trees, random.Random(1)
    for _ in range(600):
        (path := tmp_path / "parse.npz").write_bytes(damaged(pack_output(Output(trees, 0.0)), chance))
        with suppress(FileError):
            assert list(read_output(path).trees) == list(trees)
