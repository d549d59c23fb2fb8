"""What the views share."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal

from core.folders import config_folder
from core.jobs.worker import Worker
from core.workspace.adjudicator import Adjudicator
from core.workspace.aligned_scoring import AlignedScoring
from core.workspace.editor import Editor
from core.workspace.files import Files
from core.workspace.keeper import Keeper
from core.workspace.listing import Listing
from core.workspace.returning import Returning
from core.workspace.rules import Rules
from core.workspace.saver import Saver
from core.workspace.suggestions import Suggestions
from core.workspace.training import Trainer
from core.workspace.workspace import Workspace
from gui.theme import Theme


class Bench(QObject):
    _posted = Signal(object)
    panel_wanted = Signal(str)  # by its title
    adjudication_wanted = Signal(object, object)  # the paths of two annotations

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.settings = QSettings(str(config_folder() / "window.ini"), QSettings.Format.IniFormat, self)
        self.theme = Theme(self.settings, self)
        self.workspace = Workspace(self.post)
        # The trees show an edit first. What only reports on it waits for this, a moment later.
        self.after_edit = QTimer(self, singleShot=True, interval=0)
        self.workspace.edited.subscribe(self.after_edit.start)
        self.aligned_scoring = AlignedScoring(self.workspace)
        self.listing = Listing(self.workspace)
        self.keeper = Keeper(self.workspace)
        self.files = Files(self.workspace, self.keeper)
        self.editor, self.saver = Editor(self.workspace, self.keeper), Saver(self.workspace, self.keeper)
        self.suggestions = Suggestions(self.workspace)
        self.adjudicator = Adjudicator(self.editor)
        self.returning = Returning(self.files, self.listing)
        self.rules = Rules(self.workspace)
        self.trainer = Trainer(self.workspace)
        self._workers: list[Worker] = []
        self.chart_worker = self.new_worker()

    def new_worker(self) -> Worker:
        """For work that should not hold up the workspace's own. Its process starts on first use."""
        worker = Worker(self.post)
        worker.failed.subscribe(self.workspace.report)
        self._workers.append(worker)
        return worker

    def post(self, function: Callable[[], None]) -> None:
        """From any thread: have the window's thread call the function."""
        if not self._closed:
            self._posted.emit(function)

    def close(self) -> None:
        self._closed = True
        self.workspace.close()
        self.keeper.journal.close()
        for worker in self._workers:
            worker.close()
        self.settings.sync()

    def _call(self, function: Callable[[], None]) -> None:
        if not self._closed:
            function()
