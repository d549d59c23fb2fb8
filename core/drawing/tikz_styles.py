"""The colours and styles of a TikZ figure. Lengths are in em, so that it follows the document's font size."""

from core.drawing.diagram import Arc, Mark
from core.drawing.geometry import Type
from core.drawing.palette import Scheme, palette
from core.drawing.shapes import OUTLINE, THICK, Plate, stroke_of
from core.drawing.svg import decimal
from core.drawing.tex_text import Typesetter

SMALL = 0.7  # the scale of labels, which is tikz-dependency's own, and of tags and lines
CUES = {
    Mark.PARSER: r"\pmb{\times}",
    Mark.INTRODUCED: r"\blacktriangle",
    Mark.FORGIVEN: r"\checkmark",
    Mark.DIFFERENT: r"\blacklozenge",
}


def em(pixels: float) -> str:
    return f"{decimal(pixels / Type.WORD)}em"


def listed(*options: str) -> str:
    return ", ".join(filter(None, options))


class Styles:
    """It remembers what has been used, so that only that is defined."""

    def __init__(self, scheme: Scheme) -> None:
        self.text, self._palette = Typesetter(), palette(scheme)
        self._colours: dict[str, str] = {}
        self._styles: dict[str, str] = {}

    def definitions(self) -> list[str]:
        return [
            *(f"\\definecolor{{{name}}}{{HTML}}{{{code}}}%" for name, code in sorted(self._colours.items())),
            *(f"\\depstyle{{{name}}}{{{style}}}%" for name, style in sorted(self._styles.items())),
        ]

    def colour(self, role: str) -> str:
        name = "tree" + role.title().replace("_", "")
        self._colours[name] = self._palette[role][1:]
        return name

    def named(self, name: str, *options: str) -> str:
        self._styles[name] = listed(*options)
        return name

    def cue(self, mark: Mark) -> str:
        return f"\\textcolor{{{self.colour(mark.value)}}}{{${CUES[mark]}$}}" if mark in CUES else ""

    def stroke(self, role: str, width: float = OUTLINE, dashed: bool = False) -> str:
        return listed(
            f"draw={self.colour(role)}", f"line width={em(width * SMALL)}", "densely dashed" * dashed
        )

    def plate(self, plate: Plate) -> str:
        fill = f"fill={self.colour(plate.fill)}" if plate.fill else ""
        outline = self.stroke(plate.outline, dashed=plate.dashed) if plate.outline else ""
        return listed(fill, outline, f"rounded corners={em(plate.corner * SMALL)}" * bool(plate.corner))

    def arch(self, arc: Arc) -> str:
        role, width, dashed = stroke_of(arc)
        line = listed(self.colour(role), self.stroke(role, width, dashed), "-" * (arc.mark is Mark.MEMBER))
        name = arc.mark.name.lower() if width == THICK or dashed else "plain"
        return self.named(f"{name} arc", f"edge style={{{line}}}", "rounded corners=0.3em")
