"""A plan as two columns of controls: the usual ones, and the rest. A new key of `Plan` is one more `_add`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from core.downstream.tasks import LEARNERS, TASKS
from core.errors import TreebenchError
from core.experiments.plan import CORRECTIONS, MAX_SEEDS, TAGS, TUNINGS, Plan
from core.experiments.plan_file import PRESETS, preset
from core.workspace.downstream_drafts import Draft
from core.workspace.experiment_plans import STUDIES, describe_setup, study_of, with_study
from gui.bench import Bench
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.experiments import fields
from gui.experiments.fields import Field, ListField
from gui.experiments.parser_dialog import ParserDialog
from gui.widgets import ShortLabel, button, label, row, tip

TESTING = {"test": "A file", "held_out": "A held-out share", "folds": "Cross-validation"}
TREES = {"parsed": "Parsed trees", "gold": "Gold trees", "gold parsed": "Gold and parsed"}
# These mean nothing to tasks alone.
PARSING_KEYS = ("title", "tags", "train_words", "correction", "punctuation", "subtypes")
COLUMN_WIDTH = 560
MOST_WORDS = 2**31 - 1
USUAL_FOLDS = 5


class PlanForm(QWidget):
    changed = Signal()

    def __init__(self, bench: Bench, plan: Plan) -> None:
        super().__init__()
        self.bench, self._base, self._filling = bench, plan, False
        self.fields: dict[str, Field] = {}  # by the plan's keys
        self._given: dict[str, object] = {}
        self.usual, self.more = QWidget(), QWidget()
        self.usual_form, self.more_form = _form(self.usual), _form(self.more)
        layout = row(self.usual, self.more, spacing=24, parent=self)
        for part in (self.usual, self.more):
            layout.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.study, self.testing = fields.choice("Study", STUDIES), fields.choice("Test on", TESTING)
        self.published = fields.tick("As published: MaltParser, tuned as in the paper")
        self._add_usual()
        self._add_tasks()
        self._add_more()
        for field in (*self.fields.values(), self.testing, self.alone, self.trees, self.learner, self.quick):
            field.changed.connect(self._follow)
        self.study.changed.connect(self._choose_study)
        self.published.changed.connect(self._choose_study)
        self.show_plan(plan)

    def plan(self) -> Plan:
        # A control may round the value that it was given, so only what was changed is read back.
        values = {key: own.value() for key, own in self.fields.items() if own.value() != self._given[key]}
        values["folds"] = self.fields["folds"].value()
        values |= {key: none for key, none in (("test", ""), ("folds", 0)) if key != self.testing.value()}
        return replace(self._base, **values)

    def draft(self) -> Draft | None:
        """Of a study of tasks alone, if that is what is asked for."""
        trees = ("none", *self.trees.value().split())
        return (
            Draft(self.plan(), trees, self.learner.value(), self.quick.value())
            if self.alone.value()
            else None
        )

    def show_draft(self, draft: Draft) -> None:
        self.show_plan(draft.plan)
        self.trees.show_value(" ".join(draft.trees[1:]))
        self.learner.show_value(draft.learner)
        self.quick.show_value(draft.quick)
        self.alone.show_value(True)

    def checked_plan(self) -> Plan:
        plan = self.plan()
        if draft := self.draft():
            draft.study()
            return plan
        if not plan.train:
            raise TreebenchError("Choose a treebank to train on.")
        if self.testing.value() == "test" and not plan.test:
            raise TreebenchError("Choose a file to test on, or test on a held-out share.")
        plan.check()
        return plan

    def show_plan(self, plan: Plan) -> None:
        self._base, self._filling = plan, True
        for key, field in self.fields.items():
            field.show_value(getattr(plan, key))
        self.fields["folds"].show_value(plan.folds or USUAL_FOLDS)
        self._given = {key: field.value() for key, field in self.fields.items()}
        self.testing.show_value("test" if plan.test else "folds" if plan.folds else "held_out")
        self.study.show_value(study_of(plan))
        paper = preset(plan.paper, as_published=True) if plan.paper in PRESETS else None
        self.published.show_value(
            bool(paper and (paper.parsers, paper.tuning) == (plan.parsers, plan.tuning))
        )
        self._filling = False
        self._follow()

    def _add(self, form: QFormLayout, key: str, title: str, field: Field, about: str = "") -> None:
        self.fields[key] = field
        field.setToolTip(tip(about))
        field.control.setAccessibleName(title)
        form.addRow(label(title), field)

    def _add_usual(self) -> None:
        bench, form, add = self.bench, self.usual_form, partial(self._add, self.usual_form)
        form.addRow("Study", self.study)
        form.addRow(" ", self.published)
        names = ListField(lambda name, place: name + "  ·  baseline" * (place == 0), self._ask_name, 5)
        names.commands.insertWidget(3, button("Make It the Baseline", names.move_to_top, "flat"))
        add("representations", "Representations", names, "Each is compared with the first, the baseline.")
        parsers = ListField(
            lambda setup, _: describe_setup(setup), lambda *given: ParserDialog(bench, self, *given).open(), 2
        )
        add("parsers", "Parsers", parsers, "Add the same parser again to compare its settings.")
        add("train", "Train on", fields.treebank(bench, "Training file"))
        testing = {
            "test": fields.treebank(bench, "Test file"),
            "held_out": fields.number(0.1, 99.9, "% of the training file", scale=100),
            "folds": fields.whole_number(2, 100, " folds"),
        }
        line = row(self.testing, spacing=4)
        for key, field in testing.items():
            field.control.setAccessibleName(TESTING[key])
            line.addWidget(field, 1)
        form.addRow("Test on", line)
        self._test_line = line
        self.fields |= testing
        about = "Each cell is trained this many times. A difference is marked only if it survives them."
        add("seeds", "Seeds", fields.whole_number(1, MAX_SEEDS), about)
        budget = fields.number(0.1, 999_999, " minutes of one core for each search")
        add("minutes", "Time budget", budget)

    def _add_tasks(self) -> None:
        form, add = self.usual_form, partial(self._add, self.usual_form)
        tasks = fields.ticks({key: task.title for key, task in TASKS.items()})
        add("tasks", "Tasks", tasks, "Does a better parse make a better application?")
        data = fields.folder(
            self.bench, "Folder of annotated data", "A folder with entities, frames or chains"
        )
        add("task_data", "Their data", data)
        self.recognised = ShortLabel("muted")
        form.addRow(" ", self.recognised)
        self.alone = fields.tick("Only the tasks: parsers learn from this folder’s trees")
        form.addRow(" ", self.alone)
        self.trees, self.learner = fields.choice("Trees", TREES), fields.choice("Learner", LEARNERS)
        self.trees.setToolTip(tip("Each task also runs with no syntax."))
        self.learner.setToolTip(tip("For frames. The paper has decision trees."))
        self.quick = fields.tick("Quick")
        self.quick.setToolTip(tip("A first answer: no jackknifing, and fewer iterations."))
        self._systems_line = row(self.trees, self.learner, self.quick)
        form.addRow("Systems use", self._systems_line)

    def _add_more(self) -> None:
        add = partial(self._add, self.more_form)
        words = partial(fields.whole_number, 0, MOST_WORDS, " words", "All the words")
        add("title", "Title", fields.text())
        add("tags", "Tags", fields.choice("Tags", TAGS))
        add("train_words", "Learn from", words(), "About this many words, spread over the training file.")
        about = "Of treebanks that are not Unicode, such as latin-1 or cp1257."
        add("encoding", "Encoding", fields.text("Unicode"), about)
        add("skip_broken", "", fields.tick("Leave out broken sentences"))
        about = "Cross-selection tries the settings found for each representation on all the others."
        add("tuning", "Tuning", fields.choice("Tuning", TUNINGS), about)
        dev = fields.treebank(self.bench, "Development file", "A part of the training file")
        add("dev", "Choose on", dev, "Settings and winners are chosen here, never on the test set.")
        add("trial_words", "Trials learn from", words())
        add("trial_folds", "Trials test on", fields.whole_number(1, 100, " folds", "A held-out fifth"))
        add("correction", "Significance", fields.choice("Significance", CORRECTIONS))
        add("punctuation", "Scores", fields.tick("Count punctuation"))
        add("subtypes", "", fields.tick("Count subtypes of labels"))

    def _ask_name(self, name: str, use: Callable[[str], None]) -> None:
        dialog = RepresentationDialog(self.bench, self, "Representation", "Choose it by its toggles.", name)
        dialog.chosen.connect(lambda representation: use(representation.name))
        dialog.open()

    def _choose_study(self) -> None:
        if not self._filling:
            study, published = self.study.value(), self.published.value()
            self.show_plan(with_study(self.plan(), study, self.bench.workspace, published))

    def _follow(self) -> None:
        if self._filling:
            return
        plan = self.plan()
        form, alone = self.usual_form, self.alone.value()
        searches = (plan.find_best or plan.tuning != "none") and not alone
        for key in ("train", "seeds"):
            form.setRowVisible(self.fields[key], not alone)
        form.setRowVisible(self._test_line, not alone)
        form.setRowVisible(self._systems_line, alone)
        form.setRowVisible(self.recognised, bool(plan.task_data))
        self.learner.setEnabled("frames" in plan.tasks)
        self.quick.setEnabled(self.trees.value() != "gold" or "ner" in plan.tasks)
        for key in PARSING_KEYS:
            self.fields[key].setEnabled(not alone)
        for key in TESTING:
            self.fields[key].setVisible(key == self.testing.value() and not alone)
        self.published.setEnabled(self.study.value() in PRESETS)
        self.usual_form.setRowVisible(self.fields["minutes"], searches)
        for key in ("dev", "trial_words", "trial_folds"):
            self.fields[key].setEnabled(searches)
        self.changed.emit()


def _form(parent: QWidget) -> QFormLayout:
    parent.setFixedWidth(COLUMN_WIDTH)
    form = QFormLayout(parent, horizontalSpacing=16, verticalSpacing=6)
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form
