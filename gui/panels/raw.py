"""The sentence's own lines."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFontDatabase,
    QMouseEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCursor,
    QTextFormat,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from core.workspace.raw_text import RawText, raw_text
from gui.bench import Bench

COLUMN_GAP = 12


class RawPanel(QTextEdit):
    """The tabs are real, so that what is copied is CoNLL-U; their stops line the columns up."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, lineWrapMode=QTextEdit.LineWrapMode.NoWrap)
        self.setAccessibleName("CoNLL-U")
        self.workspace, self.theme = bench.workspace, bench.theme
        self.raw = RawText([], {})
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        for event in (self.workspace.view_changed, self.workspace.selection_changed):
            event.subscribe(self._refresh)
        self.theme.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            line = self.cursorForPosition(event.position().toPoint()).blockNumber()
            self.workspace.select(next((word for word, its in self.raw.word_lines.items() if its == line), 0))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        raw = raw_text(self.workspace.view.sentence) if self.workspace.view else RawText([], {})
        if raw != self.raw:
            self.raw = raw
            self.setPlainText("\n".join(raw.lines))
            self._set_tab_stops()
            self.verticalScrollBar().setValue(round(self._top_of(raw.word_lines.get(1, 0))) - 4)
        lit = []
        if (line := raw.word_lines.get(self.workspace.word)) is not None:
            lit = [QTextEdit.ExtraSelection()]
            lit[0].cursor = QTextCursor(self.document().findBlockByNumber(line))
            lit[0].format.setBackground(self.theme.colours["halo"])
            lit[0].format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            top, bar, height = round(self._top_of(line)), self.verticalScrollBar(), self.viewport().height()
            if not bar.value() <= top <= bar.value() + height - self.fontMetrics().height():
                bar.setValue(top - height // 2)
        self.setExtraSelections(lit)

    def _top_of(self, line: int) -> float:
        return (
            self.document().documentLayout().blockBoundingRect(self.document().findBlockByNumber(line)).top()
        )

    def _set_tab_stops(self) -> None:
        rows, stops = [line.split("\t") for line in self.raw.lines if not line.startswith("#")], [0.0]
        for place in range(9):
            cells = {row[place] for row in rows if len(row) > place + 1}
            stops.append(
                stops[-1] + max(map(self.fontMetrics().horizontalAdvance, cells), default=0) + COLUMN_GAP
            )
        columns, everything = QTextBlockFormat(), QTextCursor(self.document())
        columns.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # or an Arabic form reverses its line
        columns.setTabPositions([QTextOption.Tab(stop, QTextOption.TabType.LeftTab) for stop in stops[1:]])
        everything.select(QTextCursor.SelectionType.Document)
        everything.mergeBlockFormat(columns)
