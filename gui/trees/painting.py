"""Shapes onto a QPainter."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QStaticText,
    QTextLayout,
    QTransform,
)

from core.drawing.diagram import Diagram
from core.drawing.figure import Sheet, compose, side_by_side
from core.drawing.geometry import Point, Type
from core.drawing.shapes import BASELINE, DASHES, OUTLINE, Line, Polygon, Shape, Text, corners


@cache
def font(kind: Type) -> QFont:
    result = QFont()
    result.setPixelSize(kind.value)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # widths then scale with the zoom
    return result


@cache
def _metrics(kind: Type) -> QFontMetricsF:
    return QFontMetricsF(font(kind))


@lru_cache(maxsize=20_000)
def measure(text: str, kind: Type) -> float:
    return _metrics(kind).horizontalAdvance(text)


@lru_cache(maxsize=5000)
def _shaped(text: str, kind: Type) -> tuple[QStaticText, float, float]:
    """The text, shaped once, and the way from its middle to its top left corner."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), font(kind))
    # A fallback font may be taller than the main one, which would push its baseline down.
    layout = QTextLayout(text, font(kind))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return shaped, -measure(text, kind) / 2, BASELINE * kind - line.ascent()


def paint(painter: QPainter, shapes: Iterable[Shape], colours: Mapping[str, QColor]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    text_type, text_colour = None, None  # Qt is told only of changes
    for shape in shapes:
        if isinstance(shape, Text):
            x, y, text, kind, colour, flush_left = shape
            if kind is not text_type:
                painter.setFont(font(text_type := kind))
            if colour != text_colour:
                painter.setPen(colours[text_colour := colour])
            shaped, left, top = _shaped(text, kind)
            painter.drawStaticText(QPointF(x if flush_left else x + left, y + top), shaped)
        elif isinstance(shape, Line):
            pen = _pen(colours[shape.colour].rgb(), shape.width, shape.dashed)
            painter.strokePath(_path(shape.points, shape.corner), pen)
        elif isinstance(shape, Polygon):
            painter.fillPath(_path(shape.points, 0), colours[shape.colour])
        else:
            left, top, right, bottom = shape.box
            box = QRectF(left, top, right - left, bottom - top)
            if (
                shape.fill and not shape.outline and (shape.fill == "paper" or not shape.corner)
            ):  # no corner shows
                painter.fillRect(box, colours[shape.fill])
                continue
            painter.setPen(
                _pen(colours[shape.outline].rgb(), OUTLINE, shape.dashed)
                if shape.outline
                else Qt.PenStyle.NoPen
            )
            painter.setBrush(colours[shape.fill] if shape.fill else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, shape.corner, shape.corner)
            text_colour = None


@cache
def _pen(colour: int, width: float, dashed: bool) -> QPen:
    pen = QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern(DASHES)
    return pen


@lru_cache(maxsize=4000)  # panes share most of their arcs
def _path(points: tuple[Point, ...], corner: float) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(*points[0])
    for start, bend, end in corners(points, corner):
        path.lineTo(*start)
        if corner:
            path.quadTo(*bend, *end)
    path.lineTo(*points[-1])
    return path


def picture(diagrams: Sequence[Diagram], colours: Mapping[str, QColor], zoom: float) -> QImage:
    """Side by side, without titles."""
    return image_of(compose(side_by_side(diagrams), measure), colours, zoom)


def image_of(sheet: Sheet, colours: Mapping[str, QColor], zoom: float) -> QImage:
    image = QImage(ceil(sheet.width * zoom), ceil(sheet.height * zoom), QImage.Format.Format_RGB32)
    image.fill(colours["paper"])
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        paint_sheet(painter, sheet, colours)
    return image


def paint_sheet(painter: QPainter, sheet: Sheet, colours: Mapping[str, QColor]) -> None:
    painter.fillRect(QRectF(0, 0, sheet.width, sheet.height), colours["paper"])
    for x, y, shapes in sheet.groups:
        painter.translate(x, y)
        paint(painter, shapes, colours)
        painter.translate(-x, -y)
