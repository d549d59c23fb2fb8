"""Export, with a preview."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QSizePolicy, QWidget

from core.drawing.figure import Figure, compose
from core.drawing.tikz import tikz_of
from core.workspace.figures import FORMATS, LATEX, SCHEMES, Finish
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_save
from gui.dialogs.dialog import Dialog
from gui.figures.exporter import Exporter
from gui.figures.formats import POINTS_PER_PIXEL, colours_of
from gui.trees.painting import measure, paint_sheet
from gui.widgets import ShortLabel, button, column, combo, row

LARGEST_ZOOM = 1.3
BORDER = 16


class Preview(QWidget):
    def __init__(self, bench: Bench, figure: Figure) -> None:
        super().__init__()
        self.theme = bench.theme
        self.setAccessibleName("Preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_figure(figure)

    def sizeHint(self) -> QSize:
        return QSize(960, 440)

    def show_figure(self, figure: Figure) -> None:
        self.sheet, self.colours = compose(figure, measure), colours_of(figure)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, width, height = self.sheet, self.width(), self.height()
        zoom = min((width - 2 * BORDER) / sheet.width, (height - 2 * BORDER) / sheet.height, LARGEST_ZOOM)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.theme.colours["grid"])
            painter.translate((width - sheet.width * zoom) // 2, (height - sheet.height * zoom) // 2)
            painter.scale(zoom, zoom)
            paint_sheet(painter, sheet, self.colours)


class ExportDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget, exporter: Exporter) -> None:
        super().__init__(parent, "Export the figure", "Save…")
        self.bench, self.exporter, self.owner = bench, exporter, parent
        titles = [pane.title for panes in exporter.grid.rows for pane in panes]
        self.panes = combo("Panes", ["All panes", *titles], 16)
        self.panes.setEnabled(len(titles) > 1)
        self.scheme = combo("Colours", SCHEMES.values(), 14)
        self.scheme.setCurrentIndex(list(SCHEMES).index(exporter.finish.scheme))
        self.format = combo("Format", FORMATS.values(), 14)
        self.format.setCurrentIndex(list(FORMATS).index(exporter.suffix))
        self.parts = [QCheckBox(text) for text in ("&Titles", "&Legend", "&Highlights")]
        for box, shown in zip(self.parts, exporter.finish[1:], strict=True):
            box.setChecked(shown)
            box.toggled.connect(self._refresh)
        for choice in (self.format, self.scheme, self.panes):
            choice.currentIndexChanged.connect(self._refresh)
        self.preview, self.remark = Preview(bench, exporter.figure()), ShortLabel("muted")
        self.copy = button("&Copy", self._copy)
        self.buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        choices = row(self.format, self.scheme, self.panes, None, *self.parts)
        column(
            choices,
            self.preview,
            row(self.remark, self.buttons),
            spacing=16,
            margin=16,
            parent=self,
        )
        self.format.setFocus()
        self.accepted.connect(self._save)
        self._refresh()

    def _refresh(self) -> None:
        exporter = self.exporter
        finish = Finish(list(SCHEMES)[self.scheme.currentIndex()], *(box.isChecked() for box in self.parts))
        exporter.choose(finish, list(FORMATS)[self.format.currentIndex()])
        exporter.only = self.panes.currentIndex() - 1 if self.panes.currentIndex() else None
        figure = exporter.figure()
        self.preview.show_figure(figure)
        if exporter.suffix in LATEX:
            self.remark.setText(
                f"For {tikz_of(figure, False)[1]}. LaTeX will use other fonts than the preview."
            )
        else:
            width, height = (side * POINTS_PER_PIXEL * 2.54 / 72 for side in self.preview.sheet[:2])
            self.remark.setText(f"{width:.1f} × {height:.1f} cm with words of 10 points")

    def _copy(self) -> None:
        (self.exporter.copy_tikz if self.exporter.suffix in LATEX else self.exporter.copy_picture)()
        self.reject()

    def _save(self) -> None:
        exporter = self.exporter
        kinds, save = (
            f"{FORMATS[exporter.suffix]} (*{exporter.suffix})",
            partial(exporter.save, exporter.figure()),
        )
        ask_save(self.bench, self.owner, "Save the figure", kinds, exporter.file_name(), save)
