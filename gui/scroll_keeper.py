"""Holds the trees' place while the window changes size."""

from PySide6.QtCore import QObject, Qt, QTimer

from gui.trees.sentence_panes import SentencePanes

SETTLE_MILLISECONDS = 1000  # the window manager resizes in several steps, and does not say which is the last


class ScrollKeeper(QObject):
    def __init__(self, panes: SentencePanes) -> None:
        super().__init__(panes)
        self.panes = panes
        self._share: float | None = None  # of the way from left to right
        self._settling = QTimer(self, singleShot=True, interval=SETTLE_MILLISECONDS)
        panes.workspace.view_changed.subscribe(self._forget)
        panes.workspace.selection_changed.subscribe(self._forget)

    def hold(self) -> None:
        """A sentence that fits now goes back to the place that it had before."""
        for frame in self.panes.frames[:1]:
            bar = frame.view.horizontalScrollBar()
            settled = self._share is None or not self._settling.isActive()
            if bar.maximum() and settled:
                self._share = bar.value() / bar.maximum()
            elif self._share is None:
                self._share = float(frame.view.tree.diagram.right_to_left)
            bar.rangeChanged.connect(self._scroll, Qt.ConnectionType.UniqueConnection)
            self._settling.start()

    def _forget(self) -> None:
        self._share = None

    def _scroll(self) -> None:
        QTimer.singleShot(0, self, self._restore)  # after all the panes have their new ranges

    def _restore(self) -> None:
        if self._settling.isActive() and self._share is not None and self.panes.frames:
            bar = self.panes.frames[0].view.horizontalScrollBar()
            bar.setValue(round(self._share * bar.maximum()))
