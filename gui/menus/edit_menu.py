"""Changing the gold tree."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from core.workspace.adjudicator import KEYS, PARSE
from gui.bench import Bench
from gui.editing.tree_editing import TreeEditing
from gui.menus.menu import Menu
from gui.trees.sentence_panes import SentencePanes
from gui.widgets import caption


class EditMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget, grid: SentencePanes) -> None:
        super().__init__("&Edit", bench, window)
        space, editor = self.workspace, bench.editor
        self.grid, self.editing = grid, TreeEditing(bench, grid)
        editing, on_selected = self.editing, self.editing.on_selected
        self.undo = self.command(
            "&Undo", editor.undo, QKeySequence.StandardKey.Undo, lambda: space.document.history.done
        )
        self.redo = self.command(
            "&Redo", editor.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], lambda: space.document.history.undone
        )
        self.addSeparator()
        for text, action, key in (
            ("Choose the Hea&d", editing.choose_head, "D"),
            ("Change the &Label", editing.edit_label, "L"),
            ("Change the Ta&g", editing.edit_tag, "G"),
            ("Edit the &Word…", editing.edit_word, "F2"),
            ("Re&verse the Arc", editor.reverse, "R"),
            ("Make R&oot", editor.make_root, "Shift+R"),
        ):
            self.command(text, on_selected(action), key, self.has_gold)
        self.addSeparator()
        for which, source in (
            (PARSE, "the Parser"),
            (0, "the First Annotation"),
            (1, "the Second Annotation"),
        ):
            when = self.has_parse if which == PARSE else lambda: space.document.versions
            for linked, what, key in (
                (False, "the Arc", KEYS[which]),
                (True, "the Linked Arcs", f"Shift+{KEYS[which]}"),
            ):
                take = partial(bench.adjudicator.take, which, linked=linked)
                self.command(f"Take {what} from {source}", on_selected(take), key, when)
        self.command(
            "Take the Whole Parse",
            editor.accept_all,
            "Shift+A",
            lambda: self.has_parse() and space.document.editable,
        )
        self._on_words = self.actions()[3:]
        self.addSeparator()
        self.command("Update Stale DEPS", editor.refresh_deps, when=lambda: space.document.history.stale)
        self.aboutToShow.connect(self._name_edits)
        space.edited.subscribe(self.refresh)
        space.marked.subscribe(self.refresh)
        grid.entered.connect(on_selected(editing.edit_word))
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(self._show_for_word)

    def _name_edits(self) -> None:
        history = self.workspace.document.history
        for action, verb, edits in ((self.undo, "&Undo", history.done), (self.redo, "&Redo", history.undone)):
            action.setText(f"{verb}: {caption(edits[-1].title)}" if edits else verb)

    def _show_for_word(self, point: QPoint) -> None:
        for view in (frame.view for frame in self.grid.frames):
            inside = view.viewport().mapFrom(self.grid, point)
            if view.viewport().rect().contains(inside) and (word := view.word_at(inside.toPointF())):
                self.workspace.select(word)
        if self.workspace.word and self.workspace.document.editable:
            menu = QMenu(self.grid)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions([action for action in self._on_words if action.isEnabled()])
            menu.popup(self.grid.mapToGlobal(point))
