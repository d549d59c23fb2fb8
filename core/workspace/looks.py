"""Panes, with what the look adds to them."""

from functools import cache

from core.drawing.branches import top_down
from core.drawing.diagram import Node, arcs_of, shorten
from core.drawing.enhanced import with_enhanced
from core.drawing.look import Look
from core.treebank import Field, Sentence
from core.workspace.panes import Pane, Row
from core.workspace.sentence_view import SentenceView

MOST_FEATURES = 12
LONGEST_DETAIL = 28  # characters


def dressed(rows: list[Row], view: SentenceView, look: Look) -> list[Row]:
    if look == Look():
        return rows
    sentence = view.sentence
    forms = [shorten(form) for form in sentence.fields(Field.FORM)[1:]]
    before = _details(sentence, {Field.LEMMA: look.lemma})
    after = _details(sentence, {Field.XPOS: look.xpos, Field.FEATS: look.feats})
    gold = _gold_in_ud(rows, view) if look.enhanced else None

    @cache  # most panes have the same nodes
    def with_rows(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
        # A parse with its own tokenisation has other words, which gold's details do not describe.
        same_words = [node.form for node in nodes if node.word] == forms
        return tuple(
            node._replace(
                rows=before[node.word] * same_words + node.rows * look.upos + after[node.word] * same_words
            )
            for node in nodes
        )

    def dress(pane: Pane) -> Pane:
        diagram = pane.diagram._replace(nodes=with_rows(pane.diagram.nodes))
        if pane is gold:
            diagram = with_enhanced(diagram, sentence, look.whole_graph)
        return pane._replace(diagram=top_down(diagram) if look.top_down else diagram)

    return [[dress(pane) for pane in row] for row in rows]


def _gold_in_ud(rows: list[Row], view: SentenceView) -> Pane | None:
    """The enhanced graph belongs to this tree alone: no transform or parser has anything to say of it."""
    if not view.has_ud:
        return None
    basic = [arc[:3] for arc in arcs_of(view.gold or view.sentence.written_arcs())]
    golds = (pane for row in reversed(rows) for pane in reversed(row) if pane.role.startswith("gold"))
    return next((pane for pane in golds if [arc[:3] for arc in pane.diagram.arcs] == basic), None)


def _details(sentence: Sentence, columns: dict[Field, bool]) -> list[tuple[str, ...]]:
    """By word ID, as many lines for each word. Each feature has its own, which keeps the words narrow."""
    details: list[tuple[str, ...]] = [()] * (len(sentence) + 1)
    for which in (which for which, wanted in columns.items() if wanted):
        cells = [_lines(value, which) for value in sentence.fields(which)]
        height = max(map(len, cells))
        details = [
            (*lines, *cell, *[""] * (height - len(cell))) for lines, cell in zip(details, cells, strict=True)
        ]
    return details


def _lines(value: str, which: Field) -> list[str]:
    lines = [] if value in ("", "_") else value.split("|") if which is Field.FEATS else [value]
    if len(lines) > MOST_FEATURES:
        lines[MOST_FEATURES - 1 :] = [f"and {len(lines) - MOST_FEATURES + 1} more"]
    return [shorten(line, LONGEST_DETAIL) for line in lines]
