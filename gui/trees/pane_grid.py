"""Several diagrams of one sentence. They scroll and zoom together, and glide from one tree to the next."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QSignalBlocker, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.drawing.arrangement import Arrangement, Fit, Room, fit, frame_of
from core.drawing.layout import Box, Layout, lay_out
from core.drawing.motion import alike, between
from core.drawing.shapes import Emphasis
from core.workspace.figures import emphasis_in
from core.workspace.panes import Row, overlaid
from gui.theme import Theme
from gui.trees.diagram_view import DiagramView
from gui.trees.painting import measure
from gui.trees.pane_frame import HEADER, INSET, PaneFrame

USUAL_PANES = 4
GAP = 4
SCROLL_BAR = 10
GLIDE_MILLISECONDS = 350
ZOOM_RANGE = 0.2, 4.0


class PaneGrid(QWidget):
    clicked = Signal(int)  # a word's ID, or 0
    offer_taken = Signal(object)
    drawn = Signal()  # the panes are others
    found_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.arrangement = Arrangement.AUTOMATIC
        self.chosen_zoom: float | None = None  # None fits the sentence to the room
        self.frames: list[PaneFrame] = []  # those on show
        self.layouts: list[Layout] = []
        self.emphasis = Emphasis()
        self._spare: list[PaneFrame] = []
        self._given: tuple[Sequence[Row], str] = ([], "")
        self._rows: list[list[int]] = []
        self._fit: Fit | None = None
        self._earlier: dict[str, tuple[Layout, Box, float]] = {}  # by role: where a glide starts
        self._syncing = False
        self.glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=GLIDE_MILLISECONDS)
        self.glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.glide.valueChanged.connect(self._draw)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 200)
        self._use_frames(USUAL_PANES)  # made now, so that no key press has to wait for them
        self._use_frames(0)

    @property
    def zoom(self) -> float:
        return self.chosen_zoom or (self._fit.zoom if self._fit else 1.0)

    @property
    def rows(self) -> list[Row]:
        """The panes as they stand on the screen."""
        rows = self._fit.rows if self._fit and self.frames else []
        return [[pane for number in row if (pane := self.frames[number].pane)] for row in rows]

    def show_rows(
        self, rows: Sequence[Row], same_sentence: bool = False, shown: str = "", glide: bool = True
    ) -> None:
        self.glide.stop()
        self._given = rows, shown
        earlier = {f.pane.role: (f.view.tree, f.view.frame, f.view.zoom) for f in self.frames if f.pane}
        if self.arrangement is Arrangement.OVERLAID:
            rows = [overlaid(row) for row in rows]
        panes = [pane for row in rows for pane in row]
        numbers = iter(range(len(panes)))
        self._rows = [[next(numbers) for _ in row] for row in rows]
        before, self.layouts = self.layouts, lay_out([pane.diagram for pane in panes], measure)
        self._syncing = True  # until `_draw`: a reused pane must not bring its old place along
        self._use_frames(len(panes))
        for frame, pane in zip(self.frames, panes, strict=True):
            frame.show_pane(pane, shown)
        self._earlier = earlier if same_sentence and glide and self.isVisible() else {}
        self._arrange()
        self._draw(0.0)
        if self._earlier:
            with QSignalBlocker(self.glide):  # its first step has just been drawn
                self.glide.start()
        for frame in self.frames if not same_sentence else ():
            frame.view.scroll_to_start()
        if (
            same_sentence and before and self.layouts and not alike(before[0], self.layouts[0])
        ):  # another look
            self._settle()
            self.reveal([self.emphasis.selected], centre=False)
        self.emphasise(self.emphasis._replace(pointed=0))
        self.drawn.emit()

    def arrange(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        self.show_rows(self._given[0], shown=self._given[1])
        self.reveal([self.emphasis.selected])

    def emphasise(self, emphasis: Emphasis) -> None:
        earlier, self.emphasis = self.emphasis, emphasis
        for frame in self.frames:
            if frame.pane:
                frame.view.emphasise(emphasis_in(frame.pane, emphasis))
        if earlier.found != emphasis.found:
            self.found_changed.emit()

    def reveal(self, words: Sequence[int], centre: bool = True) -> None:
        """Bring the first word into sight, and with it as many of the others as there is room for."""
        if self.glide.state() is QVariantAnimation.State.Running:
            self.glide.setCurrentTime(GLIDE_MILLISECONDS)
        for frame in reversed(self.frames):
            view = frame.view
            boxes = [box for word in words if word and (box := view.tree.box_of(word))]
            room = (view.viewport().width() - 32) / view.zoom
            if not boxes:
                continue
            left, right = boxes[0].left, boxes[0].right
            for box in boxes[1:]:
                if max(right, box.right) - min(left, box.left) <= room:
                    left, right = min(left, box.left), max(right, box.right)
            start, end = view.to_view(left, 0).x(), view.to_view(right, 0).x()
            if centre or start < 0 or end > view.viewport().width():
                view.scroll_by(QPointF((start + end - view.viewport().width()) / 2, 0))
            if centre:
                view.scroll_to_branch(words[0])

    def set_zoom(
        self, zoom: float | None, still: QPointF | None = None, view: DiagramView | None = None
    ) -> None:
        """`still` is the point of `view` that stays in place; by default, the middle."""
        self.chosen_zoom = zoom and min(max(zoom, ZOOM_RANGE[0]), ZOOM_RANGE[1])
        if self.frames:
            view = view or self.frames[0].view
            point = still or QPointF(view.viewport().rect().center())
            place = view.to_diagram(point)
            self._settle()
            view.scroll_by(QPointF(view.to_view(place.x(), 0).x() - point.x(), 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settle()

    def _settle(self) -> None:
        self.glide.stop()
        self._arrange()
        self._draw(1.0)
        for frame in self.frames:
            frame.view.scroll_to_words()

    def _use_frames(self, count: int) -> None:
        while len(self.frames) > count:
            self._spare.append(self.frames.pop())
            self._spare[-1].hide()
        while len(self.frames) < count:
            self.frames.append(self._spare.pop() if self._spare else self._new_frame())
            self.frames[-1].show()

    def _new_frame(self) -> PaneFrame:
        frame = PaneFrame(self.theme, self)
        frame.offer_taken.connect(self.offer_taken)
        frame.view.clicked.connect(self.clicked)
        frame.view.pointed.connect(lambda word: self.emphasise(self.emphasis._replace(pointed=word)))
        frame.view.zoom_asked.connect(
            lambda factor, still: self.set_zoom(self.zoom * factor, still, frame.view)
        )
        frame.view.scrolled.connect(partial(self._follow_scroll, frame.view))
        return frame

    def _arrange(self) -> None:
        if not self.frames:
            return
        bounds = [layout.bounds for layout in self.layouts]
        for extra in (HEADER + INSET + GAP + 2, HEADER + INSET + GAP + 2 + SCROLL_BAR):
            room = Room(
                self.width(),
                self.height() + GAP - sum(self._note_heights(self._rows)),
                2 * INSET + GAP + 2,
                extra,
            )
            self._fit = fit(self._rows, bounds, room, self.arrangement)
            if self._fit.visible >= 1:
                break
        assert self._fit
        # Rows share the room by the heights of their trees; room to spare is shared evenly.
        needed = [height * self.zoom for height in self._fit.heights]
        notes = self._note_heights(self._fit.rows)
        spare = self.height() + GAP - extra * len(needed) - sum(needed) - sum(notes)
        top = 0.0
        for row, height, note in zip(self._fit.rows, needed, notes, strict=True):
            bottom = (
                top + extra + note + height + spare * (1 / len(needed) if spare > 0 else height / sum(needed))
            )
            width = (self.width() + GAP) // len(row)
            for place, pane in enumerate(row):
                self.frames[pane].setGeometry(
                    place * width, round(top), width - GAP, round(bottom) - round(top) - GAP
                )
            top = bottom

    def _note_heights(self, rows: list[list[int]]) -> list[int]:
        return [max(self.frames[pane].note_height(self.width() // len(row)) for pane in row) for row in rows]

    def _draw(self, share: float) -> None:
        self._syncing = True  # a pane whose range shrinks must not drag the others along
        for row in self._fit.rows if self._fit and self.frames else ():
            for pane in row:
                frame, layout, zoom = self.frames[pane], self.layouts[pane], self.zoom
                box = frame_of([self.layouts[other].bounds for other in row], layout.bounds)
                earlier = self._earlier.get(frame.pane.role) if share < 1 and frame.pane else None
                if earlier and alike(earlier[0], layout):
                    old_layout, old_box, old_zoom = earlier
                    layout, zoom = between(old_layout, layout, share), old_zoom + (zoom - old_zoom) * share
                    box = Box(*(old + (new - old) * share for old, new in zip(old_box, box, strict=True)))
                frame.view.show_tree(layout, box, zoom)
        self._syncing = False
        if self.frames:
            self._follow_scroll(self.frames[0].view)

    def _follow_scroll(self, leader: DiagramView) -> None:
        if self._syncing or leader not in (frame.view for frame in self.frames):
            return
        self._syncing = True
        hidden_below = leader.verticalScrollBar().maximum() - leader.verticalScrollBar().value()
        for frame in self.frames:
            frame.view.horizontalScrollBar().setValue(leader.horizontalScrollBar().value())
            if frame.view.frame.bottom == leader.frame.bottom:  # or else their words stand at other heights
                frame.view.verticalScrollBar().setValue(
                    frame.view.verticalScrollBar().maximum() - hidden_below
                )
        self._syncing = False
