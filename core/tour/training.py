"""Real training that never waits for the compiler."""

import time
from typing import NamedTuple

import numpy as np

from core.evaluation.review import review
from core.evaluation.scores import Scoring
from core.parsers.builtin.compilation import interpret_kernels, is_compiled
from core.parsers.runs import FOLDS, Recipe, cross_validate, deal_folds, train_and_parse
from core.progress import Progress
from core.representations import Representation
from core.treebank import Flags, Treebank
from core.workspace.parse import Parse, Setup
from resources import RESOURCES

SMALL_PARSER = {"file": str(RESOURCES / "tour" / "small-parser.toml"), "tagger": False}
FEW_SENTENCES = 50  # uncompiled, each takes about 25 ms


class Trained(NamedTuple):
    parse: Parse
    caption: str


def held_out(gold: Treebank) -> Flags:
    """The sentences that get a parse whichever way the parser is trained."""
    return deal_folds(gold) == 0


def train(gold: Treebank, representation: Representation, scoring: Scoring, progress: Progress) -> Trained:
    """It needs a process of its own, in which it may switch the compiler off. It uses no cached result."""
    started = time.monotonic()
    parse, how = (_in_full if is_compiled() else _in_small)(gold, representation, progress)
    seconds = time.monotonic() - started
    summary = review(gold, parse.trees, representation, scoring).summary
    return Trained(
        parse,
        f"{how} That took {seconds:.1f} s. On {summary['sentences']} unseen sentences it scores "
        f"{summary['within']['las']:.2f} LAS, and {summary['scores']['las']:.2f} once converted back to UD.",
    )


def _in_full(gold: Treebank, representation: Representation, progress: Progress) -> tuple[Parse, str]:
    output = cross_validate(gold, Recipe(representation), progress=progress)
    return (
        Parse("built-in cross-validated", representation, *output, model=Setup()),
        f"The built-in parser was trained {FOLDS} times, each time to parse the part of the sample that it "
        "was not given.",
    )


def _in_small(gold: Treebank, representation: Representation, progress: Progress) -> tuple[Parse, str]:
    interpret_kernels()
    unseen, others = np.flatnonzero(held_out(gold)), np.flatnonzero(~held_out(gold))
    training = gold.select(others[np.argsort(gold.trees.lengths[others], kind="stable")[:FEW_SENTENCES]])
    recipe = Recipe(representation, settings=SMALL_PARSER)
    output = train_and_parse(training, gold.select(unseen), recipe, progress=progress)
    note = f"The tour’s small parser was run on {len(unseen)} other sentences only."
    return (
        Parse(
            "built-in, small",
            representation,
            gold.trees.blank().with_sentences(unseen, output.trees),
            output.seen_in_training,
            dict.fromkeys(others.tolist(), note),
        ),
        f"The parser is not compiled yet, so a small one learnt from {len(training)} short sentences in "
        "plain Python.",
    )
