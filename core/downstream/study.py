"""What is to be compared: tasks × representations × sources of trees."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.downstream.corpus import DownstreamError
from core.downstream.readers.folder import Data
from core.downstream.tasks import LEARNERS, TASKS, TREES
from core.experiments.plan import Setup
from core.experiments.storage import each, path_from, typed


@dataclass(frozen=True)
class Study:
    data: Data
    tasks: tuple[str, ...] = tuple(TASKS)
    representations: tuple[str, ...] = ("ud",)
    trees: tuple[str, ...] = ("parsed",)
    parser: Setup = field(default_factory=Setup)
    tuned: Mapping[str, Setup] = field(default_factory=dict)  # for representations with settings of their own
    seed: int = 1
    quick: bool = False  # no jackknifing, and half of the CRF's iterations
    learner: str = "linear"  # of frames
    targets_from: str = ""  # a representation for phase one of frames, or "none"; by default each row's own
    gazetteer: Path | None = None
    word_lists: Path | None = None  # by default, the built-in ones that fit the treebank

    def to_data(self, folder: Path) -> dict[str, Any]:
        """As JSON that is kept in `folder`."""

        def paths(own: object, keys: tuple[str, ...]) -> dict[str, Any]:
            return vars(own) | {key: path_from(folder, path) for key in keys if (path := getattr(own, key))}

        return paths(self, ("gazetteer", "word_lists")) | {
            "data": paths(self.data, ("folder", "treebank")),
            "parser": self.parser.portable().to_data(),
            "tuned": {name: setup.to_data() for name, setup in self.tuned.items()},
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], folder: Path) -> Study:
        """Raises one of `storage.DAMAGE` for what `to_data` could not have written."""

        def path(name: str | None) -> Path | None:
            if "\0" in (name or ""):
                raise ValueError("not a path")
            return None if name is None else folder / name

        def names(listed: list[str]) -> tuple[str, ...]:
            return tuple(map(str, listed))

        where = typed(
            data["data"],
            folder=lambda name: path(str(name)),
            treebank=path,
            score_on=str,
            skip_broken=bool,
            encoding=str,
        )
        return cls(
            Data(**where),
            **typed(data, tasks=names, representations=names, trees=names, gazetteer=path, word_lists=path),
            **typed(data, parser=Setup.from_data, tuned=each(Setup.from_data)),
            **typed(data, seed=int, quick=bool, learner=str, targets_from=str),
        )

    def check(self) -> None:
        choices: dict[str, tuple[Sequence[str], dict[str, Any]]] = {
            "task": (self.tasks, TASKS),
            "source of trees": (self.trees, TREES),
            "learner": ([self.learner], LEARNERS),
        }
        for what, (chosen, allowed) in choices.items():
            if not chosen or not set(chosen) <= allowed.keys():
                raise DownstreamError(f"Choose a {what} from {', '.join(allowed)}.")
        if not self.representations:
            raise DownstreamError("Name at least one representation.")
        if self.targets_from and "frames" not in self.tasks:
            raise DownstreamError("Only frames have targets to take from another representation.")
