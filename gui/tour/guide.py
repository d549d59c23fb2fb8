"""The tour while it runs: it arranges the window for each step, and puts it back afterwards."""

from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QWidget

from core.drawing.arrangement import Arrangement
from core.tour.walk import Walk
from gui.key_catcher import KeyCatcher
from gui.stage import Stage
from gui.tour.caption_bar import CaptionBar
from gui.tour.exhibit_page import ExhibitPage
from gui.tour.ring import Ring

GAP = 8
PANEL_PIXELS = 12


class Guide(QObject):
    left = Signal()

    def __init__(self, stage: Stage, walk: Walk) -> None:
        super().__init__(stage)
        self.stage, self.walk, self.window = stage, walk, stage.window
        window, bench = self.window, stage.window.bench
        self._chosen = window.panes.arrangement, window.panes.chosen_zoom, window.contentsMargins()
        self._dock: QDockWidget | None = None
        self.bar = CaptionBar(window, bench.theme, self.back, self.onward, self.leave)
        self.ring = Ring(window, bench.theme, self._target)
        self.page = ExhibitPage(bench, next(step.exhibit for step in walk.steps if step.exhibit))
        window.pages.addWidget(self.page)
        keys = dict.fromkeys(["Space", "PgDown"], self.onward) | {"Esc": self.leave}
        self._keys = KeyCatcher(window, keys | dict.fromkeys(["Shift+Space", "PgUp", "Backspace"], self.back))
        walk.changed.subscribe(self._describe)
        bench.workspace.notified.subscribe(self.bar.show_note)
        bench.theme.changed.connect(self._describe)
        stage.resized.connect(self._place_bar)
        stage.closing.connect(self.leave)
        stage.enter(self)
        self.bar.show()
        self.go_to(0)
        self._place_bar()

    def onward(self) -> None:
        if self.walk.position + 1 < len(self.walk.steps):
            self.go_to(self.walk.position + 1)
        else:
            self.leave()

    def back(self) -> None:
        self.go_to(max(self.walk.position - 1, 0))

    def leave(self) -> None:
        window, (arrangement, zoom, margins) = self.window, self._chosen
        self._keys.stop()
        self.ring.timer.stop()
        window.bench.workspace.notified.unsubscribe(self.bar.show_note)
        self.stage.resized.disconnect(self._place_bar)
        self.stage.closing.disconnect(self.leave)
        self._show_panel("")
        self.page.chart.show_chart(None)
        window.pages.removeWidget(self.page)
        window.setContentsMargins(margins)
        window.panes.arrangement, window.panes.chosen_zoom = arrangement, zoom
        self.stage.show_trees()
        self.stage.leave(self)
        self.walk.leave()
        for part in (self.bar, self.ring, self.page):
            part.hide()
            part.deleteLater()
        self.deleteLater()
        self.left.emit()

    def go_to(self, position: int) -> None:
        window, step = self.window, self.walk.steps[position]
        window.panes.arrangement, window.panes.chosen_zoom = Arrangement.AUTOMATIC, None
        self.stage.show_trees()
        self._show_panel(step.panel)
        self._lay_out()  # now, since a later change of size would cut the arcs' glide short
        self.walk.go_to(position)
        if step.rows:
            window.panes.show_rows(step.rows)
        if step.toggle:
            window.docks.toggles.unfold_only(step.toggle)
        if step.exhibit:
            window.pages.setCurrentWidget(self.page)
        self._describe()
        self.ring.follow()

    def _lay_out(self) -> None:
        for widget in (self.window, self.window.centralWidget()):
            if widget and (layout := widget.layout()):
                layout.activate()

    def _show_panel(self, title: str) -> None:
        """While the docks are away, they keep the user's layout whatever is done to them."""
        docks = self.window.docks
        self.stage.put_docks_away(True)
        if self._dock:
            self._dock.hide()
            self._dock.setStyleSheet("")
        panel = {"Representation": docks.toggles, "Scores": docks.results}.get(title)
        self._dock = next(
            (dock for dock in self.window.findChildren(QDockWidget) if dock.widget() is panel), None
        )
        if panel is docks.results:
            docks.results.setCurrentWidget(docks.scores)
        if self._dock:
            self._dock.setStyleSheet(f"* {{ font-size: {round(PANEL_PIXELS * self.stage.factor)}px }}")
            self._dock.show()
            width, height = self.window.width(), self.window.height()
            self.window.resizeDocks([self._dock], [width // 4], Qt.Orientation.Horizontal)
            self.window.resizeDocks([self._dock], [height // 4], Qt.Orientation.Vertical)

    def _describe(self) -> None:
        self.bar.show_step(self.walk)

    def _place_bar(self) -> None:
        window, margins = self.window, self._chosen[2]
        self.bar.magnify(self.stage.factor)
        self.page.magnify(self.stage.factor)
        height = self.bar.minimumSizeHint().height()
        self.bar.setGeometry(GAP, window.height() - height - GAP, window.width() - 2 * GAP, height)
        window.setContentsMargins(margins.left(), margins.top(), margins.right(), height + 2 * GAP)

    def _target(self) -> QRect | None:
        step, magnifier = self.walk.step, self.stage.magnifier
        if step.exhibit:
            return self._in_window(self.page, self.page.row_place())
        if step.toggle and (line := self.window.docks.toggles.segments[step.toggle].parentWidget()):
            return self._in_window(line, line.rect().adjusted(-3, 0, 1, 0))
        if magnifier and self.walk.workspace.document.index == step.sentence:
            for frame in self.window.panes.frames:
                if frame.pane and frame.pane.role == step.pane:
                    return self._in_window(magnifier, magnifier.place_of(frame))
        return None

    def _in_window(self, widget: QWidget, place: QRect | None) -> QRect | None:
        if place is None or widget.visibleRegion().isEmpty():
            return None
        return place.translated(widget.mapTo(self.window, QPoint()))
