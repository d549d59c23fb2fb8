"""How the trees and panels are shown."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.drawing.arrangement import Arrangement
from core.drawing.look import Look
from gui import theme
from gui.bench import Bench
from gui.docks import Docks
from gui.menus.menu import Menu
from gui.trees.pane_grid import PaneGrid

ZOOM_STEP = 1.2
ARRANGEMENT_KEYS = dict(zip(Arrangement, "ACSO", strict=True))
LAST_PANEL_KEYS = {"CoNLL-U": "Ctrl+U"}
WORD_ROWS = {"lemma": "&Lemma", "upos": "&UPOS", "xpos": "&XPOS", "feats": "&Features"}


class ViewMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: PaneGrid, docks: Docks) -> None:
        super().__init__("&View", bench, window)
        self.grid = grid
        stored = bench.settings.value("arrangement")
        grid.arrangement = next((each for each in Arrangement if each.value == stored), Arrangement.AUTOMATIC)
        titles = {arrangement: arrangement.value for arrangement in Arrangement}
        self.choices(self, titles, lambda: grid.arrangement, self._arrange, ARRANGEMENT_KEYS)
        self.addSeparator()
        space = self.workspace
        self._add_looks()
        self.command(
            "&Phrases",
            lambda: space.show_phrases(not space.phrases_shown),
            "H",
            lambda: space.document.has_ud,
            lambda: space.phrases_shown or not space.document.has_ud,
        )
        self.addSeparator()
        self.command("Zoom &In", lambda: grid.set_zoom(grid.zoom * ZOOM_STEP), ["Ctrl++", "Ctrl+=", "+", "="])
        self.command("Zoom &Out", lambda: grid.set_zoom(grid.zoom / ZOOM_STEP), ["Ctrl+-", "-"])
        self.command(
            "&Fit to the Window", partial(grid.set_zoom, None), "Ctrl+0", ticked=lambda: not grid.chosen_zoom
        )
        self.addSeparator()
        panels = self.addMenu("Pa&nels")
        self.command("&Trees", grid.setFocus, "Ctrl+1", menu=panels)
        for number, title in enumerate(docks.titles, 2):
            key = f"Ctrl+{number}" if number < 10 else LAST_PANEL_KEYS.get(title)
            self.command(title, partial(docks.bring_up, title, focus=True), key, menu=panels)
        self.command("Trees Onl&y", docks.toggle_all, "T", self.has_gold, lambda: docks.put_away)
        self.command("&Reset the Layout", docks.reset, when=self.has_gold)
        self.addSeparator()
        self.choices(self.addMenu("T&heme"), theme.CHOICES, lambda: bench.theme.choice, bench.theme.choose)

    def _add_looks(self) -> None:
        space, stored = self.workspace, self.bench.settings.value
        space.set_look(
            Look(*(bool(stored(f"look/{name}", on, bool)) for name, on in Look()._asdict().items()))
        )

        def details() -> bool:
            return space.look.lemma or space.look.xpos or space.look.feats

        def whole_graph() -> bool:
            return space.look.enhanced and space.look.whole_graph

        def only_differing() -> bool:
            return space.look.enhanced and not space.look.whole_graph

        def has_ud() -> bool:
            return space.document.has_ud

        self.command(
            "Top-&Down Tree", partial(self._flip, "top_down"), "B", ticked=partial(self._is_on, "top_down")
        )
        self.command(
            "&Enhanced Arcs That Differ",
            lambda: self._change(enhanced=not only_differing(), whole_graph=False),
            "X",
            has_ud,
            only_differing,
        )
        self.command(
            "Whole Enhanced &Graph",
            lambda: self._change(**dict.fromkeys(("enhanced", "whole_graph"), not whole_graph())),
            "Shift+X",
            has_ud,
            whole_graph,
        )
        self.command(
            "&Lemma, XPOS and Features",
            lambda: self._change(**dict.fromkeys(("lemma", "xpos", "feats"), not details())),
            "W",
            ticked=details,
        )
        rows = self.addMenu("&Under the Words")
        for name, title in WORD_ROWS.items():
            self.command(title, partial(self._flip, name), ticked=partial(self._is_on, name), menu=rows)

    def _is_on(self, name: str) -> bool:
        return bool(getattr(self.workspace.look, name))

    def _flip(self, name: str) -> None:
        self._change(**{name: not self._is_on(name)})

    def _change(self, **changes: bool) -> None:
        for name, on in changes.items():
            self.bench.settings.setValue(f"look/{name}", on)
        self.workspace.set_look(self.workspace.look._replace(**changes))

    def _arrange(self, arrangement: Arrangement) -> None:
        self.bench.settings.setValue("arrangement", arrangement.value)
        self.grid.arrange(arrangement)
