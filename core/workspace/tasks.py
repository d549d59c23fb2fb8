"""Whole-file work for the workspace. Each function runs in a child process."""

from dataclasses import replace
from pathlib import Path

from core.errors import ParserError
from core.evaluation.review import Review
from core.evaluation.significance import Difference, accuracy_difference
from core.files import file_title
from core.parsers.cache import ResultCache
from core.parsers.model import Model, as_parse
from core.parsers.model_file import load_model, save_model
from core.parsers.registry import get_parser
from core.parsers.runs import Recipe, cross_validate, run_model, train_and_parse, trained_model
from core.progress import Progress
from core.representations import Representation, convert, to_ud
from core.representations.careful import carefully
from core.representations.round_trip import check_round_trip
from core.representations.rules import Rule
from core.treebank import Treebank, read_treebank, write_treebank
from core.wording import counted
from core.workspace.notice import Notice
from core.workspace.parse import Parse, Setup

QUICK_DRAWS = 2000  # enough for an interval that is shown to two decimals
VERSIONS = {"ud1": "UD v1", "ud2": "UD v2", "pml": "PML"}


def start(progress: Progress) -> None:
    """Running this has imported all that the other tasks need."""


def find_repairs(gold: Treebank, parse: Parse, progress: Progress) -> Representation:
    """The parse's representation, with the careful inverse. Gold lends only its words."""
    return carefully(parse.representation, parse.own_treebank(gold), progress=progress)


def write_gold(gold: Treebank, representation: Representation, path: Path, progress: Progress) -> None:
    write_treebank(convert(gold, representation, progress), path)


def write_parse(gold: Treebank, parse: Parse, inverted: bool, path: Path, progress: Progress) -> None:
    own = parse.own_treebank(gold)
    parsed = as_parse(own, own.trees, parse.representation, parse.seen_in_training)
    write_treebank(to_ud(parsed, parse.representation, progress) if inverted else parsed, path)


def compare_las(parse: Review, baseline: Review, progress: Progress) -> Difference | None:
    return accuracy_difference(parse.final.arcs, baseline.final.arcs, parse.final.words, QUICK_DRAWS)


def train(gold: Treebank, setup: Setup, representation: Representation, progress: Progress) -> Parse:
    training, recipe = _prepare(gold, setup, representation, progress)
    if setup.training is None:
        output = cross_validate(gold, recipe, ResultCache(), progress)
    else:
        output = train_and_parse(training, gold, recipe, ResultCache(), progress, keep_model=True)
    parser = get_parser(setup.parser)
    titles = {option.key: option.choices or {} for option in parser.OPTIONS}
    words = [parser.TITLE.removeprefix("The ").removesuffix(" parser")]
    words += [f"[{titles[key][value]}]" for key, value in setup.settings if key in ("preset", "algorithm")]
    words += [f"seed {setup.seed}"] * (setup.seed != 1) + ["cross-validated"] * (setup.training is None)
    return Parse(" ".join(words), recipe.representation, *output, model=setup)


def apply_model(gold: Treebank, path: Path, progress: Progress) -> Parse:
    model = load_model(path)
    _check_versions(path.name, model.representation, gold, progress)
    return Parse(file_title(path), model.representation, *run_model(model, gold, progress), model=path)


def model_of(
    gold: Treebank, origin: Setup | Path, representation: Representation, progress: Progress
) -> Model:
    """From its file or the cache, or else trained again. After cross-validation, on the whole treebank."""
    if isinstance(origin, Path):
        return load_model(origin)
    return trained_model(*_prepare(gold, origin, representation, progress), ResultCache(), progress)


def write_model(
    gold: Treebank, origin: Setup | Path, representation: Representation, path: Path, progress: Progress
) -> None:
    save_model(model_of(gold, origin, representation, progress), path)


def compile_parser(progress: Progress) -> None:
    from core.parsers.builtin import compile_kernels

    progress.update(None, "Compiling; this happens once")
    compile_kernels()


def check_rule(gold: Treebank, data: object, progress: Progress) -> Notice:
    rule = Rule.from_data(data)
    result = check_round_trip(gold, rule, progress)
    if not result.exact:
        first = int(result.failing[0]) + 1
        failing = counted(len(result.failing), "sentence")
        return Notice(f"{rule.name} does not invert exactly in {failing}, first in {first:,}.")
    counts = ", ".join(f"{name} {count:,}" for name, count in result.changed.items())
    if not any(result.changed.values()):
        return Notice(f"{rule.name} changes nothing here: no word has a label that it promotes.", "warning")
    text = f"{rule.name} inverts exactly on this treebank. Words changed: {counts}."
    if len(result.clashing):
        text += f" A complement’s label is in use already in {counted(len(result.clashing), 'sentence')}."
    return Notice(text, "success")


def describe_malt(progress: Progress) -> str:
    from core.parsers.malt.installation import find_jar, find_java

    return f"Ready.\nJava: {find_java()}\nMaltParser: {find_jar()}"


def clear_cache(progress: Progress) -> Notice:
    size = ResultCache().size()
    ResultCache().clear()
    return Notice(f"Cleared {size / 2**20:,.0f} MB of cached results", "note")


def read_training(path: Path, gold: Treebank) -> Treebank:
    """If it is not Unicode, it is in the encoding that was named for the open treebank."""
    return read_treebank(path, gold.origins[0].encoding)


def _prepare(
    gold: Treebank, setup: Setup, representation: Representation, progress: Progress
) -> tuple[Treebank, Recipe]:
    progress.update(0, "Reading the training data")
    training = gold if setup.training is None else read_training(setup.training, gold)
    for index, error in training.errors().items():
        progress.log(f"Left out sentence {index + 1}: {error}")
    if training.problems and setup.training:
        progress.warn(
            f"Training leaves out {len(training.problems):,} sentences without a tree; its log names them."
        )
    _check_versions(Path(training.name).name, replace(representation, source=training.source), gold, progress)
    representation = Representation.from_json(representation.to_json() | {"source": training.source})
    return training, Recipe(representation, setup.parser, dict(setup.settings), setup.seed)


def _check_versions(name: str, trained: Representation, gold: Treebank, progress: Progress) -> None:
    if trained.source != gold.source and gold.trees.present.any():
        mismatch = f"{name} is {VERSIONS[trained.source]}, but the open treebank is {VERSIONS[gold.source]}"
        if "pml" in (trained.source, gold.source):
            raise ParserError(f"{mismatch}; neither converts to the other.")
        progress.warn(f"{mismatch}. Their labels differ, so scores will be too low.")
