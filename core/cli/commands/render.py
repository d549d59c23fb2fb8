"""treebench render"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.terminal import Bar, advising_representation
from core.errors import FileError

if TYPE_CHECKING:
    from core.representations import Catalogue, Representation
    from core.treebank import Treebank
    from core.workspace.parse import Parse
    from core.workspace.sentence_view import SentenceView

_FROM_ONE = click.IntRange(min=1)


@click.command("render")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.option("--sentence", "number", type=_FROM_ONE, metavar="N", help="Its number, from 1.")
@click.option("--id", "sentence_id", metavar="SENT_ID", help="Its sent_id, in place of a number.")
@click.option("-r", "--representation", "name", help="To show; by default that of PARSED, or else of IN.")
@click.option("--against", type=options.INPUT, metavar="PARSED", help="A parse to compare with IN.")
@click.option("--compare", metavar="REP", help="A representation to show beside it, in place of UD.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Ends in .svg, .pdf, .png, .tex (a LaTeX document) or .tikz (to paste into one).",
)
@click.option("--enhanced", is_flag=True, help="Empty nodes, and enhanced arcs that the basic tree lacks.")
@click.option("--whole-graph", is_flag=True, help="Empty nodes and every enhanced arc.")
@click.option("--top-down", is_flag=True, help="A top-down tree in place of arcs.")
@click.option("--lemma", is_flag=True, help="Lemmas under the words.")
@click.option("--upos/--no-upos", default=True, help="UPOS under the words.")
@click.option("--xpos", is_flag=True, help="XPOS under the words.")
@click.option("--feats", is_flag=True, help="Features under the words.")
@click.option("--phrases", is_flag=True, help="Add the tree of phrases.")
@click.option(
    "--arrange", type=click.Choice(["automatic", "columns", "stacked", "overlaid"]), default="automatic"
)
@click.option("--pane", type=_FROM_ONE, metavar="N", help="Only this pane, from 1.")
@click.option("--highlight", type=_FROM_ONE, metavar="WORD", help="Light a word, its arc and its culprit.")
@click.option("--black-and-white", "scheme", flag_value="print", help="For print.")
@click.option("--dark", "scheme", flag_value="dark", help="For dark slides.")
@click.option("--titles/--no-titles", default=True)
@click.option("--legend/--no-legend", default=True)
@options.rules
@options.encoding
@click.pass_obj
def command(
    gui: Any,
    path: Path,
    number: int | None,
    sentence_id: str | None,
    name: str | None,
    against: Path | None,
    compare: str | None,
    output: Path,
    phrases: bool,
    arrange: str,
    pane: int | None,
    highlight: int | None,
    scheme: Any,
    titles: bool,
    legend: bool,
    rules: tuple[Path, ...],
    **look: bool,
) -> None:
    """Draw a sentence as the window shows it, as SVG, PDF, PNG or TikZ."""
    from core.drawing.look import Look
    from core.drawing.shapes import Emphasis
    from core.representations.user_rules import user_catalogue
    from core.treebank import read_treebank
    from core.workspace.figures import Finish, figure_of, format_of, save
    from core.workspace.looks import dressed
    from core.workspace.panes import overlaid, panes_of

    if (number is None) == (sentence_id is None):
        raise click.UsageError("Name one sentence, with --sentence or with --id.")
    if against and compare:
        raise click.UsageError("--compare takes the place of a parse, so it does not go with --against.")
    format_of(output)
    treebank = read_treebank(path)
    index = _index_of(treebank, number, sentence_id or "")
    view, shown, catalogue = _view(treebank, index, against, name, user_catalogue(rules, treebank))
    word = _within(highlight, len(view.sentence), "--highlight", "word")

    compared = catalogue.representation(compare, shown.source) if compare else None
    look["enhanced"] |= look["whole_graph"]
    rows = dressed(panes_of(view, shown, compared, phrases), view, Look(**look))
    if arrange == "overlaid":
        rows = [overlaid(row) for row in rows]
    alone = [[each] for row in rows for each in row]
    if _within(pane, len(alone), "--pane", "pane") and pane:
        rows = [alone[pane - 1]]
    elif arrange in ("stacked", "overlaid"):
        rows = alone
    emphasis = Emphasis(selected=word, culprit=view.culprit_of(word) if word else 0)
    figure = figure_of(rows, view.sentence, emphasis, Finish(scheme or "light", titles, legend))
    if remark := save(figure._replace(may_stack=arrange == "automatic"), output, gui.draw):
        click.echo(remark, err=True)


def _within(number: int | None, count: int, option: str, thing: str) -> int:
    if number and number > count:
        raise click.BadParameter(f"{number} is past the last {thing}, which is {count:,}.", param_hint=option)
    return number or 0


def _index_of(treebank: Treebank, number: int | None, sentence_id: str) -> int:
    if not len(treebank):
        raise FileError(treebank.name, None, "It has no sentences.")
    if number:
        return _within(number, len(treebank), "--sentence", "sentence") - 1
    mentions = re.finditer(
        re.escape(sentence_id.encode(errors="replace")) + rb"[ \t\r]*\n", treebank.text.data
    )
    holders = set(treebank.spans[:, 1].searchsorted([each.start() for each in mentions], "right").tolist())
    found = [index for index in sorted(holders) if treebank[index].comment("sent_id") == sentence_id]
    if len(found) == 1:
        return found[0]
    numbers = ", ".join(str(index + 1) for index in found[:8])
    cause = f"Several sentences ({numbers}) have" if found else "No sentence has"
    raise FileError(treebank.name, None, f"{cause} the sent_id “{sentence_id}”.")


def _view(
    treebank: Treebank, index: int, against: Path | None, name: str | None, catalogue: Catalogue
) -> tuple[SentenceView, Representation, Catalogue]:
    """The sentence, the representation to show, and the catalogue with any rules that the parse brought."""
    import numpy as np

    from core.evaluation.scores import Scoring
    from core.representations.conversion import as_gold, declared_representation
    from core.workspace.sentence_view import SentenceView

    if (problem := treebank[index].problem) and not problem.unfinished:
        raise treebank.errors()[index]
    shown, parse = declared_representation(treebank), None
    if against:
        with Bar() as progress:
            gold = as_gold(treebank, progress)
        parse = _parse(against, gold, name, catalogue)
        shown, catalogue = parse.representation, catalogue.with_rules(parse.representation.rules)
    else:
        gold, index = as_gold(treebank.select(np.array([index]))), 0  # the others need not be inverted
    shown = catalogue.representation(name, gold.source) if name else shown
    view = SentenceView(gold, index, parse, Scoring())
    if parse and not (view.raw or view.own_sentences or view.unfinished_parse):
        raise click.ClickException(parse.errors.get(index, f"{against} has no tree for this sentence."))
    return view, shown, catalogue


def _parse(path: Path, gold: Treebank, name: str | None, catalogue: Catalogue) -> Parse:
    """-r also names the parse's representation, if the file does not and its labels are not UD's."""
    from core.representations.recognition import UndeclaredRepresentation
    from core.workspace.parse_reading import read_parse

    rules = catalogue.rules_as_data
    with advising_representation(), Bar() as progress:
        try:
            return read_parse(path, gold, None, rules, progress)
        except UndeclaredRepresentation:
            if name is None:
                raise
            return read_parse(path, gold, name, rules, progress)
