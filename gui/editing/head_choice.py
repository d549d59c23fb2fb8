"""Choosing a word's new head: by dragging its arc there, or by keys."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from core.treebank import Field
from core.workspace.notice import Notice
from gui.bench import Bench
from gui.editing.proposed_arc import ProposedArc
from gui.trees.pane_frame import PaneFrame
from gui.trees.pane_grid import PaneGrid

EDGE = 32  # a drag this near the side of a pane scrolls it
SCROLL_MILLISECONDS = 16
HINT = "← → or type the head, ↑ for the root, then Enter"

Key, Type = Qt.Key, QEvent.Type


class HeadChoice(QObject):
    chosen = Signal(object, int, int)  # the pane's frame, the word, and its head
    double_clicked = Signal(object, int, bool)  # the frame, the word, and whether on the word itself

    def __init__(self, bench: Bench, grid: PaneGrid) -> None:
        super().__init__(grid)
        self.workspace, self.grid = bench.workspace, grid
        self.arc: ProposedArc | None = None
        self._frame: PaneFrame | None = None
        self._frames: dict[QObject, PaneFrame] = {}  # by viewport
        self._pressed: tuple[QPointF, int] | None = None
        self._typed = ""
        self._scroller = QTimer(self, interval=SCROLL_MILLISECONDS)
        self._scroller.timeout.connect(self._scroll_at_edge)
        grid.installEventFilter(self)
        grid.drawn.connect(self._watch_frames)

    def begin(self, frame: PaneFrame, word: int, head: int) -> None:
        """By keys, starting from `head`. A click chooses too."""
        self._begin(frame, word)
        self._propose(head if head >= 0 else word + 1 if word < self._size() else word - 1)
        self.workspace.notified.emit(Notice(HINT, "note"))

    def cancel(self) -> None:
        if self.arc:
            self.arc.hide()
            self.arc.deleteLater()
            self.workspace.notified.emit(Notice("", "note"))  # the hint no longer holds
        self.arc, self._pressed, self._typed = None, None, ""
        self._scroller.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and watched in self._frames:
            return self._follow_mouse(self._frames[watched], event)
        if self.arc and watched is self.grid:
            if event.type() == Type.FocusOut:
                self.cancel()
            elif isinstance(event, QKeyEvent) and event.type() != Type.KeyRelease:
                if event.modifiers() & (
                    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
                ):
                    return False
                event.accept()  # letters spell a word now, and are no shortcuts
                if event.type() == Type.KeyPress:
                    self._follow_key(event)
                return True
        return False

    def _watch_frames(self) -> None:
        self.cancel()
        for frame in self.grid.frames:
            if frame.view.viewport() not in self._frames:
                self._frames[frame.view.viewport()] = frame
                frame.view.viewport().installEventFilter(self)

    def _begin(self, frame: PaneFrame, word: int) -> None:
        self.cancel()
        self.workspace.select(word)
        self.grid.setFocus()
        self._frame, self.arc = frame, ProposedArc(frame.view, word)

    def _finish(self, head: int | None) -> None:
        frame, word = self._frame, self.arc.word if self.arc else 0
        self.cancel()
        if word and head is not None:
            self.chosen.emit(frame, word, head)

    def _size(self) -> int:
        return len(self.workspace.view.sentence) if self.workspace.view else 0

    def _propose(self, head: int) -> None:
        if self.arc and head != self.arc.word and 0 <= head <= self._size():
            self.grid.reveal([head, self.arc.word], centre=False)
            self.arc.propose(head)

    def _follow_key(self, event: QKeyEvent) -> None:
        assert self.arc and self.workspace.view
        key, word, head = event.key(), self.arc.word, self.arc.head
        typed, self._typed = self._typed, ""
        if key in (Key.Key_Return, Key.Key_Enter):
            self._finish(head)
        elif key == Key.Key_Escape:
            self.cancel()
        elif key == Key.Key_Up:
            self._propose(0)
        elif key in (Key.Key_Left, Key.Key_Right):
            step = 1 if (key == Key.Key_Right) != self.arc.view.tree.diagram.right_to_left else -1
            onward = (head or word) + step
            if (onward := onward + step * (onward == word)) > 0:
                self._propose(onward)
        elif key == Key.Key_Shift:
            self._typed = typed
        elif event.text().isprintable() and event.text().strip():
            self._spell(typed, event.text().casefold())

    def _spell(self, earlier: str, letter: str) -> None:
        """A number is an ID. Otherwise the nearest word that begins so; one letter again goes to the next."""
        assert self.arc and self.workspace.view
        word, forms = self.arc.word, self.workspace.view.sentence.fields(Field.FORM)
        nearest = sorted(set(range(1, len(forms))) - {word}, key=lambda other: (abs(other - word), other))
        for typed in (earlier + letter, letter):
            if typed.isdecimal():
                found = [int(typed)] * (int(typed) < len(forms))
            else:
                found = [other for other in nearest if forms[other].casefold().startswith(typed)]
            if found:
                again = typed == earlier and self.arc.head in found
                self._propose(found[(found.index(self.arc.head or 0) + 1) % len(found) if again else 0])
                self._typed = typed
                return

    def _follow_mouse(self, frame: PaneFrame, event: QMouseEvent) -> bool:
        kind, point, left = event.type(), event.position(), event.button() == Qt.MouseButton.LeftButton
        if self.arc and frame is self._frame:
            if kind == Type.MouseMove and (self._scroller.isActive() or self.arc.head_at(point) is not None):
                self.arc.propose(self.arc.head_at(point), point)
            elif kind == Type.MouseButtonRelease:
                self._finish(self.arc.head_at(point) if left else None)
            return True
        if not (frame.pane and frame.pane.edits and self.workspace.document.editable):
            return False
        place, tree = frame.view.to_diagram(point), frame.view.tree
        if kind == Type.MouseButtonPress and left and (word := tree.editable_at(place.x(), place.y())):
            self._pressed = point, word
        elif kind == Type.MouseButtonDblClick and left and (word := tree.editable_at(place.x(), place.y())):
            self.double_clicked.emit(frame, word, tree.word_near(place.x(), place.y()) == word)
        elif kind == Type.MouseMove and self._pressed:
            if (point - self._pressed[0]).manhattanLength() > QApplication.startDragDistance():
                self._begin(frame, self._pressed[1])
                self._scroller.start()
                self._follow_mouse(frame, event)
        elif kind == Type.MouseButtonRelease and self._pressed:
            word, self._pressed = self._pressed[1], None
            self.grid.setFocus()
            self.workspace.select(word)
        else:
            return False
        return True

    def _scroll_at_edge(self) -> None:
        if self.arc and (point := self.arc.point) is not None:
            past = min(point.x() - EDGE, 0) + max(point.x() - self.arc.width() + EDGE, 0)
            if past:
                self.arc.view.scroll_by(QPointF(max(-EDGE, min(past / 2, EDGE)), 0))
                self.arc.propose(self.arc.head_at(point), point)
