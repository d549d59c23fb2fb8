"""Drafting an experiment: guesses from what is open, and the check before it starts."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from core.errors import EncodingError, FileError
from core.experiments.data import BrokenSentenceError, load_data
from core.experiments.estimate import duration, estimate
from core.experiments.folder import MANIFEST
from core.experiments.plan import Plan, Setup
from core.experiments.plan_file import FILE_KEYS, preset
from core.files import file_title
from core.folders import data_folder
from core.jobs.child import Failure
from core.parsers.registry import get_parser
from core.progress import Progress
from core.releases.parts import files_beside
from core.representations.user_rules import user_catalogue
from core.wording import counted
from core.workspace.document import Document
from core.workspace.downstream_drafts import check_tasks
from core.workspace.workspace import Workspace

OWN, BEST = "own", "best"
STUDIES = {  # the others are presets
    "function-heads": "Function words as heads (Silveira and Manning)",
    "hybrid-16": "The 16 phrase conversions (Pretkalniņa and others)",
    BEST: "Find the best representation",
    OWN: "My own choice of representations",
}

_DATA_KEYS = (*FILE_KEYS, "held_out", "folds", "train_words", "skip_broken", "encoding", "tasks")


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
    return replace(new, **{key: getattr(plan, key) for key in _DATA_KEYS})


def likely_plan(workspace: Workspace, last: Plan | None) -> Plan:
    """The last one, while its data is open; otherwise a study that suits the treebank and the toggles."""
    document = workspace.document
    path = document.path and document.path.absolute()
    if path and (path.parent / MANIFEST).exists():
        path = None  # an experiment's copy of its test set is nothing to train on
    if last and (path is None or str(path) in (last.train, last.dev, last.test)):
        return last
    study = (
        "hybrid-16" if not document.has_ud else "function-heads" if workspace.representation.is_ud else OWN
    )
    plan = with_files_beside(Plan(encoding=document.encoding or ""), path) if path else Plan()
    return with_study(plan, study, workspace)


def with_files_beside(plan: Plan, path: Path) -> Plan:
    """The train, dev and test files that are named like this one; or else itself, with a share held out."""
    found = {part: str(file) for part, file in files_beside(path).items()}
    if "train" not in found:
        return replace(plan, train=str(path))
    if "test" not in found:
        return replace(plan, train=found["train"], test=found.get("dev", ""))
    return replace(plan, train=found["train"], dev=found.get("dev", ""), test=found["test"])


def left_out_edits(plan: Plan, document: Document) -> str:
    """A warning, if the plan reads a file that has unsaved edits."""
    named = {Path(path).resolve() for key in FILE_KEYS if (path := getattr(plan, key))}
    files = document.gold.files if document.history.unsaved else ()
    if not any(named & {file, *file.parents} for file in map(Path.resolve, files)):
        return ""
    return f"Unsaved edits to {document.title} are left out: save them first."


def in_window_terms(failure: Failure) -> str:
    """The advice in these messages is for the command line."""
    advice = {
        EncodingError: "Save it as UTF-8, or name its encoding under More Settings.",
        BrokenSentenceError: "Mend it, or tick “Leave out broken sentences” under More Settings.",
    }
    error = failure.error
    if isinstance(error, EncodingError | BrokenSentenceError):
        return str(FileError(error.path, error.line, f"{error.cause} {advice[type(error)]}"))
    return failure.message


def new_folder(plan: Plan, tasks_alone: bool = False) -> Path:
    """One that is not there yet, named after the data and the study."""
    name = f"{file_title(Path(plan.train)) or 'treebank'}-{study_of(plan)}"
    if tasks_alone:
        name = f"{Path(plan.task_data).name or 'data'}-tasks"
    folders = (data_folder() / "experiments" / (name + f"-{number}" * (number > 1)) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def describe_setup(setup: Setup) -> str:
    return "  ·  ".join([get_parser(setup.parser).TITLE, *(setup.changes() or ["default settings"])])


def forecast(plan: Plan, progress: Progress) -> str:
    """How long it will take. It runs in a worker, and raises what would stop the experiment at its start."""
    plan.check()
    data = load_data(plan)
    if plan.tasks:
        check_tasks(plan.tasks, plan.task_folder)
    catalogue = user_catalogue((), data.train.gold)
    for name in plan.representations:
        catalogue.representation(name, data.train.gold.source)
    found, words = estimate(plan, data), data.train.gold.word_count
    work = f"{counted(found.cells, 'parser')} to train on {counted(words, 'word')}, {found.jobs} at a time"
    then = " The tasks follow them." * bool(plan.tasks)
    return f"About {duration(found.seconds)} on this computer: {work}.{then}"
