"""Downstream studies, made ready for the window. The functions run in other processes."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from core.downstream import tables
from core.downstream.in_experiments import studies, study_folder
from core.downstream.results import FORMAT, StudyResults
from core.downstream.stored import DESCRIPTION, StudyFolder, open_results
from core.downstream.study import Study
from core.downstream.tasks import System
from core.experiments import stored as experiments
from core.experiments.entries import Table
from core.experiments.results import Results
from core.experiments.storage import reading
from core.progress import SILENT, Progress

SHARING_PAUSE = 20  # times as long as it took to work out the results that were last shared


class StudyView(NamedTuple):
    """With the tables made, since they need SciPy."""

    results: StudyResults
    folder: Path | None  # None for a file of results
    tables: dict[str, Table]  # by measure
    conclusions: dict[str, str]
    planned: int  # systems, counted once for each task


class Choice(NamedTuple):
    """The answers that a figure or a mark leads to."""

    study: int
    measure: str
    system: System
    against_best: bool = False
    against_none: bool = False


def view_of(results: StudyResults, folder: Path | None) -> StudyView:
    conclusions = {measure: tables.conclusion(results, measure) for measure in tables.measures(results)}
    made = {measure: tables.table(results, measure) for measure in conclusions}
    planned = len(StudyFolder(folder).systems) * len(results.tasks) if folder else len(results.rows)
    return StudyView(results, folder, made, conclusions, planned)


def views_of(stored: list[dict[str, Any]], folder: Path | None, progress: Progress) -> list[StudyView]:
    """From an experiment's `Results.downstream`."""
    progress.update(None, "Making the tables of the tasks")
    return [view_of(own, folder and study_folder(folder, place)) for place, own in enumerate(studies(stored))]


def open_either(source: Path, progress: Progress = SILENT) -> Results | StudyView:
    """An experiment or a study, from its folder or from a file of results."""
    if source.is_dir():
        is_study = (source / DESCRIPTION).exists()
    else:
        with reading(source) as data:
            is_study = data["format"] == FORMAT
    if is_study:
        return view_of(open_results(source), source if source.is_dir() else None)
    return experiments.open_results(source)


def run_alone(study: Study | None, folder: Path, progress: Progress) -> StudyView:
    """Without a study, it resumes the folder's. The results are shared as they grow."""
    from core.downstream.run import resume_study, run_study

    shared, due = -1, 0.0

    def watch(stored: StudyFolder) -> None:
        nonlocal shared, due
        finished, start = len(stored.finished()), monotonic()
        if finished != shared and start >= due:
            progress.share(view_of(stored.results(), folder))
            shared, due = finished, start + SHARING_PAUSE * (monotonic() - start)

    run = partial(run_study, study) if study else resume_study
    return view_of(run(folder, progress=progress, watch=watch), folder)
