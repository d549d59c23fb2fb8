"""The panels round the trees, and their remembered places."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from core.evaluation.blame_chart import Errors
from core.jobs.queue import Job, State
from gui.bench import Bench
from gui.panels.errors import ErrorsPanel
from gui.panels.inspector import Inspector
from gui.panels.jobs import JobsPanel
from gui.panels.problems import ProblemsPanel
from gui.panels.raw import RawPanel
from gui.panels.scores import ScoresPanel
from gui.panels.sentence_list import SentenceList
from gui.panels.suspects import SuspectsPanel
from gui.panels.toggles import representation_panel
from gui.search.panel import SearchPanel

LEFT, BOTTOM = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.BottomDockWidgetArea
ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Docks:
    """They are away while no treebank is open, and on request."""

    def __init__(self, bench: Bench, window: QMainWindow) -> None:
        self.bench, self.window = bench, window
        self.toggles, self.sentences = representation_panel(bench), SentenceList(bench)
        self.inspector, self.scores = Inspector(bench), ScoresPanel(bench)
        self.errors, self.jobs = ErrorsPanel(bench), JobsPanel(bench)
        self.search, self.suspects = SearchPanel(bench), SuspectsPanel(bench)
        self.problems, self.raw = ProblemsPanel(bench), RawPanel(bench)
        self.results = QTabWidget()
        tabs = {
            "Scores": self.scores,
            "Errors": self.errors,
            "Jobs": self.jobs,
            "Hits": self.search,
            "Problems": self.problems,
            "Suspects": self.suspects,
            "CoNLL-U": self.raw,
        }
        for title, panel in tabs.items():
            self.results.addTab(panel, title)
        self._docks = {
            "Representation": self._dock("Representation", self.toggles),
            "Sentences": self._dock("Sentences", self.sentences),
            "Inspector": self._dock("Inspector", self.inspector),
            "Results": self._dock("Results", self.results),
        }
        self._docks["Results"].setTitleBarWidget(QWidget())  # its tabs are its title
        window.setCorner(Qt.Corner.BottomLeftCorner, LEFT)
        window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks)
        self._shown = False
        self._place()
        stored = bench.settings.value("docks")
        self._layout = stored if isinstance(stored, QByteArray) else None  # while they are away
        self.put_away = False
        for dock in self._docks.values():
            dock.grab()  # styles and fonts load on the first paint, which should not hold up the first tree
            dock.hide()
        self.toggles.folded.connect(self._fit_toggles)
        self.scores.errors_chosen.connect(self._list_errors)
        bench.panel_wanted.connect(self.bring_up)
        bench.files.problems_wanted.subscribe(lambda: self.bring_up("Problems", focus=True))
        bench.workspace.opened.subscribe(self._show_or_hide)
        bench.workspace.jobs.ended.subscribe(self._leave_jobs)

    @property
    def titles(self) -> list[str]:
        return [*list(self._docks)[:-1], *(self.results.tabText(tab) for tab in range(self.results.count()))]

    def bring_up(self, title: str, focus: bool = False) -> None:
        if self.put_away and focus:
            self.toggle_all()
        if not self._shown:
            return
        dock = self._docks.get(title, self._docks["Results"])
        dock.show()
        panel = dock.widget()
        if panel is self.results:
            self.results.setCurrentIndex(self.titles.index(title) - len(self._docks) + 1)
            panel = self.results.currentWidget()
        if focus and panel:
            _focus_within(panel)

    def toggle_all(self) -> None:
        self.put_away = not self.put_away
        self._show_or_hide()

    def reset(self) -> None:
        self.put_away, self._shown, self._layout = False, False, None
        self._show_or_hide()

    def remember(self) -> None:
        if layout := (self.window.saveState() if self._shown else self._layout):
            self.bench.settings.setValue("docks", layout)

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self.window)
        dock.setObjectName(title)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetMovable | QDockWidget.DockWidgetFeature.DockWidgetClosable
        )
        dock.setWidget(panel)
        return dock

    def _place(self) -> None:
        toggles, sentences, inspector, results = self._docks.values()
        for area, dock in ((LEFT, toggles), (LEFT, sentences), (BOTTOM, inspector), (BOTTOM, results)):
            self.window.addDockWidget(area, dock)
            dock.show()
        width, height = self.window.width(), self.window.height()
        left = max(self.toggles.sizeHint().width(), 264, width // 6)
        self.window.resizeDocks([toggles], [left], ACROSS)
        self.window.resizeDocks([inspector], [max(188, height // 4 - 8)], DOWN)
        self.window.resizeDocks(
            [inspector, results], [(width - left) * 3 // 7, (width - left) * 4 // 7], ACROSS
        )

    def _fit_toggles(self) -> None:
        """The toggles get the height that they need, up to most of the column."""
        toggles, sentences = self._docks["Representation"], self._docks["Sentences"]
        height = toggles.height() + sentences.height() if self._shown else self.window.height() - 100
        needed = min(self.toggles.sizeHint().height() + 26, height * 2 // 3)
        self.window.resizeDocks([toggles, sentences], [needed, height - needed], DOWN)

    def _show_or_hide(self) -> None:
        document = self.bench.workspace.document
        wanted = (len(document.gold) > 0 or (document.loading and self._shown)) and not self.put_away
        if wanted and not self._shown:
            if not (self._layout and self.window.restoreState(self._layout)):
                self._place()
            self._fit_toggles()
        elif self._shown and not wanted:
            self._layout = self.window.saveState()
            for dock in self._docks.values():
                dock.hide()
        self._shown = wanted

    def _list_errors(self, errors: Errors) -> None:
        self.bring_up("Errors", focus=True)
        self.errors.show_errors(errors)

    def _leave_jobs(self, job: Job) -> None:
        if (
            job.state is State.DONE
            and self.bench.workspace.jobs.idle
            and self.results.currentWidget() is self.jobs
        ):
            self.results.setCurrentWidget(self.scores)


def _focus_within(panel: QWidget) -> None:
    candidates = [panel.focusProxy() or panel, *panel.findChildren(QWidget)]
    takers = (
        each for each in candidates if each.isVisible() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    )
    next(takers, panel).setFocus(Qt.FocusReason.ShortcutFocusReason)
