"""A word's lemma, tags and features."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from core.editing.annotation import BLANK, TAGS
from core.errors import TreebenchError
from core.treebank import Field
from gui.bench import Bench
from gui.dialogs.dialog import Dialog
from gui.editing.completing import CompletingEdit
from gui.widgets import column, label

EXAMPLES = {Field.FEATS: "Case=Nom|Number=Sing", Field.DEPS: "2:nsubj", Field.MISC: "SpaceAfter=No"}


class WordDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget, word: int) -> None:
        super().__init__(parent, "Edit the word", "Apply")
        space = bench.workspace
        assert space.view
        self.bench, self.word, self.place = bench, word, (space.document, space.document.index)
        sentence, form = space.view.sentence, QFormLayout()
        self.fields: dict[Field, CompletingEdit] = {}
        self.written = {field: sentence.field(word, field) for field in (*TAGS, Field.DEPS, Field.MISC)}
        for field, value in self.written.items():
            values = partial(bench.suggestions.values, field, space.ud)
            edit = self.fields[field] = CompletingEdit(values, "|" if field is Field.FEATS else "")
            edit.setText("" if value == BLANK else value)
            edit.setPlaceholderText(f"such as {EXAMPLES[field]}" if field in EXAMPLES else "")
            form.addRow(f"&{field.name}", edit)
        bench.suggestions.values(Field.FEATS, space.ud)  # so that they are there by the time they are wanted
        self.problem = label(kind="error", wrap=True)
        self.problem.setMargin(8)
        title = label(f"Word {word}: {sentence.field(word, Field.FORM)[:60]}", "strong")
        column(title, form, self.problem, self.buttons, spacing=12, margin=16, parent=self)
        self.problem.hide()
        self.setMinimumWidth(520)
        self.fields[Field.LEMMA].setFocus()
        self.fields[Field.LEMMA].selectAll()

    def accept(self) -> None:
        space = self.bench.workspace
        typed = {field: edit.text() for field, edit in self.fields.items()}
        try:
            if space.document is self.place[0]:
                space.go_to(self.place[1], self.word)
                self.bench.editor.set_fields(self.word, typed)
        except TreebenchError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        for field in (Field.UPOS, Field.XPOS, Field.FEATS):
            self.bench.suggestions.remember(field, typed[field].strip())
        super().accept()
