"""What the marks in the trees mean."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.drawing import legend
from core.drawing.diagram import Mark
from core.workspace.workspace import Workspace
from gui.theme import Theme
from gui.trees.painting import measure, paint
from gui.trees.pane_grid import PaneGrid

_BLAME = [Mark.PLAIN, Mark.PARSER, Mark.INTRODUCED, Mark.FORGIVEN]


class Legend(QWidget):
    def __init__(self, workspace: Workspace, grid: PaneGrid, theme: Theme) -> None:
        super().__init__()
        self.workspace, self.grid, self.theme = workspace, grid, theme
        self.entries: list[legend.Entry] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        grid.drawn.connect(self._refresh)
        grid.found_changed.connect(self._refresh)

    def sizeHint(self) -> QSize:
        return QSize(100, int(legend.HEIGHT))

    def _refresh(self) -> None:
        entries = self._entries()
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(", ".join(entry.title for entry in entries))
            self.update()

    def _entries(self) -> list[legend.Entry]:
        """It holds what could appear, so that it stays still from sentence to sentence."""
        space = self.workspace
        parse = space.document.parse if space.compared is None and not space.document.versions else None
        inverted = parse and space.document.has_ud and not parse.representation.is_ud
        marks = [] if not parse else _BLAME if inverted else _BLAME[:2]
        if space.document.versions and space.compared is None:
            marks = [Mark.DIFFERENT]
        elif not space.representation.is_ud or space.compared is not None:
            marks = [*marks, Mark.CHANGED]
        marks = marks + [Mark.ENHANCED] * (space.look.enhanced and space.document.has_ud)
        drawn = {arc.mark for layout in self.grid.layouts for arc in layout.diagram.arcs}
        marks += [mark for mark in Mark if mark in drawn - {*marks, Mark.PLAIN}]
        others = {
            legend.WRONG_HEAD: parse,
            legend.WRONG_LABEL: parse,
            legend.CULPRIT: inverted,
            legend.FOUND: self.grid.emphasis.found,
        }
        return legend.entries_of(marks) + [entry for entry, shown in others.items() if shown]

    def paintEvent(self, event: QPaintEvent) -> None:
        needed = sum(entry.width(measure) for entry in self.entries)
        zoom = min(0.95, self.width() / max(needed, 1))
        with QPainter(self) as painter:
            painter.translate((self.width() - needed * zoom) / 2, self.height() / 2)
            painter.scale(zoom, zoom)
            painter.translate(legend.SIGN_MIDDLE, 0)
            for entry in self.entries:
                paint(painter, entry.shapes(), self.theme.colours)
                painter.translate(entry.width(measure), 0)
