"""A figure for LaTeX's tikz-dependency."""

from collections.abc import Iterator
from itertools import zip_longest

from core.drawing.diagram import Diagram
from core.drawing.figure import Figure, laid_out, legend_of
from core.drawing.geometry import Type
from core.drawing.legend import Entry
from core.drawing.shapes import Line, Plate
from core.drawing.svg import decimal
from core.drawing.tex_text import estimate
from core.drawing.tikz_panel import Dependency
from core.drawing.tikz_styles import CUES, Styles, em

LARGEST_SIDE = 8000  # points. TeX has no length over 16,383, and its smallest letters are wide for their size
LARGEST_USUAL_FONT = 12
CAPTION_SCALE = 0.8
MOST_PARTS_IN_PDFLATEX = 1500  # its memory is fixed, and 3,000 fill it


def tikz_of(figure: Figure, standalone: bool) -> tuple[str, str]:
    """A whole document or a piece to paste, and the engine that it needs."""
    styles = Styles(figure.scheme)
    body = list(_table(figure, styles))
    if figure.scheme == "dark":
        body = [f"\\colorbox{{{styles.colour('paper')}}}{{%", *body, "}%"]
    picture = [r"\begingroup", *styles.definitions(), *body, r"\endgroup"]
    parts = sum(_parts(panel.diagram) for panel in figure.panels)
    engine = "lualatex" if styles.text.scripts or parts > MOST_PARTS_IN_PDFLATEX else "pdflatex"
    preamble = [
        *styles.text.preamble(engine),
        r"\usepackage{amsmath, amssymb}",
        r"\usepackage{tikz-dependency}",
    ]
    if standalone:
        opening = [f"% !TEX program = {engine}", r"\documentclass[border=4pt]{standalone}", *preamble]
        lines = [*opening, r"\begin{document}", *picture, r"\end{document}"]
    else:
        needs = (f"%   {line}" for line in preamble)
        lines = [f"% Compile with {engine}. The preamble needs:", *needs, *picture]
    return "\n".join([*lines, ""]), engine


def _parts(diagram: Diagram) -> int:
    return sum(1 + len(node.rows) for node in diagram.nodes) + len(diagram.arcs) * (1 + diagram.top_down)


def _table(figure: Figure, styles: Styles) -> Iterator[str]:
    rows, entries = laid_out(figure, estimate), legend_of(figure)
    width = max(sum(layout.bounds.width for _, layout in row) for row in rows)
    height = sum(max(layout.bounds.height for _, layout in row) for row in rows)
    if (size := LARGEST_SIDE * Type.WORD / max(width, height)) < LARGEST_USUAL_FONT:
        yield f"\\fontsize{{{decimal(size)}}}{{{decimal(size)}}}\\selectfont"
    (first, first_layout), columns = rows[0][0], max(map(len, rows))
    if len(figure.panels) == 1 and not (entries or first.captions):
        yield from Dependency(styles, first_layout, first.emphasis).lines()
        return

    def small(text: str) -> str:
        return f"\\scalebox{{{CAPTION_SCALE}}}{{\\color{{{styles.colour('muted')}}}{text}}}" if text else ""

    yield f"\\begin{{tabular}}{{@{{}}{'l' * columns}@{{}}}}"
    for row in rows:
        for captions in zip_longest(*(panel.captions for panel, _ in row), fillvalue=""):
            yield " & ".join(small(styles.text(caption)) for caption in captions) + r" \\"
        for place, (panel, layout) in enumerate(row, 1):
            yield from Dependency(styles, layout, panel.emphasis).lines()
            yield "&" if place < len(row) else r"\\ \noalign{\vskip 1ex}"
    for line in _legend(entries, width, styles):
        yield f"\\multicolumn{{{columns}}}{{@{{}}l@{{}}}}{{{small(line)}}} \\\\"
    yield r"\end{tabular}%"


def _legend(entries: list[Entry], width: float, styles: Styles) -> list[str]:
    lines: list[list[str]] = []
    used = width
    for entry in entries:
        if used + entry.width(estimate) > width:
            lines.append([])
            used = 0
        lines[-1].append(f"{_sign(entry, styles)}~{entry.title}")
        used += entry.width(estimate)
    return ["\\quad\n  ".join(line) for line in lines]


def _sign(entry: Entry, styles: Styles) -> str:
    if entry.mark in CUES:
        return styles.cue(entry.mark)
    (shape,) = entry.sign
    if isinstance(shape, Plate):
        left, top, right, bottom = map(em, shape.box)
        path = f"[{styles.plate(shape)}] ({left},{top}) rectangle ({right},{bottom})"
    else:
        assert isinstance(shape, Line)
        points = " -- ".join(f"({em(x)},{em(-y)})" for x, y in shape.points)
        path = f"[{styles.stroke(shape.colour, shape.width / CAPTION_SCALE, shape.dashed)}] {points}"
    return f"\\tikz[baseline=-0.6ex]{{\\path{path};}}"
