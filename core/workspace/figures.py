"""Panes as a figure. The window and `treebench render` both come this way."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from core.drawing.diagram import printable, shorten
from core.drawing.figure import Figure, Panel
from core.drawing.palette import Scheme
from core.drawing.shapes import NO_EMPHASIS, Emphasis
from core.errors import FileError
from core.files import write_file
from core.treebank import Sentence
from core.workspace.panes import Pane, Row

LONGEST_CAPTION = 160
FORMATS = {".svg": "SVG", ".pdf": "PDF", ".png": "PNG", ".tex": "LaTeX document", ".tikz": "TikZ to paste"}
LATEX = (".tex", ".tikz")
SCHEMES: dict[Scheme, str] = {
    "light": "Colour on white",
    "print": "Black and white",
    "dark": "Colour on dark",
}


class Finish(NamedTuple):
    """How a figure differs from the screen."""

    scheme: Scheme = "light"
    titles: bool = True
    legend: bool = True
    highlights: bool = True


class Output(NamedTuple):
    content: bytes
    remark: str = ""  # what the user should know of it


Draw = Callable[[Figure, str], Output]  # in the format of a suffix; it needs fonts, and so Qt


def save(figure: Figure, path: Path, draw: Draw) -> str:
    """In the format that the suffix names. Returns a remark, if there is one."""
    suffix = format_of(path)
    output = latex(figure, standalone=suffix == ".tex") if suffix in LATEX else draw(figure, suffix)
    write_file(path, output.content)
    return output.remark


def latex(figure: Figure, standalone: bool) -> Output:
    from core.drawing.tikz import tikz_of

    text, engine = tikz_of(figure, standalone)
    return Output(text.encode(), f"Compile it with {engine}.")


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise FileError(path, None, f"A figure’s name must end in one of {', '.join(FORMATS)}.")
    return path.suffix.lower()


def emphasis_in(pane: Pane, emphasis: Emphasis) -> Emphasis:
    """The culprit is lit only in the parser's own output."""
    return emphasis if pane.raw else emphasis._replace(culprit=0)


def figure_of(rows: Sequence[Row], sentence: Sentence, emphasis: Emphasis, finish: Finish) -> Figure:
    lit = emphasis._replace(pointed=0) if finish.highlights else NO_EMPHASIS

    def panel(pane: Pane) -> Panel:
        captions = (
            shorten(text, LONGEST_CAPTION) for text in (pane.title * finish.titles, pane.note) if text
        )
        return Panel(pane.diagram, tuple(captions), emphasis_in(pane, lit))

    return Figure(
        [[panel(pane) for pane in row] for row in rows],
        printable(sentence.text),
        printable("; ".join(pane.title for row in rows for pane in row)),
        finish.scheme,
        finish.legend,
    )
