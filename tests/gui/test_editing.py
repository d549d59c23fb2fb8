import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from core.treebank import Field
from core.workspace.files import PML_SAMPLE
from gui.editing.word_dialog import WordDialog
from tests.trees import conllu

GOLD = "Ann/PROPN/4/nsubj is/AUX/4/cop very/ADV/4/advmod happy/ADJ/0/root now/ADV/4/advmod"
PARSED = "Ann/PROPN/2/nsubj is/AUX/0/root very/ADV/5/advmod happy/ADJ/2/xcomp now/ADV/2/advmod"


@pytest.fixture
def annotator(user, tmp_path):
    for name, first in (("gold", GOLD), ("parsed", PARSED)):
        (tmp_path / f"{name}.conllu").write_text(conllu(first, "Go/VERB/0/root home/ADV/1/advmod"))
    user.open(tmp_path / "gold.conllu", tmp_path / "parsed.conllu")
    return user


def drawn(user, pane=0):
    return {
        arc.arc.dependent: (arc.arc.head, arc.arc.label)
        for arc in user.window.panes.frames[pane].view.tree.arcs
    }


def drag(user, pane, word, head):
    user.window.panes.glide.setCurrentTime(1000)
    view = user.window.panes.frames[pane].view
    label = next(arc.label_box for arc in view.tree.arcs if arc.arc.dependent == word)
    start, end = (
        view.to_view((box.left + box.right) / 2, (box.top + box.bottom) / 2).toPoint()
        for box in (label, view.tree.box_of(head))
    )
    user.qtbot.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for point in (start + QPoint(20, 20), end):
        user.qtbot.mouseMove(view.viewport(), point)
    user.qtbot.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=end)


def test_dragging_an_arc_moves_it_and_the_scores_follow(annotator):
    user = annotator
    assert user.space.review.summary["blame"]["parser"] == 5
    drag(user, 0, 3, 5)
    assert drawn(user)[3] == (5, "advmod")
    user.settle()
    assert (
        user.window.windowTitle().startswith("•") and "Correct" in user.window.docks.inspector.toPlainText()
    )
    assert user.space.review.summary["blame"]["parser"] == 4
    user.press("PgDown", "Ctrl+Z")
    assert (user.space.document.index, user.space.word, drawn(user)[3]) == (0, 3, (4, "advmod"))
    user.wait(lambda: not user.window.windowTitle().startswith("•"), 5)
    user.press("Ctrl+Shift+Z")
    assert drawn(user)[3] == (5, "advmod")
    drag(user, 1, 1, 4)  # the parse is not for editing
    assert len(user.space.document.history.done) == 1


def test_every_edit_works_by_keyboard(annotator):
    user = annotator
    user.press("End", "D", "V", "Return")  # "very", by its first letter
    user.press("Home", "D", "Right", "Return")
    assert (drawn(user)[5], drawn(user)[1]) == ((3, "advmod"), (5, "nsubj")) and not user.space.document.marks
    user.press("L")
    user.type("ob")
    assert user.window.menus.edit.editing.field.choices[:2] == ["obj", "obl"]
    user.press("Down", "Return")
    assert drawn(user)[1] == (5, "obl")
    user.press("L")
    user.type("obl:new")
    user.press("Return", "G")
    user.type("nou")
    user.press("Return", "L", "Esc", "Return")
    dialog = user.dialog(WordDialog)
    dialog.fields[Field.FEATS].setText("Number")
    dialog.accept_button.click()
    assert "does not belong in FEATS" in dialog.problem.text()
    dialog.fields[Field.FEATS].setText("Number=Sing|Case=Nom")
    dialog.accept_button.click()
    row = user.space.document.history.now(0)[0]
    assert (row[Field.UPOS], row[Field.FEATS], row[Field.DEPREL]) == (
        "NOUN",
        "Case=Nom|Number=Sing",
        "obl:new",
    )
    user.window.activateWindow()
    user.wait(lambda: QApplication.focusWidget() is user.window.panes)
    user.press("Right", "R")
    assert (drawn(user)[2], drawn(user)[4]) == ((0, "root"), (2, "cop"))
    user.press("End", "Shift+R")
    assert (drawn(user)[5], drawn(user)[2]) == ((0, "root"), (5, "dep"))


def test_a_cycle_is_refused_and_the_linked_arcs_are_one_edit(annotator):
    user = annotator
    user.press("End", "Left", "Y")
    assert "“is” is below “happy”" in user.banner and not user.space.document.history.done
    user.press("Ctrl+Return")
    assert drawn(user) == drawn(user, 1) | {3: (4, "advmod")} and not user.banner
    assert len(user.space.document.history.done) == 1
    user.press("Left", "Y")
    assert drawn(user) == drawn(user, 1)


def test_an_edit_in_another_representation_shows_in_ud_or_is_offered_there(annotator):
    user = annotator
    user.press("Ctrl+W")
    user.space.set_switches({"cophead": "cophead_f"})
    drag(user, 0, 3, 5)
    assert user.titles == ["Gold, cophead_f", "Gold, UD"] and drawn(user, 1)[3] == (5, "advmod")
    drag(user, 0, 1, 4)
    assert "come back as nsubj of “is”" in user.banner
    drag(user, 1, 1, 5)  # the UD pane is edited in UD
    assert drawn(user, 1)[1] == (5, "nsubj")


def test_stale_deps_is_listed_and_can_be_updated(user, tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text("1\ta\t_\tX\t_\t_\t0\troot\t0:root\t_\n2\tb\t_\tX\t_\t_\t1\tobj\t1:obj\t_\n\n" * 2)
    user.open(path)
    user.press("PgDown", "End", "L")
    user.type("nsubj")
    user.press("Return", "PgUp")
    user.window.docks.bring_up("Problems")
    user.settle()
    panel = user.window.docks.problems
    assert panel.model.cells(0) == ["2", "gold.conllu:4", "“b” is 1:nsubj, but its DEPS is 1:obj."]
    panel.view.setCurrentIndex(panel.model.index(0, 0))
    assert (user.space.document.index, user.space.word) == (1, 2)
    user.click(panel.update_deps)
    user.settle()
    assert panel.model.count == 0 and panel.empty.text() == "Nothing is wrong in the open files."
    user.window.docks.bring_up("CoNLL-U")
    assert user.window.docks.raw.toPlainText().endswith("1\tnsubj\t1:nsubj\t_")


def test_a_file_without_heads_is_annotated_from_scratch(user, tmp_path):
    path = tmp_path / "new.conllu"
    path.write_text("1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n2\thome\t_\t_\t_\t_\t_\t_\t_\t_\n\n")
    user.open(path)
    assert not user.banner
    user.press("Z", "Shift+R", "Z", "D", "Return")
    user.type("advm")
    user.press("Return", "Ctrl+S")
    user.settle()
    assert path.read_text() == "1\tGo\t_\t_\t_\t_\t0\troot\t_\t_\n2\thome\t_\t_\t_\t_\t1\tadvmod\t_\t_\n\n"
    assert not user.space.document.gold.problems


def test_pml_says_why_it_cannot_be_edited(user):
    user.open(PML_SAMPLE)
    user.press("Right", "R")
    assert "PML cannot be edited" in user.window.status.note.text() and not user.space.document.history.done


def test_deps_that_was_saved_stale_is_still_listed(user, tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text("1\ta\t_\tX\t_\t_\t0\troot\t0:root\t_\n2\tb\t_\tX\t_\t_\t1\tnsubj\t1:obj\t_\n\n")
    user.open(path)
    user.window.docks.bring_up("Problems")
    user.settle()
    panel = user.window.docks.problems
    panel.view.setCurrentIndex(panel.model.index(0, 0))
    user.click(panel.update_word)
    assert user.space.document.history.now(0)[1][Field.DEPS] == "1:nsubj"


def test_undo_takes_off_a_mark_before_an_earlier_edit(annotator):
    user, document = annotator, annotator.space.document
    user.press("Shift+A", "PgDown", "V", "Q", "PgUp", "Ctrl+Z")
    assert (document.index, document.marks[1].status.value, len(document.history.unsaved)) == (
        1,
        "reviewed",
        1,
    )
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (document.marks[1].status.value, len(document.history.unsaved)) == ("", 0)


def test_the_statistics_follow_an_edit(annotator):
    user = annotator
    window = user.window.menus.representation.show_tool("gui.dialogs.statistics_window", "StatisticsWindow")
    user.wait(lambda: window.board.comparison)
    before = window.board.row(0)
    user.window.bench.editor.attach(1, 5)
    user.wait(lambda: window.board.comparison and window.board.row(0) != before, 30)
