"""Controls for the values of a plan. Each has `value`, `show_value` and a `changed` signal."""

import os
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QListWidget, QSpinBox, QWidget

from gui.bench import Bench
from gui.dialogs.choosing_files import TREEBANKS, PathField, ask_folder
from gui.widgets import button, column, combo, row, tip


class Field(QWidget):
    changed = Signal()

    def __init__(self, control: QWidget, value: Callable[[], Any], show: Callable[[Any], object]) -> None:
        super().__init__()
        self.control, self.value, self.show_value = control, value, show
        self.box = row(control, parent=self)
        self.setFocusProxy(control)

    def told_by(self, signal: Any) -> "Field":
        signal.connect(lambda *_: self.changed.emit())
        return self


def choice(name: str, titles: Mapping[str, str]) -> Field:
    box, keys = combo(name, (title[0].upper() + title[1:] for title in titles.values()), 14), list(titles)
    field = Field(box, lambda: keys[box.currentIndex()], lambda key: box.setCurrentIndex(keys.index(key)))
    return field.told_by(box.currentIndexChanged)


def tick(text: str) -> Field:
    box = QCheckBox(text)
    return Field(box, box.isChecked, box.setChecked).told_by(box.toggled)


def whole_number(least: int, most: int, unit: str = "", at_least: str = "") -> Field:
    """`at_least` is shown in place of the least value."""
    box = QSpinBox(minimum=least, maximum=most, suffix=unit)
    box.setSpecialValueText(at_least)
    return Field(box, box.value, box.setValue).told_by(box.valueChanged)


def number(least: float, most: float, unit: str, scale: int = 1) -> Field:
    """It shows its value times `scale`."""
    box = QDoubleSpinBox(decimals=1, minimum=least, maximum=most, suffix=unit)
    field = Field(box, lambda: round(box.value() / scale, 6), lambda value: box.setValue(value * scale))
    return field.told_by(box.valueChanged)


def ticks(titles: Mapping[str, str]) -> Field:
    """Its value is the keys that are ticked."""
    line, boxes = QWidget(), {key: QCheckBox(title) for key, title in titles.items()}
    row(*boxes.values(), None, spacing=16, parent=line)

    def show(keys: Collection[str]) -> None:
        for key, box in boxes.items():
            box.setChecked(key in keys)

    field = Field(line, lambda: tuple(key for key, box in boxes.items() if box.isChecked()), show)
    for box in boxes.values():
        field.told_by(box.toggled)
    return field


def folder(bench: Bench, title: str, placeholder: str) -> Field:
    edit = QLineEdit(placeholderText=placeholder)
    field = Field(edit, lambda: os.path.expanduser(edit.text().strip()), edit.setText)  # noqa: PTH111
    choose = partial(ask_folder, bench, field, title, lambda path: edit.setText(str(path)))
    field.box.addWidget(button("Choose…", choose))
    field.box.setSpacing(4)
    return field.told_by(edit.textChanged)


def text(placeholder: str = "") -> Field:
    edit = QLineEdit(placeholderText=placeholder)
    return Field(edit, lambda: edit.text().strip(), edit.setText).told_by(edit.textChanged)


def treebank(bench: Bench, title: str, placeholder: str = "") -> Field:
    file = PathField(bench, title, TREEBANKS, placeholder, folders=True)
    field = Field(
        file, lambda: str(file.path() or ""), lambda name: file.set_path(Path(name) if name else None)
    )
    return field.told_by(file.edit.textChanged)


Ask = Callable[[Any, Callable[[Any], None]], object]  # opens a dialog on an item, and hands on the new one


class ListField(Field):
    """One axis of the grid: at least one item, and none twice."""

    def __init__(self, title_of: Callable[[Any, int], str], ask: Ask, lines: int) -> None:
        self.list = QListWidget()
        super().__init__(self.list, lambda: tuple(self.items), self._show)
        self.items: list[Any] = []
        self.title_of, self.ask, self.lines = title_of, ask, lines
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemDoubleClicked.connect(self._edit)
        self.add = button(
            "Add…", lambda: ask(self._current, lambda new: self._put(len(self.items), new)), "flat"
        )
        self.edit, self.remove = button("Change…", self._edit, "flat"), button("Remove", self._remove, "flat")
        self.commands = row(self.add, self.edit, self.remove, None, spacing=0)
        self.box.addLayout(column(self.list, self.commands, spacing=2))

    @property
    def _current(self) -> Any:
        return self.items[self.list.currentRow()]

    def move_to_top(self) -> None:
        self._change([self._current, *self.items], self._current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove()
        else:
            super().keyPressEvent(event)

    def _edit(self) -> None:
        place = self.list.currentRow()
        self.ask(self._current, lambda new: self._put(place, new))

    def _put(self, place: int, item: Any) -> None:
        self._change([*self.items[:place], item, *self.items[place + 1 :]], item)

    def _remove(self) -> None:
        self.list.setFocus()  # the button may go
        place = self.list.currentRow()
        if rest := self.items[:place] + self.items[place + 1 :]:
            self._change(rest, rest[min(place, len(rest) - 1)])

    def _change(self, items: list[Any], current: Any) -> None:
        self._show([item for place, item in enumerate(items) if item not in items[:place]])
        self.list.setCurrentRow(self.items.index(current))
        self.changed.emit()

    def _show(self, items: Any) -> None:
        self.items = list(items)
        self.list.clear()
        for place, item in enumerate(self.items):
            self.list.addItem(self.title_of(item, place))
            self.list.item(place).setToolTip(tip(self.title_of(item, place)))
        self.list.ensurePolished()
        self.list.setFixedHeight(self.lines * self.list.sizeHintForRow(0) + 2 * self.list.frameWidth())
        self.list.setCurrentRow(0)
        self.remove.setVisible(len(self.items) > 1)
