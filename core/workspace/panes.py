"""Which trees of a sentence are shown, and how their arcs are marked."""

from enum import Enum
from functools import cache
from typing import NamedTuple

from core.drawing.diagram import Diagram, Mark, arcs_of, changed_arcs, overlay, words_of
from core.evaluation.blame import Blame
from core.representations import Catalogue, Representation
from core.treebank import Source, Tree
from core.workspace.sentence_view import SentenceView

BLAME_MARKS = {
    Blame.CORRECT: Mark.PLAIN,
    Blame.PARSER: Mark.PARSER,
    Blame.INTRODUCED: Mark.INTRODUCED,
    Blame.FORGIVEN: Mark.FORGIVEN,
    Blame.UNSCORED: Mark.PLAIN,
}


class Offer(Enum):
    """What a pane's button does."""

    TRAIN = "Train in {name}"  # the parse is shown in a representation that it was not trained in
    NEXT_CHANGE = "Next Changed Sentence"


class Pane(NamedTuple):
    title: str
    diagram: Diagram
    role: str  # the same for panes that take each other's place, so that their arcs can glide
    note: str = ""  # why there is no tree, or what is wrong with it
    raw: bool = False  # the parser's own output, where culprits are lit
    offer: Offer | None = None
    edits: Representation | None = None  # for a gold tree: what an edit to its arcs is made in


Row = list[Pane]  # gold and then its parse, or one tree and then what it is compared with


def shown_name(representation: Representation) -> str:
    return "UD" if representation.is_ud else representation.name


def panes_of(
    view: SentenceView, shown: Representation, compared: Representation | None = None, phrases: bool = False
) -> list[Row]:
    """A pane that would repeat another is left out. `phrases` adds the hybrid tree, as PML always does."""
    words = words_of(view.sentence)
    rows = _dependency_panes(view, words, shown, compared)
    if view.gold and ((phrases and view.has_ud) or view.sentence.treebank.header.has_phrases):
        from core.drawing.phrases import diagram_of_phrases
        from core.representations.hybrid.outline import outline

        title = "Gold, with phrases " + ("derived from UD" if view.has_ud else "as annotated")
        hybrid = Pane(title, diagram_of_phrases(outline(view.sentence), words), "phrases")
        return [[*rows[0], hybrid], *rows[1:]] if len(rows[0]) == 1 else [*rows, [hybrid]]
    return rows


def _dependency_panes(
    view: SentenceView, words: Diagram, shown: Representation, compared: Representation | None
) -> list[Row]:
    if view.gold is None:
        has_parse = view.raw or view.own_sentences or view.unfinished_parse
        parsed = _parse if view.raw else _treeless_parse
        return [[_treeless_gold(view, words), *([parsed(view, words, shown)] if has_parse else [])]]
    if compared is not None or view.parse is None:
        return [_two_representations(view, words, shown, compared)]
    if view.raw is None:
        rows = [[_gold(view, words, shown), _treeless_parse(view, words, shown)]]
        if view.own_sentences and (ud := _ud_of(view)) and not shown.is_ud:
            in_ud = _treeless_parse(view, words, ud)._replace(role="parsed ud")
            rows.append([_gold(view, words, ud)._replace(role="gold ud"), in_ud])
        return rows

    trained = view.parse.representation
    if not view.has_ud and shown.name != trained.name:  # no way leads from one conversion of PML to another
        gold = _gold(view, words, trained)._replace(role="gold as trained")
        return [[_gold(view, words, shown)], [gold, _parse(view, words, trained)._replace(offer=Offer.TRAIN)]]
    rows = [[_gold(view, words, shown), _parse(view, words, shown)]]
    if view.has_ud and not shown.is_ud:
        title = "Parsed, UD" if view.parse.representation.is_ud else "Parsed, inverted to UD"
        inverted = Pane(title, _blamed_in_ud(view, words), "parsed ud", raw=view.parse.representation.is_ud)
        gold = Pane("Gold, UD", words._replace(arcs=arcs_of(view.gold)), "gold ud", edits=_ud_of(view))
        if (view.gold, view.inverted) != (view.gold_in(shown), view.parse_in(shown)):
            rows.append([gold, inverted])
    return rows


def overlaid(row: Row) -> Row:
    """One pane: a parse above the words and gold below where it differs, or the like for two gold trees."""
    if len(row) < 2 or row[0].diagram.nodes != row[1].diagram.nodes or any(pane.note for pane in row):
        return row
    upper, lower = reversed(row) if row[1].role.startswith("parsed") else row
    title = f"{upper.title}  ·  below, where it differs: {lower.title}"
    diagram = overlay(upper.diagram, lower.diagram)
    return [upper._replace(title=title, diagram=diagram, edits=upper.edits or lower.edits)]


def _ud_of(view: SentenceView) -> Representation | None:
    return _ud(view.sentence.treebank.source) if view.has_ud else None


@cache
def _ud(source: Source) -> Representation:
    return Catalogue().representation("ud", source)


def _treeless_gold(view: SentenceView, words: Diagram) -> Pane:
    problem = view.sentence.problem
    assert problem
    diagram = words._replace(arcs=arcs_of(view.sentence.written_arcs()))
    if problem.unfinished:
        return Pane("Gold, unfinished", diagram, "gold", edits=_ud_of(view))
    return Pane(
        "Gold, as written", diagram, "gold", f"Line {problem.line}: {problem.cause}", edits=_ud_of(view)
    )


def _treeless_parse(view: SentenceView, words: Diagram, shown: Representation) -> Pane:
    """For a parse that has no tree over gold's words."""
    assert view.parse
    if own := view.own_sentences:
        trained = view.parse.representation
        shown = shown if view.has_ud else trained
        title = f"Parsed, {shown_name(shown)}"
        if shown.name != trained.name:
            title = f"Parsed: trained in {shown_name(trained)}, shown in {shown_name(shown)}"
        title += "  ·  its own tokens" + f", in {len(own.sentences)} sentences" * (len(own.sentences) > 1)
        broken = next(
            (each.problem for each in own.sentences if each.problem and not each.problem.unfinished), None
        )
        return Pane(
            title, own.diagram(shown), "parsed", f"Line {broken.line}: {broken.cause}" if broken else ""
        )
    if arcs := view.unfinished_parse:
        return Pane("Parsed, unfinished", words._replace(arcs=arcs_of(arcs)), "parsed")
    return Pane(
        "Parsed",
        words,
        "parsed",
        view.parse.errors.get(view.index, "The parse has no tree for this sentence."),
    )


def _gold(view: SentenceView, words: Diagram, shown: Representation, other: Tree | None = None) -> Pane:
    assert view.gold
    arcs = changed_arcs(view.gold_in(shown), other or view.gold)
    note = "" if view.has_ud else " ".join(shown.steps[0].warnings(view.sentence))
    return Pane(f"Gold, {shown_name(shown)}", words._replace(arcs=arcs), "gold", note, edits=shown)


def _two_representations(
    view: SentenceView, words: Diagram, shown: Representation, compared: Representation | None
) -> Row:
    assert view.gold
    tree, other = view.gold_in(shown), view.gold_in(compared) if compared else view.gold
    pane = _gold(view, words, shown, other)
    if compared is None and not view.has_ud:
        return [pane]
    if compared is None and tree == other:
        unchanged = pane._replace(title=f"{pane.title}  ·  the same as in UD", offer=Offer.NEXT_CHANGE)
        return [pane if shown.is_ud else unchanged]
    title = f"Gold, {shown_name(compared) if compared else 'UD'}"
    return [
        pane,
        Pane(
            title, words._replace(arcs=changed_arcs(other, tree)), "gold ud", edits=compared or _ud_of(view)
        ),
    ]


def _parse(view: SentenceView, words: Diagram, shown: Representation) -> Pane:
    assert view.parse
    trained = view.parse.representation
    shown = shown if view.has_ud else trained
    tree, gold = view.parse_in(shown), view.gold_in(shown) if view.gold else None
    if trained.name == shown.name:
        marks = [Mark.PLAIN] * len(tree.heads)
        for word, blame in enumerate(view.blame):
            # An introduced error is still right here, unless this is UD.
            marks[view.carriers[word]] = Mark.PLAIN if blame is Blame.INTRODUCED else BLAME_MARKS[blame]
        return Pane(
            f"Parsed, {shown_name(shown)}",
            words._replace(arcs=arcs_of(tree, gold, marks)),
            "parsed",
            raw=True,
        )
    title = f"Parsed: trained in {shown_name(trained)}, shown in {shown_name(shown)}"
    if shown.is_ud and gold:
        return Pane(title, _blamed_in_ud(view, words), "parsed", offer=Offer.TRAIN)
    key = str if view.scoring.subtypes else shown.without_subtypes
    marks = [
        Mark.DIFFERENT
        if gold and (head, key(label)) != (gold.heads[word], key(gold.labels[word]))
        else Mark.PLAIN
        for word, (head, label) in enumerate(zip(*tree, strict=True))
    ]
    return Pane(title, words._replace(arcs=arcs_of(tree, gold, marks)), "parsed", offer=Offer.TRAIN)


def _blamed_in_ud(view: SentenceView, words: Diagram) -> Diagram:
    return words._replace(
        arcs=arcs_of(view.inverted, view.gold, [BLAME_MARKS[blame] for blame in view.blame])
    )
