"""A figure as SVG, PDF or PNG. Qt measures its texts, and paints PDF and PNG."""

from math import ceil, sqrt

from PySide6.QtCore import QBuffer, QMarginsF, QMimeData, QSizeF
from PySide6.QtGui import QColor, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter

from core.drawing.figure import Figure, compose
from core.drawing.geometry import Type
from core.drawing.palette import palette
from core.drawing.svg import svg_of
from core.workspace.figures import Output
from gui.trees.painting import font, image_of, measure, paint_sheet

POINTS_PER_PIXEL = 10 / Type.WORD  # on paper the words are of 10 points, like the text round them
LARGEST_PAGE = 14_400  # points; the limit of PDF
PNG_ZOOM = 3.0
LARGEST_PNG_SIDE, MOST_PNG_PIXELS = 30_000, 48_000_000


def draw(figure: Figure, suffix: str) -> Output:
    return {".svg": _svg, ".pdf": _pdf, ".png": _png}[suffix](figure)


def for_clipboard(figure: Figure) -> QMimeData:
    """A program that pastes it takes the form that it knows."""
    data = QMimeData()
    data.setImageData(_image(figure)[0])
    data.setData("image/svg+xml", _svg(figure).content)
    return data


def colours_of(figure: Figure) -> dict[str, QColor]:
    return {role: QColor(name) for role, name in palette(figure.scheme).items()}


def _svg(figure: Figure) -> Output:
    return Output(svg_of(figure, compose(figure, measure), QFontInfo(font(Type.WORD)).family()).encode())


def _pdf(figure: Figure) -> Output:
    sheet, buffer = compose(figure, measure), QBuffer()
    zoom = min(POINTS_PER_PIXEL, LARGEST_PAGE / max(sheet.width, sheet.height))
    size = QSizeF(ceil(sheet.width * zoom), ceil(sheet.height * zoom))
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(figure.title)
    writer.setCreator("treebench")
    writer.setResolution(72)
    writer.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(zoom, zoom)
        whole_page = sheet._replace(width=size.width() / zoom, height=size.height() / zoom)
        paint_sheet(painter, whole_page, colours_of(figure))
    return Output(bytes(buffer.data().data()))


def _image(figure: Figure) -> tuple[QImage, float]:
    sheet = compose(figure, measure)
    zoom = min(
        PNG_ZOOM,
        LARGEST_PNG_SIDE / max(sheet.width, sheet.height),
        sqrt(MOST_PNG_PIXELS / (sheet.width * sheet.height)),
    )
    image = image_of(sheet, colours_of(figure), zoom)
    dots_per_metre = round(zoom / POINTS_PER_PIXEL * 72 / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return image, zoom


def _png(figure: Figure) -> Output:
    (image, zoom), buffer = _image(figure), QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    remark = "The figure is too large for a sharp PNG; SVG and PDF keep every detail." * (zoom < 1)
    return Output(bytes(buffer.data().data()), remark)
