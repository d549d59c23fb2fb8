"""The files on show, and the commands used most."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QToolBar, QToolButton

from core.files import file_title
from gui.bench import Bench
from gui.menus.menu_bar import MenuBar
from gui.widgets import combo, label, styled, tip


class Toolbar(QToolBar):
    def __init__(self, bench: Bench, menus: MenuBar) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.workspace, self.trainer = bench.workspace, bench.trainer
        self.toggleViewAction().setVisible(False)
        self.gold, self.parses = label(kind="strong"), combo("Parse", letters=22)
        self.parses.activated.connect(self._choose_parse)
        self.follow = QCheckBox("Follow the toggles")
        self.follow.setToolTip(menus.parser.follow.toolTip())
        self.follow.clicked.connect(menus.parser.follow.trigger)
        self.train = styled(_tool(menus.parser.train), "primary")
        self.role = label(kind="muted")
        gold = (_tool(menus.file.open_gold), self.role, self.gold)
        for widget in (*gold, label("   Parse", "muted"), self.parses, self.train, self.follow):
            self.addWidget(widget)
        for action in (menus.go.next_error, menus.go.next_introduced):
            self.addWidget(_tool(action))
        self.addWidget(menus.search.box.berth)
        self.workspace.parses_changed.subscribe(self._refresh)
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

    def _choose_parse(self, position: int) -> None:
        self.workspace.show_parse(
            [None, *self.workspace.document.parses][position], in_its_representation=True
        )


def _tool(action: QAction) -> QToolButton:
    tool = QToolButton()
    tool.setDefaultAction(action)
    tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return tool
