"""Every edit to an open treebank, with undo, and which of them are not yet in its files."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.editing.annotation import Annotation, annotation_of, text_with
from core.editing.enhanced import stale_words
from core.editing.marks import ReviewMark
from core.treebank import NO_HEAD, Ints, Treebank
from core.treebank.revision import Revision, sentence_for


class Edit(NamedTuple):
    title: str
    before: Mapping[int, Annotation]  # by sentence
    after: Mapping[int, Annotation]
    word: int  # to select in its first sentence
    marks: tuple[int, ReviewMark | None, ReviewMark | None] | None = None  # or a sentence's, old and new


class History:
    def __init__(self, original: Treebank) -> None:
        self.original = self._opened = original
        self._annotation = lru_cache(maxsize=8)(lambda treebank, index: annotation_of(treebank[index]))
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self.unsaved: dict[int, Annotation] = {}  # by sentence
        self.stale: dict[int, list[int]] = {}  # by sentence: the words whose DEPS an edit has left behind
        self.stamps = dict(original.stamps)  # of the files, as they were last read or written
        self._saved: dict[int, Annotation] = {}
        self._edited: dict[int, Treebank] = {}

    @property
    def treebank(self) -> Treebank:
        return Revision(self.original, dict(self._edited)) if self._edited else self.original

    @property
    def edited(self) -> list[int]:
        """The sentences that differ from what was read."""
        return list(self._edited)

    def is_saved(self) -> bool:
        return not self.unsaved

    def without_tree(self) -> Ints:
        """The broken and unfinished sentences, in order."""
        trees = self.original.trees
        lacking = trees.lengths == 0
        lacking[~lacking] = trees.heads[trees.starts[:-1][~lacking]] == NO_HEAD
        for index, sentence in self._edited.items():
            lacking[index] = bool(sentence.problems)
        return np.flatnonzero(lacking)

    def now(self, index: int) -> Annotation:
        return self.unsaved.get(index) or self.on_disk(index)

    def on_disk(self, index: int) -> Annotation:
        return self._saved.get(index) or self.as_read(index)

    def as_read(self, index: int) -> Annotation:
        return self._annotation(self.original, index)

    def as_opened(self, index: int) -> Annotation:
        """The same, unless the treebank has since been saved under another name."""
        return self._annotation(self._opened, index)

    def do(self, title: str, annotations: Mapping[int, Annotation], word: int = 0) -> Edit | None:
        """None if it changes nothing."""
        before = {index: old for index, new in annotations.items() if (old := self.now(index)) != new}
        if not before:
            return None
        return self.add(Edit(title, before, {index: annotations[index] for index in before}, word))

    def add(self, edit: Edit) -> Edit:
        self.done.append(edit)
        self.undone.clear()
        self._set(edit.after)
        return edit

    def undo(self) -> Edit:
        self.undone.append(self.done.pop())
        self._set(self.undone[-1].before)
        return self.undone[-1]

    def redo(self) -> Edit:
        self.done.append(self.undone.pop())
        self._set(self.done[-1].after)
        return self.done[-1]

    def note_saved(self, written: Mapping[int, Annotation]) -> None:
        """Editing may have gone on while these were being written."""
        for index, annotation in written.items():
            now, self._saved[index] = self.now(index), annotation
            self._note_unsaved(index, now)

    def move_to(self, written: Treebank, edited: Iterable[int]) -> None:
        """A copy, written while these sentences were edited, takes the original's place."""
        now = {index: self.now(index) for index in {*edited, *self._edited, *self.unsaved}}
        self.original, self.stamps, self._saved = written, dict(written.stamps), {}
        self._set(now)

    def _set(self, annotations: Mapping[int, Annotation]) -> None:
        for index, annotation in annotations.items():
            as_read = self.as_read(index)
            self._note_unsaved(index, annotation)
            self._edited.pop(index, None)
            self.stale.pop(index, None)
            if annotation != as_read:
                self._edited[index] = sentence_for(
                    self.original, index, text_with(self.original[index], annotation)
                )
            if words := stale_words(self.as_opened(index), annotation):
                self.stale[index] = words

    def _note_unsaved(self, index: int, annotation: Annotation) -> None:
        if annotation == self.on_disk(index):
            self.unsaved.pop(index, None)
        else:
            self.unsaved[index] = annotation
