"""Every key, as the menus have it."""

from collections.abc import Sequence
from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QTextBrowser, QWidget

from gui.dialogs.dialog import Dialog
from gui.widgets import column

IN_THE_TREES = {
    "← →": "Previous or next word",
    "Home, End": "First or last word",
    "↑ ↓": "Previous or next sentence",
    "Enter": "Edit the word",
    "Ctrl+Enter": "Take the offer in the banner",
    "Esc": "Select nothing",
}


def keys_of(menus: Sequence[QMenu]) -> dict[str, dict[str, str]]:
    keys = {"In the trees": IN_THE_TREES}
    for menu in menus:
        keys[menu.title().replace("&", "")] = {
            action.shortcut().toString(QKeySequence.SequenceFormat.NativeText): action.text().replace("&", "")
            for part in (menu, *menu.findChildren(QMenu))
            for action in part.actions()
            if not action.shortcut().isEmpty()
        }
    return keys


class KeysDialog(Dialog):
    def __init__(self, menus: Sequence[QMenu], parent: QWidget) -> None:
        super().__init__(parent, "Keys")
        rows = []
        for title, keys in keys_of(menus).items():
            rows.append(f'<td colspan="2"><h3>{escape(title)}</h3></td>')
            rows += [
                f'<td width="130"><b>{escape(key)}</b></td><td>{escape(text)}</td>'
                for key, text in keys.items()
            ]
            rows.append("<td></td>")
        page = QTextBrowser()
        page.document().setDocumentMargin(16)
        page.setHtml(f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>")
        column(page, self.buttons, margin=16, parent=self)
        self.resize(520, 600)
