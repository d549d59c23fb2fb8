"""The files on show, and the commands used most."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolBar,
    QToolButton,
    QWidget,
)

from core.files import file_title
from gui.bench import Bench
from gui.menus.menu_bar import MenuBar
from gui.widgets import label, row, styled, tip


class ParseChooser(QComboBox):
    """Where a title is too long, the parser's name gives way before the representation does."""

    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=24)
        self.setAccessibleName("Parse")
        self.setMinimumWidth(180)
        self.setMaximumWidth(340)

    def paintEvent(self, event: QPaintEvent) -> None:
        option, metrics, middle = QStyleOptionComboBox(), self.fontMetrics(), Qt.TextElideMode.ElideMiddle
        self.initStyleOption(option)
        room = (
            self.style()
            .subControlRect(
                QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
            )
            .width()
        )
        name, dot, representation = self.currentText().rpartition(" · ")
        name = metrics.elidedText(
            name, middle, max(room - metrics.horizontalAdvance(dot + representation) - 2, 60)
        )
        rest = metrics.elidedText(representation, middle, room - metrics.horizontalAdvance(name + dot))
        option.currentText = name + dot + rest
        painter = QStylePainter(self)
        with painter:
            painter.setPen(self.palette().text().color())
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class Toolbar(QToolBar):
    def __init__(self, bench: Bench, menus: MenuBar) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.workspace, self.trainer = bench.workspace, bench.trainer
        self.toggleViewAction().setVisible(False)
        self.gold, self.parses = label(kind="strong"), ParseChooser()
        self.parses.activated.connect(self._choose_parse)
        self.follow = QCheckBox("Follow the toggles")
        self.follow.setToolTip(menus.parser.follow.toolTip())
        self.follow.clicked.connect(menus.parser.follow.trigger)
        self.train = styled(_tool(menus.parser.train), "primary")
        self.role = label(kind="muted")
        gold = (_tool(menus.file.open_gold), self.role, self.gold)
        for widget in (*gold, label("   Parse", "muted"), self.parses, self.train, self.follow):
            self.addWidget(widget)
        self.steps = [_tool(action) for action in (menus.go.next_error, menus.go.next_introduced)]
        self.stop_comparing, either = _tool(menus.representation.stop_comparing), QWidget()
        row(*self.steps, self.stop_comparing, parent=either)
        self.addWidget(either)
        self.addWidget(menus.search.box.berth)
        self.workspace.parses_changed.subscribe(self._refresh)
        self.workspace.representation_changed.subscribe(self._offer_way_out)
        self.workspace.renamed.subscribe(self._refresh)
        self.trainer.changed.subscribe(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        document = self.workspace.document
        name = file_title(Path(document.title)) or "none"
        self.role.setText(" Result" if document.versions else " Gold")
        self.gold.setText(self.gold.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 180))
        self.gold.setToolTip(tip(str(document.path or "")))
        self.parses.clear()
        self.parses.addItems(["None", *(parse.title for parse in document.parses)])
        self.parses.setCurrentIndex([None, *document.parses].index(document.parse))
        self.parses.setEnabled(bool(document.parses))
        self.parses.setToolTip(tip(document.parse.title if document.parse else ""))
        self.parses.view().setMinimumWidth(self.parses.view().sizeHintForColumn(0) + 24)
        self.follow.setEnabled(document.ready)
        self.follow.setChecked(self.trainer.following)
        self._offer_way_out()

    def _offer_way_out(self) -> None:
        """A comparison shows no errors to step through."""
        comparing = self.workspace.compared is not None
        for step in self.steps:
            step.setVisible(not comparing)
        self.stop_comparing.setVisible(comparing)

    def _choose_parse(self, position: int) -> None:
        self.workspace.show_parse(
            [None, *self.workspace.document.parses][position], in_its_representation=True
        )


def _tool(action: QAction) -> QToolButton:
    tool = QToolButton()
    tool.setDefaultAction(action)
    tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return tool
