"""Choose the training data, the parser and its settings."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLayout, QRadioButton, QScrollArea, QSpinBox, QWidget

from core.errors import TreebenchError
from core.parsers.malt import installation
from core.parsers.registry import PARSERS, complete_settings, get_parser
from core.releases.parts import training_file_beside
from core.workspace.panes import shown_name
from core.workspace.parse import Setup
from gui.bench import Bench
from gui.dialogs.choosing_files import TREEBANKS, PathField
from gui.dialogs.dialog import Dialog
from gui.dialogs.malt_dialog import MaltDialog
from gui.dialogs.options_form import OptionRows
from gui.widgets import button, column, combo, label, row

WIDTH = 560


class TrainDialog(Dialog):
    def __init__(self, bench: Bench, parent: QWidget, follow: bool) -> None:
        super().__init__(parent, "Train a parser", "Train")
        self.bench, document = bench, bench.workspace.document
        setup = bench.trainer.likely_setup() or Setup(document.path and training_file_beside(document.path))
        self.on_file, self.by_folds = (
            QRadioButton("This file"),
            QRadioButton("The open treebank, by cross-validation"),
        )
        self.file = PathField(bench, "Training file", TREEBANKS)
        self.file.set_path(setup.training)
        self.file.edit.textChanged.connect(lambda: self.on_file.setChecked(True))
        has_trees = len(document.gold) - len(document.gold.problems) >= 2
        (self.by_folds if has_trees and not setup.training else self.on_file).setChecked(True)
        if not has_trees:
            self.by_folds.setEnabled(False)
            self.by_folds.setText("The open treebank has too few finished trees to learn from")
            self.file.edit.setPlaceholderText("Choose a treebank with trees")
        titles = [get_parser(name).TITLE for name in PARSERS]
        self.parser = combo("Parser", titles)
        self.parser.setCurrentIndex(list(PARSERS).index(setup.parser))
        self.seed = QSpinBox(minimum=0, maximum=2**31 - 1, value=setup.seed)
        self.follow = QCheckBox("Follow the toggles: train again whenever they change")
        self.follow.setChecked(follow)
        self.more = button("", self._toggle_more, "flat")
        self.problem = label(kind="error", wrap=True)
        self.problem.setMargin(8)
        self.problem.hide()

        self.fields, self.scroller = QWidget(), QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.form = QFormLayout(self.fields, horizontalSpacing=16, verticalSpacing=6)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.addRow(
            "Representation", label(shown_name(bench.workspace.representation), "strong", wrap=True)
        )
        self.form.addRow("Train on", row(self.on_file, self.file))
        self.form.addRow(" ", self.by_folds)
        self.form.addRow("Parser", self.parser)
        self.options = {
            name: OptionRows(
                bench,
                self.form,
                get_parser(name).OPTIONS,
                dict(setup.settings) if name == setup.parser else {},
            )
            for name in PARSERS
        }
        self.form.addRow("Seed", self.seed)
        self.scroller.setWidget(self.fields)
        layout = column(
            self.scroller,
            row(self.follow, None, self.more),
            self.problem,
            self.buttons,
            spacing=12,
            margin=16,
            parent=self,
        )
        layout.addStrut(WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._all_settings = False
        self.parser.currentIndexChanged.connect(self._show_options)
        self._show_options()

    @property
    def parser_name(self) -> str:
        return list(PARSERS)[self.parser.currentIndex()]

    def accept(self) -> None:
        try:
            setup = self._setup()
        except TreebenchError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        if setup.parser == "malt" and not installation.is_ready():
            dialog = MaltDialog(self.bench, self)
            dialog.accepted.connect(self.accept)
            dialog.open()
            return
        super().accept()
        self.bench.trainer.train(setup, self.follow.isChecked())
        if not self.follow.isChecked():
            self.bench.panel_wanted.emit("Jobs")

    def _setup(self) -> Setup:
        training = self.file.path() if self.on_file.isChecked() else None
        if self.on_file.isChecked() and not (training and training.exists()):
            raise TreebenchError(f"There is no file {training}." if training else "Choose a training file.")
        changes = self.options[self.parser_name].changes()
        checked = complete_settings(self.parser_name, changes)
        return Setup(
            training, self.parser_name, tuple((key, checked[key]) for key in changes), self.seed.value()
        )

    def _toggle_more(self) -> None:
        self._all_settings = not self._all_settings
        self._show_options()

    def _show_options(self) -> None:
        for name, rows in self.options.items():
            rows.show_first(0 if name != self.parser_name else len(rows.fields) if self._all_settings else 1)
        self.form.setRowVisible(self.seed, self._all_settings)
        self.more.setText("Fewer Settings" if self._all_settings else "More Settings")
        self.scroller.setFixedHeight(min(self.form.sizeHint().height(), self.room_to_scroll()))
