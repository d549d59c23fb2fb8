"""Type a sentence, and see what each trained model makes of it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget, QWidget

from core.parsers.tokeniser import MOST_CHARACTERS
from core.workspace.trying import Attempt, candidates, panes_of_attempts, try_text
from gui.bench import Bench
from gui.dialogs.train_dialog import TrainDialog
from gui.panels.toggles import representation_panel
from gui.trees.pane_grid import PaneGrid
from gui.widgets import ShortLabel, button, column, empty_state, row

TYPING_PAUSE_MILLISECONDS = 200


class TryDialog(QDialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Try a sentence")
        self.workspace, self.worker = bench.workspace, bench.new_worker()
        self.attempts: list[Attempt] = []
        self._gold_key = 0
        self.text = QLineEdit(placeholderText="Type a sentence", maxLength=MOST_CHARACTERS)
        self.text.setStyleSheet("font-size: 17px")
        self.grid, self.empty, self.pages = PaneGrid(bench.theme), empty_state(), QStackedWidget()
        self.grid.clicked.connect(
            lambda word: self.grid.emphasise(self.grid.emphasis._replace(selected=word))
        )
        self.train = button(
            "Train a Parser…", lambda: TrainDialog(bench, self, bench.trainer.following).open(), "primary"
        )
        invitation = QWidget()
        column(None, self.empty, row(None, self.train, None), None, spacing=0, parent=invitation)
        self.pages.addWidget(invitation)
        self.pages.addWidget(self.grid)
        self.status, toggles = ShortLabel("muted"), representation_panel(bench)
        toggles.setFixedWidth(max(toggles.sizeHint().width(), 260))
        column(self.text, row(toggles, self.pages), self.status, margin=12, parent=self)
        self.resize(parent.size() * 0.85)

        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._parse)
        self.text.textChanged.connect(lambda: self._pause.start())
        self.worker.changed.subscribe(self._show_status)
        self.workspace.jobs.changed.subscribe(lambda _: self._show_status())
        self.workspace.opened.subscribe(self._forget)
        self.workspace.parses_changed.subscribe(self._pause.start)
        self.workspace.representation_changed.subscribe(partial(self._draw, same_sentence=True))

    def showEvent(self, event: QShowEvent) -> None:
        self.text.setFocus()
        self._parse()

    def _forget(self) -> None:
        self._gold_key += 1
        self.worker.withdraw("try")
        self._take([])

    def _parse(self) -> None:
        models, text = candidates(self.workspace.document), self.text.text().strip()
        self.train.setVisible(not models)
        if not models:
            self.empty.setText("Train a parser or run a model first; each one then parses what you type.")
        else:
            self.empty.setText(
                "Parsing…" if text else "What you type is tokenised, tagged and parsed by each model."
            )
        if models and text and self.isVisible():
            task = partial(try_text, text, self.workspace.document.gold, self._gold_key, models)
            self.worker.request("try", task, self._take)
        else:
            self.worker.withdraw("try")
            self._take([])

    def _take(self, attempts: list[Attempt]) -> None:
        self.attempts = attempts
        self._draw()

    def _draw(self, same_sentence: bool = False) -> None:
        self.pages.setCurrentIndex(bool(self.attempts))
        self.grid.show_rows(panes_of_attempts(self.attempts, self.workspace.representation), same_sentence)
        self._show_status()

    def _show_status(self) -> None:
        legend = "Blue marks where a model differs from the first one." if len(self.attempts) > 1 else ""
        if job := self.workspace.jobs.running:
            legend = f"{job.title}: {job.status().lower()}"
        self.status.setText(legend if self.worker.idle else f"{self.worker.stage or 'Parsing'}…")
