import re
from collections import defaultdict

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QDialogButtonBox, QInputDialog, QMenu

from gui.dialogs.representation_dialog import RepresentationDialog
from gui.editing.adjudication_dialog import AdjudicationDialog


def clashes(pairs):
    owners = defaultdict(list)
    for key, owner in pairs:
        owners[key].append(owner)
    return [names for names in owners.values() if len(names) > 1]


def mnemonics(menu):
    texts = (action.text().replace("&&", "") for action in menu.actions())
    return [(letter.upper(), text) for text in texts for letter in re.findall("&(.)", text)]


def test_no_mnemonic_or_shortcut_clashes(user):
    user.open_sample()
    window = user.window
    menus = window.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    assert [clash for menu in (window.menus, *menus) for clash in clashes(mnemonics(menu))] == []
    actions = {action for menu in menus for action in menu.actions()}
    keys = [(key.toString(), action.text()) for action in actions for key in action.shortcuts()]
    keys += [(each.key().toString(), repr(each.parent())) for each in window.findChildren(QShortcut)]
    keys += [(f"Alt+{letter}", text) for letter, text in mnemonics(window.menus)]
    assert len(keys) > 100 and clashes(keys) == []


def test_enter_tries_the_sample_and_dialogs_answer_to_their_keys(user):
    user.press("Return")
    user.settle()
    assert user.space.document.title == "sample.conllu"
    user.press("Ctrl+G")
    dialog = user.dialog(QInputDialog)
    assert all(button.icon().isNull() for button in dialog.findChild(QDialogButtonBox).buttons())
    dialog.reject()
    user.window.bench.adjudication_wanted.emit(None, None)
    dialog = user.dialog(AdjudicationDialog)
    user.wait(dialog.isActiveWindow)
    user.press("Alt+R")
    assert dialog.third.edit.hasFocus()


def test_a_comparison_needs_two_representations_and_shows_its_way_out(user):
    user.open_sample()
    user.press("0", "Ctrl+D")
    dialog = user.dialog(RepresentationDialog)
    assert not dialog.accept_button.isEnabled() and not dialog.toggles.verticalScrollBar().maximum()
    dialog.toggles.switched.emit("cophead", "cophead_f")
    user.click(dialog.accept_button)
    assert user.titles == ["Gold, UD", "Gold, cophead_f"]
    user.click(user.window.toolbar.stop_comparing)
    assert user.space.compared is None and not user.window.toolbar.stop_comparing.isVisible()
