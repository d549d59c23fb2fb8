"""Typed text, parsed by each model of the workspace."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core.drawing.diagram import Diagram, Mark, arcs_of, words_of
from core.errors import TreebenchError
from core.parsers.builtin import tag, train_tagger
from core.parsers.builtin.parts import Tagger
from core.parsers.model import Model, parse
from core.parsers.tokeniser import Tokeniser
from core.progress import Progress
from core.representations import Representation
from core.treebank import Treebank
from core.workspace.document import Document
from core.workspace.panes import Pane, Row, shown_name
from core.workspace.parse import Setup
from core.workspace.tasks import model_of, read_training

MOST_MODELS = 6  # the latest ones


class Candidate(NamedTuple):
    title: str
    origin: Setup | Path
    representation: Representation


class Attempt(NamedTuple):
    candidate: Candidate
    parsed: Treebank | str  # one sentence, or why there is none


def candidates(document: Document) -> list[Candidate]:
    found = [Candidate(each.title, each.model, each.representation) for each in document.parses if each.model]
    return found[-MOST_MODELS:]


class _Loaded:
    """What the worker keeps between keystrokes."""

    def __init__(self) -> None:
        self.models: dict[Candidate, Model] = {}
        self.tokenisers: dict[Path | None, Tokeniser] = {}
        self.taggers: dict[Path | None, Tagger] = {}


@lru_cache(maxsize=1)
def _loaded(treebank_key: int) -> _Loaded:
    return _Loaded()


def try_text(
    text: str, gold: Treebank, gold_key: int, models: list[Candidate], progress: Progress
) -> list[Attempt]:
    """Runs in a worker. `gold_key` is another number whenever `gold` is another treebank."""
    loaded = _loaded(gold_key)
    loaded.models = {candidate: model for candidate, model in loaded.models.items() if candidate in models}
    attempts = []
    for candidate in models:
        try:
            attempts.append(Attempt(candidate, _parse_text(text, gold, candidate, loaded, progress)))
        except TreebenchError as error:
            attempts.append(Attempt(candidate, str(error)))
    return attempts


def _parse_text(
    text: str, gold: Treebank, candidate: Candidate, loaded: _Loaded, progress: Progress
) -> Treebank:
    if candidate not in loaded.models:
        loaded.models[candidate] = model_of(gold, candidate.origin, candidate.representation, progress)
    model = loaded.models[candidate]
    source = candidate.origin.training if isinstance(candidate.origin, Setup) else None

    def examples() -> Treebank:
        return read_training(source, gold) if source else gold

    if source not in loaded.tokenisers:
        loaded.tokenisers[source] = Tokeniser(examples())
    sentence = loaded.tokenisers[source].sentence(text)
    if not model.settings.get("tagger"):
        if source not in loaded.taggers:
            loaded.taggers[source] = train_tagger(examples(), progress=progress)
        sentence = tag(loaded.taggers[source], sentence)
    return parse(model, sentence)


def panes_of_attempts(attempts: list[Attempt], shown: Representation) -> list[Row]:
    """One row for each model. Arcs on which a model differs from the first one are marked."""
    rows, first = [], None
    for (title, _, trained), parsed in attempts:
        if isinstance(parsed, str):
            rows.append([Pane(title, Diagram((), ()), title, parsed)])
            continue
        sentence = parsed[0]
        tree, drawn_in = sentence.tree, trained if trained.source == "pml" else shown
        if drawn_in.name != trained.name:
            tree = shown.apply(trained.invert(tree, sentence), sentence).tree
        first = first or tree
        other = first if len(first.heads) == len(tree.heads) else None
        diagram = words_of(sentence)._replace(arcs=arcs_of(tree, other, Mark.CHANGED))
        converted = f", shown in {shown_name(drawn_in)}" * (drawn_in.name != trained.name)
        rows.append([Pane(title + converted, diagram, title)])
    return rows
