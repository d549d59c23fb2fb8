"""A job's progress, as a bar."""

from PySide6.QtWidgets import QProgressBar

from core.jobs.queue import Job


def show_progress(bar: QProgressBar, job: Job) -> None:
    bar.setMaximum(0 if job.done is None else 1000)  # 0 makes it a busy indicator
    bar.setValue(round(1000 * (job.done or 0)))


def progress_bar(width: int) -> QProgressBar:
    bar = QProgressBar()
    bar.setTextVisible(False)
    bar.setFixedWidth(width)
    return bar
