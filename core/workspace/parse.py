"""A parser's output, or another annotation, laid over the open treebank."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from core.evaluation.review import Review
from core.evaluation.significance import Difference
from core.parsers.registry import DEFAULT_PARSER
from core.representations import Representation
from core.treebank import Column, Trees


class Setup(NamedTuple):
    """How to train, in any representation."""

    training: Path | None = None  # None: cross-validate on the open treebank
    parser: str = DEFAULT_PARSER
    settings: tuple[tuple[str, Any], ...] = ()
    seed: int = 1


@dataclass(eq=False)
class Parse:
    name: str
    representation: Representation  # the one that it was made in; under careful inversion, with its repairs
    trees: Trees  # the parser's own output, over gold's words
    seen_in_training: float = 0.0
    errors: dict[int, str] = field(default_factory=dict)  # by sentence: why it has no tree
    path: Path | None = None  # of the file that it was read from
    model: Setup | Path | None = None  # how it was trained here, or the model file that was run
    tags: Column | None = None  # the UPOS in its own file; otherwise the parser was given the treebank's
    review: Review | None = None  # None until the worker has scored it
    against_ud: Difference | None = None  # in LAS, from the same setup's parse in UD

    @property
    def title(self) -> str:
        return f"{self.name} · {self.representation.name}"
