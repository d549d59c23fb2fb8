"""Panes, with what the look adds to them."""

from itertools import zip_longest

from core.drawing.branches import top_down
from core.drawing.diagram import Diagram, arcs_of, shorten
from core.drawing.enhanced import with_enhanced
from core.drawing.look import Look
from core.treebank import Field, Sentence
from core.workspace.panes import Pane, Row
from core.workspace.sentence_view import SentenceView

MOST_FEATURES = 12
LONGEST_DETAIL = 28  # characters

Line = list[str]  # one line of text under the words, by word ID


def dressed(rows: list[Row], view: SentenceView, look: Look) -> list[Row]:
    if look == Look():
        return rows
    sentence = view.sentence
    forms = [shorten(form) for form in sentence.fields(Field.FORM)[1:]]
    before, after = _details(sentence, look)
    gold = _gold_in_ud(rows, view) if look.enhanced else None

    def dress(pane: Pane) -> Pane:
        diagram = pane.diagram
        # A parse with its own tokenisation has other words, which gold's details do not describe.
        same_words = [node.form for node in diagram.nodes if node.word] == forms
        diagram = _with_rows(diagram, look.upos, *((before, after) if same_words else ([], [])))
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


def _details(sentence: Sentence, look: Look) -> tuple[list[Line], list[Line]]:
    """The lines before UPOS and after it. Each feature has its own, which keeps the words narrow."""

    def lines(wanted: bool, which: Field) -> list[Line]:
        values = sentence.fields(which) if wanted else []
        cells = [
            [] if value in ("", "_") else _features(value) if which is Field.FEATS else [value]
            for value in values
        ]
        return [
            [shorten(text, LONGEST_DETAIL) for text in line] for line in zip_longest(*cells, fillvalue="")
        ]

    return lines(look.lemma, Field.LEMMA), lines(look.xpos, Field.XPOS) + lines(look.feats, Field.FEATS)


def _features(field: str) -> list[str]:
    features = field.split("|")
    if len(features) <= MOST_FEATURES:
        return features
    return [*features[: MOST_FEATURES - 1], f"and {len(features) - MOST_FEATURES + 1} more"]


def _with_rows(diagram: Diagram, upos: bool, before: list[Line], after: list[Line]) -> Diagram:
    nodes = []
    for node in diagram.nodes:
        own = node.rows if upos else ()
        rows = (*(line[node.word] for line in before), *own, *(line[node.word] for line in after))
        nodes.append(node._replace(rows=rows))
    return diagram._replace(nodes=tuple(nodes))
