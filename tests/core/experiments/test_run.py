import errno
import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from core.errors import FileError, TreebenchError
from core.evaluation.evaluation import evaluate
from core.experiments.cells import Cell
from core.experiments.data import load_data
from core.experiments.details import Selection, break_down, sentences_behind
from core.experiments.folder import Manifest, claimed
from core.experiments.plan import Setup
from core.experiments.plan_file import write_plan
from core.experiments.pools import LocalPool, Unit
from core.experiments.run import Running, run_experiment
from core.experiments.schedule import Scheduler, all_of
from core.experiments.stored import Experiment
from core.parsers.runs import Recipe, train_and_parse
from core.progress import Progress
from core.treebank import Field, read_treebank
from tests.core.experiments.units import die, echo

MAIN = Path(__file__).parents[3] / "main.py"


class Listener(Progress):
    def __init__(self):
        self.shared, self.warnings = [], []
        self.share, self.warn = self.shared.append, self.warnings.append


def cells_of(names):
    return [name for name in names if name.startswith("cells/")]


def test_a_cell_is_the_same_as_training_and_scoring_by_hand(plan, tmp_path, inline):
    listener = Listener()
    results = run_experiment(plan, tmp_path, Running(use_cache=False), listener)
    data, experiment = load_data(plan), Experiment(tmp_path)
    representation = experiment.representation("cophead_f")
    output = train_and_parse(data.train.gold, data.test.gold, Recipe(representation, settings={"epochs": 1}))
    expected = evaluate(data.test.gold, output.trees, representation).summary()
    row = results.rows[1]
    assert [row.within, row.scores, row.blame] == [expected[key] for key in ("within", "scores", "blame")]
    assert not experiment.output(Cell("cophead_f")).trees.differs_from(output.trees).any()
    assert row.difference["scores"].value == pytest.approx(row.scores["las"] - results.rows[0].scores["las"])
    assert [shared.cells_done for shared in listener.shared][:2] == [0, 1]


def test_a_failed_cell_stops_no_other_and_is_the_only_one_redone(plan, tmp_path, inline):
    inline.failing = {Cell("ud").file}
    run_experiment(plan, tmp_path)
    assert [(row.seeds, row.failures) for row in Experiment(tmp_path).results().rows] == [
        ([], ["It broke."]),
        ([1], []),
    ]
    inline.failing, inline.started = set(), []
    results = run_experiment(Experiment(tmp_path).plan_to_resume(), tmp_path)
    assert inline.started == [Cell("ud").file]
    assert (results.cells_done, results.rows[0].failures) == (2, [])


def test_an_experiment_can_grow_and_a_damaged_cell_is_made_again(plan, tmp_path, inline):
    run_experiment(plan, tmp_path)
    (tmp_path / Cell("ud").file).write_bytes(b"PK")
    assert "damaged" in Experiment(tmp_path).results().notices[0]
    inline.started.clear()
    results = run_experiment(replace(plan, seeds=2), tmp_path)
    assert cells_of(inline.started) == [Cell("ud").file, Cell("ud", 0, 2).file, Cell("cophead_f", 0, 2).file]
    assert (results.cells_done, results.notices) == (4, [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"parsers": (Setup("builtin", {"beam": 2}),)}, "parser settings"),
        ({"punctuation": False}, "punctuation"),
        ({"train_words": 300}, "train data"),
        ({"seeds": 1}, r"seeds \(it has 2\)"),
        ({"representations": ("ud", "cophead_f")}, "representations"),
        ({"representations": ("cophead_f", "ud", "casehead_p")}, "representations"),
    ],
)
def test_a_folder_with_another_experiment_is_left_alone(plan, stored, inline, change, message):
    before = {path: path.read_bytes() for path in stored.rglob("[!.]*.*")}
    with pytest.raises(FileError, match=message):
        run_experiment(replace(Manifest.load(stored).plan, train=plan.train, **change), stored)
    assert {path: path.read_bytes() for path in stored.rglob("[!.]*.*")} == before


def test_a_folder_with_other_files_is_left_alone(plan, tmp_path, inline):
    (tmp_path / "plan.toml").write_text("mine")
    with pytest.raises(FileError, match="other files"):
        run_experiment(plan, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["plan.toml"]


def test_a_folder_runs_once_at_a_time(stored, monkeypatch):
    monkeypatch.setattr("core.experiments.storage.LOCK_SECONDS", 0)
    manifest = Manifest.load(stored)
    with (
        claimed(stored, manifest),
        pytest.raises(FileError, match="already running"),
        claimed(stored, manifest),
    ):
        pass


def test_broken_sentences_stop_it_unless_they_are_skipped(plan, tmp_path):
    broken = tmp_path / "broken.conllu"
    broken.write_bytes(Path(plan.train).read_bytes() + b"1\ta\ta\tX\t_\t_\t7\tdep\t_\t_\n\n")
    with pytest.raises(FileError, match="skip-broken"):
        load_data(replace(plan, train=str(broken)))
    listener = Listener()
    data = load_data(replace(plan, train=str(broken), skip_broken=True), listener)
    assert len(listener.warnings) == 1
    assert len(data.train.gold) + len(data.test.gold) == len(read_treebank(plan.train))


def test_cross_validation_tests_every_sentence_and_automatic_tags_cost_accuracy(plan, tmp_path, inline):
    plan = replace(plan, representations=("ud",), folds=2)
    gold, tagged = (
        run_experiment(replace(plan, tags=tags), tmp_path / tags) for tags in ("gold", "automatic")
    )
    assert sum(tagged.rows[0].blame.values()) == read_treebank(plan.train).word_count
    assert tagged.rows[0].scores["las"] < gold.rows[0].scores["las"] - 3
    assert tagged.notices == []


def test_pml_is_scored_within_each_conversion_and_opens_without_its_files(plan, data, tmp_path, inline):
    names = ("coordROW+pmcBASELEM+xpredBASELEM", "coordDEFAULT+pmcDEFAULT+xpredDEFAULT")
    plan = replace(plan, representations=names, train=str(data / "lvtb-pml/pml/zeens.a"), tags="automatic")
    results = run_experiment(plan, tmp_path)
    row, words = results.rows[1], results.data["test"]["words"]
    assert (results.views, row.scores, row.blame) == (["within"], None, None)
    wrong = sum(len(hit.words) for hit in sentences_behind(tmp_path, Selection(names[1], 0, "errors")))
    assert row.within["las"] == pytest.approx(100 * (words - wrong) / words)
    assert sum(group.words for group in break_down(tmp_path, names[1]).groups["label"]) == words


def test_it_resumes_after_being_killed(plan, tmp_path, command):
    write_plan(replace(plan, seeds=4), tmp_path / "plan.toml")
    folder = tmp_path / "out"
    arguments = ["experiment", tmp_path / "plan.toml", "-o", folder, "--jobs=1", "--no-cache"]
    with subprocess.Popen([sys.executable, MAIN, *arguments], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not list(folder.glob("cells/*.npz")):
            time.sleep(0.005)
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    finished = {path: path.stat().st_mtime_ns for path in folder.glob("cells/*.npz")}
    assert 0 < len(finished) < 8
    (folder / "cells" / ".treebench-0.tmp").write_bytes(b"half")

    rows = json.loads(command("experiment", folder, "--json").stdout)["results"]
    assert [(row["representation"], row["seeds"]) for row in rows] == [
        (name, [1, 2, 3, 4]) for name in plan.representations
    ]
    assert {"within", "scores", "blame"} <= rows[0].keys()
    assert {path: path.stat().st_mtime_ns for path in finished} == finished
    assert not list(folder.glob("cells/.*"))
    psutil.wait_procs(children, timeout=0.2)
    assert not [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE]


def test_a_full_disk_is_named_and_loses_no_cell(plan, tmp_path, inline, monkeypatch):
    def full_at_the_second_cell(descriptor):
        if len(inline.started) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(FileError, match="Cannot write it: No space left"):
        patch.setattr(os, "fsync", full_at_the_second_cell)
        run_experiment(plan, tmp_path)
    assert [path.name for path in (tmp_path / "cells").iterdir()] == ["1_ud_1.npz"]
    assert run_experiment(plan, tmp_path).cells_done == 2
    assert inline.started.count(Cell("ud").file) == 1


def test_a_folder_of_conll_x_in_a_named_encoding_resumes_without_being_told(plan, tmp_path, command):
    """Its results are those of the same sentences in one file of UTF-8."""
    text = re.sub(r"(?m)^(#|\d+[-.]).*\n", "", Path(plan.train).read_text("utf-8")).replace("the", "thē")
    sentences = text.encode("cp1257", "replace").strip().split(b"\n\n")
    (data := tmp_path / "data").mkdir()
    for name, part in {"1.conll": sentences[:30], "2.conll": sentences[30:60]}.items():
        (data / name).write_bytes(b"\n\n".join([*part, b""]))
    (tmp_path / "one.conllu").write_text(b"\n\n".join([*sentences[:60], b""]).decode("cp1257"), "utf-8")
    expected = run_experiment(replace(plan, train=str(tmp_path / "one.conllu")), tmp_path / "expected")

    arguments = ["experiment", "-r", "ud", "-r", "cophead_f", "--set", "epochs=1", "--seeds", 1]
    arguments += ["--train", data, "--held-out", 0.2]
    assert "--encoding" in command(*arguments, "-o", tmp_path / "out", fails=True).stderr
    arguments += ["--encoding", "cp1257"]
    assert "inside the treebank" in command(*arguments, "-o", data / "out", fails=True).stderr
    command(*arguments, "-o", tmp_path / "out")
    (tmp_path / "out" / Cell("ud").file).unlink()
    rows = json.loads(command("experiment", tmp_path / "out", "--json").stdout)["results"]
    assert [row["scores"] for row in rows] == [row.scores for row in expected.rows]
    assert "thē" in Experiment(tmp_path / "out").gold(Cell("ud")).column(Field.FORM).strings()


def test_a_process_that_dies_takes_only_its_own_unit(tmp_path):
    with closing(LocalPool(1)) as pool:
        scheduler = Scheduler(tmp_path, pool)
        [files] = scheduler.run([all_of([Unit("a", "A", die), Unit("b", "B", echo)])], b"data", Progress())
    assert files == [None, tmp_path / "b"]
    assert files[1].read_bytes() == b"data"
    assert "status 3" in scheduler.failures["a"]


def test_memory_limits_how_many_cells_run_at_once():
    pool = LocalPool(4)
    large, small = (Unit("a", "a", print, int(share * pool.memory)) for share in (0.6, 0.1))
    assert pool.has_room(large._replace(memory=2 * pool.memory))  # one always runs
    pool.running[0] = large
    assert (pool.has_room(large), pool.has_room(small)) == (False, True)


def test_without_maltparser_it_says_so_before_it_starts(plan, tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "TREEBENCH_MALT_JAR", str(tmp_path / "none.jar"))
    with pytest.raises(TreebenchError, match="does not exist"):
        run_experiment(replace(plan, parsers=(Setup("malt"),)), tmp_path / "out")
    assert not (tmp_path / "out").exists()
