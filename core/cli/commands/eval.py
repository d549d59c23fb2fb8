"""treebench eval"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.second_core import in_halves, is_worth_halving
from core.cli.terminal import (
    Bar,
    advising_representation,
    print_json,
    print_table,
    warn,
)
from core.errors import FileError
from core.progress import Progress
from core.wording import counted

if TYPE_CHECKING:
    from core.evaluation.evaluation import Evaluation
    from core.evaluation.scores import Scoring
    from core.representations import Representation
    from core.treebank import Ints, Treebank, Trees
    from core.treebank.pairing import Pairing


@click.command("eval")
@click.argument("gold_path", metavar="GOLD", type=options.INPUT)
@click.argument("parsed_path", metavar="PARSED", type=options.INPUT)
@click.option("-r", "--representation", "name", help="What PARSED is in, if it does not say so itself.")
@click.option("--no-punct", is_flag=True, help="Leave out words whose gold UPOS is PUNCT.")
@click.option("--subtypes", is_flag=True, help="Compare whole labels, such as nmod:poss.")
@options.careful
@click.option(
    "--model",
    type=options.INPUT,
    help="The parser's model, to say how much of GOLD it trained on. --careful uses its counts too.",
)
@options.as_json
@options.rules
@options.reading
def command(
    gold_path: Path,
    parsed_path: Path,
    name: str | None,
    no_punct: bool,
    subtypes: bool,
    careful: bool,
    model: Path | None,
    as_json: bool,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Score a parse, within its representation and after inversion, and assign blame."""
    from core.cli.comparing import print_left_out, read_both
    from core.evaluation.aligned import with_retokenised
    from core.evaluation.scores import Scoring, partial_notice, seen_notice
    from core.representations import as_gold
    from core.representations.recognition import representation_of
    from core.representations.user_rules import user_catalogue
    from core.treebank.gaps import describe_gaps, find_gaps, summarise_gaps
    from core.treebank.pairing import pair

    gold, parsed = read_both(gold_path, parsed_path, skip_broken)
    gold = as_gold(gold)
    pairing = pair(gold, parsed)
    _check_scorable(gold, pairing)
    with advising_representation():
        representation = representation_of(parsed, name, user_catalogue(rules), gold)
    seen, trained = parsed.header.seen_in_training, None
    if model:
        from core.parsers.model_file import load_model

        trained = load_model(model)
        seen = trained.seen_share(gold)
    if careful:
        from core.cli.careful import with_care

        representation = with_care(representation, parsed, trained)
    with Bar() as progress:
        scoring = Scoring(not no_punct, subtypes)
        result = _evaluate(gold, pairing.trees_over(gold), representation, scoring, progress)

    if seen:
        warn(seen_notice(seen))
    summary = with_retokenised(result, gold, pairing)
    summary |= {"seen_in_training": seen or (0.0 if model else None)}
    scored = summary["covered_sentences"]
    summary |= {"complete": scored == len(gold), "gold_sentences": len(gold)}
    ours, theirs = find_gaps(gold, pairing)
    gaps, notice = {"gold": ours, "the parse": theirs}, ""
    if ours or theirs:
        notice = f"{partial_notice(scored, len(gold))} Scores leave out {describe_gaps(gaps)}.".strip()
        warn(notice)
    if as_json:
        print_json(summary | summarise_gaps({"gold": ours, "parsed": theirs}))
    else:
        _print_evaluation(summary, representation.causes, notice)
        print_left_out(gaps)


def _check_scorable(gold: Treebank, pairing: Pairing) -> None:
    if len(gold) and not gold.trees.present.any():
        raise FileError(gold.name, None, "No sentence has a whole tree yet, so it cannot be used as gold.")
    if len(gold) and not pairing.with_both_trees(gold).any():
        cause = f"No sentence has a whole tree both here and in {gold.name}, so there is nothing to score."
        raise FileError(pairing.parsed.name, None, cause)


def _evaluate(
    gold: Treebank, parsed: Trees, representation: Representation, scoring: Scoring, progress: Bar
) -> Evaluation:
    from core.evaluation.evaluation import evaluate

    if representation.is_ud or not is_worth_halving(gold):
        return evaluate(gold, parsed, representation, scoring, progress)

    def evaluate_half(sentences: Ints, progress: Progress) -> Evaluation:
        return evaluate(gold.select(sentences), parsed.select(sentences), representation, scoring, progress)

    one, other = in_halves(gold, evaluate_half, progress)
    return one.followed_by(other)


def _print_evaluation(summary: dict[str, Any], causes: dict[str, str], notice: str) -> None:
    from core.evaluation.aligned import describe_retokenised

    extent = (
        f"{summary['words']:,} words in {counted(summary['sentences'], 'sentence')}; {summary['setting']}"
    )
    click.echo("\n".join(filter(None, [extent, notice, describe_retokenised(summary)])) + "\n")
    rows = [["", *map(str.upper, summary["within"])]]
    rows.append([f"Within {summary['representation']}", *summary["within"].values()])
    if summary["representation"] == "ud" or summary["scores"] is None:
        print_table(rows)
        if summary["restored"]:
            _print_restored(summary["restored"])
        return
    print_table([*rows, ["Inverted to UD", *summary["scores"].values()]])
    click.echo()
    blame = summary["blame"]
    print_table(
        [
            ["Correct", blame["correct"]],
            ["Parser errors", blame["parser"]],
            ["Forgiven by inversion", blame["forgiven"]],
            ["Introduced by inversion", blame["introduced"]],
            *([f"  {causes[cause]}", count] for cause, count in summary["causes"].items()),
        ]
    )
    if summary["repaired_sentences"] is not None:
        click.echo(f"\nSentences repaired: {summary['repaired_sentences']:,}")


def _print_restored(restored: dict[str, dict[str, float | None]]) -> None:
    from core.evaluation.phrases import TITLES

    click.echo()
    print_table(
        [
            ["On common ground", *TITLES.values()],
            ["Restored from the parse", *restored["scores"].values()],
            ["Ceiling: restored from gold", *restored["ceiling"].values()],
        ]
    )
