"""The trees on show, sent to a file or the clipboard in the finish that was last chosen."""

import re
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.drawing.figure import Figure
from core.files import file_title
from core.workspace.figures import FORMATS, SCHEMES, Finish, figure_of, latex, save
from core.workspace.notice import Notice
from gui.bench import Bench
from gui.figures import formats
from gui.trees.pane_grid import PaneGrid


class Exporter:
    def __init__(self, bench: Bench, grid: PaneGrid) -> None:
        self.settings, self.workspace, self.grid = bench.settings, bench.workspace, grid
        scheme, suffix = (self.settings.value(f"figure/{key}") for key in ("scheme", "format"))
        parts = (bool(self.settings.value(f"figure/{key}", True, bool)) for key in Finish._fields[1:])
        self.finish = Finish(next((each for each in SCHEMES if each == scheme), "light"), *parts)
        self.suffix = next((each for each in FORMATS if each == suffix), ".svg")
        self.only: int | None = None  # one pane, counted from 0; None for all

    def choose(self, finish: Finish, suffix: str) -> None:
        self.finish, self.suffix = finish, suffix
        for key, value in {**finish._asdict(), "format": suffix}.items():
            self.settings.setValue(f"figure/{key}", value)

    def figure(self) -> Figure:
        assert self.workspace.view
        panes = [pane for row in self.grid.rows for pane in row]
        rows = self.grid.rows if self.only is None else [panes[self.only : self.only + 1] or panes]
        return figure_of(rows, self.workspace.view.sentence, self.grid.emphasis, self.finish)

    def file_name(self) -> str:
        document = self.workspace.document
        title = file_title(document.path) if document.path else "sentence"
        return re.sub(r"[^\w-]+", "-", f"{title}-{document.index + 1}") + self.suffix

    def save(self, figure: Figure, path: Path) -> None:
        """The figure is given, since the panes may have changed while the user chose the path."""
        with self.workspace.reporting():
            self._tell(f"Saved {path.name}.", save(figure, path, formats.draw))

    def copy_picture(self) -> None:
        QApplication.clipboard().setMimeData(formats.for_clipboard(self.figure()))
        self._tell("Copied the figure as a picture.")

    def copy_tikz(self) -> None:
        output = latex(self.figure(), standalone=False)
        QApplication.clipboard().setText(output.content.decode())
        self._tell("Copied the figure as TikZ.", output.remark)

    def _tell(self, done: str, remark: str = "") -> None:
        self.workspace.notified.emit(Notice(f"{done} {remark}".strip(), "note"))
