"""Choose a UD treebank and a release, and download it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from core.jobs.queue import Job, State
from core.releases.catalogue import Entry, catalogue, search
from core.releases.fetching import downloaded, folder_of, get
from core.releases.folders import NO_TEXT
from core.releases.licence import read_licence
from gui.bench import Bench
from gui.dialogs.dialog import Dialog
from gui.dialogs.release_dialog import offer_release
from gui.panels.rows_model import RowsModel
from gui.progress_bars import progress_bar, show_progress
from gui.widgets import column, combo, empty_state, label, row, styled, table

SIZE = 660, 500
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_UNKNOWN_LICENCE = "Licences differ, and some are non-commercial. You will see this one before it opens."


class DownloadDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent, "Get a UD treebank", "Download")
        self.bench, self.owner, self.jobs = bench, parent, bench.workspace.jobs
        self.job: Job | None = None
        self.entries: list[Entry] = []
        self.here = downloaded()
        self.query = QLineEdit(clearButtonEnabled=True)
        self.query.setAccessibleName("Search")
        self.query.setPlaceholderText(f"Search {len(catalogue())} treebanks by language, name or code")
        self.query.textChanged.connect(self._refill)
        self.model = RowsModel(["Treebank", "Releases", ""], self)
        self.view, self.empty = table("Treebanks"), empty_state()
        self.view.setModel(self.model)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.setColumnWidth(0, self.fontMetrics().averageCharWidth() * 44)
        self.view.setColumnWidth(1, self.fontMetrics().horizontalAdvance("2.00 to 2.00") + 32)
        self.view.selectionModel().currentRowChanged.connect(self._list_releases)
        self.view.doubleClicked.connect(self.accept)
        self.release = combo("Release")
        self.release.currentIndexChanged.connect(self._describe)
        self.status, self.bar = label(wrap=True), progress_bar(160)
        self.status.setMargin(8)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 16)
        self.bar.hide()
        choice = row(label("Release"), self.release, self.bar, None, self.buttons)
        layout = column(self.query, self.view, self.empty, self.status, choice, margin=16, parent=self)
        layout.setStretchFactor(self.view, 1)
        layout.setStretchFactor(self.empty, 1)
        self.resize(*SIZE)
        self.jobs.changed.subscribe(self._follow)
        self._refill()

    @property
    def entry(self) -> Entry | None:
        current = self.view.currentIndex()
        return self.entries[current.row()] if current.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The list can be stepped through without leaving the search box."""
        if event.key() in _LIST_KEYS and self.query.hasFocus():
            self.view.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def accept(self) -> None:
        entry, release = self.entry, self.release.currentText()
        if entry is None or self.job:
            return
        # It outlives the dialog, since the job can be retried from the Jobs panel.
        offer = partial(offer_release, self.bench, self.owner, folder_of(entry, release))
        if offer():
            super().accept()
        else:
            self.job = Job(
                f"Download {entry.name} {release}", partial(get, entry, release), lambda _: offer()
            )
            self.bench.trainer.explained.add(self.job)
            self._follow(self.jobs.add(self.job))

    def reject(self) -> None:
        if self.job:
            self.jobs.cancel(self.job)
        else:
            super().reject()

    def done(self, result: int) -> None:
        self.jobs.changed.unsubscribe(self._follow)
        super().done(result)

    def _refill(self) -> None:
        found = search(self.query.text())
        self.entries = sorted(found, key=lambda entry: entry.repository not in self.here)
        self.model.show_rows(len(found), self._cells)
        self.empty.setText(f"No treebank suits “{self.query.text().strip()}”.")
        self.view.setVisible(bool(found))
        self.empty.setVisible(not found)
        self.view.setCurrentIndex(self.model.index(0, 0))
        self._list_releases()

    def _cells(self, number: int) -> list[str]:
        entry = self.entries[number]
        return [entry.name.replace("_", " "), entry.span, entry.notes(self.here.get(entry.repository, []))]

    def _list_releases(self) -> None:
        self.release.clear()
        if entry := self.entry:
            here = self.here.get(entry.repository, [])
            self.release.addItems([*(each for each in here if each not in entry.releases), *entry.releases])
            self.release.setCurrentText(here[0] if here else entry.last)
        self._describe()

    def _describe(self) -> None:
        entry, release = self.entry, self.release.currentText()
        is_here = entry is not None and release in self.here.get(entry.repository, [])
        self.accept_button.setText("Open…" if is_here else "Download")
        self.accept_button.setEnabled(entry is not None)
        if entry and is_here:
            licence = read_licence(folder_of(entry, release))
            self._say(licence.summary, "warning" if licence.calls_for_care else "muted")
        elif entry and not entry.text:
            self._say(NO_TEXT, "warning")
        else:
            self._say(_UNKNOWN_LICENCE if entry else "", "muted")

    def _follow(self, job: Job) -> None:
        if job is not self.job:
            return
        for part in (self.query, self.view, self.release, self.accept_button):
            part.setEnabled(not job.active)
        self.bar.setVisible(job.active)
        show_progress(self.bar, job)
        self.job = job if job.active else None
        if job.state is State.DONE:
            super().accept()
        elif job.active:
            self._say(job.stage or "Waiting for another job to end", "muted")
        else:
            cause = job.failure.message if job.failure else "The download was cancelled."
            self._say(f"{cause} Nothing was kept.", "error" if job.failure else "muted")
            self.query.setFocus()
            self.accept_button.setDefault(True)  # it ceased to be when it was disabled

    def _say(self, text: str, kind: str) -> None:
        styled(self.status, kind).setText(text)
