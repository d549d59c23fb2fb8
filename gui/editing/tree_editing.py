"""The ways to start an edit in the trees."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from core.editing.annotation import BLANK
from core.editing.arcs import UNSPECIFIED
from core.editing.undecided import UNDECIDED_LABEL
from core.representations import Representation
from core.treebank import Field
from core.workspace.notice import Notice
from gui.bench import Bench
from gui.editing.head_choice import HeadChoice
from gui.editing.inline_field import InlineField
from gui.editing.word_dialog import WordDialog
from gui.trees.pane_frame import PaneFrame
from gui.trees.pane_grid import PaneGrid


class TreeEditing(QObject):
    """The mouse edits in the pane under it, and keys in the first gold pane."""

    def __init__(self, bench: Bench, grid: PaneGrid) -> None:
        super().__init__(grid)
        self.bench, self.grid, self.workspace, self.editor = bench, grid, bench.workspace, bench.editor
        self.field: InlineField | None = None
        self.heads = HeadChoice(bench, grid)
        self.heads.chosen.connect(self._attach)
        self.heads.double_clicked.connect(
            lambda frame, word, on_word: self.edit_word(word) if on_word else self.edit_label(word, frame)
        )
        grid.drawn.connect(self._dismiss_field)
        bench.suggestions.arrived.subscribe(lambda: self.field.suggest() if self.field else None)

    def on_selected(self, action: Callable[[int], object]) -> Callable[[], None]:
        def run() -> None:
            if not self.workspace.document.editable:
                text = "PML cannot be edited: its arcs are derived from its phrases."
                self.workspace.notified.emit(
                    Notice(text if self.workspace.document.ready else "Still reading.", "note")
                )
            elif self.workspace.word:
                action(self.workspace.word)
            else:
                self.workspace.notified.emit(Notice("Select a word first: click it, or press →.", "note"))

        return run

    def choose_head(self, word: int) -> None:
        if frame := self._gold_frame():
            self._come_to_rest(word)
            self.heads.begin(frame, word, self.editor.tree(_edits(frame)).heads[word])

    def edit_label(self, word: int, frame: PaneFrame | None = None) -> None:
        if frame := frame or self._gold_frame():
            within = self.editor.representation(_edits(frame))
            label = self.editor.with_agreed_heads(self.editor.tree(within)).labels[word]
            label = BLANK if label == UNDECIDED_LABEL else label
            self._ask(frame, word, Field.DEPREL, label, lambda text: self.editor.relabel(word, text, within))

    def edit_tag(self, word: int) -> None:
        if (frame := self._gold_frame()) and (view := self.workspace.view):
            tag = view.sentence.field(word, Field.UPOS)
            self._ask(
                frame, word, Field.UPOS, tag, lambda text: self.editor.set_fields(word, {Field.UPOS: text})
            )

    def edit_word(self, word: int) -> None:
        WordDialog(self.bench, self.grid.window(), word).open()

    def _gold_frame(self) -> PaneFrame | None:
        return next((frame for frame in self.grid.frames if _edits(frame)), None)

    def _come_to_rest(self, word: int) -> None:
        self.grid.reveal([word], centre=False)

    def _attach(self, frame: PaneFrame, word: int, head: int) -> None:
        within = self.editor.representation(_edits(frame))
        old = self.editor.tree(within).labels[word]
        if self.editor.attach(word, head, within):
            label = self.editor.tree(within).labels[word]
            if label == BLANK or label == UNSPECIFIED != old:  # the arc needs a label, so ask for it at once
                self.edit_label(word, frame if frame in self.grid.frames and _edits(frame) else None)

    def _ask(
        self, frame: PaneFrame, word: int, field: Field, text: str, use: Callable[[str], object]
    ) -> None:
        def apply(typed: str) -> None:
            with self.workspace.reporting():
                if typed.strip() or field is not Field.DEPREL:
                    use(typed)
                    self.bench.suggestions.remember(field, typed.strip())

        self._dismiss_field()
        self._come_to_rest(word)
        layout, is_label = frame.view.tree, field is Field.DEPREL
        labels = (
            arc.label_box for arc in layout.arcs if layout.nodes[arc.arc.dependent - 1].node.word == word
        )
        if (box := (next(labels, None) if is_label else None) or layout.box_of(word)) is None:
            return
        middle = frame.view.to_view(
            (box.left + box.right) / 2, (box.top + box.bottom) / 2 if is_label else box.bottom
        )
        values = partial(self.bench.suggestions.values, field, self.editor.representation(_edits(frame)))
        self.field = InlineField(
            "Label" if is_label else field.name, "" if text == BLANK else text, values, apply, self.grid
        )
        self.field.closed.connect(self._forget_field)
        self.field.open_at(frame.view.viewport().mapTo(self.grid, middle.toPoint()))

    def _dismiss_field(self) -> None:
        if self.field:
            self.field.dismiss()

    def _forget_field(self) -> None:
        self.field = None


def _edits(frame: PaneFrame) -> Representation | None:
    return frame.pane.edits if frame.pane else None
