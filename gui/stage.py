"""The window as an audience sees it: large trees, and no panels. The tour and presenting share it."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QTransform
from PySide6.QtWidgets import QFrame, QGraphicsProxyWidget, QGraphicsScene, QGraphicsView, QWidget

from gui.edit_lock import EditLock

if TYPE_CHECKING:
    from gui.window import Window

WIDTH, HEIGHT = 1080, 608  # things look as they would in a window of this size, on any screen
TREES_PAGE = 1
UNLIMITED = 2**24 - 1  # Qt's largest size


class Magnifier(QGraphicsView):
    """Shows a live widget larger. It is painted at that size, so lines and text stay sharp."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.factor = 1.0
        scene = QGraphicsScene(self)
        self.proxy = QGraphicsProxyWidget()
        scene.addItem(self.proxy)
        self.setScene(scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # files dropped on it go to the window
        self.viewport().setAcceptDrops(False)
        self.viewport().setAutoFillBackground(False)

    def hold(self, widget: QWidget) -> None:
        widget.setParent(None)
        widget.setWindowFlag(Qt.WindowType.BypassGraphicsProxyWidget)  # its dialogs stay real windows
        self.proxy.setWidget(widget)
        widget.show()
        self.proxy.show()

    def release(self) -> QWidget:
        widget = self.proxy.widget()
        self.proxy.setWidget(None)  # type: ignore[arg-type]
        return widget

    def magnify(self, factor: float) -> None:
        self.factor = factor
        self.setTransform(QTransform.fromScale(factor, factor))
        room = QRectF(0, 0, self.width() // factor, self.height() // factor)
        self.proxy.setGeometry(room)
        self.setSceneRect(room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.magnify(self.factor)

    def place_of(self, part: QWidget) -> QRect:
        """Where a part of the widget appears in this view."""
        return self.mapFromScene(self.proxy.subWidgetRect(part)).boundingRect()


class Stage(QObject):
    resized = Signal()
    closing = Signal()  # the window is about to store its layout
    changed = Signal()  # someone came or left

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.window = window
        self.users: list[QObject] = []
        self.magnifier: Magnifier | None = None
        self._docks_were_away = False
        self._lock: EditLock | None = None

    @cached_property
    def _kept_magnifier(self) -> Magnifier:
        """With a deleted scene, PySide would drop its handles on the trees' viewports, which editing uses."""
        return Magnifier(self.window)

    @property
    def factor(self) -> float:
        return max(1.0, min(self.window.width() / WIDTH, self.window.height() / HEIGHT))

    def enter(self, user: QObject) -> None:
        self.users.append(user)
        if self.magnifier is None:
            self._docks_were_away = self.window.docks.put_away
            self._lock = EditLock(self.window)
            self.put_docks_away(True)
            fold(self.window.status, True)
            self.magnifier = self._kept_magnifier
            self.magnifier.hold(self._take_trees())
            self.magnifier.magnify(self.factor)
            self._put_trees(self.magnifier)
            self.window.installEventFilter(self)
            self.window.bench.workspace.opened.subscribe(self.show_trees)
        self.changed.emit()

    def leave(self, user: QObject) -> None:
        self.users.remove(user)
        if self.magnifier and self._lock and not self.users:
            self._lock.release()
            self.window.removeEventFilter(self)
            self.window.bench.workspace.opened.unsubscribe(self.show_trees)
            self._take_trees()
            magnifier, self.magnifier = self.magnifier, None
            self._put_trees(magnifier.release())
            fold(self.window.status, False)
            self.put_docks_away(self._docks_were_away)
        self.changed.emit()

    def put_docks_away(self, away: bool) -> None:
        if self.window.docks.put_away != away:
            self.window.docks.toggle_all()

    def show_trees(self) -> None:
        if len(self.window.bench.workspace.document.gold):
            self.window.pages.setCurrentIndex(TREES_PAGE)
            self.focus_trees()

    def focus_trees(self) -> None:
        (self.magnifier or self.window.panes).setFocus()
        self.window.panes.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.closing.emit()
        elif event.type() == QEvent.Type.Resize and self.magnifier:
            self.magnifier.magnify(self.factor)
            self.resized.emit()
        return False

    def _take_trees(self) -> QWidget:
        page = self.window.pages.widget(TREES_PAGE)
        assert page
        self.window.pages.removeWidget(page)
        return page

    def _put_trees(self, page: QWidget) -> None:
        self.window.pages.insertWidget(TREES_PAGE, page)
        self.show_trees()


def fold(bar: QWidget, folded: bool) -> None:
    """Hiding would not do: a hidden menu bar loses its shortcuts, and a hidden toolbar is remembered."""
    bar.setMaximumHeight(0 if folded else UNLIMITED)
