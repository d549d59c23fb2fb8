"""The Experiments window: the answer first, and then the tables, charts and sentences behind it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QStackedWidget, QTabWidget, QWidget

from core.experiments.details import Selection
from core.experiments.formats import CHART_FORMATS, TABLE_FORMATS
from core.experiments.results import Results
from core.experiments.tables import conclusion, search_table, tables
from core.jobs.queue import State
from core.wording import counted
from core.workspace.downstream_studies import Choice, StudyView
from core.workspace.experiment_sentences import SentencesBehind
from core.workspace.experiment_training import TrainingSentences, find_training_sentences
from core.workspace.experiments import Experiments
from core.workspace.notice import Notice
from gui.banner import Banner
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_folder, ask_open, ask_save
from gui.experiments.answer_page import AnswerPage
from gui.experiments.chart_page import ChartPage
from gui.experiments.notes_page import NotesPage
from gui.experiments.page import Page
from gui.experiments.published import fill_with_published
from gui.experiments.sentence_page import SentencePage
from gui.experiments.start_dialog import StartDialog
from gui.experiments.table_page import SearchPage, TablePage
from gui.experiments.task_pages import TaskChartPage, TaskTablePage
from gui.progress_bars import progress_bar, show_progress
from gui.widgets import ShortLabel, button, column, empty_state, label, row, tip

INVITATION = (
    "Which representation is best for your treebank, and is the difference real?\n"
    "An experiment trains a parser in each, and compares them."
)
NO_SENTENCES = (
    "These results have figures only. Run the experiment, or open its folder, to see the sentences."
)


class ExperimentsWindow(QDialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Experiments")
        self.bench, self.owner = bench, parent
        self.experiments = experiments = Experiments(bench.workspace, bench.new_worker())
        self.behind = SentencesBehind(experiments, bench.files, bench.listing)

        self.title, self.status, self.bar = ShortLabel("strong"), ShortLabel("muted"), progress_bar(160)
        self.cancel, self.resume = button("Cancel", experiments.cancel), button("Resume", self._resume)
        self.resume.setToolTip(tip("Finished cells are kept, and failed ones are tried again."))
        self.open_button, self.export_button = _menu_button("&Open"), _menu_button("&Export")
        self._fill_open_menu(self.open_button.menu())
        self._fill_export_menu(self.export_button.menu())
        self.banner, self.conclusion = Banner(), label(wrap=True)
        commands = row(
            column(self.title, self.status, spacing=0),
            *(self.bar, self.cancel, self.resume, button("&New…", self.ask_plan)),
            *(self.open_button, self.export_button),
        )

        # The tables of tasks need SciPy, and so come from the worker, on a page of their own.
        self.tables = TablePage(experiments, lambda results: tables(replace(results, downstream=[])))
        self.charts, self.answers = ChartPage(bench, experiments), AnswerPage(bench, experiments)
        self.tasks, self.task_chart = TaskTablePage(experiments), TaskChartPage(bench, experiments)
        self.searches = SearchPage(experiments, lambda results: list(map(search_table, results.searches)))
        self.sentences, self.notes = SentencePage(bench, self.behind), NotesPage(experiments)
        self.pages: dict[str, Page] = {
            "Tables": self.tables,
            "Charts": self.charts,
            "Searches": self.searches,
            "Sentences": self.sentences,
            "Tasks": self.tasks,
            "LAS and Tasks": self.task_chart,
            "Answers": self.answers,
            "Notes": self.notes,
        }
        self.tabs = QTabWidget()
        for title, page in self.pages.items():
            self.tabs.addTab(page, title)
            page.chosen.connect(self._follow)
        self._came_from: QWidget = self.tables
        self._fresh = True  # the first tab is yet to be turned to
        self.sentences.main_window_wanted.connect(self.hide)  # it comes back as it was

        self.empty, self.invite = empty_state(), button("New Experiment…", self.ask_plan, "primary")
        self.stack, blank = QStackedWidget(), QWidget()
        column(None, self.empty, row(None, self.invite, None), None, parent=blank)
        self.stack.addWidget(blank)
        self.stack.addWidget(self.tabs)
        column(commands, self.banner, self.conclusion, self.stack, margin=12, parent=self).setStretch(3, 1)
        self.resize((parent.size() * 0.9).expandedTo(QSize(1100, 640)))
        QShortcut(QKeySequence("Ctrl+."), self, experiments.cancel)

        experiments.switched.subscribe(self._start_afresh)
        experiments.changed.subscribe(self._show_results)
        experiments.progressed.subscribe(self._show_status)
        experiments.notified.subscribe(self._tell)
        experiments.finished.subscribe(self._announce)
        self._show_results()
        self._show_status()

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def ask_plan(self, tasks_alone: bool = False) -> None:
        StartDialog(
            self.bench, self if self.isVisible() else self.owner, self.experiments, tasks_alone
        ).open()

    def open_source(self, source: Path) -> None:
        self.bring_up()
        self.experiments.open(source)

    def ask_for_folder(self) -> None:
        ask_folder(
            self.bench, self if self.isVisible() else self.owner, "Open an experiment", self.open_source
        )

    def _fill_open_menu(self, menu: QMenu) -> None:
        menu.addAction("An Experiment’s &Folder…", self.ask_for_folder)
        ask_file = partial(ask_open, self.bench, self, "Open results", "Results (*.json)", self.open_source)
        menu.addAction("A File of &Results…", ask_file)
        published = menu.addMenu("&Published Results")
        published.aboutToShow.connect(partial(fill_with_published, published, self.open_source))

    def reject(self) -> None:
        """Escape backs out of the sentences before it closes the window."""
        if (
            self.tabs.currentWidget() in (self.sentences, self.answers)
            and self.stack.currentWidget() is self.tabs
        ):
            self._turn_to(self._came_from)
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().reject()

    def _fill_export_menu(self, menu: QMenu) -> None:
        for suffix, title in TABLE_FORMATS.items():
            menu.addAction(f"{title}…", partial(self._ask_export, suffix, title))
        menu.addSeparator()
        for suffix, title in CHART_FORMATS.items():
            menu.addAction(f"The chart as {title}…", partial(self._ask_export, suffix, title))

    def _ask_export(self, suffix: str, title: str) -> None:
        if source := self.experiments.source:
            of_tasks = self.tabs.currentWidget() in (self.tasks, self.task_chart, self.answers)
            of_tasks = bool(self.experiments.alone) or (of_tasks and suffix in CHART_FORMATS)
            chart = (self.task_chart if of_tasks else self.charts).on_show()
            name = source.name.removesuffix(".json") + f"-{chart['chart']}" * (suffix in CHART_FORMATS)
            export = partial(self.experiments.export, **chart)
            ask_save(self.bench, self, "Export", f"{title} (*{suffix})", name + suffix, export)

    def _resume(self) -> None:
        self._clear_banner()
        self.experiments.resume()
        self.tabs.setFocus()

    def _follow(self, selection: Selection | Choice) -> None:
        if not self.experiments.folder:
            self._tell(Notice(NO_SENTENCES, "warning"))
        elif isinstance(selection, Choice):
            if self.tabs.currentWidget() is not self.answers:
                self._came_from = self.tabs.currentWidget()
                self.answers.follow(selection)
                self._turn_to(self.answers)
        elif selection.kind == "statistic":
            task = partial(find_training_sentences, self.experiments.folder, selection)
            self.experiments.request("hits", task, self._show_training)
        elif self.tabs.currentWidget() is not self.sentences:
            self._came_from = self.tabs.currentWidget()
            self.behind.follow(selection)
            self._turn_to(self.sentences)

    def _show_training(self, found: TrainingSentences) -> None:
        if len(found.listed.sentences):
            self.hide()
            found.show(self.bench.files, self.bench.listing)
        else:
            self._tell(Notice("No sentence of train adds to this figure.", "warning"))

    def _turn_to(self, page: QWidget) -> None:
        self.tabs.setCurrentWidget(page)
        page.setFocus()

    def _clear_banner(self) -> None:
        self.banner.notice = None
        self.banner.hide()

    def _start_afresh(self) -> None:
        self._clear_banner()
        self._fresh = True
        self.bring_up()
        self.setFocus()  # not on Cancel, where a second press of Space would stop the run

    def _show_results(self) -> None:
        results, study = self.experiments.results, self.experiments.alone
        self.export_button.setEnabled(bool(results or study))
        self.conclusion.setVisible(results is not None)
        if results:
            self.title.setText(f"{results.plan.title}  ·  {results.data_summary()}")
            self._show_conclusion(results)
        elif study:
            self.title.setText(study.results.title)
            self._show_failures(study)
        else:
            self.title.setText("Experiments")
        if results or study:
            for place, page in enumerate(self.pages.values()):
                if self.tabs.isTabVisible(place) != page.applies():
                    self.tabs.setTabVisible(place, page.applies())
            if self._fresh:
                self._fresh, self._came_from = False, self.tables if results else self.tasks
                self.tabs.setCurrentWidget(self._came_from)
        self.stack.setCurrentIndex(bool(results or study))
        if (results or study) and self.focusWidget() in (None, self):
            self.tabs.currentWidget().setFocus()

    def _show_failures(self, study: StudyView) -> None:
        if failures := study.results.failures:
            offer = "See the Notes", partial(self._turn_to, self.notes)
            self.banner.show_notice(Notice(f"Some systems failed. {failures[0]}", "error", offer))

    def _show_conclusion(self, results: Results) -> None:
        text = conclusion(results)
        if results.cells_done < results.cell_count:
            text = f"So far: {text}" if text else "No comparison is ready yet."
        elif not text and results.searches:
            text = results.searches[-1]["outcome"]  # only settings were sought, or the baseline won
        self.conclusion.setText(text or "There is only one representation, and so nothing to compare.")
        failed = [own for own in results.rows if own.failures]
        if failed or results.notices:
            more = f" Cells also failed in {counted(len(failed) - 1, 'other row')}." * (len(failed) > 1)
            text = f"{results.row_title(failed[0])} failed: {failed[0].failures[0]}{more}" if failed else ""
            offer = "See the Notes", partial(self._turn_to, self.notes)
            notice = Notice(text or results.notices[0], "error" if failed else "warning", offer)
            if not self.banner.notice or self.banner.notice.text != notice.text:
                self.banner.show_notice(notice)

    def _show_status(self) -> None:
        experiments, job = self.experiments, self.experiments.job
        self.status.setText(experiments.status())
        self.bar.setVisible(job is not None and job.state is State.RUNNING)
        self.cancel.setVisible(experiments.active)
        self.resume.setVisible(experiments.can_resume)
        self.invite.setVisible(not experiments.active)
        stopped = "The experiment stopped before it had any results." if job else INVITATION
        self.empty.setText("Results appear here as they come." if experiments.active else stopped)
        if job:
            show_progress(self.bar, job)

    def _tell(self, notice: Notice) -> None:
        if self.isVisible():
            self.banner.show_notice(notice)
        elif not (self.experiments.job and self.experiments.job.failure):  # the main window reports those
            self.bench.workspace.notified.emit(notice)

    def _announce(self, folder: Path, text: str) -> None:
        if not self.isVisible() or folder != self.experiments.source:
            offer = "Show the Results", partial(self.open_source, folder)
            self.bench.workspace.notified.emit(Notice(text, "success", offer))


def _menu_button(text: str) -> QPushButton:
    widget = QPushButton(text)
    widget.setAutoDefault(False)
    widget.setMenu(QMenu(widget))
    return widget
