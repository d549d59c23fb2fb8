"""The workspace's sentence in the pane grid, and the keys that move through it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from core.workspace.panes import shown_name
from core.workspace.showing import rows_on_show
from gui.bench import Bench
from gui.trees.pane_grid import PaneGrid


class SentencePanes(PaneGrid):
    entered = Signal()  # Enter was pressed on the selected word

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.theme)
        self.workspace, self.listing = bench.workspace, bench.listing
        self._place: object = None
        self._gold: object = None
        self.setAccessibleName("Trees")
        self.clicked.connect(self.workspace.select)
        self.glide.finished.connect(lambda: self.reveal([self.workspace.word], centre=False))
        self.workspace.view_changed.subscribe(self._show_sentence)
        self.workspace.selection_changed.subscribe(self._show_selection)
        self.workspace.revealed.subscribe(self._centre)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Arriving by Tab selects a word, which shows where the focus is."""
        by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if by_tab and not self.workspace.word:
            self.workspace.step_word(1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        onward = (
            -1 if self.layouts and self.layouts[0].diagram.right_to_left else 1
        )  # arrows follow the screen
        match event.key():
            case Qt.Key.Key_Right:
                self.workspace.step_word(onward if self.workspace.word else 1)
            case Qt.Key.Key_Left:
                self.workspace.step_word(-onward if self.workspace.word else 1)
            case Qt.Key.Key_Home | Qt.Key.Key_End:
                self.workspace.select(0)
                self.workspace.step_word(1 if event.key() == Qt.Key.Key_Home else -1)
            case Qt.Key.Key_Down:
                self.listing.step(1)
            case Qt.Key.Key_Up:
                self.listing.step(-1)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter if self.workspace.word:
                self.entered.emit()
            case Qt.Key.Key_Escape:
                self.workspace.select(0)
            case _:
                super().keyPressEvent(event)

    def _show_sentence(self) -> None:
        space = self.workspace
        rows, edited = rows_on_show(space), self._gold is not space.document.gold
        self._gold = space.document.gold
        place, self._place = self._place, (space.document.path, space.document.index, bool(rows))
        self.show_rows(rows, place == self._place, shown_name(space.representation), glide=not edited)
        if edited:
            self.reveal([space.word], centre=False)
        self._light()

    def _show_selection(self) -> None:
        self._light()
        self.reveal([self.workspace.word], centre=False)

    def _light(self) -> None:
        view, word = self.workspace.view, self.workspace.word
        self.emphasise(
            self.emphasis._replace(selected=word, culprit=view.culprit_of(word) if view and word else 0)
        )

    def _centre(self) -> None:
        if view := self.workspace.view:
            self.reveal(view.words_involved(self.workspace.word))
