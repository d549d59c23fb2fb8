"""A form for a parser's settings, made from its list of options."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from core.parsers.interface import Option
from gui.bench import Bench
from gui.dialogs.choosing_files import PathField
from gui.widgets import combo, label, tip


class OptionRows:
    """Adds one row for each option to a form."""

    def __init__(
        self, bench: Bench, form: QFormLayout, options: Sequence[Option], values: Mapping[str, Any]
    ) -> None:
        self.form, self.options = form, options
        self.fields: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Any]] = {}
        for option in options:
            field, self._readers[option.key] = _field(bench, option, values.get(option.key, option.default))
            field.setToolTip(tip(option.help))
            field.setAccessibleName(option.title)
            self.fields[option.key] = field
            form.addRow(label("" if isinstance(field, QCheckBox) else option.title), field)

    def show_first(self, count: int) -> None:
        for position, field in enumerate(self.fields.values()):
            self.form.setRowVisible(field, position < count)

    def changes(self) -> dict[str, Any]:
        """The values that are not the defaults, as they were typed."""
        values = {option.key: self._readers[option.key]() for option in self.options}
        return {
            each.key: values[each.key] for each in self.options if str(values[each.key]) != str(each.default)
        }


def _field(bench: Bench, option: Option, value: Any) -> tuple[QWidget, Callable[[], Any]]:
    if option.choices:
        choice, keys = combo(option.title, option.choices.values()), list(option.choices)
        choice.setCurrentIndex(keys.index(value) if value in keys else 0)
        return choice, lambda: keys[choice.currentIndex()]
    if isinstance(option.default, bool):
        box = QCheckBox(option.title)
        box.setChecked(bool(value))
        return box, box.isChecked
    if option.file_pattern:
        file = PathField(bench, option.title, f"{option.title} ({option.file_pattern})", "None")
        file.set_path(Path(value) if value else None)
        return file, lambda: str(file.path() or "")
    if option.default == 0:  # it stands for a value that the parser chooses
        edit = QLineEdit(
            str(value or ""), placeholderText="As in the preset" if "preset" in option.help else "Automatic"
        )
        return edit, lambda: edit.text().strip() or option.default
    edit = QLineEdit(str(value))
    return edit, lambda: edit.text().strip()
