"""What an experiment is to do: a grid of representations × parsers × seeds, and the data for it."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from core.downstream.tasks import TASKS
from core.errors import TreebenchError
from core.evaluation.scores import Scoring
from core.files import read_small_text
from core.parsers.interface import Option
from core.parsers.registry import DEFAULT_PARSER, complete_settings, get_parser
from core.treebank.decoding import known_encoding

MAX_SEEDS = 100
MAX_CELLS = 100_000
LONGEST_VALUE = 29  # characters of a setting in a title

TAGS = {"gold": "gold tags", "automatic": "automatic tags"}
TUNINGS = {"none": "no tuning", "search": "settings search", "cross-selection": "cross-selection"}
CORRECTIONS = {"holm": "Holm's correction", "none": "no correction"}


class PlanError(TreebenchError):
    """A plan that cannot be carried out."""


def describe_setting(option: Option, value: object) -> str:
    """As the parser's dialog names it."""
    shown = ("off", "on")[value] if isinstance(value, bool) else (option.choices or {}).get(str(value), value)
    return f"{option.title}: {shown}"


@dataclass(frozen=True)
class Setup:
    """A parser and its settings."""

    parser: str = DEFAULT_PARSER
    settings: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)  # the text of settings that are files

    @property
    def title(self) -> str:
        """Short enough for a row's name."""
        name = get_parser(self.parser).TITLE.removeprefix("The ").removesuffix(" parser")
        return ", ".join([name, *(change[0].lower() + change[1:] for change in self.changes(LONGEST_VALUE))])

    @property
    def as_options(self) -> str:
        """In the command line's terms."""
        changes = [
            f"{key}={value if len(str(value)) <= LONGEST_VALUE else 'custom'}"
            for key, value in self.settings.items()
        ]
        return " ".join([self.parser, *changes, *(f"{key}=custom" for key in self.files)])

    def changes(self, longest: float = math.inf) -> list[str]:
        """The settings that are not the default."""
        found = []
        for option in get_parser(self.parser).OPTIONS:
            value = self.settings.get(option.key, option.default)
            if option.key in self.files or (option.file_pattern and value):
                found.append(f"{option.title}: from a file")
            elif value != option.default:
                found.append(describe_setting(option, value if len(str(value)) <= longest else "custom"))
        return found

    def changed(self, /, **settings: Any) -> Setup:
        return replace(self, settings={**self.settings, **settings})

    def portable(self, folder: Path = Path()) -> Setup:
        """Checked, and with each file read in, so that it needs no disk. Paths start from `folder`."""
        complete = complete_settings(self.parser, self.settings)
        file_keys = {option.key for option in get_parser(self.parser).OPTIONS if option.file_pattern}
        for key, text in self.files.items():
            if key not in file_keys or not isinstance(text, str):
                raise PlanError(f"The setting {key} of {self.parser} is not the text of a file.")
        files = {key: read_small_text(folder / complete[key]) for key in sorted(file_keys) if complete[key]}
        settings = {key: complete[key] for key in self.settings if key not in file_keys}
        return Setup(self.parser, settings, {**self.files, **files})

    def identity(self) -> list[Any]:
        """Equal for portable setups that train alike."""
        return [self.parser, complete_settings(self.parser, self.settings), dict(self.files)]

    @contextmanager
    def on_disk(self) -> Iterator[dict[str, Any]]:
        """The settings as a parser takes them, with the files in a temporary folder."""
        with tempfile.TemporaryDirectory() as folder:
            for key, text in self.files.items():
                Path(folder, key).write_bytes(text.encode())
            yield {**self.settings, **{key: str(Path(folder, key)) for key in self.files}}

    def to_data(self) -> dict[str, Any]:
        parts = {"name": self.parser, "settings": dict(self.settings), "files": dict(self.files)}
        return {key: value for key, value in parts.items() if value}

    @classmethod
    def from_data(cls, data: Any) -> Setup:
        kinds = {"name": str, "settings": dict, "files": dict}
        if not isinstance(data, dict) or not all(isinstance(data[key], kinds.get(key, ())) for key in data):
            raise PlanError("Write each parser as a table [[parsers]] with a name and, if needed, settings.")
        get_parser(name := data.get("name", DEFAULT_PARSER))
        return cls(name, data.get("settings", {}), data.get("files", {}))


@dataclass(frozen=True)
class Plan:
    """The fields are the keys of a plan's TOML file. Change one with `dataclasses.replace`."""

    title: str = "Experiment"
    paper: str = ""  # the preset whose published figures the report shows alongside
    representations: tuple[str, ...] = ("ud",)  # the first is the baseline
    parsers: tuple[Setup, ...] = (Setup(),)
    seeds: int = 3

    train: str = ""
    dev: str = ""  # for choosing among settings or representations; by default a part of train
    test: str = ""
    held_out: float = 0.1  # without `test`: the share of train that is tested on
    folds: int = 0  # without `test`: cross-validate instead
    train_words: int = 0  # learn from about this many words, spread over train; 0 for all
    tags: str = "gold"
    skip_broken: bool = False
    encoding: str = ""  # of the treebanks that are not Unicode

    punctuation: bool = True
    subtypes: bool = False
    correction: str = "holm"  # "none" marks by the test over sentences alone, as the first paper did

    tuning: str = "none"
    find_best: bool = False  # search the toggles on dev, and test the winner against the baseline
    minutes: float = 10.0  # of one core, for each search
    trial_words: int = 0  # trials learn from about this many words; 0 for all
    trial_folds: int = 1  # trials of the settings search hold out every fifth of train, or cross-validate

    tasks: tuple[str, ...] = ()  # downstream: ner, frames and coref, each with every representation
    task_data: str = ""  # the folder of their annotations and trees; by default that of train

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.punctuation, self.subtypes)

    @property
    def task_folder(self) -> Path:
        return Path(self.task_data) if self.task_data else Path(self.train).parent

    def check(self) -> None:
        """Raises TreebenchError for what is wrong whatever the data."""
        values = [*vars(self).values(), *(own for setup in self.parsers for own in setup.settings.values())]
        if any(isinstance(value, str) and "\0" in value for value in values):
            raise PlanError("A value has a null character in it, which no file's name can have.")
        if any(value in (math.inf, -math.inf) for value in values):
            raise PlanError("A value is infinite; use a number.")
        if self.encoding:
            known_encoding(self.encoding)
        if unknown := [task for task in self.tasks if task not in TASKS]:
            raise PlanError(f"There is no task “{unknown[0]}”; use {', '.join(TASKS)}.")
        for key, allowed in {"tags": TAGS, "tuning": TUNINGS, "correction": CORRECTIONS}.items():
            if getattr(self, key) not in allowed:
                raise PlanError(f"{key} cannot be “{getattr(self, key)}”; use {' or '.join(allowed)}.")
        chooses = self.tuning != "none" or self.find_best
        demands = {
            "Name at least one representation.": self.representations,
            "Name at least one parser.": self.parsers,
            f"seeds must be from 1 to {MAX_SEEDS}.": 1 <= self.seeds <= MAX_SEEDS,
            f"The grid is over the limit of {MAX_CELLS:,} cells.": (
                len(self.representations) * len(self.parsers) * self.seeds <= MAX_CELLS
            ),
            "held_out is a share of train, such as 0.1; it must lie between 0 and 1.": 0 < self.held_out < 1,
            "folds must be from 2 to 100, or 0 for no cross-validation.": self.folds in (0, *range(2, 101)),
            "trial_folds must be from 1 to 100.": 1 <= self.trial_folds <= 100,
            "train_words and trial_words cannot be negative.": min(self.train_words, self.trial_words) >= 0,
            "minutes must be above 0 and below a million.": 0 < self.minutes < 1e6,
            "Give a test file or folds, not both.": not (self.test and self.folds),
            "Cross-validation tests on all of train, which leaves nothing to choose settings or "
            "representations on. Use a test file or a held-out share.": not (self.folds and chooses),
            "The search for the best representation takes one parser, with fixed settings.": (
                not self.find_best or (len(self.parsers) == 1 and self.tuning == "none")
            ),
        }
        for message, holds in demands.items():
            if not holds:
                raise PlanError(message)

    def to_data(self) -> dict[str, Any]:
        data = {key.name: getattr(self, key.name) for key in fields(self)}
        parsers = [setup.to_data() for setup in self.parsers]
        return data | {
            "representations": list(self.representations),
            "tasks": list(self.tasks),
            "parsers": parsers,
        }

    def updated(self, data: Mapping[str, Any]) -> Plan:
        """With the values of a TOML or JSON table, which is untrusted."""
        plan = replace(self, **{key: _value(key, value) for key, value in data.items()})
        plan.check()
        return plan


_LISTS = {"representations": '["ud", "cophead_f"]', "tasks": '["ner", "frames", "coref"]'}
_KINDS = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def _value(key: str, value: Any) -> Any:
    defaults = {entry.name: entry.default for entry in fields(Plan)}
    if key not in defaults:
        raise PlanError(f"A plan has no key “{key}”; it has {', '.join(defaults)}.")
    if key == "parsers":
        return tuple(map(Setup.from_data, value if isinstance(value, list) else [None]))
    if key in _LISTS:
        if not isinstance(value, list | tuple) or not all(isinstance(name, str) for name in value):
            raise PlanError(f"{key} must be a list of names, such as {_LISTS[key]}.")
        return tuple(value)
    kind: type = type(defaults[key])
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise PlanError(f"{key} must be {_KINDS[kind]}.")
    return value
