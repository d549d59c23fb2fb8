"""Point to MaltParser, or download it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from core.jobs.child import Failure, Task
from core.parsers.malt import installation
from core.workspace.tasks import describe_malt
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_open
from gui.dialogs.dialog import Dialog
from gui.progress_bars import progress_bar
from gui.widgets import button, column, label, row, styled

WIDTH = 520
_ABOUT = (
    "MaltParser is a separate Java program by Johan Hall, Jens Nilsson and Joakim Nivre. "
    "Choose your own copy, as a jar or an archive, or let treebench download this one:\n{url}"
)


class MaltDialog(Dialog):
    """It is accepted once MaltParser can be used."""

    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent, "Set up MaltParser", "Done")
        self.worker = bench.new_worker()
        self.finished.connect(self.worker.close)
        self.status, self.bar = label(wrap=True), progress_bar(120)
        self.status.setMargin(8)
        self.bar.setMaximum(0)
        kinds = "MaltParser (*.jar *.zip *.tar.gz)"
        self.choose = button(
            "Choose a Jar or Archive…", partial(ask_open, bench, self, "MaltParser", kinds, self.use)
        )
        self.download = button(
            "Download", lambda: self._run(partial(installation.download, url=installation.OFFICIAL))
        )
        about = label(_ABOUT.format(url=installation.OFFICIAL), wrap=True)
        actions = row(self.choose, self.download, self.bar, None)
        layout = column(about, actions, self.status, self.buttons, spacing=12, margin=16, parent=self)
        layout.addStrut(WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._check()

    def use(self, path: Path) -> None:
        self._run(partial(installation.use_file, path))

    def _run(self, task: Task) -> None:
        self._show("Setting up…", "muted", busy=True)
        self.worker.request("set up", task, lambda _: self._check(), self._fail)

    def _check(self) -> None:
        self._show("Looking for Java and MaltParser…", "muted", busy=True)
        self.worker.request(
            "set up",
            describe_malt,
            partial(self._show, kind="card", ready=True),
            partial(self._fail, kind="warning"),
        )

    def _fail(self, failure: Failure, kind: str = "error") -> None:
        self._show(failure.message, kind)

    def _show(self, text: str, kind: str, busy: bool = False, ready: bool = False) -> None:
        styled(self.status, kind).setText(text)
        self.bar.setVisible(busy)
        self.accept_button.setEnabled(ready)
