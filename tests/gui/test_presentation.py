from PySide6.QtWidgets import QWidget

from tests.gui.test_tour import docks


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
