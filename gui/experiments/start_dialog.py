"""Plan an experiment, see how long it will take, and start it."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from core.downstream.tasks import TASKS
from core.errors import TreebenchError
from core.experiments.plan import Plan
from core.experiments.plan_file import read_plan, write_plan
from core.parsers.malt import installation
from core.workspace.downstream_drafts import Draft, forecast_study, recognise
from core.workspace.experiment_plans import (
    OWN,
    forecast,
    in_window_terms,
    left_out_edits,
    likely_plan,
    new_folder,
    with_study,
)
from core.workspace.experiments import Experiments
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_folder, ask_open, ask_save
from gui.dialogs.dialog import Dialog
from gui.dialogs.malt_dialog import MaltDialog
from gui.experiments.plan_form import PlanForm
from gui.widgets import button, column, label, row, styled

PLANS = "Plans (*.toml)"
TYPING_PAUSE_MILLISECONDS = 250


class StartDialog(Dialog):
    def __init__(
        self, bench: Bench, parent: QWidget, experiments: Experiments, tasks_alone: bool = False
    ) -> None:
        super().__init__(parent, "New experiment", "Start")
        self.bench, self.experiments = bench, experiments
        self.form = PlanForm(bench, likely_plan(bench.workspace, experiments.last_plan))
        if tasks_alone:
            plan = with_study(self.form.plan(), OWN, bench.workspace)
            self.form.show_draft(experiments.last_draft or Draft(plan))
        self.scheduler = QLineEdit(placeholderText="This computer, or a Dask scheduler’s address")
        self.folder = QLineEdit()
        self.folder.setAccessibleName("Folder for the results")
        choose = partial(ask_folder, bench, self, "Folder for the results", self._use_folder)
        self.form.more_form.addRow("Run on", self.scheduler)
        self.form.more_form.addRow("Keep results in", row(self.folder, button("Choose…", choose), spacing=4))
        self._own_folder = False
        self._draft: object = None
        self.folder.textEdited.connect(lambda text: setattr(self, "_own_folder", bool(text.strip())))

        self.estimate = label(wrap=True)
        self.estimate.setMargin(8)
        self.estimate.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 20)
        self.more = button("", lambda: self._show_more(self.form.more.isHidden()), "flat")
        load = button("Load Plan…", partial(ask_open, bench, self, "Load a plan", PLANS, self.load), "flat")
        save = partial(ask_save, bench, self, "Save the plan", PLANS, "plan.toml", self.save)
        self.save_button = button("Save Plan…", save, "flat")
        commands = row(self.more, load, self.save_button, None, self.buttons, spacing=4)
        layout = column(self.form, self.estimate, commands, spacing=12, margin=16, parent=self)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.form.more.hide()
        if tasks_alone:
            self.form.fields["task_data"].setFocus()
        self.more.setText("More Settings")

        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._ask_estimate)
        self._data_pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._data_pause.timeout.connect(self._ask_about_data)
        self.form.fields["task_data"].changed.connect(self._data_pause.start)
        self.finished.connect(self._stop_recognising)
        self._ask_about_data(tick=False)
        self.form.changed.connect(self._follow)
        self.finished.connect(self._stop_estimating)
        self._follow()

    def load(self, path: Path) -> None:
        self._draft = None
        try:
            self.form.show_plan(read_plan(path))
        except TreebenchError as error:
            self._say(str(error), "error")

    def save(self, path: Path) -> None:
        try:
            self.form.plan().check()
            write_plan(self.form.plan(), path)
        except TreebenchError as error:
            self._say(str(error), "error")

    def accept(self) -> None:
        plan, scheduler = self.form.plan(), self.scheduler.text().strip()
        draft = self.form.draft()
        parses_here = "parsed" in draft.trees if draft else not scheduler
        needs_malt = parses_here and any(setup.parser == "malt" for setup in plan.parsers)
        if needs_malt and not installation.is_ready():
            dialog = MaltDialog(self.bench, self)
            dialog.accepted.connect(self.accept)
            dialog.open()
            return
        name = self.folder.text().strip()
        folder = Path(os.path.expanduser(name)) if name else new_folder(plan, bool(draft))  # noqa: PTH111
        if draft:
            self.experiments.start_study(draft, folder)
        else:
            self.experiments.start(plan, folder, scheduler)
        super().accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Rows come and go, and must not push Start off the screen."""
        over = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
        if self.isVisible() and over > 0:
            self.move(self.x(), self.y() - over)

    def _use_folder(self, folder: Path) -> None:
        self._own_folder = True
        self.folder.setText(str(folder))

    def _show_more(self, shown: bool) -> None:
        centre = self.geometry().center().x()
        self.form.more.setVisible(shown)
        self.more.setText("Fewer Settings" if shown else "More Settings")
        self.form.adjustSize()
        self.adjustSize()
        room = self.screen().availableGeometry()
        self.move(max(room.left(), min(centre - self.width() // 2, room.right() - self.width())), self.y())

    def _follow(self) -> None:
        """Nothing starts until its estimate is on show."""
        alone = self.form.draft()
        draft = self.form.plan(), self.form.testing.value(), alone
        if draft == self._draft:  # Enter makes a number field report its value again
            return
        self._draft = draft
        self._stop_estimating()
        self.accept_button.setEnabled(False)
        self.save_button.setVisible(not alone)  # a plan cannot hold what only a study has
        self.scheduler.setEnabled(not alone)
        if not self._own_folder:
            self.folder.setText(str(new_folder(self.form.plan(), bool(alone))))
        try:
            self.form.checked_plan()
        except TreebenchError as error:
            self._say(str(error), "warning")
        else:
            self._say("Working out how long it will take…", "card")
            self._pause.start()

    def _stop_estimating(self) -> None:
        self._pause.stop()
        self.experiments.worker.withdraw("forecast")

    def _stop_recognising(self) -> None:
        self._data_pause.stop()
        self.experiments.worker.withdraw("recognise")

    def _ask_about_data(self, tick: bool = True) -> None:
        self._stop_recognising()
        if folder := self.form.plan().task_data:
            self.form.recognised.setText("Looking…")
            self.experiments.worker.request(
                "recognise",
                partial(recognise, Path(folder)),
                partial(self._take_tasks, tick),
                lambda failure: self.form.recognised.setText(failure.message),
            )

    def _take_tasks(self, tick: bool, found: list[str]) -> None:
        """A folder alone is enough to start: its tasks are ticked, and its trees are learnt from."""
        form, plan = self.form, self.form.plan()
        form.recognised.setText(f"Found: {', '.join(TASKS[task].title.lower() for task in found)}.")
        if not tick:
            return
        form.fields["tasks"].show_value([task for task in plan.tasks if task in found] or found)
        if not plan.train:
            form.alone.show_value(True)

    def _ask_estimate(self) -> None:
        draft = self.form.draft()
        self.experiments.worker.request(
            "forecast",
            partial(forecast_study, draft) if draft else partial(forecast, self.form.plan()),
            self._take_estimate,
            lambda failure: self._say(in_window_terms(failure), "error"),
        )

    def _take_estimate(self, text: str) -> None:
        plan = self.form.plan()
        read = Plan(task_data=plan.task_data) if self.form.draft() else plan
        warning = left_out_edits(read, self.bench.workspace.document)
        self._say(f"{text} {warning}".strip(), "warning" if warning else "card")
        self.accept_button.setEnabled(True)

    def _say(self, text: str, kind: str) -> None:
        styled(self.estimate, kind).setText(text)
