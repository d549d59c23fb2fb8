"""A parser's output, or another annotation, laid over the open treebank."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from core.evaluation.review import Review
from core.evaluation.significance import Difference
from core.parsers.registry import DEFAULT_PARSER
from core.representations import Representation
from core.treebank import Column, Field, Treebank, Trees
from core.treebank.finding import as_paths
from core.treebank.gaps import Gap, describe_gaps
from core.treebank.pairing import Pairing
from core.wording import counted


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
    path: Path | tuple[Path, ...] | None = None  # the file, folder or files that it was read from
    encoding: str | None = None  # where the user has named one
    model: Setup | Path | None = None  # how it was trained here, or the model file that was run
    tags: Column | None = None  # the UPOS in its own file; otherwise the parser was given the treebank's
    doubts_gold: bool = False  # it was made to find errors in gold, so a difference is no verdict
    review: Review | None = None  # None until the worker has scored it
    against_ud: Difference | None = None  # in LAS, from the same setup's parse in UD
    pairing: Pairing | None = None  # with its own file, unless that has a tree for each of gold's sentences
    # In gold, and in its own file.
    gaps: tuple[list[Gap], list[Gap]] = field(default_factory=lambda: ([], []))
    extra: list[tuple[str, int, str]] = field(default_factory=list)  # file, line and text of what gold lacks
    aligned: dict[str, Any] | None = None  # the summary with the retokenised sentences, which `review` lacks

    @property
    def title(self) -> str:
        return f"{self.name} · {'UD' if self.representation.is_ud else self.representation.name}"

    @property
    def files(self) -> tuple[Path, ...]:
        """The CoNLL files or folder that it can be read from again. An experiment's cell is none."""
        return tuple(as_paths(self.path)) if self.path and self.tags is not None else ()

    @property
    def retokenised(self) -> int:
        """How many gold sentences it tokenises or splits otherwise."""
        return len(self.pairing.overlaps) if self.pairing else 0

    def own_treebank(self, gold: Treebank) -> Treebank:
        """All its sentences, with its own words and tags. It is whole-file work."""
        if self.pairing:
            return self.pairing.parsed
        return gold.with_trees(self.trees).with_columns({Field.UPOS: self.tags} if self.tags else {})

    def summary_of_gaps(self) -> str:
        """One sentence on what is not scored word for word, apart from gold's own problems."""
        clauses = []
        if left_out := describe_gaps({"gold": self.gaps[0], "the parse": self.gaps[1]}):
            clauses.append(f"Scores leave out {left_out}")
        if count := self.retokenised:
            verb = "is" if count == 1 else "are"
            clauses.append(
                f"{counted(count, 'sentence')} {verb} tokenised differently, and scored by alignment"
            )
        return "; ".join(clauses) + "." * bool(clauses)
