import numpy as np
import psutil

from core.drawing.diagram import Mark
from core.jobs.queue import State
from core.treebank import Field, read_treebank, write_treebank
from gui.dialogs.malt_dialog import MaltDialog
from gui.dialogs.train_dialog import TrainDialog


def part_of(data, name, count, folder):
    path = folder / f"{name}.conllu.gz"
    folder.mkdir(exist_ok=True)
    write_treebank(read_treebank(data / "ewt-1.4" / "dev.conllu.xz").select(count), path)
    return path


def train_malt(user, training, **typed):
    user.click(user.window.toolbar.train)
    dialog = user.dialog(TrainDialog)
    dialog.file.set_path(training)
    dialog.parser.setCurrentText("MaltParser")
    for key, text in typed.items():
        dialog.options["malt"].fields[key].setText(text)
    user.click(dialog.accept_button)


def javas():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if child.is_running() and child.name() == "java"]


def test_from_a_toggle_to_the_cause_of_an_introduced_error(user, data, malt_jar, tmp_path):
    folder = tmp_path / "mans koks ē"
    training, gold = (
        part_of(data, "a", np.arange(400, 900), folder),
        part_of(data, "b", np.arange(300), folder),
    )
    user.open(gold)
    assert user.titles == ["Gold, UD"]
    user.toggle("cophead", "f")
    user.settle()
    user.press("N")
    assert user.titles == ["Gold, cophead_f", "Gold, UD"]
    assert any(
        arc.label == "pred" and arc.mark is Mark.CHANGED for arc in user.window.panes.layouts[0].diagram.arcs
    )

    train_malt(user, training)
    index = user.space.document.index
    user.press("PgDown")
    assert user.space.document.index == index + 1 and user.space.jobs.running
    user.settle()
    assert any("Learning time" in line for line in user.space.jobs.jobs[0].log)

    user.press("I")
    assert user.titles == ["Gold, cophead_f", "Parsed, cophead_f", "Gold, UD", "Parsed, inverted to UD"]
    view, word = user.space.view, user.space.word
    frames = user.window.panes.frames
    assert next(arc for arc in frames[3].pane.diagram.arcs if arc.dependent == word).mark is Mark.INTRODUCED
    culprit = view.culprit_of(word)
    assert culprit and [frame.view.emphasis.culprit for frame in frames] == [0, culprit, 0, 0]
    said = user.window.docks.inspector.toPlainText()
    assert "Introduced by inversion" in said and "parser" in said
    assert view.sentence.field(culprit, Field.FORM) in said
    assert (
        f"{user.space.review.summary['scores']['las']:.2f}" in user.window.docks.scores.figures.toPlainText()
    )


def test_cancel_and_close_end_java_and_a_failure_harms_nothing(new_user, data, malt_jar):
    of_other_tests = set(psutil.Process().children(recursive=True))
    user = new_user()
    training = data / "ewt-1.4" / "dev.conllu.xz"
    user.open(data / "ewt-1.4" / "test.conllu.xz")
    train_malt(user, training, memory="24")
    user.settle()
    assert user.space.jobs.jobs[-1].state is State.FAILED and "memory" in user.banner
    assert user.titles == ["Gold, UD"]

    panel = user.window.docks.jobs
    train_malt(user, training, memory="0")
    user.wait(javas)
    started = javas()
    user.click(panel.cancel)
    user.wait(lambda: not any(java.is_running() and java.status() != "zombie" for java in started), 10)
    assert user.space.jobs.jobs[-1].state is State.CANCELLED

    user.click(panel.retry)
    user.wait(javas)
    children = set(psutil.Process().children(recursive=True)) - of_other_tests
    family = [each for each in children if "resource_tracker" not in str(each.as_dict(["cmdline"]))]
    user.window.close()
    user.wait(lambda: not any(each.is_running() and each.status() != "zombie" for each in family), 5)


def test_without_a_jar_the_user_is_asked_for_one(user, malt_jar, monkeypatch):
    monkeypatch.delenv("TREEBENCH_MALT_JAR")
    user.open_sample()
    train_malt(user, user.space.document.path)
    dialog = user.dialog(MaltDialog)
    user.wait(lambda: dialog.worker.idle)
    assert "MaltParser" in dialog.status.text() and not dialog.accept_button.isEnabled()
    dialog.use(malt_jar)
    user.wait(dialog.accept_button.isEnabled)
    user.click(dialog.accept_button)
    user.settle()
    assert "trained on 100.0% of these words" in user.window.docks.scores.figures.toPlainText()
