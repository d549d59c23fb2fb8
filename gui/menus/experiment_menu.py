"""Starting and opening experiments."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gui.bench import Bench
from gui.menus.menu import Menu

if TYPE_CHECKING:
    from gui.experiments.window import ExperimentsWindow

# Imported on first use, to keep the start quick; and one by one, since together they would stall the window.
MODULES = [
    *(f"core.experiments.{name}" for name in ("plan", "folder", "stored", "export", "run")),
    *(f"core.workspace.downstream_{name}" for name in ("studies", "drafts", "findings")),
    *(f"gui.experiments.{name}" for name in ("start_dialog", "task_pages", "answer_page", "window")),
]


class ExperimentMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("E&xperiment", bench, window)
        self.new = self._tool_command("&New Experiment…", lambda: self.tool.ask_plan(), "Ctrl+Shift+T")
        self._tool_command("New Study of &Tasks…", lambda: self.tool.ask_plan(tasks_alone=True))
        self._tool_command("&Open an Experiment…", lambda: self.tool.ask_for_folder())
        self._tool_command("Show &Experiments", lambda: self.tool.bring_up(), "Ctrl+Shift+E")

    @cached_property
    def tool(self) -> ExperimentsWindow:
        from gui.experiments.window import ExperimentsWindow

        return ExperimentsWindow(self.bench, self.owner)

    def list_published(self, menu: QMenu) -> None:
        from gui.experiments.published import fill_with_published

        fill_with_published(menu, lambda path: self._with_tool(lambda: self.tool.open_source(path)))

    def _tool_command(self, text: str, run: Callable[[], object], key: str | None = None) -> QAction:
        return self.command(text, partial(self._with_tool, run), key)

    def _with_tool(self, run: Callable[[], object]) -> None:
        self._in_turns([*(partial(import_module, name) for name in MODULES), lambda: self.tool, run])

    def _in_turns(self, steps: Sequence[Callable[[], object]]) -> None:
        if steps:
            steps[0]()
            QTimer.singleShot(1, self, partial(self._in_turns, steps[1:]))
