import os
import subprocess
import sys

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from core.treebank import read_treebank
from core.workspace.files import PML_SAMPLE, SAMPLE
from core.workspace.rules import EXAMPLE
from gui.dialogs.encoding_dialog import EncodingDialog
from gui.dialogs.representation_dialog import RepresentationDialog
from tests.trees import conllu

PARSE = SAMPLE.parent / "parses" / "builtin-cophead_f.conllu"


def drop(user, path, x):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    rest = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(x, 300), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(x, 300), *rest))
    user.settle()


def test_broken_sentences_are_marked_and_the_rest_is_shown(user, tmp_path):
    path = tmp_path / "broken.conllu"
    path.write_text(conllu("a/X/0/root", "b/X/2/dep c/X/1/dep") + "1\tshort\n\n" + conllu("d/X/0/root"))
    user.open(path)
    assert "2 broken sentences" in user.banner
    assert [user.window.bench.listing.flaw_of(index) for index in range(4)] == ["", "Broken", "Broken", ""]
    notes = []
    for _ in range(3):
        user.press("PgDown")
        notes.append(user.window.panes.frames[0].note.text())
    assert (
        notes[0].startswith("Line 3: Words 1, 2 form a cycle")
        and notes[1].startswith("Line 6:")
        and not notes[2]
    )


def test_a_file_that_fails_late_leaves_the_open_one_in_place(user, tmp_path):
    user.open_sample()
    before = user.space.document
    path = tmp_path / "latin.conllu"
    path.write_bytes(SAMPLE.read_bytes() + b"1\tcaf\xe9")
    user.open(path)
    dialog = user.dialog(EncodingDialog)
    assert "latin.conllu, line" in dialog.text.text() and dialog.sample.text().endswith("1 café")
    assert user.space.document is before and len(user.titles) == 4
    dialog.accept_button.click()
    user.settle()
    assert user.space.document.path == path and "1 broken sentence" in user.banner

    (tmp_path / "empty.conllu").touch()
    user.open(tmp_path / "empty.conllu")
    assert user.window.welcome.text.text() == "empty.conllu has no sentences."


def test_a_dropped_parse_that_does_not_say_what_it_is_is_asked_about(user, tmp_path):
    bare = tmp_path / "other parser.conllu"
    bare.write_text(PARSE.read_text().split("\n", 2)[2])
    drop(user, SAMPLE, 1000)
    drop(user, bare, 1000)
    dialog = user.dialog(RepresentationDialog)
    assert not user.space.document.parses and dialog.name.text() == "cophead_f"
    user.click(dialog.accept_button)
    user.settle()
    assert user.window.toolbar.parses.currentText() == "other parser · cophead_f"

    user.window.bench.files.export_parse(tmp_path / "out.conllu", inverted=False)
    user.settle()
    assert (tmp_path / "out.conllu").read_bytes() == PARSE.read_bytes()


def test_a_rule_becomes_a_toggle_and_a_name_and_settings_are_remembered(new_user, tmp_path, treebench):
    gold, rule = tmp_path / "mine.conllu", tmp_path / "rule.toml"
    gold.write_bytes(SAMPLE.read_bytes())
    rule.write_text(EXAMPLE.read_text().replace("dethead", "adjhead").replace('det = "', 'amod = "'))
    user = new_user()
    user.open(gold)
    drop(user, rule, 100)
    assert "adjhead inverts exactly" in user.banner and user.space.representation.name == "adjhead_f"
    treebench("transform", gold, "-r", "adjhead_s", "-o", tmp_path / "out.conllu")
    assert "noun" in read_treebank(tmp_path / "out.conllu").trees.labels.used_values()
    user.window.bench.theme.choose("dark")
    user.press("S")
    user.window.docks.inspector.parent().close()
    user.window.close()

    user = new_user()
    assert "adjhead" in user.window.docks.toggles.segments
    assert user.window.palette().window().color().lightness() < 64
    recent = user.window.menus.file.recent
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    user.settle()
    assert user.space.document.path == gold and user.window.panes.arrangement.value == "Stacked"
    assert user.window.docks.scores.isVisible() and not user.window.docks.inspector.isVisible()


def test_without_a_display_it_points_to_the_command_line(treebench):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    result = treebench(fails=True, env={key: value for key, value in os.environ.items() if key not in hidden})
    assert "no display" in result.stderr and "--help" in result.stderr


def test_core_never_loads_qt():
    program = (
        "import core, importlib, pkgutil, sys\n"
        "for module in pkgutil.walk_packages(core.__path__, 'core.'): importlib.import_module(module.name)\n"
        "print(len([name for name in sys.modules if name.startswith('core.')]) > 50,"
        " [name for name in sys.modules if name.partition('.')[0] in ('PySide6', 'gui')])"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=SAMPLE.parents[2]
    )
    assert result.stdout.strip() == "True []", result.stderr


def test_pml_that_came_as_conllu_stays_in_its_representation(user, tmp_path):
    user.space.show_phrases(True)
    user.open(PML_SAMPLE)
    user.window.bench.files.export_gold(path := tmp_path / "converted.conllu")
    user.settle()
    user.open(path)
    titles = user.titles
    user.press("6")
    assert "convert the PML itself" in user.banner and user.titles == titles
