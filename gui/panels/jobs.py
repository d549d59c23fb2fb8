"""The queue of background jobs, with the log of the chosen one."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QHeaderView,
    QPlainTextEdit,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from core.jobs.queue import LOG_LINES, Job, State
from gui.bench import Bench
from gui.progress_bars import progress_bar, show_progress
from gui.widgets import ShortLabel, button, column, empty_state, row, tip


class JobsPanel(QStackedWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.queue = bench.workspace.jobs
        self._items: dict[Job, QTreeWidgetItem] = {}
        self.list = QTreeWidget()
        self.list.setAccessibleName("Jobs")
        self.list.setColumnCount(2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.list.currentItemChanged.connect(self._show_chosen)
        self.log = QPlainTextEdit(readOnly=True, maximumBlockCount=LOG_LINES)
        self.log.setAccessibleName("Log")
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.stage, self.bar = ShortLabel("muted"), progress_bar(120)
        self.cancel = button("Cancel", lambda: self._act(self.queue.cancel))
        self.retry = button("Retry", lambda: self._act(self.queue.retry))
        controls = row(
            self.cancel, self.retry, button("Clear Finished", self.queue.clear_finished), self.bar, self.stage
        )
        lists, page = row(self.list, self.log, spacing=4), QWidget()
        lists.setStretch(0, 6)
        lists.setStretch(1, 5)
        column(lists, controls, spacing=4, parent=page)
        self.addWidget(empty_state("Training and other long work is listed here. It runs while you browse."))
        self.addWidget(page)
        self.setFocusProxy(self.list)
        self.queue.listed.subscribe(self._refill)
        self.queue.changed.subscribe(self._show_job)
        self.queue.logged.subscribe(self._append)

    @property
    def chosen(self) -> Job | None:
        return next((job for job, item in self._items.items() if item is self.list.currentItem()), None)

    def _act(self, action: Callable[[Job], object]) -> None:
        if self.chosen:
            action(self.chosen)

    def _refill(self) -> None:
        self._items = {}
        self.list.clear()
        self._items = {job: QTreeWidgetItem(self.list, [job.title]) for job in reversed(self.queue.jobs)}
        for job in self._items:
            self._show_job(job)
        if self.queue.jobs:
            self.list.setCurrentItem(self._items[self.queue.running or self.queue.jobs[-1]])
        self.setCurrentIndex(bool(self.queue.jobs))

    def _show_job(self, job: Job) -> None:
        if job not in self._items:
            return
        self._items[job].setText(1, job.status())
        self._items[job].setToolTip(0, tip(job.title))
        chosen = self.chosen
        if job is chosen:
            self.cancel.setEnabled(job.active)
            self.retry.setEnabled(job.state in (State.FAILED, State.CANCELLED))
            self.stage.setText(job.failure.message if job.failure else job.stage if job.active else "")
            self.bar.setVisible(job.state is State.RUNNING)
            show_progress(self.bar, job)
        elif job.state is State.RUNNING and not job.log and chosen and chosen.state is State.DONE:
            self.list.setCurrentItem(self._items[job])

    def _show_chosen(self) -> None:
        if job := self.chosen:
            self.log.clear()
            self.log.appendPlainText("\n".join(list(job.log)[-200:]))
            self._show_job(job)

    def _append(self, job: Job, line: str) -> None:
        if job is self.chosen:
            self.log.appendPlainText(line)
