"""The steps, with examples that are found in the treebank."""

from collections.abc import Sequence

import numpy as np

from core.evaluation.blame import Blame
from core.evaluation.review import find_changes
from core.evaluation.scores import Scoring
from core.progress import Progress
from core.representations import Representation
from core.tour.coordination import four_styles
from core.tour.examples import example
from core.tour.finale import stored_results
from core.tour.step import Parsed, Step
from core.tour.training import held_out
from core.treebank import Field, Treebank
from core.workspace.inspection import inspect
from core.workspace.parse import Parse
from core.workspace.sentence_view import SentenceView


def write_script(gold: Treebank, parse: Parse, scoring: Scoring, progress: Progress) -> list[Step]:
    """`parse` was made with copulas as heads."""
    views = [SentenceView(gold, index, parse, scoring) for index in range(len(gold))]
    views = [view for view in views if view.gold]
    error, cause = _introduced_error(views, parse.representation)
    return [
        *_toggle(gold, views, parse.representation),
        four_styles(views),
        _training(gold, views, parse.representation),
        error,
        cause,
        stored_results(parse.representation.name, cause),
    ]


def _toggle(gold: Treebank, views: Sequence[SentenceView], shown: Representation) -> list[Step]:
    view = example((view for view in views if _is_plain_copula_clause(view)), "plain copula clause")
    before, after = view.sentence.tree, view.gold_in(shown)
    copula = before.labels.index("cop")
    predicate = before.heads[copula]
    moved = sum(before.heads[word] != after.heads[word] for word in before.words)
    opening = (
        f"This sample has {len(gold):,} sentences in Universal Dependencies (UD), where content words are "
        "heads: the copula ",
        *(copula, " hangs on ", predicate, ". Would a parser learn better if it were the other way round?"),
    )
    flipped = (
        *("Now ", copula, " heads ", predicate, ". "),
        f"The toggle moved {moved} arcs here, drawn in blue, and it changes "
        f"{find_changes(gold, shown).constructions:,} constructions in the whole sample.",
    )
    [key] = shown.chosen
    return [
        Step("One sentence, one of its possible trees", opening, view.index, {}, copula),
        Step("Flip a toggle", flipped, view.index, shown.chosen, panel="Representation", toggle=key),
    ]


def _is_plain_copula_clause(view: SentenceView) -> bool:
    """Its subject, its copula and an adjective at the root come in that order."""
    labels = view.sentence.tree.labels
    parts = [label for label in labels if label in ("nsubj", "cop", "aux", "root")]
    return (
        parts == ["nsubj", "cop", "root"] and view.sentence.field(labels.index("root"), Field.UPOS) == "ADJ"
    )


def _training(gold: Treebank, views: Sequence[SentenceView], shown: Representation) -> Step:
    unseen = np.flatnonzero(held_out(gold))
    # Where the toggle changes nothing, two panes are enough, which leaves room for the scores.
    plain = (view for view in views if view.index in unseen and view.gold_in(shown) == view.gold)
    caption = (f"The built-in parser is learning from the sample now, with copulas as heads ({shown.name}).",)
    index = example(plain, "sentence without a copula").index
    return Step("Train a parser", caption, index, shown.chosen, parsed=Parsed.TRAINED, panel="Scores")


def _introduced_error(views: Sequence[SentenceView], shown: Representation) -> tuple[Step, Step]:
    """Where inversion adds most to the parser's own errors. A word with its own arc is easiest to follow."""
    found = [view for view in views if any(view.carriers[word] == word for word in view.explanations)]
    found.sort(key=lambda view: view.blame.count(Blame.PARSER) - view.blame.count(Blame.INTRODUCED))
    view = example(found[:1], "error that inversion introduced")
    word = min(word for word in view.explanations if view.carriers[word] == word)
    introduced = sum(len(each.explanations) for each in views)
    caption = (
        *("A parser trained on the English Web Treebank attached ", word, " correctly. "),
        "Converted back to UD, the arc is wrong: the triangle says that the inversion introduced this error. "
        f"This parse of the sample has {introduced} of them.",
    )
    error = Step(
        "An error that the parser did not make", caption, view.index, shown.chosen, word, Parsed.BUNDLED
    )
    cause = shown.causes[view.explanations[word].cause].lower()
    reason = (*inspect(view, word, shown).message, " The culprit is lit in yellow.")
    return (
        error._replace(pane="parsed ud"),
        error._replace(title=f"Its cause: {cause}", caption=reason, pane="parsed"),
    )
