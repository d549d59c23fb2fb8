"""The Hits tab: how many there are, their groups, and each in its context."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core.search import RequestError
from core.wording import counted
from core.workspace.hits import group_title
from core.workspace.panes import shown_name
from core.workspace.searching import Searching
from gui.bench import Bench
from gui.search.editor import one_line
from gui.search.groups import Grouping
from gui.search.hit_list import HitList
from gui.theme import icon
from gui.widgets import ShortLabel, button, column, empty_state, label, row, styled

QUIET_MILLISECONDS = 250  # after the last edit or toggle, before searching again
PATIENCE_MILLISECONDS = 300  # a shorter search is not announced
INVITATION = (
    "Press / to search for words, a sentence id or a Grew request. The arrow in the box has examples."
)


class SearchPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.searching = searching = Searching(bench.workspace, bench.listing, bench.new_worker())
        self.status, self.empty, self.key_fault = ShortLabel(), empty_state(), label(kind="error", wrap=True)
        self.empty.setMargin(4)
        self.key_fault.setMargin(4)
        self.cancel = button("Cancel", searching.cancel, "flat")
        self.steps = [
            self._stepper("left", "Previous hit (Shift+F3)", -1),
            self._stepper("right", "Next hit (F3)", 1),
        ]
        self.exports = QMenu("&Export the Hits", self)  # the Find menu fills it
        self.export = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.export.setText("Export")
        self.export.setMenu(self.exports)
        self.list, self.grouping = HitList(bench, searching), Grouping(searching, self)
        top = row(*self.steps, self.status, self.cancel, *self.grouping.keys, self.export, spacing=4)
        lists = row(self.grouping.view, self.list.view, self.empty, spacing=4)
        for place, stretch in enumerate((1, 2, 2)):
            lists.setStretch(place, stretch)
        column(top, self.key_fault, lists, spacing=4, parent=self).setStretch(2, 1)
        self.setFocusProxy(self.list.view)
        self.grouping.view.hide()

        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._quiet.timeout.connect(searching.refresh)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._show)
        self._busy = False
        searching.outdated.subscribe(self._quiet.start)
        searching.worker.changed.subscribe(self._follow_worker)
        searching.changed.subscribe(self._show)
        searching.moved.subscribe(self._show)
        self._show()

    def _stepper(self, picture: str, name: str, step: int) -> QToolButton:
        tool = QToolButton()
        tool.setIcon(icon(picture))
        tool.setToolTip(name)
        tool.setAccessibleName(name)
        tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tool.clicked.connect(lambda: self.searching.step(step))
        return styled(tool, "flat")

    def _follow_worker(self) -> None:
        if self.searching.busy and not self._busy:
            self._patience.start()
        self._busy = self.searching.busy
        self._show()

    def _show(self) -> None:
        searching, hits, answer = self.searching, self.searching.hits, self.searching.answer
        waiting = searching.busy and self._busy and not self._patience.isActive()
        self.status.setText(f"{searching.worker.stage or 'Searching'}…" if waiting else self._count())
        self.cancel.setVisible(waiting)
        for part in (*self.steps, self.export, self.list.view):
            part.setVisible(bool(hits))
        self.empty.setVisible(not hits)
        self.empty.setText("" if hits else self._why_empty())
        fault = answer.key_error if answer else None
        self.key_fault.setVisible(fault is not None)
        self.key_fault.setText(fault.cause if isinstance(fault, RequestError) else str(fault or ""))

    def _count(self) -> str:
        hits, current = self.searching.hits, self.searching.row
        if not hits:
            return ""
        place = "" if current is None else f"{hits.number(current):,} of "
        return f"{place}{counted(hits.count, 'hit')} in {counted(len(hits.sentences), 'sentence')}"

    def _why_empty(self) -> str:
        searching, query = self.searching, self.searching.query
        if searching.error:
            return str(searching.error)
        if searching.answer is None:
            return "" if query.text else INVITATION
        text = self.fontMetrics().elidedText(one_line(query.text), Qt.TextElideMode.ElideRight, 900)
        where = (
            f"the group {group_title(query.group)}"
            if query.group
            else shown_name(searching.workspace.representation)
        )
        return f"No hits in {where} for\n{text}"
