"""How far two versions of a text agree, and where they do not."""

from functools import partial

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QHeaderView, QTabWidget, QWidget

from core.evaluation.agreement import TITLES
from core.workspace.agreement_board import CONFUSION_COLUMNS, GAP_COLUMNS, AgreementBoard, Findings
from gui.bench import Bench
from gui.dialogs.choosing_files import TREEBANKS, ask_folder, ask_open
from gui.panels.rows_model import RowsModel
from gui.widgets import ShortLabel, button, caption, column, combo, empty_state, label, row, styled, table

PAUSE_MILLISECONDS = 300  # edits come at the rate of key presses


class AgreementWindow(QDialog):
    def __init__(self, bench: Bench, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Agreement")
        self.bench, space = bench, bench.workspace
        self.board = AgreementBoard(bench.files, bench.listing, bench.new_worker())
        self._shown: Findings | str | None = None
        self.versions = [combo(f"Version {letter}") for letter in "AB"]
        self.as_shown = QCheckBox()
        self.as_shown.toggled.connect(self._compare_as_shown)
        self.figures = {title: label(kind="title") for title in TITLES.values()}
        self.extent, self.left_out = label(kind="muted", wrap=True), label(kind="warning", wrap=True)
        self.left_out.setMargin(6)
        self.confusions, self.gaps = table("Confusions"), table("Sentences that are left out")
        self.confusion_rows, self.gap_rows = (
            RowsModel(CONFUSION_COLUMNS, self, [2]),
            RowsModel(GAP_COLUMNS, self),
        )
        self.tabs, self.results, self.empty = QTabWidget(), QWidget(), empty_state()
        self.hint, self.adjudicate = ShortLabel("muted"), button("Adjudicate…", self._adjudicate)
        chooser = self._chooser()
        self._arrange_results()
        bottom = row(self.hint, self.adjudicate, button("Close", self.close))
        layout = column(chooser, self.results, self.empty, bottom, spacing=12, margin=16, parent=self)
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.resize(820, 600)

        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.board.refresh)
        self.board.changed.subscribe(self._refill)
        for event in (space.edited, space.results_changed):
            event.subscribe(self._refresh_soon)
        for event in (space.opened, space.parses_changed):
            event.subscribe(self._refresh_now)

    def showEvent(self, event: QShowEvent) -> None:
        self.board.reread()

    def _chooser(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.setColumnStretch(1, 1)
        for side, (letter, choice) in enumerate(zip("AB", self.versions, strict=True)):
            use, title = partial(self.board.choose, side), f"Choose version {letter}"
            choice.activated.connect(partial(self._choose, side))
            file = button("File…", partial(ask_open, self.bench, self, title, TREEBANKS, use))
            folder = button("Folder…", partial(ask_folder, self.bench, self, title, use))
            for place, widget in enumerate((label(letter, "strong"), choice, file, folder)):
                grid.addWidget(widget, side, place)
        grid.addWidget(self.as_shown, 2, 1, 1, 3)
        return grid

    def _arrange_results(self) -> None:
        card = styled(QWidget(), "card")
        cells = (column(figure, label(title, "muted"), spacing=0) for title, figure in self.figures.items())
        row(*cells, spacing=16, margin=12, parent=card)
        for view, model, follow in (
            (self.confusions, self.confusion_rows, self._list_confusion),
            (self.gaps, self.gap_rows, self._show_gap),
        ):
            view.setModel(model)
            view.clicked.connect(follow)
            view.activated.connect(follow)
            view.horizontalHeader().setStretchLastSection(False)
            view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            self.tabs.addTab(view, "")
        for section, width in enumerate((32, 180)):
            self.gaps.horizontalHeader().setSectionResizeMode(section, QHeaderView.ResizeMode.Interactive)
            self.gaps.setColumnWidth(section, width)
        self.tabs.currentChanged.connect(self._show_hint)
        column(card, self.extent, self.left_out, self.tabs, parent=self.results)

    def _refresh_soon(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _refresh_now(self) -> None:
        if self.isVisible():
            self.board.refresh()

    def _choose(self, side: int, place: int) -> None:
        self.board.choose(side, list(self.board.choices())[place])

    def _compare_as_shown(self, ticked: bool) -> None:
        self.board.as_shown = ticked
        self.board.refresh()

    def _refill(self) -> None:
        board, choices, shown = self.board, self.board.choices(), self.bench.workspace.representation
        for choice, source in zip(self.versions, board.sources, strict=True):
            choice.clear()
            choice.addItems(list(choices.values()))
            choice.setCurrentIndex(list(choices).index(source) if source in choices else -1)
        self.as_shown.setText(caption(f"Compare in {shown.name}, the representation on show"))
        self.as_shown.setVisible(not shown.is_ud)
        self.adjudicate.setEnabled(len(set(board.paths())) == 2)
        if board.findings is not self._shown:
            self._shown = board.findings
            self._show_findings(board.findings)
        self._show_hint()

    def _show_findings(self, findings: Findings | str) -> None:
        if isinstance(findings, str):
            self.empty.setText(findings)
        else:
            for title, figure in findings.figures.items():
                self.figures[title].setText(figure)
            self.extent.setText(findings.extent)
            self.left_out.setText(f"Left out: {findings.left_out}.")
            self.left_out.setVisible(bool(findings.left_out))
        confusions, gaps = (
            (0, 0) if isinstance(findings, str) else (len(findings.confusions), len(findings.gaps))
        )
        self.confusion_rows.show_rows(confusions, self.board.confusion_row)
        self.gap_rows.show_rows(gaps, self.board.gap_row)
        self.tabs.setTabText(0, f"Confusions ({confusions:,})")
        self.tabs.setTabText(1, f"Sentences Left Out ({gaps:,})")
        self.results.setVisible(not isinstance(findings, str))
        self.empty.setVisible(isinstance(findings, str))

    def _show_hint(self) -> None:
        if self.tabs.currentIndex():
            hint = "Click a sentence of the open treebank to see it." * bool(self.gap_rows.count)
        elif self.board.open_side is None:
            hint = "Click a confusion to open A with B as its parse, and list the sentences."
        else:
            hint = "Click a confusion to list its sentences."
        self.hint.setText(hint if self.confusion_rows.count or self.tabs.currentIndex() else "")

    def _list_confusion(self, cell: QModelIndex) -> None:
        if self.isVisible():  # some styles activate on the same click
            self.hide()  # it would cover the sentences, and comes back as it was
            self.board.list_confusion(cell.row())

    def _show_gap(self, cell: QModelIndex) -> None:
        if self.isVisible() and self.board.show_gap(cell.row()):
            self.hide()

    def _adjudicate(self) -> None:
        self.hide()
        self.bench.adjudication_wanted.emit(*self.board.paths())
