import csv
import json
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF

from core.downstream import stored
from core.downstream.annotations import Mention
from core.downstream.answers import Annotations, Answers, ShownMention, open_answers
from core.downstream.tasks import NO_SYNTAX, System
from core.drawing.diagram import Mark, Verdict
from core.experiments import stored as stored_experiments
from core.experiments.export import export
from core.experiments.plan import Plan, Setup
from core.treebank import read_treebank
from core.workspace.downstream_findings import _side
from gui.experiments.start_dialog import StartDialog
from tests.core.downstream.conftest import STORED as STORED_STUDY
from tests.core.downstream.conftest import write_corpus
from tests.gui.test_experiments import STORED, export_everything, opened, texts

UD, CASE = System("ud", "gold"), System("casehead_f", "gold")


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("data") / "toy")


@pytest.fixture
def study(tmp_path):
    """Begun on the command line."""
    return shutil.copytree(STORED_STUDY, tmp_path / "study")


def click_row(user, page, name, title):
    model = page.model
    index = model.index([row[0].text for row in model.rows].index(name), model.titles.index(title))
    user.click(page.view.viewport(), QPointF(page.view.visualRect(index).center()))


def test_a_folder_alone_is_enough_and_a_study_resumes(user, toy, home, tmp_path):
    tool = user.window.menus.experiment.tool
    tool.ask_plan()
    dialog = user.dialog(StartDialog)
    form = dialog.form
    form.show_plan(Plan(task_data=str(tmp_path)))
    user.wait(lambda: "Nothing here is annotated" in form.recognised.text())
    form.fields["task_data"].show_value(str(toy))
    user.wait(lambda: form.recognised.text() == "Found: named entities, frames, coreference.")
    assert form.alone.value() and not form.fields["train"].isVisible()
    form.fields["tasks"].show_value(["coref"])
    form.trees.show_value("gold")
    user.wait(dialog.accept_button.isEnabled)
    assert dialog.estimate.text().startswith("2 systems") and dialog.height() <= 680
    user.click(dialog.accept_button)
    user.click(tool.cancel)
    user.click(tool.resume)
    user.settle()
    folder = home / "data" / "experiments" / "toy-tasks"
    expected = [f"{row.f1['predicted_mentions']:.2f}" for row in stored.open_results(folder).rows]
    assert [row[tool.tasks.model.titles.index("F1")].text for row in tool.tasks.model.rows] == expected
    assert tool.tasks.conclusion.text().startswith("With gold trees") and not tool.resume.isVisible()
    assert "16 sentences joined" in tool.tasks.caption.text()

    moved = shutil.copytree(folder, tmp_path / "moved")  # so that no job remembers it
    next(moved.glob("coref/gold_*")).unlink()
    opened(user, moved)
    assert "1 of 2 systems" in tool.status.text()
    user.click(tool.resume)
    user.settle()
    assert len(tool.tasks.model.rows) == 2


def test_rows_lead_to_answers_with_paths_in_both_trees(user, study):
    tool = opened(user, study)
    page = tool.answers
    tool.tasks.choice.setCurrentText("Coreference, gold mentions")
    click_row(user, tool.tasks, "casehead_f (gold)", "Δ no syntax")
    user.wait(lambda: page.compared)
    one, other = (open_answers(study, "gold_mentions", system) for system in (CASE, NO_SYNTAX))
    differing = [index for index in range(16) if one.of(index)[1].claims != other.of(index)[1].claims]
    assert page.compared.sentences[page.rows].tolist() == differing
    assert page.other.currentText() == "No syntax"
    user.press("Escape")

    tool.tasks.choice.setCurrentText("Frame elements")
    page.which.setCurrentText("All sentences")
    click_row(user, tool.tasks, "casehead_f (gold)", "F1")
    user.wait(lambda: page.compared and page.list.hasFocus())
    assert "ARG0" in page.title.text()
    user.press("Right")
    assert "ARG2" in page.title.text()
    paths = [[arc[:2] for arc in own.diagram.arcs if arc.mark is Mark.PATH] for own in page.grid.layouts]
    assert paths == [[(3, 4)], [(3, 5)]]  # from “moved” to “to”, or to the place
    for layout in page.grid.layouts:
        gold, predicted = layout.diagram.bands
        assert (4, 5, "ARG2") in [span[:3] for span in gold.spans]
        assert {span.verdict for span in predicted.spans if not span.target} == {Verdict.RIGHT}
    user.press("Down")
    assert "gave" in page.title.text()


def test_a_mention_is_judged_by_the_one_before_it(toy):
    ann, she, other = Mention(0, 1, 1, 1), Mention(1, 1, 1, 1), Mention(1, 3, 3, 3)
    gold, predicted = ({1: Annotations(mentions=[ShownMention(word, word, 0)])} for word in (1, 3))
    answers = Answers(read_treebank(toy / "test.conllu"), gold, predicted, [(ann, she)], [(ann, other)])
    [missed], [wrong] = _side(answers, "gold_mentions", 1)
    assert (missed.span.verdict, wrong.span.verdict) == (Verdict.MISSED, Verdict.WRONG)
    assert missed.span.label == wrong.span.label and wrong.text.endswith("1 sentence back")


def test_a_study_exports_and_published_results_need_no_data(user, study, tmp_path, monkeypatch):
    for path in study.glob("*/parsed_*"):
        path.unlink()  # or the chart would be drawn four times
    tool = opened(user, study)
    export_everything(user, tool, tmp_path)
    assert len(list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))) == 6 * 3
    assert all("Frame elements" in (tmp_path / name).read_text("utf-8") for name in ("out.html", "out.tex"))

    (tmp_path / "shipped").mkdir()
    export(STORED, tmp_path / "shipped" / "one.json")
    monkeypatch.setattr(stored, "SHIPPED_FOLDER", tmp_path)
    monkeypatch.setattr(stored_experiments, "SHIPPED_FOLDER", tmp_path / "shipped")
    menu = user.window.menus.help.published
    menu.aboutToShow.emit()
    experiment, tasks = (action for action in menu.actions() if action.text())
    assert tasks.text().startswith("Downstream tasks on toy")
    experiment.trigger()
    user.wait(lambda: tool.tables.isVisible())
    assert "cophead_f" in texts(tool, "Representation")
    tasks.trigger()
    user.wait(lambda: tool.tasks.isVisible())
    click_row(user, tool.tasks, "ud (gold)", "F1")
    assert "figures only" in tool.banner.message.text()

    (tmp_path / "bad.json").write_text(json.dumps([1]))
    opened(user, tmp_path / "bad.json")
    assert "damaged" in tool.banner.message.text()


def test_tasks_are_an_axis_of_an_experiment_and_points_lead_to_answers(user, toy, tmp_path):
    tool = user.window.menus.experiment.tool
    data = {"train": str(toy / "train.conllu"), "test": str(toy / "test.conllu"), "tasks": ("coref",)}
    parsers = (Setup("builtin", {"epochs": 1}),)
    plan = Plan(representations=("ud", "casehead_f"), parsers=parsers, seeds=1, **data)
    tool.experiments.start(plan, tmp_path / "out")
    user.settle()
    user.wait(tool.task_chart.applies)
    assert not tool.resume.isVisible()
    tool.tabs.setCurrentWidget(tool.task_chart)
    view = tool.task_chart.view
    user.wait(lambda: view.picture)
    view.setFocus()
    user.press("Down")
    point = view.picture.marks[view._lit][1]
    user.press("Return")
    user.wait(lambda: tool.answers.compared)
    assert tool.answers.one.currentText() == f"{point.system.representation}, parsed trees"


def test_the_window_loads_neither_matplotlib_nor_scipy():
    code = "import sys, gui.experiments.window; print({'matplotlib', 'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
