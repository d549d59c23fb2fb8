"""The toggles as commands, comparing two representations, and the user's own rules."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from core.representations import Switch
from gui.bench import Bench
from gui.dialogs.choosing_files import ask_open, ask_save
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.menus.menu import Menu
from gui.widgets import caption


class RepresentationMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("&Representation", bench, window)
        space = self.workspace
        self.command("All Toggles &Off", partial(space.set_switches, {}), "0")
        self._end_of_switches = self.addSeparator()
        self._switch_actions: list[QAction] = []
        self.command("&Compare With…", self._ask_comparison, "Ctrl+D", self.has_gold)
        self.stop_comparing = self.command(
            "&Stop Comparing", partial(space.compare_with, None), "Ctrl+Shift+D", lambda: space.compared
        )
        statistics = partial(self.show_tool, "gui.dialogs.statistics_window", "StatisticsWindow")
        self.command("S&tatistics", statistics, "Ctrl+I", self.has_gold)
        self.addSeparator()
        self.command(
            "&Load a Rule…",
            partial(ask_open, bench, window, "Load a rule", "Rules (*.toml)", bench.rules.load),
        )
        self.command("Save the &Example Rule…", self._save_example)
        self._forget = self.addMenu("&Remove a Rule")
        space.catalogue_changed.subscribe(self._list_switches)
        self._list_switches()

    def _list_switches(self) -> None:
        for action in self._switch_actions:
            self.removeAction(action)
            action.deleteLater()
        self._switch_actions = []
        for number, switch in enumerate(self.workspace.catalogue.switches, 1):
            action = QAction(caption(f"Next Choice for {switch.title}"), self)
            action.setShortcut(QKeySequence(str(number) if number < 10 else ""))
            action.triggered.connect(partial(self._cycle, switch))
            self._switch_actions.append(action)
        self.insertActions(self._end_of_switches, self._switch_actions)
        self._forget.clear()
        for name in self.workspace.catalogue.user_rules:
            self._forget.addAction(caption(name), partial(self.bench.rules.forget, name))
        self._forget.setEnabled(not self._forget.isEmpty())

    def _cycle(self, switch: Switch) -> None:
        parts = [None, *(choice.part for choice in switch.choices), None]
        self.workspace.set_switch(
            switch.key, parts[parts.index(self.workspace.representation.chosen.get(switch.key)) + 1]
        )

    def _ask_comparison(self) -> None:
        space = self.workspace
        question = "Show this representation beside the one that the toggles choose."
        first = space.compared or (space.ud if space.document.has_ud else space.representation)
        dialog = RepresentationDialog(
            self.bench, self.owner, "Compare", question, first.name, other_than=space.representation
        )
        dialog.chosen.connect(space.compare_with)
        dialog.open()

    def _save_example(self) -> None:
        ask_save(
            self.bench,
            self.owner,
            "Save the example rule",
            "Rules (*.toml)",
            "myhead.toml",
            self.bench.rules.save_example,
        )
