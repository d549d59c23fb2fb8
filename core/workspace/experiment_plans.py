"""Drafting an experiment: guesses from what is open, and the check before it starts."""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from core.experiments.data import load_data
from core.experiments.estimate import duration, estimate
from core.experiments.folder import MANIFEST
from core.experiments.plan import Plan, Setup
from core.experiments.plan_file import preset
from core.files import file_title
from core.folders import data_folder
from core.parsers.registry import get_parser
from core.progress import Progress
from core.representations.user_rules import user_catalogue
from core.workspace.downstream_studies import check_tasks
from core.workspace.workspace import Workspace

OWN, BEST = "own", "best"
STUDIES = {  # the others are presets
    "function-heads": "Function words as heads (Silveira and Manning)",
    "hybrid-16": "The 16 phrase conversions (Pretkalniņa and others)",
    BEST: "Find the best representation",
    OWN: "My own choice of representations",
}

_PART = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])", re.IGNORECASE)


def study_of(plan: Plan) -> str:
    return BEST if plan.find_best else plan.paper if plan.paper in STUDIES else OWN


def with_study(plan: Plan, study: str, workspace: Workspace, as_published: bool = False) -> Plan:
    """That study, on the plan's data."""
    shown = workspace.representation
    baseline = workspace.catalogue.from_switches({}, shown.source).name
    if study == BEST:
        new = Plan("The best representation", representations=(baseline,), find_best=True)
    elif study == OWN:
        new = Plan("Representations compared", representations=tuple(dict.fromkeys([baseline, shown.name])))
    else:
        new = preset(study, as_published)
    data = ("train", "dev", "test", "held_out", "folds", "train_words", "skip_broken", "tasks", "task_data")
    return replace(new, **{key: getattr(plan, key) for key in data})


def likely_plan(workspace: Workspace, last: Plan | None) -> Plan:
    """The last one, while its data is open; otherwise a study that suits the treebank and the toggles."""
    document, path = workspace.document, workspace.document.path
    if path and (path.parent / MANIFEST).exists():
        path = None  # an experiment's copy of its test set is nothing to train on
    if last and (path is None or str(path) in (last.train, last.dev, last.test)):
        return last
    study = (
        "hybrid-16" if not document.has_ud else "function-heads" if workspace.representation.is_ud else OWN
    )
    return with_study(with_files_beside(Plan(), path) if path else Plan(), study, workspace)


def with_files_beside(plan: Plan, path: Path) -> Plan:
    """The train, dev and test files that are named like this one; or else itself, with a share held out."""
    siblings = {part: path.with_name(_PART.sub(part, path.name)) for part in ("train", "dev", "test")}
    found = {part: str(file) for part, file in siblings.items() if _PART.search(path.name) and file.exists()}
    if "train" not in found:
        return replace(plan, train=str(path))
    if "test" not in found:
        return replace(plan, train=found["train"], test=found.get("dev", ""))
    return replace(plan, train=found["train"], dev=found.get("dev", ""), test=found["test"])


def new_folder(plan: Plan, tasks_alone: bool = False) -> Path:
    """One that is not there yet, named after the data and the study."""
    name = f"{file_title(Path(plan.train)) or 'treebank'}-{study_of(plan)}"
    if tasks_alone:
        name = f"{Path(plan.task_data).name or 'data'}-tasks"
    folders = (data_folder() / "experiments" / (name + f"-{number}" * (number > 1)) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def describe_setup(setup: Setup) -> str:
    parser = get_parser(setup.parser)
    parts = [parser.TITLE]
    for option in parser.OPTIONS:
        if option.key in setup.files or (option.file_pattern and setup.settings.get(option.key)):
            parts.append(f"{option.title}: from a file")
        elif (value := setup.settings.get(option.key, option.default)) != option.default:
            shown = (
                ("off", "on")[value] if isinstance(value, bool) else (option.choices or {}).get(value, value)
            )
            parts.append(f"{option.title}: {shown}")
    return "  ·  ".join(parts if len(parts) > 1 else [*parts, "default settings"])


def forecast(plan: Plan, progress: Progress) -> str:
    """How long it will take. It runs in a worker, and raises what would stop the experiment at its start."""
    plan.check()
    data = load_data(plan)
    if plan.tasks:
        check_tasks(plan.tasks, Path(plan.task_data) if plan.task_data else Path(plan.train).parent)
    catalogue = user_catalogue((), data.train.gold)
    for name in plan.representations:
        catalogue.representation(name, data.train.gold.source)
    found, words = estimate(plan, data), data.train.gold.word_count
    parsers = "1 parser" if found.cells == 1 else f"{found.cells:,} parsers"
    return (
        f"About {duration(found.seconds)} on this computer: "
        f"{parsers} to train on {words:,} words, {found.jobs} at a time."
        + " The tasks follow them."
        * bool(plan.tasks)
    )
