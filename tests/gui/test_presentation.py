from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from core.treebank import Tree, write_treebank
from gui.editing.word_dialog import WordDialog
from tests.gui.test_tour import docks
from tests.trees import treebank_of


def test_presenting_keeps_the_keys_and_leaving_restores_the_window(user):
    window, text = user.window, user.window.menus.help.presentation
    user.open_sample()
    before = window.size(), docks(user), window.menus.height(), window.toolbar.height()
    user.press("F5")
    user.wait(lambda: window.menus.height() == window.toolbar.height() == window.status.height() == 0)
    assert window.isFullScreen() and not docks(user)
    user.press("I")
    assert "Introduced by inversion" in text.reason.text() and "The parser" in text.reason.text()
    word = user.space.word
    user.press("Right", "1")
    assert user.space.word == word + 1 and "1 Auxiliaries: s" in text.toggles.text()
    user.press("Esc")
    user.wait(
        lambda: (window.size(), docks(user), window.menus.height(), window.toolbar.height()) == before, 5
    )
    assert not window.isFullScreen() and not text.isVisible() and window.panes.hasFocus()


def test_the_stage_is_safe_from_stray_keys_and_gives_all_back(user, tmp_path):
    write_treebank(
        treebank_of(*[Tree([0, *range(60)], ["", "root", *["dep"] * 59])] * 2), tmp_path / "a.conllu"
    )
    user.open(tmp_path / "a.conllu")
    window, document = user.window, user.space.document
    bar = window.panes.frames[0].view.horizontalScrollBar
    bar().setValue(place := bar().maximum() // 2)
    user.press("F5")
    user.wait(lambda: window.toolbar.height() == 0)
    user.press("Esc")
    user.wait(lambda: window.toolbar.height() and abs(bar().value() - place) < 4, 5)
    assert not window.toolbar.parses.isEnabled() and not window.toolbar.steps[0].isEnabled()
    view = window.panes.frames[0].view
    box = view.tree.box_of(30)
    point = view.to_view(box.left + box.width / 2, box.top + box.height / 2).toPoint()
    user.qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    user.dialog(WordDialog).reject()
    user.wait(window.isActiveWindow)

    user.press("F5", "Right", "Right", "R", "V", "Return")
    assert not (document.history.done or document.marks or QApplication.activeModalWidget())
    assert "Editing and marking are off" in window.menus.help.presentation.toggles.text()
    user.press("/")
    assert window.menus.search.box.y() > window.pages.geometry().bottom()
    user.press("Esc", "Space")
    assert window.isFullScreen() and document.index == 1 and not window.menus.search.box.isVisible()
    user.press("Esc", "V")
    assert document.marks


def test_a_click_finds_its_word_in_the_magnified_trees(user):
    user.press("F5")
    user.open_sample()
    magnifier = user.window.menus.help.stage.magnifier
    magnifier.magnify(1.5)
    view = user.window.panes.frames[0].view
    box = view.tree.box_of(2)
    point = view.to_view(box.left + box.width / 2, box.top + box.height / 2) * 1.5
    user.click(magnifier.viewport(), point + magnifier.place_of(view.viewport()).topLeft())
    user.press("Right")
    assert user.space.word == 3


def test_closing_while_presenting_stores_the_usual_layout(new_user):
    user = new_user()
    user.open_sample()
    before = docks(user)
    user.press("F5")
    user.window.close()
    probe = QWidget()
    assert probe.restoreGeometry(user.window.bench.settings.value("geometry")) and not probe.isFullScreen()
    user = new_user()
    user.open_sample()
    assert docks(user) == before and user.window.toolbar.isVisible()
