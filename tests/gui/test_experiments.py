import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog

from core.evaluation.blame import Blame
from core.evaluation.statistics import has_crossing_arcs
from core.experiments.formats import CHART_FORMATS, TABLE_FORMATS
from core.experiments.plan import Plan, Setup
from core.experiments.plan_file import preset, read_plan, write_plan
from core.experiments.run import run_experiment
from core.experiments.stored import open_results
from core.representations import transform
from core.workspace.experiment_parses import read_parses
from core.workspace.experiment_plans import with_files_beside
from core.workspace.files import SAMPLE
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.editing.questions import Question
from gui.experiments.parser_dialog import ParserDialog
from gui.experiments.start_dialog import StartDialog
from tests.core.experiments.in_process import inline  # noqa: F401 (a fixture)

STORED = Path(__file__).parent.parent / "core" / "experiments" / "stored-1"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def opened(user, source):
    tool = user.window.menus.experiment.tool
    tool.open_source(source)
    user.wait(lambda: tool.experiments.worker.idle and tool.isActiveWindow())
    return tool


def texts(tool, title):
    model = tool.tables.model
    return [row[model.titles.index(title)].text for row in model.rows]


def click_figure(user, tool, name, title):
    view, model = tool.tables.view, tool.tables.model
    index = model.index(texts(tool, "Representation").index(name), model.titles.index(title))
    user.click(view.viewport(), QPointF(view.visualRect(index).center()))


def export_everything(user, tool, tmp_path):
    actions = [action for action in tool.export_button.menu().actions() if action.text()]
    for action, suffix in zip(actions, TABLE_FORMATS | CHART_FORMATS, strict=True):
        action.trigger()
        dialog = user.dialog(QFileDialog)
        dialog.fileSelected.emit(str(tmp_path / f"out.{dialog.defaultSuffix()}"))
        dialog.reject()
        user.wait(lambda: tool.experiments.worker.idle)
        assert tool.banner.message.text() == f"Saved {tmp_path / f'out{suffix}'}"


@pytest.mark.parametrize(
    ("present", "open_file", "expected"),
    [
        ("train dev test", "dev", ("train", "dev", "test")),
        ("train dev", "dev", ("train", "", "dev")),
        ("train", "train", ("train", "", "")),
        ("dev test", "test", ("test", "", "")),
        ("train latest", "latest", ("latest", "", "")),
    ],
)
def test_the_data_is_guessed_from_the_files_beside_the_open_one(tmp_path, present, open_file, expected):
    for part in present.split():
        (tmp_path / f"en-{part}.conllu").touch()
    plan = with_files_beside(Plan(), tmp_path / f"en-{open_file}.conllu")
    assert tuple(Path(name).stem[3:] for name in (plan.train, plan.dev, plan.test)) == expected


def test_the_dialog_keeps_a_plan_and_says_what_is_wrong(user, tmp_path):
    user.press("Ctrl+Shift+T")
    dialog = user.dialog(StartDialog)
    form = dialog.form
    assert dialog.estimate.text() == "Choose a treebank to train on." and not dialog.accept_button.isEnabled()
    user.click(form.published.control, QPointF(8, 8))
    assert form.plan() == preset("function-heads", as_published=True)
    user.click(dialog.more)
    user.wait(lambda: dialog.width() > 1000)
    assert dialog.width() <= 1260 and dialog.height() <= 680

    plan = Plan(
        "Mine",
        representations=("cophead_f", "ud"),
        parsers=(Setup("builtin", {"epochs": 2}), Setup("malt")),
        train=str(SAMPLE),
        held_out=1 / 3,
        tags="automatic",
        tuning="search",
        minutes=0.01,
        trial_folds=3,
    )
    write_plan(plan, tmp_path / "in.toml")
    dialog.load(tmp_path / "in.toml")
    dialog.save(tmp_path / "out.toml")
    assert read_plan(tmp_path / "out.toml") == plan

    form.testing.show_value("folds")
    assert "Cross-validation tests on all of train" in dialog.estimate.text()
    form.show_plan(replace(plan, train=str(tmp_path / "absent.conllu")))
    user.wait(lambda: "absent.conllu" in dialog.estimate.text())
    assert not dialog.accept_button.isEnabled()


def test_an_experiment_is_run_cancelled_and_resumed(user, home):
    user.open(SAMPLE)
    user.toggle("cophead", "f")
    user.press("Ctrl+Shift+T")
    dialog = user.dialog(StartDialog)
    names, parsers = dialog.form.fields["representations"], dialog.form.fields["parsers"]
    assert names.value() == ("ud", "cophead_f")
    user.click(names.add)
    user.click(user.dialog(RepresentationDialog).accept_button)
    assert names.value() == ("ud", "cophead_f")
    user.click(parsers.edit)
    settings = user.dialog(ParserDialog)
    settings.options[0].fields["epochs"].setText("1")
    user.click(settings.accept_button)
    dialog.form.fields["seeds"].show_value(1)
    user.wait(dialog.accept_button.isEnabled)
    assert "About" in dialog.estimate.text() and "2 parsers" in dialog.estimate.text()
    user.qtbot.keyClick(dialog.form.fields["seeds"].control, Qt.Key.Key_Return)

    tool = user.window.menus.experiment.tool
    user.wait(lambda: tool.tables.model.rows)
    assert texts(tool, "In UD") == ["–", "–"]
    user.click(tool.cancel)
    assert tool.resume.isVisible() and user.space.jobs.idle
    user.click(tool.resume)
    user.settle()
    results = open_results(home / "data" / "experiments" / "sample-own")
    assert results.plan.parsers == (Setup("builtin", {"epochs": 1}),)
    assert texts(tool, "In UD") == [f"{row.score('scores'):.2f}" for row in results.rows]
    assert "cophead_f" in tool.conclusion.text() and not tool.resume.isVisible()


def test_figures_sort_and_lead_to_their_trees(user, stored):
    tool = opened(user, stored)
    tool.tables.view.setCurrentIndex(tool.tables.model.index(0, tool.tables.model.titles.index("In UD")))
    user.press("Ctrl+Down")
    scores = list(map(float, texts(tool, "In UD")))
    assert scores == sorted(scores, reverse=True) and len(set(scores)) == 3

    click_figure(user, tool, "casehead_p", "95% interval")
    user.wait(lambda: user.window.bench.listing.selection)
    user.settle()
    titles = [frame.title.text() for frame in tool.sentences.grid.frames]
    assert len(titles) == 2 and "casehead_p" in titles[0] and titles[1] == "Baseline: Parsed in UD"
    baseline, own = user.space.document.parses
    assert own is user.space.document.parse and user.space.representation.name == "casehead_p"
    user.space.show_parse(baseline)
    user.settle()
    gains = own.review.final.arcs - baseline.review.final.arcs
    hits = tool.behind.hits
    assert hits.gains.tolist() == gains[hits.sentences].tolist() and hits.gains.sum() == gains.sum()
    assert user.window.bench.listing.sentences.tolist() == hits.sentences.tolist()

    assert not user.window.bench.settings.value("recent")

    user.press("Down", "Return")
    assert not tool.isVisible() and user.space.document.index == hits.sentences[1]
    assert user.space.document.parse is own

    parses = read_parses(tool.experiments.folder)
    assert len({each.cell for each in parses}) == 6
    assert all(each.parse.representation.name == each.cell.representation for each in parses)


def test_parses_are_not_laid_over_a_treebank_whose_edits_are_kept(user, stored, tmp_path):
    user.open(shutil.copy(SAMPLE, tmp_path))
    assert user.window.bench.editor.relabel(1, "dep")
    mine, tool = user.space.document, opened(user, stored)
    tool.ask_plan()
    dialog = user.dialog(StartDialog)
    user.wait(dialog.accept_button.isEnabled)
    assert "Unsaved edits to sample.conllu are left out" in dialog.estimate.text()
    dialog.reject()

    click_figure(user, tool, "casehead_p", "In UD")
    user.wait(lambda: tool.behind.hits)
    user.settle()
    assert not user.window.findChildren(Question)  # looking at sentences asks nothing
    user.click(tool.sentences.main)
    user.dialog(Question).reject()
    user.settle()
    assert user.space.document is mine and not mine.parses and not user.window.bench.listing.selection

    tool.bring_up()
    user.click(tool.sentences.main)
    user.click(user.dialog(Question).answers["&Discard"])
    user.wait(lambda: user.space.document.parses)
    assert user.space.document.path == stored / "test.conllu.gz" and not mine.parses


def test_the_open_encoding_is_used_and_statistics_lead_to_the_sentences_of_train(user, inline, tmp_path):  # noqa: F811
    train = tmp_path / "train.conllu"
    train.write_bytes(SAMPLE.read_text("utf-8").replace("the", "thē").encode("cp1257", "replace"))
    user.window.bench.files.open_gold(train, encoding="cp1257")
    user.settle()
    tool = user.window.menus.experiment.tool
    tool.ask_plan()
    dialog = user.dialog(StartDialog)
    plan = dialog.form.plan()
    dialog.form.fields["encoding"].show_value("")
    user.wait(lambda: "name its encoding under More Settings" in dialog.estimate.text())
    dialog.reject()

    grid = {"representations": ("cophead_s",), "parsers": (Setup("builtin", {"epochs": 1}),), "seeds": 1}
    results = run_experiment(replace(plan, paper="", held_out=0.5, **grid), tmp_path / "out")
    user.open(SAMPLE)
    opened(user, tmp_path / "out")
    tool.tables.choice.setCurrentText("The training data")
    click_figure(user, tool, "cophead_s", "Sentences with crossing arcs, %")
    user.wait(lambda: user.window.bench.listing.selection)
    listed, share = user.window.bench.listing.sentences, results.rows[0].statistics["nonprojective_sentences"]
    assert len(listed) == round(share * results.data["train"]["sentences"] / 100) > 0
    assert (user.space.document.path, user.space.representation.name) == (train, "cophead_s")
    assert has_crossing_arcs(transform(user.space.document.gold, user.space.representation)[0])[listed].all()


def test_charts_lead_to_trees_and_everything_exports(user, stored, tmp_path):
    tool = opened(user, stored)
    charts = tool.charts
    tool.tabs.setCurrentWidget(charts)
    for place in reversed(range(6)):
        charts.choice.setCurrentIndex(place)
        user.wait(lambda: charts.view.isVisible() and charts.view.picture)
        assert charts.view.picture.marks and charts.caption.text().startswith(charts.choice.currentText())
    charts.choice.setCurrentIndex(1)
    user.wait(lambda: charts.view.picture)
    charts.view.setFocus()
    user.press("Down")
    selection = charts.view.picture.marks[charts.view._lit][1].selection
    assert selection.representation in charts.view.toolTip()
    user.press("Return")
    user.wait(lambda: user.space.review)
    kind = Blame.FORGIVEN if selection.kind == "forgiven" else Blame.INTRODUCED
    listed = user.window.bench.listing.sentences
    assert len(listed) and user.space.review.by_sentence[kind][listed].all()
    user.press("Escape")
    assert tool.tabs.currentWidget() is charts

    export_everything(user, tool, tmp_path)
    assert "forgiven" in (tmp_path / "out.svg").read_text("utf-8")

    opened(user, tmp_path / "out.json")
    click_figure(user, tool, "cophead_f", "In UD")
    assert "figures only" in tool.banner.message.text()


def test_failures_name_their_cause(user, stored, tmp_path):
    tool = opened(user, tmp_path)
    assert "not an experiment's folder" in tool.banner.message.text() and tool.invite.isVisible()

    manifest = json.loads((stored / "experiment.json").read_text("utf-8"))
    for path in stored.glob("cells/*cophead_f*"):
        path.unlink()
        manifest["failures"][f"cells/{path.name}"] = "There is not enough <b>memory</b>."
    (stored / "experiment.json").write_text(json.dumps(manifest), "utf-8")
    opened(user, stored)
    assert tool.banner.message.text() == "cophead_f failed: There is not enough <b>memory</b>."
    assert "failed" in texts(tool, "In UD") and tool.resume.isVisible()
    user.qtbot.mouseClick(tool.banner.offer, Qt.MouseButton.LeftButton)
    assert "<b>memory</b>" in tool.notes.text.toPlainText()

    tool.experiments.start(Plan(train=str(SAMPLE)), tmp_path)
    user.wait(lambda: user.space.jobs.idle)
    assert "It holds other files" in tool.banner.message.text()
