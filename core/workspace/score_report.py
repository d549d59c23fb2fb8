"""The scores of the parse on show, with all that must be said beside them."""

from collections.abc import Mapping
from typing import NamedTuple

from core.evaluation.aligned import describe_retokenised
from core.evaluation.scores import partial_notice, seen_notice
from core.releases.parts import looks_like_test_data
from core.wording import figure, signed
from core.workspace.inspection import LONGEST_NAME
from core.workspace.panes import shown_name
from core.workspace.parse import Setup
from core.workspace.workspace import Workspace


class ScoreReport(NamedTuple):
    measures: list[str]
    rows: list[tuple[str, list[str]]]
    inverted: bool  # there are two scores, and blame between them
    findings: list[str]
    warnings: list[str]
    setting: str


def score_report(workspace: Workspace) -> ScoreReport | str:
    """The report, or why there is none."""
    document, parse, review = workspace.document, workspace.document.parse, workspace.review
    if parse is None:
        return "Train a parser, or open a parser’s output, to see its scores."
    summary = None if review is None else parse.aligned if parse.retokenised else review.summary
    if summary is None:
        return f"Scoring {parse.title}…"
    name = shown_name(parse.representation)
    if not summary["words"]:
        return "No sentence has both a gold tree and a parse, so there is nothing to score."
    inverted = summary["scores"] is not None and not parse.representation.is_ud
    rows = [(f"In {name}" if len(name) <= LONGEST_NAME else "As trained", _figures(summary["within"]))]
    rows += [("Inverted to UD", _figures(summary["scores"]))] if inverted else []

    findings, warnings = [], []
    if restored := summary["restored"]:
        scores, ceiling = (
            dict(zip(restored[key], _figures(restored[key]), strict=True)) for key in ("scores", "ceiling")
        )
        findings.append(
            f"With phrases restored, comparable across representations: phrase F1 {scores['phrase_f1']} "
            f"(ceiling {ceiling['phrase_f1']}), LAS {scores['las']} (ceiling {ceiling['las']})"
        )
    setting = f"Trained in {name}; {summary['words']:,} words, {summary['setting']}."
    if (repaired := summary["repaired_sentences"]) is not None:
        setting += f" Sentences repaired: {repaired:,}."
    if aligned := describe_retokenised(summary):
        setting += f" {aligned}"
    if incomplete := partial_notice(summary["covered_sentences"], len(document.gold)):
        warnings.append(incomplete)
    if difference := parse.against_ud:
        value, low, high = map(signed, difference)
        findings.append(f"LAS {value} against training in UD (95% interval {low} to {high})")
        setting += " One seed: another may move LAS as much."
    if inverted and (changes := document.changes.get(parse.representation)):
        setting = f"{changes.constructions:,} constructions changed. {setting}"
    if parse.seen_in_training:
        warnings.append(seen_notice(parse.seen_in_training))
    if isinstance(parse.model, Setup) and looks_like_test_data(document.path):
        warnings.append(
            "This looks like test data. Compare representations on dev, and keep test for the end."
        )
    return ScoreReport(
        [key.upper() for key in summary["within"]], rows, inverted, findings, warnings, setting
    )


def _figures(scores: Mapping[str, float | None]) -> list[str]:
    return list(map(figure, scores.values()))
