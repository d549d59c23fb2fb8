"""The experiment on show: running it, opening it, and exporting it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from core.downstream.export import export_study
from core.downstream.stored import DESCRIPTION
from core.events import Event
from core.experiments.export import export
from core.experiments.folder import MANIFEST
from core.experiments.plan import Plan
from core.experiments.results import Results
from core.experiments.run import Running, run_experiment
from core.experiments.stored import Experiment
from core.experiments.tables import conclusion
from core.jobs.child import Failure, Task
from core.jobs.queue import Job, State
from core.jobs.worker import Worker
from core.progress import Progress
from core.wording import counted
from core.workspace.downstream_drafts import Draft
from core.workspace.downstream_studies import StudyView, open_either, run_alone, views_of
from core.workspace.experiment_plans import in_window_terms
from core.workspace.notice import Notice
from core.workspace.workspace import Workspace

STUDY_TITLE = "Downstream tasks"


def resume_experiment(folder: Path, progress: Progress) -> Results:
    return run_experiment(Experiment(folder).plan_to_resume(), folder, progress=progress)


class Experiments:
    """Several experiments may be in the job queue; one is on show. It may be a study of tasks alone."""

    def __init__(self, workspace: Workspace, worker: Worker) -> None:
        self.workspace, self.worker = workspace, worker
        self.source: Path | None = None  # a folder, or a file of results
        self.results: Results | None = None
        self.studies: list[StudyView] = []  # one for each parser; or the only thing on show
        self.last_draft: Draft | None = None
        self.last_plan: Plan | None = None  # the last one that was started
        self.switched: Event[[]] = Event()  # `source` is another
        self.changed: Event[[]] = Event()  # `results` or `studies` are others
        self.progressed: Event[[]] = Event()  # `status()` may be another
        self.notified: Event[[Notice]] = Event()
        self.finished: Event[[Path, str]] = Event()  # any experiment's folder, and its conclusion
        workspace.jobs.changed.subscribe(lambda _: self.progressed.emit())
        workspace.jobs.listed.subscribe(self.progressed.emit)
        workspace.jobs.ended.subscribe(self._ended)
        worker.changed.subscribe(self.progressed.emit)

    @property
    def folder(self) -> Path | None:
        """None for a file of results, which has figures but no sentences."""
        return self.source if self.source and self.source.is_dir() else None

    @property
    def alone(self) -> StudyView | None:
        """The study on show, if it is part of no experiment."""
        return self.studies[0] if self.studies and not self.results else None

    @property
    def job(self) -> Job | None:
        jobs = reversed(self.workspace.jobs.jobs)
        return next((job for job in jobs if job.key == ("experiment", self.source)), None)

    @property
    def active(self) -> bool:
        return self.job is not None and self.job.active

    @property
    def can_resume(self) -> bool:
        if self.job and self.job.state is not State.DONE:
            return not self.job.active
        results = self.results
        unfinished = any(len(study.results.rows) < study.planned for study in self.studies)
        if results and results.plan.tasks:
            unfinished |= len(results.downstream) < len(results.plan.parsers)
        return bool(self.folder and (unfinished or (results and results.cells_done < results.cell_count)))

    def status(self) -> str:
        job, results = self.job, self.results
        cells = f"{results.cells_done:,} of {counted(results.cell_count, 'cell')} done" if results else ""
        if study := self.alone:
            cells = f"{len(study.results.rows):,} of {counted(study.planned, 'system')} done"
        if job and job.state is State.WAITING:
            parts = ["Waiting for another job to end"]
        elif job and job.active:
            parts = [cells, job.status() * (job.done is not None), job.stage]
        elif not self.worker.idle:
            parts = [f"{self.worker.stage or 'Working'}…"]
        else:
            parts = [job.status() if job else "Unfinished" * self.can_resume, cells]
        return "  ·  ".join(filter(None, parts))

    def start(self, plan: Plan, folder: Path, scheduler: str = "") -> None:
        self.last_plan, folder = plan, folder.resolve()
        self._show(folder, None)
        self._queue(plan.title, partial(run_experiment, plan, folder, Running(scheduler=scheduler or None)))

    def start_study(self, draft: Draft, folder: Path) -> None:
        self.last_draft, folder = draft, folder.resolve()
        self._show(folder, None)
        self._queue(STUDY_TITLE, partial(run_alone, draft.study(), folder))

    def cancel(self) -> None:
        if self.job:
            self.workspace.jobs.cancel(self.job)

    def resume(self) -> None:
        """Finished cells are kept, and failed ones are tried again."""
        if self.can_resume and self.job:
            self.workspace.jobs.retry(self.job)
        elif self.can_resume and self.folder and self.results:
            self._queue(self.results.plan.title, partial(resume_experiment, self.folder))
        elif self.can_resume and self.folder:
            self._queue(STUDY_TITLE, partial(run_alone, None, self.folder))

    def open(self, source: Path) -> None:
        """What is on show stays until this has been read."""
        source = (source.parent if source.name in (MANIFEST, DESCRIPTION) else source).resolve()
        self.request("open", partial(open_either, source), partial(self._show, source))

    def export(self, path: Path, **chart: Any) -> None:
        """In the format that the suffix names. `chart` is for `export`, or names a study's drawing."""
        if self.source:
            saved = Notice(f"Saved {path}", "success")
            task = partial(export, self.source, path, **chart)
            if self.alone or "study" in chart:
                task = partial(
                    export_study, self.studies[chart.get("study", 0)].results, path, chart.get("drawing")
                )
            self.request(("export", path), task, lambda _: self.notified.emit(saved))

    def request(self, key: object, task: Task, on_done: Callable[[Any], object]) -> None:
        self.worker.request(key, task, on_done, self.report)

    def report(self, failure: Failure) -> None:
        self.notified.emit(Notice(in_window_terms(failure), details=failure.details))

    def _queue(self, title: str, task: Task) -> None:
        assert self.source
        done, share = partial(self._done, self.source), partial(self._take, self.source)
        self.workspace.jobs.add(Job(f"Run “{title}”", task, done, share, ("experiment", self.source)))

    def _show(self, source: Path, results: Results | StudyView | None) -> None:
        self.worker.withdraw("open")
        self.source, self.results, self.studies = source, None, []
        self._keep(results)
        for event in (self.switched, self.changed, self.progressed):
            event.emit()

    def _keep(self, results: Results | StudyView | None) -> None:
        self.worker.withdraw("studies")
        if isinstance(results, StudyView):
            self.studies = [results]
        elif results:
            self.results = results
            if results.downstream:
                self.request(
                    "studies", partial(views_of, results.downstream, self.folder), self._take_studies
                )

    def _take_studies(self, studies: list[StudyView]) -> None:
        self.studies = studies
        self.changed.emit()

    def _take(self, folder: Path, results: Results | StudyView) -> None:
        if folder == self.source:
            self.worker.withdraw("reread")
            self._keep(results)
            self.changed.emit()
            self.progressed.emit()

    def _done(self, folder: Path, results: Results | StudyView) -> None:
        self._take(folder, results)
        if isinstance(results, StudyView):
            failed = " Some systems failed." * bool(results.results.failures)
            self.finished.emit(folder, f"“{results.results.title}” has ended.{failed}")
            return
        missing = results.cell_count - results.cells_done
        failed = f"{missing:,} of {counted(results.cell_count, 'cell')} failed. " * bool(missing)
        self.finished.emit(folder, f"“{results.plan.title}” has ended. {failed}{conclusion(results)}".strip())

    def _ended(self, job: Job) -> None:
        if job is not self.job or job.state is State.DONE:
            return
        if job.failure:
            self.report(job.failure)
        if (self.results or self.studies) and self.folder:  # what was shared may lack the last cells
            self.request("reread", partial(open_either, self.folder), partial(self._take, self.folder))
