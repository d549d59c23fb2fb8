"""What there is to say about the selected word."""

from typing import NamedTuple

from core.drawing.diagram import Mark
from core.editing.adjudication import ARC, disputes
from core.editing.annotation import BLANK, TAGS, arcs_in
from core.evaluation.blame import Blame
from core.representations import Representation
from core.representations.step import Message
from core.treebank import NO_HEAD, Field, Tree
from core.workspace.adjudicator import KEYS, PARSE, undecided
from core.workspace.document import Document
from core.workspace.panes import BLAME_MARKS, shown_name
from core.workspace.sentence_view import SentenceView

LONGEST_NAME = 22  # of a representation, as the title of a row

VERDICTS = {
    Blame.CORRECT: "Correct",
    Blame.PARSER: "Parser error",
    Blame.INTRODUCED: "Introduced by inversion",
    Blame.FORGIVEN: "Forgiven by inversion",
    Blame.UNSCORED: "",
}


class ArcRow(NamedTuple):
    representation: str
    gold: Message
    parsed: Message


class Inspection(NamedTuple):
    mark: Mark
    verdict: str
    message: Message
    arcs: list[ArcRow]
    fields: dict[str, str]
    columns: tuple[str, str] = ("gold", "parsed")  # what the two arcs of a row are


def inspect(view: SentenceView, word: int, shown: Representation) -> Inspection:
    blame = view.blame[word]
    doubted = blame is Blame.PARSER and view.parse and view.parse.doubts_gold
    verdict = "The parsers dispute gold" if doubted else VERDICTS[blame]
    if view.parse and word in view.explanations:
        verdict += f": {view.parse.representation.causes[view.explanations[word].cause].lower()}"
    message = _reason(view, word) + _consequences(view, word)
    return Inspection(BLAME_MARKS[blame], verdict, message, _arc_rows(view, word, shown), _fields(view, word))


def inspect_versions(document: Document, view: SentenceView, word: int) -> Inspection:
    """While adjudicating: each side's arc in UD, with the other fields that the two differ on."""
    one, other = annotations = document.annotations(view.index)
    disputed = disputes(one, other).get(word, []) if one and other else []
    rows = []
    for version, key, annotation in zip(document.versions, KEYS, annotations, strict=False):
        if annotation:
            values = (f"{field.name} {annotation[word - 1][field]}" for field in disputed if field not in ARC)
            rows.append(
                ArcRow(
                    f"{version.name} ({key})", describe_arc(arcs_in(annotation), word), ("  ".join(values),)
                )
            )
    if view.parse and view.raw:
        rows.append(ArcRow(f"{view.parse.name} ({KEYS[PARSE]})", describe_arc(view.inverted, word), ()))
    rows.append(ArcRow("Result", describe_arc(arcs_in(document.history.now(view.index)), word), ()))
    verdict = "Undecided" if word in undecided(document, view.index) else "Decided" if disputed else ""
    return Inspection(Mark.PLAIN, verdict, (), rows, _fields(view, word), ("", ""))


def describe_mark(document: Document) -> str:
    """Of the sentence on show; empty if it has none."""
    mark = document.marks.get(document.index)
    return ": ".join(filter(None, (mark.status.value.capitalize(), mark.note))) if mark else ""


def _fields(view: SentenceView, word: int) -> dict[str, str]:
    which = (*TAGS, Field.DEPS, Field.MISC)
    fields = {field.name: value for field in which if (value := view.sentence.field(word, field)) != BLANK}
    if view.raw and view.parse and (tags := view.parse.tags):  # the panes share gold's row of tags
        own = tags.values[tags.codes[view.parse.trees.starts[view.index] + word - 1]]
        fields |= {"UPOS in the parse": own} if own not in (BLANK, fields.get("UPOS")) else {}
    return fields


def describe_arc(tree: Tree, word: int) -> Message:
    head, label = tree.arc(word)
    if head == NO_HEAD:
        return ("no head yet",)
    return (f"{label} of ", head) if head else (label,)


def _arc_rows(view: SentenceView, word: int, shown: Representation) -> list[ArcRow]:
    rows = []
    title = "as shown"
    if view.parse and not view.has_ud:
        shown, title = view.parse.representation, "as trained"
    if not shown.is_ud:
        gold = describe_arc(view.gold_in(shown), word) if view.gold else ()
        rows.append(
            ArcRow(
                shown.name if len(shown.name) <= LONGEST_NAME else title,
                gold,
                describe_arc(view.parse_in(shown), word) if view.raw else (),
            )
        )
    if view.has_ud:
        gold = describe_arc(view.gold or view.sentence.written_arcs(), word)
        rows.append(ArcRow("UD", gold, describe_arc(view.inverted, word) if view.raw else ()))
    return rows


def _reason(view: SentenceView, word: int) -> Message:
    blame, carrier = view.blame[word], view.carriers[word]
    if blame is Blame.INTRODUCED:
        return view.explanations[word].message
    if blame not in (Blame.PARSER, Blame.FORGIVEN):
        return _as_carrier(view, word)
    assert view.parse and view.raw
    trained = view.parse.representation
    (head, label), (gold_head, gold_label) = view.raw.arc(carrier), view.gold_in(trained).arc(carrier)
    mistake: Message
    if head == gold_head:
        mistake = ("labelled ", carrier, f" {label}, not {gold_label}")
    else:
        mistake = ("put ", carrier, *_under(head), ", not", *_under(gold_head))
        mistake += (f", and labelled it {label}, not {gold_label}",) if label != gold_label else ()
    opening: Message = ("The parser ",)
    if carrier != word:
        opening = (f"In {shown_name(trained)}, ", carrier, " carries the arc of ", word, ". The parser ")
    ending = (", but inversion gave ", word, " the right arc.") if blame is Blame.FORGIVEN else (".",)
    return (*opening, *mistake, *ending)


def _as_carrier(view: SentenceView, word: int) -> Message:
    """Why a word that is right in UD has a cross in the parser's own output."""
    carried = view.carriers.index(word)
    if not view.parse or carried == word or view.blame[carried] not in (Blame.PARSER, Blame.FORGIVEN):
        return ()
    return (
        f"It is right in UD. In {shown_name(view.parse.representation)} it carries the arc of ",
        carried,
        ", which is wrong there.",
    )


def _under(head: int) -> Message:
    return (" under ", head) if head else (" at the root",)


def _consequences(view: SentenceView, word: int) -> Message:
    victims = [victim for victim, each in view.explanations.items() if each.culprit == word != victim]
    if not victims:
        return ()
    listed = [piece for victim in victims for piece in (", ", victim)][1:]
    return (" The parser’s arc to ", word, " misled the inversion, which then got ", *listed, " wrong.")
