"""The place in the treebank, passing notes, and the running job."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar, QWidget

from core.jobs.queue import Job
from gui.bench import Bench
from gui.progress_bars import progress_bar, show_progress
from gui.widgets import ShortLabel, button, row

NOTE_MILLISECONDS = 5000


class StatusBar(QStatusBar):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.workspace, self.listing = bench.workspace, bench.listing
        self.position, self.note, self.job = ShortLabel("muted"), ShortLabel("strong"), ShortLabel("muted")
        self.bar, self.cancel = progress_bar(120), button("Cancel", self._cancel, "flat")
        self._timer = QTimer(self, singleShot=True, interval=NOTE_MILLISECONDS)
        self._timer.timeout.connect(lambda: self.note.setText(""))
        content = QWidget()
        layout = row(self.position, self.note, self.job, self.bar, self.cancel, spacing=12, parent=content)
        layout.setContentsMargins(0, 0, 0, 0)
        for place, stretch in enumerate((4, 5, 3)):
            layout.setStretch(place, stretch)
        for part in (self.bar, self.cancel):  # so that a starting job moves nothing
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        self.addPermanentWidget(content, 1)
        self.setSizeGripEnabled(False)
        for event in (self.workspace.view_changed, self.workspace.renamed, self.listing.changed):
            event.subscribe(self._show_position)
        for event in (self.workspace.view_changed, self.workspace.selection_changed):
            event.subscribe(lambda: self.note.setText(""))
        self.workspace.jobs.changed.subscribe(self._show_job)
        self._show_job()

    def show_note(self, text: str) -> None:
        self.note.setText(text)
        self._timer.start()

    def _show_position(self) -> None:
        document, view = self.workspace.document, self.workspace.view
        if view is None:
            self.position.setText("")
            return
        parts = [
            f"Sentence {view.index + 1:,}"
            + (", still reading" if document.loading else f" of {len(document.gold):,}")
        ]
        if len(self.listing.sentences) != len(document.gold):
            parts.append(f"{len(self.listing.sentences):,} listed")
        if len(document.gold.origins) > 1:
            parts.append(Path(document.gold.origin(view.index).name).name)
        self.position.setText("  ·  ".join(filter(None, [*parts, view.sentence.comment("sent_id")])))

    def _show_job(self, changed: Job | None = None) -> None:
        job = self.workspace.jobs.running
        self.job.setText(f"{job.title}: {job.status().lower()}" if job else "")
        self.bar.setVisible(job is not None)
        self.cancel.setVisible(job is not None)
        if job:
            show_progress(self.bar, job)

    def _cancel(self) -> None:
        if job := self.workspace.jobs.running:
            self.workspace.jobs.cancel(job)
