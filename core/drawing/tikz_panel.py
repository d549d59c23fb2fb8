"""One diagram as a `dependency` environment, with the levels, ends and room that its layout gives it."""

from collections.abc import Iterator
from itertools import pairwise

from core.drawing.diagram import Mark
from core.drawing.geometry import PlacedArc, PlacedNode, Type
from core.drawing.layout import Layout
from core.drawing.shapes import THICK, Emphasis, Plate, is_framed, pill_of, plate_of, stroke_of
from core.drawing.tex_text import estimate, is_common
from core.drawing.tikz_styles import SMALL, Styles, em, listed

CELL_PADDING = 2.0
CELLS_ON_A_LINE = 6
HALF_A_WORD = 10.0
# The package applies an edge's options three times, so a plain xshift would move its label thrice.
LABEL_SHIFT = r"label shift/.store in=\labelshift, label shift=0pt"


class Dependency:
    """Columns count from the left, so those of a right-to-left sentence run against its words."""

    def __init__(self, styles: Styles, layout: Layout, emphasis: Emphasis) -> None:
        self.styles, self.layout, self.emphasis = styles, layout, emphasis
        self.places = sorted(range(1, len(layout.nodes) + 1), key=lambda place: layout.nodes[place - 1].x)
        self.columns = {place: column for column, place in enumerate(self.places, 1)}
        self.word_rows = 1 + max((len(placed.node.rows) for placed in layout.nodes), default=0)
        diagram = layout.diagram
        self.rows = max(self.word_rows + bool(diagram.tokens), 1 + bool(diagram.empty_nodes))
        # A root's stem cannot leave the middle of its word, so the other ends are measured from it.
        self.stems = {
            (placed.arc.dependent, placed.arc.below): placed.dependent_x
            for placed in layout.arcs
            if not placed.arc.head
        }

    def lines(self) -> Iterator[str]:
        if not self.places:  # an unreadable sentence; a deptext may not be empty
            return
        colour, arcs = self.styles.colour, self.layout.arcs
        style = self.styles.named(
            "tree diagram",
            "baseline=(dependency-1-1.base), edge slant=0pt, edge horizontal padding=0pt",
            LABEL_SHIFT,
            f"label style={{draw=none, fill={colour('paper')}, text={colour('ink')}, xshift=\\labelshift}}",
        )
        yield f"\\begin{{dependency}}[{style}]"
        branches = (line for placed in reversed(arcs) if placed.pill_width for line in self._branch(placed))
        arches = (self._arch(placed) for placed in arcs if not placed.pill_width)
        for lines in (self._words(), self._tokens(), branches, arches, self._plates()):
            yield from (f"  {line}" for line in lines)
        yield r"\end{dependency}%"

    def _cell(self, place: int, row: int = 1) -> str:
        return f"\\wordref{{{row}}}{{{self.columns[place]}}}"

    def _cells(self, placed: PlacedNode) -> list[tuple[str, Type]]:
        node, blank = placed.node, ("", Type.TAG)
        cells = [blank] * (self.rows - 1) * bool(placed.top)
        cells.append((node.form, Type.LABEL if node.boxed else Type.WORD))
        cells += [(text, Type.TAG) for text in node.rows]
        return cells + [blank] * (self.rows - len(cells))

    def _words(self) -> Iterator[str]:
        """A column has the width that TeX gives it, and after it whatever room the layout has added."""
        colour = self.styles.colour
        nodes = [self.layout.nodes[place - 1] for place in self.places]
        columns = [self._cells(node) for node in nodes]
        widths = [max(estimate(*cell) for cell in column) + 2 * CELL_PADDING for column in columns]
        gaps = [
            f" \\&[{em(right.x - left.x - (one + other) / 2)}] "
            for (left, one), (right, other) in pairwise(zip(nodes, widths, strict=True))
        ]
        height, depth = (1.7, 0.3) if all(is_common(node.node.form) for node in nodes) else (2.4, 0.8)
        size = f"inner xsep={em(CELL_PADDING)}, text height={height}ex, text depth={depth}ex"
        small = f"nodes={{scale={SMALL}, text={colour('muted')}}}"
        options = listed(
            f"text={colour('ink')}, nodes={{{size}}}, row sep=-0.2ex",
            *(f"row {row}/.style={{{small}}}" for row in range(2, self.rows + 1)),
        )
        yield f"\\begin{{deptext}}[{options}]"
        for row, cells in enumerate(zip(*columns, strict=True)):
            ends = [*([r" \& "] * len(gaps) if row else gaps), r" \\"]
            texts = [self._text(text, kind, row) + end for (text, kind), end in zip(cells, ends, strict=True)]
            for start in range(0, len(texts), CELLS_ON_A_LINE):
                yield "  " + "".join(texts[start : start + CELLS_ON_A_LINE]).rstrip()
        yield r"\end{deptext}"

    def _text(self, text: str, kind: Type, row: int) -> str:
        """What is boxed has the size and colour of a label, in whichever row."""
        if kind is not Type.LABEL:
            return self.styles.text(text)
        option = f"text={self.styles.colour('ink')}" if row else f"scale={SMALL}"
        return f"|[{option}]| {self.styles.text(text)}"

    def _tokens(self) -> Iterator[str]:
        for token in self.layout.diagram.tokens:
            left, right = sorted((token.first, token.last), key=self.columns.__getitem__)
            level = f"{self._cell(left, self.rows)}.north"
            start, end = f"({self._cell(left)}.west |- {level})", f"({self._cell(right)}.east |- {level})"
            name = f"node[below, scale={SMALL}, inner sep=0.4ex] {{{self.styles.text(token.form)}}}"
            yield f"\\draw[{self.styles.colour('muted')}] {start} -- {name} {end};"

    def _label(self, placed: PlacedArc) -> tuple[str, str]:
        """Its text, and what its plate has beyond the usual."""
        arc, styles = placed.arc, self.styles
        word = 0 if arc.mark is Mark.ENHANCED else self.layout.nodes[arc.dependent - 1].node.word
        glow, cue = self.emphasis.glow(word), styles.cue(arc.mark)
        frame = styles.stroke(arc.mark.value) if is_framed(arc) else ""
        text = cue + "\\," * bool(cue) + styles.text(arc.label)
        return text, listed(frame, f"fill={styles.colour(glow)}" if glow else "")

    def _arch(self, placed: PlacedArc) -> str:
        arc, (label, plate) = placed.arc, self._label(placed)
        options = [self.styles.arch(arc), "edge below" * arc.below, f"label style={{{plate}}}" * bool(plate)]
        height, end = abs(placed.y - placed.foot), f"{{{self.columns[arc.dependent]}}}{{{label}}}"
        if not arc.head:  # it is four units high, from the middle of the word
            return (
                f"\\deproot[{listed(*options, f'edge unit distance={em((height + HALF_A_WORD) / 4)}')}]{end}"
            )

        def offset(x: float, place: int) -> float:
            return x - self.stems.get((place, arc.below), self.layout.nodes[place - 1].x)

        lengths = {
            "edge height": height,
            "edge start x offset": offset(placed.head_x, arc.head),
            "edge end x offset": offset(placed.dependent_x, arc.dependent),
            "label shift": (placed.label_x - (placed.head_x + placed.dependent_x) / 2) / SMALL,
        }
        options += [f"{name}={em(length)}" for name, length in lengths.items() if abs(length) > 0.5]
        return f"\\depedge[{listed(*options)}]{{{self.columns[arc.head]}}}{end}"

    def _branch(self, placed: PlacedArc) -> Iterator[str]:
        """tikz-dependency has no top-down trees, so this is plain TikZ over its words."""
        arc, box, styles = placed.arc, placed.pill_box, self.styles
        node, (label, plate) = self.layout.nodes[arc.dependent - 1].node, self._label(placed)
        pill = styles.plate(pill_of(node, box, self.emphasis))
        name, word = f"word{arc.dependent}", f"({self._cell(arc.dependent)}.north)"
        text = styles.named(
            "branch text",
            f"scale={SMALL}, text={styles.colour('ink')}, inner sep=0.5ex",
            "text height=1.8ex, text depth=0.5ex",
        )
        place = f"(${word} + (0,{em(-(box.top + box.bottom) / 2)})$)"
        yield f"\\node[{text}, {pill}] ({name}) at {place} {{{styles.text(node.form)}}};"
        options = listed(text, "above, rounded corners=0.15em", plate)
        yield f"\\node[{options}] ({name} label) at ({name}.north) {{{label}}};"
        yield f"\\path[{styles.stroke('guide', 1.0)}] ({name}) -- {word};"
        if arc.head or stroke_of(arc)[1] == THICK:
            head = f"(word{arc.head}.south)" if arc.head else "++(0,0.25em)"
            yield f"\\path[{styles.stroke(*stroke_of(arc))}] ({name} label.north) -- {head};"

    def _plates(self) -> Iterator[str]:
        for place, placed in enumerate(self.layout.nodes, 1):
            plate, rows = (
                plate_of(placed.node.word, placed.box, self.emphasis),
                set(range(1, self.word_rows + 1)),
            )
            if placed.top:
                plate, rows = Plate(placed.box, None, "enhanced", dashed=True), {self.rows}
            elif placed.node.boxed:
                plate, rows = Plate(placed.box, "related", "muted"), {1}
            if plate:
                cells = " ".join(f"({self._cell(place, row)})" for row in sorted(rows))
                options = listed(self.styles.plate(plate), f"inner xsep=0.1em, inner ysep=0pt, fit={cells}")
                yield f"\\begin{{pgfonlayer}}{{depgroups}}\\node[{options}] {{}};\\end{{pgfonlayer}}"
