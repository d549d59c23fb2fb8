"""The search box. It rests in the toolbar, and unfolds over the window while a long request is written."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from core.search.suggestions import EXAMPLES, PARSE_EXAMPLES, Example
from core.workspace.searching import Searching
from gui.bench import Bench
from gui.search.editor import MARGIN, History, RequestEditor, one_line
from gui.theme import icon
from gui.widgets import caption, label, styled

NARROWEST, UNFOLDED_WIDTH = 170, 600
MAX_LINES = 12
BUTTON = 22
HINT = "Enter searches  ·  Shift+Enter begins a new line  ·  ↑ recalls  ·  Esc leaves"


class Berth(QWidget):
    """Keeps the box's place in the toolbar."""

    changed = Signal()

    def _announce(self, event: QEvent) -> None:
        self.changed.emit()

    moveEvent = resizeEvent = showEvent = hideEvent = changeEvent = _announce


class SearchBox(QWidget):
    finished = Signal()  # Enter has led to a hit, and the keys belong to the trees again

    def __init__(self, bench: Bench, window: QWidget, searching: Searching) -> None:
        super().__init__(window)
        self.workspace, self.searching, self.owner = bench.workspace, searching, window
        self.history = History(bench.settings)
        self._writing = False
        self._submitted = False  # and no key has been pressed since
        self._answered = ""  # the request that is last in the history
        styled(self, "card")
        self.editor = RequestEditor(bench.theme, self.history)
        self.message, self.more = label(wrap=True), styled(QToolButton(), "flat")
        self.message.setMargin(4)
        for part in (self.editor, self.message, self.more):
            part.setParent(self)
        self.menu, self.recent = QMenu("E&xamples", self), QMenu("Recent", self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.more.setMenu(self.menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.more.setIcon(icon("down"))
        self.more.setToolTip("Examples and recent searches")
        self.more.setAccessibleName(self.more.toolTip())
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        self.berth = Berth()
        self.berth.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.berth.setMinimumSize(NARROWEST, self._height(1))
        # Queued, since the berth is also hidden while the window is being destroyed.
        self.berth.changed.connect(self._place, Qt.ConnectionType.QueuedConnection)
        self.hide()

        self.editor.submitted.connect(self.submit)
        self.editor.used.connect(partial(self._write, True))
        self.editor.focus_changed.connect(self._follow_focus)
        self.editor.textChanged.connect(self._follow_text)
        bench.theme.changed.connect(self._show_fault)
        searching.changed.subscribe(self._follow_search)
        searching.arrived.subscribe(self._hand_over)
        self.workspace.opened.subscribe(lambda: self.setEnabled(self.workspace.document.path is not None))
        self.setEnabled(False)

    def enter(self) -> None:
        self.show()
        self.editor.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.editor.selectAll()
        self._write(True)

    def submit(self) -> None:
        """Search, or step on if this has been searched for."""
        text, searching = self.editor.toPlainText(), self.searching
        self._write(False)
        self._submitted = True
        if text == searching.query.text and not searching.error:
            searching.step(1)
        else:
            searching.find(text)

    def try_out(self, example: Example) -> None:
        """It stays unfolded, to be read."""
        self.enter()
        self.editor.set_text(example.text)
        self.searching.find(example.text, example.keys)

    def _fill_menu(self) -> None:
        self.searching.searcher.warm_up()
        self.menu.clear()
        with_parse = self.workspace.document.parse is not None
        recent = [Example(one_line(text), text) for text in self.history.requests]
        for examples, enabled in ((EXAMPLES, True), (PARSE_EXAMPLES, with_parse)):
            self._list(self.menu, examples, enabled)
            self.menu.addSeparator()
        self.recent.clear()
        self.recent.setEnabled(bool(recent))
        self.menu.addMenu(self.recent)
        self._list(self.recent, recent, True)

    def _list(self, menu: QMenu, examples: list[Example], enabled: bool) -> None:
        for example in examples:
            title = self.fontMetrics().elidedText(example.title, Qt.TextElideMode.ElideRight, UNFOLDED_WIDTH)
            menu.addAction(caption(title), partial(self.try_out, example)).setEnabled(enabled)

    def _follow_focus(self) -> None:
        if self.editor.hasFocus():
            self.searching.searcher.warm_up()
        self._write(self.editor.hasFocus())

    def _follow_text(self) -> None:
        if self.editor.document().isEmpty() and self.searching.query.text:
            self.searching.find("")
        self._show_fault()

    def _follow_search(self) -> None:
        searching = self.searching
        if (
            searching.answer
            and not (searching.stale or searching.busy)
            and searching.query.text != self._answered
        ):
            self._answered = searching.query.text
            self.history.add(self._answered)
        if self._show_fault() and self.editor.hasFocus() and searching.fault:
            self._write(True)
            self.editor.put_cursor(searching.fault.offset)

    def _show_fault(self) -> bool:
        fault = self.searching.fault
        fault = fault if fault and fault.text == self.editor.toPlainText() else None
        self.editor.point_at(fault)
        styled(self.message, "error" if fault else "muted").setText(fault.cause if fault else HINT)
        self._place()
        return fault is not None

    def _write(self, writing: bool) -> None:
        self._writing, self._submitted = writing, False
        self._place()

    def _hand_over(self) -> None:
        if self._submitted and self.editor.hasFocus():
            self.finished.emit()

    def _height(self, lines: int) -> int:
        return lines * self.editor.fontMetrics().lineSpacing() + 2 * MARGIN + 4

    def _place(self) -> None:
        editor, text, metrics = self.editor, self.editor.toPlainText(), self.editor.fontMetrics()
        docked = self.berth.isVisible() and self.berth.isEnabled()
        if docked:
            rest = QRect(self.berth.mapTo(self.owner, QPoint()), self.berth.size())
            rest.setLeft(max(rest.left(), rest.right() - UNFOLDED_WIDTH))
        else:  # the toolbar is put away
            rest = QRect(self.owner.width() - UNFOLDED_WIDTH - 8, 8, UNFOLDED_WIDTH, self._height(1))
        fits = "\n" not in text and metrics.horizontalAdvance(text[:500]) < rest.width() - 2 * BUTTON
        unfolded = self._writing and (not fits or bool(editor.extraSelections()))
        editor.folded = not fits and not unfolded
        width = self._widened(rest) if unfolded and not fits else rest.width()
        lines = self._lines(text, width - 2 * BUTTON) if unfolded else 1
        editor.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded
            if lines == MAX_LINES
            else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        editor.setViewportMargins(2, 1, BUTTON, 0)
        editor.setGeometry(0, 0, width, self._height(lines))
        below = self.message.heightForWidth(width - 8) if unfolded else 0
        self.message.setGeometry(4, editor.height() + 4, width - 8, below)
        self.more.setGeometry(width - BUTTON - 3, 2, BUTTON, self._height(1) - 4)
        size = QSize(width, editor.height() + (below + 8) * unfolded)
        top = rest.top() if docked else self.owner.height() - size.height() - 8  # clear of the trees
        self.setGeometry(QRect(QPoint(rest.right() + 1 - width, top), size))
        self.setVisible(docked or editor.hasFocus())
        self.raise_()
        editor.viewport().update()

    def _widened(self, rest: QRect) -> int:
        """It covers no button by half."""
        left = max(rest.right() + 1 - UNFOLDED_WIDTH, 8)
        toolbar = self.berth.parentWidget()
        if toolbar and (
            covered := toolbar.childAt(toolbar.mapFrom(self.owner, QPoint(left, rest.center().y())))
        ):
            left = covered.mapTo(self.owner, QPoint()).x()
        return rest.right() + 1 - left

    def _lines(self, text: str, width: int) -> int:
        metrics = self.editor.fontMetrics()
        box = metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text[:2000] + " ")
        return min(max(round(box.height() / metrics.lineSpacing()), 1), MAX_LINES)
