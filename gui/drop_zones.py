"""Files dragged onto the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from core.workspace.workspace_file import SUFFIX
from gui.bench import Bench
from gui.opening import open_paths
from gui.widgets import label, row


class DropZones(QWidget):
    """Covers the window during a drag. With a treebank open, the side of the drop says what the file is."""

    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__(window)
        self.bench, self.covered = bench, window
        self.gold, self.parse = label("Open as gold", "drop"), label("Add as a parse", "drop")
        for zone in (self.gold, self.parse):
            zone.setAlignment(Qt.AlignmentFlag.AlignCenter)
        row(self.gold, self.parse, spacing=16, margin=24, parent=self)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        window.setAcceptDrops(True)

    def follow(self, event: QDropEvent) -> None:
        if _paths(event):
            event.acceptProposedAction()
            self.parse.setVisible(len(self.bench.workspace.document.gold) > 0)
            for zone in (self.gold, self.parse):
                zone.setProperty("under", (zone is self.parse) == self._is_parse(event))
                zone.style().polish(zone)
            self.setGeometry(self.covered.rect())
            self.raise_()
            self.show()

    def drop(self, event: QDropEvent) -> None:
        self.hide()
        paths = _paths(event)
        rules = [path for path in paths if path.suffix == ".toml"]
        models = [path for path in paths if path.suffix == ".model"]
        treebanks = [path for path in paths if path not in rules + models]
        for path in rules:
            self.bench.rules.load(path)
        if treebanks and (treebanks[0].suffix == SUFFIX or not self._is_parse(event)):
            open_paths(self.bench, self.covered, treebanks)
        else:
            for path in treebanks:
                self.bench.files.open_parse(path)
        for path in models:
            self.bench.files.when_loaded(partial(self.bench.trainer.run_model, path))

    def _is_parse(self, event: QDropEvent) -> bool:
        return len(self.bench.workspace.document.gold) > 0 and event.position().x() > self.covered.width() / 2


def _paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
