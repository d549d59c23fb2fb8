import pytest
from PySide6.QtCore import QPointF

from core.jobs.queue import State
from core.parsers.cache import ResultCache
from core.workspace.files import SAMPLE
from gui.dialogs.train_dialog import TrainDialog
from gui.dialogs.try_dialog import TryDialog
from gui.panels.toggles import Toggles


def test_a_file_without_heads_asks_for_a_training_file(user, tmp_path):
    (tmp_path / "raw.conllu").write_text("1\tHi\t_\t_\t_\t_\t_\t_\t_\t_\n\n" * 3)
    user.open(tmp_path / "raw.conllu")
    user.press("Ctrl+Shift+Y")
    user.click(user.dialog(TryDialog).train)
    dialog = user.dialog(TrainDialog)
    user.click(dialog.accept_button)
    assert dialog.problem.text() == "Choose a training file." and not dialog.by_folds.isEnabled()
    options = dialog.options["builtin"]
    assert options.fields["epochs"].text() == "" and options.changes() == {}


def test_following_the_toggles_on_a_single_file(user, tmp_path):
    user.open(SAMPLE)
    user.click(
        user.window.toolbar.follow, user.window.toolbar.follow.rect().topLeft().toPointF() + QPointF(8, 10)
    )
    dialog = user.dialog(TrainDialog)
    assert dialog.by_folds.isChecked() and dialog.follow.isChecked()
    user.click(dialog.accept_button)
    user.press("3", "3", "3")
    user.settle()
    assert [job.title for job in user.space.jobs.jobs] == [
        f"Train in {name} with the built-in parser, by cross-validation" for name in ("UD", "cophead_f")
    ]
    assert user.space.document.parse.title == "built-in cross-validated · cophead_f"
    scores = user.window.docks.scores.figures.toPlainText()
    assert "95% interval" in scores and "One seed" in scores and "constructions changed" in scores
    assert "trained on" not in scores
    ud, cophead = (parse.review.summary["scores"]["las"] for parse in user.space.document.parses)
    assert user.space.document.parse.against_ud.value == pytest.approx(cophead - ud)

    user.press("0")
    assert user.space.document.parse.representation.is_ud and user.space.jobs.idle

    user.press("Ctrl+Shift+Y")
    trying = user.dialog(TryDialog)
    trying.findChild(Toggles).switched.emit("cophead", "cophead_f")
    user.qtbot.keyClicks(trying.text, "She isn't here.")
    user.wait(
        lambda: len(trying.attempts) == 2 and trying.worker.idle and len(trying.grid.layouts[0].nodes) == 5
    )
    nodes = trying.grid.layouts[0].diagram.nodes
    assert [node.form for node in nodes] == ["She", "is", "n't", "here", "."] and nodes[0].rows == ("PRON",)
    assert trying.findChild(Toggles).segments["cophead"].current == 3
    trying.close()

    trainer = user.window.bench.trainer
    trainer.save_model(user.space.document.parses[1], tmp_path / "mine.model")
    trainer.run_model(tmp_path / "mine.model")
    user.settle()
    assert all(job.state is State.DONE for job in user.space.jobs.jobs)
    assert "trained on 100.0%" in user.window.docks.scores.figures.toPlainText()
    assert ResultCache().size() > 0
    user.window.menus.parser.clear_cache.trigger()
    user.settle()
    assert ResultCache().size() == 0
