"""The tour's words, along the foot of the window."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from core.tour.walk import Walk
from core.workspace.notice import Notice
from gui.large_text import LargeText, message_html
from gui.progress_bars import progress_bar
from gui.status_bar import NOTE_MILLISECONDS
from gui.theme import Theme
from gui.widgets import button, column, label, row, styled

Action = Callable[[], object]


class CaptionBar(QFrame):
    def __init__(self, parent: QWidget, theme: Theme, back: Action, onward: Action, leave: Action) -> None:
        super().__init__(parent)
        self.theme = theme
        styled(self, "card")
        self.title, self.caption = LargeText(20, kind="strong"), LargeText(17, 2)
        self.dots, self.progress = label(), progress_bar(160)
        self.dots.setTextFormat(Qt.TextFormat.RichText)
        self.back, self.onward = button("Back (PgUp)", back, "flat"), button("", onward, "primary")
        self.note = label(kind="muted")
        self._fading = QTimer(self, singleShot=True, interval=NOTE_MILLISECONDS)
        self._fading.timeout.connect(self.note.clear)
        self._controls = [self.note, self.dots, button("Leave (Esc)", leave, "flat"), self.back, self.onward]
        for control in self._controls:
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has its key, and the trees keep theirs
        heading = row(self.title, self.progress, *self._controls)
        heading.setStretch(0, 1)
        self._layout = column(heading, self.caption, spacing=4, parent=self)

    def magnify(self, factor: float) -> None:
        self._layout.setContentsMargins(*(round(factor * margin) for margin in (16, 8, 16, 8)))
        self.title.magnify(factor)
        self.caption.magnify(factor)
        for control in self._controls:
            control.setStyleSheet(f"font-size: {round(12 * factor)}px")
        self.progress.setFixedWidth(round(160 * factor))

    def show_note(self, notice: Notice) -> None:
        """The status bar is folded away."""
        if notice.kind == "note":
            room = self.width() // 3
            self.note.setText(
                self.note.fontMetrics().elidedText(notice.text, Qt.TextElideMode.ElideRight, room)
            )
            self._fading.start()

    def show_step(self, walk: Walk) -> None:
        count, names = len(walk.steps), self.theme.names
        self.note.clear()
        self.title.show_html(escape(walk.step.title))
        self.caption.show_html(message_html(walk.caption, walk.workspace.document.gold[walk.step.sentence]))
        colours = (names["accent" if step <= walk.position else "border"] for step in range(count))
        self.dots.setText("&nbsp;".join(f'<span style="color: {colour}">●</span>' for colour in colours))
        self.dots.setAccessibleName(f"Step {walk.position + 1} of {count}")
        self.back.setVisible(walk.position > 0)
        self.onward.setText("Next (Space)" if walk.position + 1 < count else "Finish (Space)")
        self.progress.setVisible(walk.progress is not None)
        self.progress.setValue(round(self.progress.maximum() * (walk.progress or 0)))
