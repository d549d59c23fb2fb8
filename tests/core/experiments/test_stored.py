"""Files of format version 1. Never make them again: every later release must open them.

They are also damaged at random; FUZZ_ROUNDS makes a longer run.
"""

import os
import shutil
from pathlib import Path

import pytest

from core.experiments.cells import Cell
from core.experiments.data import load_data
from core.experiments.details import Selection, break_down
from core.experiments.estimate import estimate
from core.experiments.export import to_csv
from core.experiments.formats import latex_tables
from core.experiments.plan import Plan
from core.experiments.plan_file import read_plan
from core.experiments.run import run_experiment
from core.experiments.stored import Experiment, open_results
from core.experiments.tables import conclusion, search_table, tables
from core.workspace.experiment_parses import find_hits
from tests.core.downstream.conftest import write_corpus
from tests.core.experiments.damage import refusals

HERE = Path(__file__).parent
PLAN, RESULTS = HERE / "stored-plan-1.toml", HERE / "stored-results-1.json"
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "20")))


@pytest.fixture
def tuned(tmp_path):
    """With automatic tags, cross-selection and a task, on the made-up corpus of the tasks' tests."""
    return shutil.copytree(HERE / "stored-tuned-1", tmp_path / "tuned")


def show(results):
    latex_tables([*tables(results), *map(search_table, results.searches)])
    return conclusion(results), results.data_summary(), to_csv(results)


def test_a_plan_opens_whole():
    plan, usual = read_plan(PLAN).to_data(), Plan().to_data()
    assert [key for key in plan if plan[key] == usual[key]] == ["folds", "find_best"]  # they exclude others
    assert (plan["encoding"], plan["train"]) == ("cp1257", str(HERE / "data" / "train.conllu"))
    assert [own.title for own in read_plan(PLAN).parsers] == [
        "built-in, epochs: 1, settings file: from a file",
        "MaltParser, algorithm: Stack, projective",
    ]


def test_a_tuned_experiment_and_its_results_open_whole_and_it_resumes(tuned, inline):
    results = open_results(RESULTS)
    assert show(open_results(tuned)) == show(results)
    assert (results.cells_done, len(results.searches), len(results.downstream[0]["results"])) == (4, 4, 3)
    assert "Coreference, gold mentions" in [table.title for table in tables(results)]
    assert read_plan(tuned / "settings" / "1_ud.toml").parsers == (Experiment(tuned).setup(Cell("ud")),)

    write_corpus(tuned / "toy")
    remade = [Cell("ud").file, "statistics/ud.json", "tags/train.json.gz"]
    for name in remade:
        (tuned / name).write_bytes(b"half")
    assert sum("damaged" in notice for notice in open_results(tuned).notices) == 2
    resumed = run_experiment(Experiment(tuned).plan_to_resume(), tuned)
    assert sorted(inline.started) == remade
    assert [row.statistics for row in resumed.rows] == [row.statistics for row in results.rows]
    assert (resumed.cells_done, resumed.searches) == (4, results.searches)


def test_damaged_plans_are_read_or_refused(tmp_path):
    def use(path):
        plan = read_plan(path)
        estimate(plan, load_data(plan))

    shutil.copy(write_corpus(tmp_path / "data") / "train.conllu", tmp_path / "data" / "dev.conllu")
    assert 0 < refusals([Path(shutil.copy(PLAN, tmp_path))], use, SEEDS) < len(SEEDS)


def test_damaged_results_are_shown_or_refused(tmp_path):
    copy = Path(shutil.copy(RESULTS, tmp_path))
    assert 0 < refusals([copy], lambda path: show(open_results(path)), SEEDS) < len(SEEDS)


def test_damaged_folders_are_shown_or_refused(tuned):
    def use(_):
        show(Experiment(tuned).results(draws=20))
        break_down(tuned, "casehead_f")
        find_hits(tuned, Selection("casehead_f", 0, "scores"), None)
        Experiment(tuned).plan_to_resume()

    shutil.rmtree(tuned / "downstream")  # studies have a test of their own
    files = [*tuned.glob("*.*"), *tuned.glob("cells/*_1.npz"), *tuned.glob("statistics/ud.json")]
    assert 0 < refusals(files, use, SEEDS) < len(SEEDS)
