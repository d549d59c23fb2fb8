"""Presenting: the trees on the whole screen, with the toggles' keys and the selected error under them."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import cast

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from core.workspace.inspection import inspect
from gui.key_catcher import KeyCatcher
from gui.large_text import LargeText, message_html
from gui.scroll_keeper import ScrollKeeper
from gui.stage import Stage, fold
from gui.widgets import column

KEYED_TOGGLES = 9


class Presentation(QWidget):
    """The widget is the text under the trees."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage, self.main = stage, stage.window
        self.workspace, self.theme = self.main.bench.workspace, self.main.bench.theme
        self.reason, self.toggles = LargeText(18, 2), LargeText(11, 2, "muted")
        column(self.reason, self.toggles, spacing=4, parent=self).setContentsMargins(12, 4, 12, 4)
        cast(QBoxLayout, cast(QWidget, self.main.centralWidget()).layout()).addWidget(self)
        self.hide()
        self._keys: KeyCatcher | None = None
        self._scroll = ScrollKeeper(self.main.panes)
        self._geometry, self._state = QRect(), Qt.WindowState.WindowNoState
        space = self.workspace
        for event in (space.view_changed, space.selection_changed, space.catalogue_changed):
            event.subscribe(self._refresh)
        space.notified.subscribe(lambda notice: self._refresh(notice.text * (notice.kind == "note")))
        self.theme.changed.connect(self._refresh)
        self.main.menus.search.box.editor.focus_changed.connect(self._refresh)
        stage.changed.connect(self._settle)
        stage.resized.connect(self._settle)
        stage.closing.connect(self.leave)

    @property
    def active(self) -> bool:
        return self._keys is not None

    def toggle(self) -> None:
        (self.leave if self.active else self.enter)()

    def enter(self) -> None:
        self._geometry, self._state = self.main.geometry(), self.main.windowState()
        step = self.main.bench.listing.step
        keys: dict[str, Callable[[], object]] = {
            "Esc": self.leave,
            "Space": partial(step, 1),
            "Shift+Space": partial(step, -1),
        }
        self._keys = KeyCatcher(self.main, keys, lambda: self.stage.users == [self])  # the tour's come first
        self._scroll.hold()
        self.stage.enter(self)
        self._fold_bars(True)
        self.main.setWindowState(self._state | Qt.WindowState.WindowFullScreen)

    def leave(self) -> None:
        if self._keys:
            self._keys.stop()
            self._keys = None
            self._scroll.hold()
            self.main.setWindowState(self._state)
            if not self.main.isMaximized():  # the old size would come too late for a window that is closing
                self.main.setGeometry(self._geometry)
            self._fold_bars(False)
            self.stage.leave(self)

    def _fold_bars(self, folded: bool) -> None:
        fold(self.main.menus, folded)
        fold(self.main.toolbar, folded)
        self.main.toolbar.setEnabled(not folded)  # or Tab would lead into it

    def _settle(self) -> None:
        self.setVisible(self.stage.users == [self])  # the tour has its own captions
        for text in (self.reason, self.toggles):
            text.magnify(self.stage.factor)
        self._refresh()

    def _refresh(self, note: str = "") -> None:
        if self.active:
            self.reason.show_html(self._reason())
            typing = self.main.menus.search.box.editor.hasFocus()  # the box lies over the keys
            self.toggles.show_html("" if typing else f"{self._toggles()}<br>{self._other_keys(note)}")

    def _reason(self) -> str:
        space, view = self.workspace, self.workspace.view
        if view is None:
            return ""
        found = inspect(view, space.word, space.representation) if space.word else None
        if not (found and found.message):
            return escape(view.sentence.text[:300])
        colour = self.theme.names[found.mark.value]
        verdict = f'<b style="color: {colour}">{escape(found.verdict)}.</b>' * bool(found.verdict)
        return f"{verdict} {message_html(found.message, view.sentence)}"

    def _toggles(self) -> str:
        chosen, entries = self.workspace.representation.chosen, []
        for key, switch in enumerate(self.workspace.catalogue.switches[:KEYED_TOGGLES], 1):
            entry = self._entry(str(key), switch.title)
            for choice in switch.choices:
                if choice.part == chosen.get(switch.key):
                    text = escape(f"{key} {switch.title}: {choice.short}")
                    entry = f'<b style="color: {self.theme.names["accent"]}">{text}</b>'
            entries.append(entry)
        return _in_a_line(entries)

    def _other_keys(self, note: str) -> str:
        document = self.workspace.document
        keys = {"0": "All off", "Space ↑ ↓": "Sentence", "N": "Next change"}
        keys |= {"E": "Next error", "I": "Next introduced"} if document.parse else {}
        keys |= {"[ ]": "Parse"} if document.parses else {}
        place = f"Sentence {document.index + 1:,} of {len(document.gold):,}" * document.ready
        entries = [self._entry(key, text) for key, text in (keys | {"Esc": "Leave"}).items()]
        return _in_a_line([*entries, f"<i>{escape(note or place)}</i>"])

    def _entry(self, key: str, text: str) -> str:
        return f"<b>{key}</b> {escape(text)}"


def _in_a_line(entries: list[str]) -> str:
    return " &nbsp; &nbsp; &nbsp;".join(f"<nobr>{entry}</nobr>" for entry in entries)
