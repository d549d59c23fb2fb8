"""A sheet as SVG. Its words are text, and the same figure always gives the same bytes."""

from collections.abc import Mapping
from html import escape

from core.drawing.diagram import first_direction
from core.drawing.figure import Figure, Sheet
from core.drawing.geometry import Point
from core.drawing.palette import palette
from core.drawing.shapes import BASELINE, DASHES, OUTLINE, Line, Polygon, Shape, Text, corners

LARGEST_SIDE = 16_000  # pixels; renderers refuse a picture of about twice that


def svg_of(figure: Figure, sheet: Sheet, font_family: str) -> str:
    """`font_family` is the one that the sheet was measured in."""
    colours = palette(figure.scheme)
    zoom = min(1, LARGEST_SIDE / max(sheet.width, sheet.height))
    family = font_family.replace("'", "")
    root = _attributes(
        xmlns="http://www.w3.org/2000/svg",
        width=sheet.width * zoom,
        height=sheet.height * zoom,
        viewBox=f"0 0 {_point((sheet.width, sheet.height))}",
        font_family=f"'{family}', Helvetica, Arial, sans-serif",
        text_anchor="middle",
        role="img",
    )
    about = {"title": figure.title, "desc": figure.description}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f"<svg {root}>",
        *(f"<{tag}>{escape(text, quote=False)}</{tag}>" for tag, text in about.items() if text),
        f"<rect {_attributes(width=sheet.width, height=sheet.height, fill=colours['paper'])}/>",
    ]
    for x, y, shapes in sheet.groups:
        lines.append(f'<g transform="translate({_point((x, y))})">')
        lines += [f"  {_element(shape, colours)}" for shape in shapes]
        lines.append("</g>")
    return "\n".join([*lines, "</svg>", ""])


def _element(shape: Shape, colours: Mapping[str, str]) -> str:
    if isinstance(shape, Text):
        backwards = not shape.flush_left and first_direction(shape.text) > 0
        attributes = _attributes(
            x=shape.x,
            y=shape.y + BASELINE * shape.type,
            font_size=int(shape.type),
            fill=colours[shape.colour],
            text_anchor="start" if shape.flush_left else None,
            direction="rtl" if backwards else None,
        )
        spaces = ' xml:space="preserve"' * ("  " in shape.text)
        return f"<text {attributes}{spaces}>{escape(shape.text, quote=False)}</text>"
    if isinstance(shape, Line):
        bends = (
            f"L{_point(start)}" + f"Q{_point(bend)} {_point(end)}" * bool(shape.corner)
            for start, bend, end in corners(shape.points, shape.corner)
        )
        course = f"M{_point(shape.points[0])}{''.join(bends)}L{_point(shape.points[-1])}"
        return f'<path d="{course}" fill="none" {_stroke(colours[shape.colour], shape.width, shape.dashed)}/>'
    if isinstance(shape, Polygon):
        return f'<polygon points="{" ".join(map(_point, shape.points))}" fill="{colours[shape.colour]}"/>'
    box, fill = shape.box, colours[shape.fill] if shape.fill else "none"
    attributes = _attributes(
        x=box.left, y=box.top, width=box.width, height=box.height, rx=shape.corner or None, fill=fill
    )
    outline = f" {_stroke(colours[shape.outline], OUTLINE, shape.dashed)}" if shape.outline else ""
    return f"<rect {attributes}{outline}/>"


def _stroke(colour: str, width: float, dashed: bool) -> str:
    dashes = " ".join(decimal(width * length) for length in DASHES) if dashed else None
    return _attributes(stroke=colour, stroke_width=width, stroke_dasharray=dashes)


def _attributes(**values: str | float | None) -> str:
    return " ".join(
        f'{name.replace("_", "-")}="{_quoted(value) if isinstance(value, str) else decimal(value)}"'
        for name, value in values.items()
        if value is not None
    )


def _quoted(text: str) -> str:
    return escape(text, quote=False).replace('"', "&quot;")


def _point(point: Point) -> str:
    return " ".join(map(decimal, point))


def decimal(number: float) -> str:
    """To two places, with no needless zeros, no exponent and no minus before 0."""
    return f"{number:z.2f}".rstrip("0").rstrip(".")
