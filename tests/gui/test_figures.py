from click.testing import CliRunner
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog

from core.cli import treebench
from core.drawing.look import Look
from core.treebank import Tree, write_treebank
from gui import entry
from gui.figures.dialog import ExportDialog
from tests.core.cli.test_render import COMPARISON, PARSE, SAMPLE
from tests.core.drawing.test_looks import GAPPED
from tests.trees import treebank_of


def test_looks_by_key_are_drawn_clickable_and_remembered(new_user, tmp_path):
    (tmp_path / "gapped.conllu").write_text(GAPPED)
    user = new_user()
    user.open(tmp_path / "gapped.conllu")
    user.press("X", "W", "B")
    view = user.window.panes.frames[0].view
    assert view.tree.nodes[-1].node.form == "4.1 tall" and "Tense=Pres" in view.tree.nodes[1].node.rows
    assert "Enhanced" in user.window.legend.accessibleName()
    pill = next(arc.pill_box for arc in view.tree.arcs if arc.arc.dependent == 5)
    user.click(view.viewport(), view.to_view(pill.left + 4, pill.top + 8))
    assert user.space.word == 5
    user.press("Shift+X")
    look = Look(enhanced=True, whole_graph=True, top_down=True, lemma=True, xpos=True, feats=True)
    assert user.space.look == look
    user.window.close()
    again = new_user()
    assert again.space.look == look
    again.press("Shift+X", "W", "B")
    assert again.space.look == Look()


def test_the_words_stay_in_sight_when_a_deep_tree_is_turned_top_down(user, tmp_path):
    write_treebank(treebank_of(Tree([0, *range(1000)], ["", *["dep"] * 1000])), tmp_path / "deep.conllu")
    user.open(tmp_path / "deep.conllu")
    user.press("End", "B")
    view = user.window.panes.frames[0].view
    last = view.tree.box_of(1000)
    assert view.viewport().rect().contains(view.to_view(last.left, last.bottom).toPoint())
    user.space.go_to(0, 500)
    branch = next(arc for arc in view.tree.arcs if arc.arc.dependent == 500)
    assert view.viewport().rect().contains(view.to_view(branch.label_x, branch.y).toPoint())


def test_the_window_exports_and_copies_what_the_command_renders(user, tmp_path):
    user.open(SAMPLE, PARSE)
    user.window.bench.theme.choose("dark")
    user.space.go_to(22, 4)
    user.press("C", "Ctrl+C")
    arguments = [*map(str, COMPARISON), "--arrange", "columns", "-o"]
    for name, more in (("a.svg", []), ("a.tikz", []), ("b.svg", ["--black-and-white", "--pane", "4"])):
        assert (
            not CliRunner()
            .invoke(treebench, ["render", *arguments, str(tmp_path / name), *more], obj=entry)
            .exit_code
        )
    clipboard = QApplication.clipboard()
    assert clipboard.mimeData().data("image/svg+xml").data() == (tmp_path / "a.svg").read_bytes()
    assert clipboard.image().pixelColor(0, 0) == QColor("white")
    user.press("Ctrl+Shift+C")
    assert clipboard.text() == (tmp_path / "a.tikz").read_text("utf-8")

    user.press("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    whole = dialog.preview.sheet
    dialog.scheme.setCurrentText("Black and white")
    dialog.panes.setCurrentText("Parsed, inverted to UD")
    assert dialog.preview.sheet.width < whole.width
    user.click(dialog.accept_button)
    chooser = user.dialog(QFileDialog)
    assert chooser.selectedFiles()[0].endswith("sample-23.svg")
    chooser.fileSelected.emit(str(tmp_path / "window.svg"))
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    chooser.fileSelected.emit(str(tmp_path / "window.jpg"))
    assert "must end in" in user.banner
    chooser.reject()
