from dataclasses import replace

import numpy as np
import pytest

from core.errors import FileError, TreebenchError
from core.experiments.data import load_data, spread
from core.experiments.estimate import estimate_plan
from core.experiments.plan import Setup
from core.experiments.plan_file import PRESETS, preset, read_plan, write_plan
from core.experiments.tables import published
from core.representations import Catalogue


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_its_papers_representations(name):
    names = [Catalogue().representation(own, "ud2").name for own in preset(name).representations]
    assert names == list(published(name))
    assert (preset(name).seeds, preset(name).parsers, preset(name).tuning) == (3, (Setup(),), "none")
    assert preset(name, as_published=True).parsers == (Setup("malt"),)


def test_as_published_adds_the_papers_tuning():
    first, second = preset("function-heads", True), preset("hybrid-16", True)
    assert (first.tuning, first.correction, first.punctuation) == ("cross-selection", "none", False)
    assert (second.tuning, second.tags, second.punctuation) == ("search", "automatic", True)


def test_a_written_plan_reads_back_and_carries_its_settings_file(plan, tmp_path):
    (tmp_path / "mine.toml").write_text("[moves]\ndropout = 0.3\n")
    given = Setup("builtin", {"file": str(tmp_path / "mine.toml"), "beam": "2"})
    write_plan(replace(plan, parsers=(given,), title='A "title"'), tmp_path / "plan.toml")
    (tmp_path / "mine.toml").unlink()
    read = read_plan(tmp_path / "plan.toml")
    assert read.parsers[0].settings == {"beam": 2}
    assert read.parsers[0].files["file"].split() == ["[moves]", "dropout", "=", "0.3"]
    assert read == replace(plan, parsers=read.parsers, title='A "title"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_builds_on_a_preset_and_finds_data_beside_it(tmp_path, encoding):
    (tmp_path / "plan.toml").write_bytes(
        'preset = "hybrid-16"\r\nseeds = 2\r\ntrain = "ā.conllu"'.encode(encoding)
    )
    assert read_plan(tmp_path / "plan.toml") == replace(
        preset("hybrid-16"), seeds=2, train=str(tmp_path / "ā.conllu")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed = 3", "no key “seed”"),
        ('seeds = "3"', "whole number"),
        ("seeds = 0", "from 1 to 100"),
        ("held_out = 10", "between 0 and 1"),
        ("minutes = nan", "above 0"),
        ('representations = "ud"', "list of names"),
        ('parsers = ["malt"]', r"\[\[parsers\]\]"),
        ('[[parsers]]\nname = "other"', "no parser"),
        ("[[parsers]]\nsettings = { depth = 1 }", "no setting “depth”"),
        ('folds = 5\ntuning = "search"', "nothing to choose"),
        ('preset = "none"', "no preset"),
        (r'train = "a\u0000"', "null character"),
        ('encoding = "hex"', "not a known encoding"),
        ('tasks = ["parsing"]', "no task"),
        ("[[parsers]]\nsettings = { epochs = inf }", "use a number"),
        ("version = 2", "update treebench"),
        ("seeds = ", "not a TOML file"),
    ],
)
def test_a_bad_plan_says_why(tmp_path, text, message):
    (tmp_path / "plan.toml").write_text(text)
    with pytest.raises(FileError, match=message):
        read_plan(tmp_path / "plan.toml")


def test_a_tilde_that_names_no_user_is_part_of_the_name(tmp_path):
    (tmp_path / "plan.toml").write_text('train = "~no-such-user.conllu"')
    assert read_plan(tmp_path / "plan.toml").train.endswith("no-such-user.conllu")


@pytest.mark.parametrize("count", [10, 151, 12543])
def test_a_share_is_spread_over_the_whole_treebank(count):
    chosen = spread(count, 0.2)
    assert chosen.mean() == pytest.approx(0.2, abs=0.01)
    assert np.flatnonzero(chosen).mean() == pytest.approx((count - 1) / 2, rel=0.05)


def test_held_out_sentences_are_not_trained_on_and_do_not_depend_on_the_rest(plan):
    data, smaller = load_data(plan), load_data(replace(plan, train_words=500))
    assert not set(data.train.gold.lines) & set(data.test.gold.lines)
    assert smaller.test.describe() == data.test.describe()
    assert smaller.train.gold.word_count == pytest.approx(500, rel=0.1)


def test_dev_cannot_be_the_test_set(plan):
    with pytest.raises(TreebenchError, match="same sentences"):
        load_data(replace(plan, dev=plan.train, test=plan.train))


def test_the_estimate_counts_the_tuning(plan):
    plain, published = (
        estimate_plan(replace(preset("function-heads", own), train=plan.train)) for own in (False, True)
    )
    assert (plain.cells, published.cells) == (39, 13)
    assert published.core_seconds > 20 * plain.core_seconds
