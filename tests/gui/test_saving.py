import os
import subprocess
import sys

import pytest

from core.editing.marks import Status
from core.workspace.files import SAMPLE
from gui.dialogs.failure_dialog import FailureDialog, report_failure
from gui.editing.questions import Question
from tests.trees import conllu

FIRST, SECOND, THIRD = "a/X/0/root b/X/1/obj", "c/X/0/root d/X/1/obj", "e/X/0/root f/X/1/obj"
REVERSED = "c/X/2/obj d/X/0/root"

CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from core.editing.marks import Status
from gui.window import Window

def edit():
    bench.workspace.go_to(1)
    bench.editor.reverse(2)
    bench.keeper.mark(Status.DOUBTFUL, "<b>why?</b>")
    os._exit(9)

application, window = QApplication([]), Window()
bench = window.bench
bench.files.open_gold(Path(sys.argv[1]))
bench.files.when_loaded(edit)
application.exec()
"""


@pytest.fixture
def gold(tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text(conllu(FIRST, SECOND))
    return path


def reverse_the_second(user, *paths):
    user.open(*paths)
    user.press("PgDown", "End", "R")


def answer(user, caption):
    user.dialog(Question).answers[caption].click()
    user.settle()


def test_each_file_of_a_folder_is_saved_to_itself(user, tmp_path):
    folder = tmp_path / "work"
    folder.mkdir()
    for name, text in (("1", FIRST), ("2", SECOND), ("10", THIRD)):
        (folder / f"{name}.conllu").write_bytes(conllu(text).replace("\n", "\r\n").encode())
    untouched = (folder / "10.conllu").stat().st_mtime_ns
    reverse_the_second(user, folder)
    assert "2.conllu" in user.window.status.position.text()
    user.press("Ctrl+S")
    user.settle()
    assert (folder / "2.conllu").read_bytes() == conllu(REVERSED).replace("\n", "\r\n").encode()
    assert (folder / "10.conllu").stat().st_mtime_ns == untouched
    user.press("Ctrl+Z", "Ctrl+S")
    user.settle()
    assert (folder / "2.conllu").read_text() == conllu(SECOND) and not user.space.document.history.unsaved


def test_closing_and_opening_ask_first(user, gold):
    reverse_the_second(user, gold)
    user.window.bench.files.open_sample()
    user.dialog(Question).reject()
    assert user.space.document.path == gold and user.space.document.history.unsaved
    user.window.bench.files.open_gold(gold)
    answer(user, "&Discard")
    assert not user.space.document.history.unsaved and not user.banner
    user.window.activateWindow()
    user.space.go_to(1)
    user.window.bench.editor.reverse(2)
    assert not user.window.close() and gold.read_text() == conllu(FIRST, SECOND)
    user.dialog(Question).accept_button.click()
    user.wait(user.window.isHidden)
    assert gold.read_text() == conllu(FIRST, REVERSED)


def test_a_file_changed_on_disk_is_merged_and_never_overwritten(user, gold, tmp_path):
    (tmp_path / "parsed.conllu").write_text(conllu(FIRST, SECOND))
    reverse_the_second(user, gold, tmp_path / "parsed.conllu")
    gold.write_text(theirs := conllu(THIRD, FIRST, SECOND.replace("c/X", "c/VERB")))
    user.press("Ctrl+S")
    assert "has written gold.conllu" in user.dialog(Question).text.text() and gold.read_text() == theirs
    answer(user, "&Merge")
    assert gold.read_text() == theirs and user.space.document.parse.name == "parsed"
    user.window.menus.file.save.trigger()
    user.settle()
    assert gold.read_text() == conllu(THIRD, FIRST, REVERSED.replace("c/X", "c/VERB"))


def test_edits_and_marks_outlive_a_crash_even_if_the_file_grows(user, gold):
    assert subprocess.run([sys.executable, "-c", CRASH, gold], timeout=60).returncode == 9
    gold.write_text(conllu(THIRD, FIRST, SECOND))
    user.window.bench.files.offer_recovery()
    assert "unsaved edits to gold.conllu" in user.banner
    user.click(user.window.banner.offer)
    user.settle()
    assert "Unsaved edits to 1 sentence are back" in user.banner
    assert user.space.document.marks[2][1:3] == (Status.DOUBTFUL, "<b>why?</b>")
    user.space.go_to(2)
    assert "Doubtful: <b>why?</b>" in user.window.docks.inspector.toPlainText()
    user.press("Ctrl+S")
    user.settle()
    assert gold.read_text() == conllu(THIRD, FIRST, REVERSED)
    user.open(gold)
    assert not user.banner and not user.window.bench.keeper.journal.abandoned_files()


def test_an_edit_whose_sentence_is_gone_is_kept_and_told_of(user, gold):
    reverse_the_second(user, gold)
    gold.write_text(conllu(FIRST, THIRD))
    user.window.bench.returning.reload()
    user.settle()
    assert "first in “c d”" in user.banner and "1\tc\t" in user.window.banner.notice.details
    assert not user.space.document.history.unsaved


def test_the_sample_is_saved_only_as_a_copy_and_undo_goes_on(user, tmp_path):
    before, copy = SAMPLE.read_bytes(), tmp_path / "copy.conllu"
    user.open(SAMPLE)
    user.press("Right", "V", "R", "Ctrl+S")
    assert "part of treebench" in user.dialog(Question).text.text()
    user.dialog(Question).reject()
    user.window.bench.saver.save_as(copy)
    user.settle()
    assert (
        user.window.windowTitle() == "copy.conllu – treebench"
        and SAMPLE.read_bytes() == before != copy.read_bytes()
    )
    user.window.bench.editor.undo()
    user.window.bench.saver.save()
    user.settle()
    user.open(copy)
    assert copy.read_bytes() == before and user.space.document.marks[0].status is Status.REVIEWED


def test_a_failed_save_keeps_the_edits(user, gold):
    reverse_the_second(user, gold)
    gold.unlink()
    user.press("Ctrl+S")
    user.settle()
    assert "your edits are still here" in user.banner and user.space.document.history.unsaved


def test_an_export_never_replaces_the_open_file_and_closing_waits_for_one(user, gold):
    user.open(gold)
    os.link(gold, other_name := gold.with_name("link.conllu"))
    user.window.bench.files.export_gold(other_name)
    assert "may not replace" in user.banner
    user.window.bench.files.export_gold(exported := gold.with_name("exported.conllu"))
    assert not user.window.close()
    user.wait(user.window.isHidden)
    assert exported.read_text() == gold.read_text()


def test_an_unexpected_error_shows_its_details_and_loses_no_edit(user, gold, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda *error: report_failure(user.window, *error))
    user.open(gold)
    user.space.edited.subscribe(lambda: 1 / 0)
    user.press("PgDown", "End", "R")
    assert "ZeroDivisionError" in user.dialog(FailureDialog).details.toPlainText()
    user.window.menus.file.save.trigger()
    user.settle()
    assert gold.read_text() == conllu(FIRST, REVERSED)
