"""The main window. It only puts the parts together."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragLeaveEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from core.workspace.notice import Notice
from core.workspace.panes import Offer
from gui.banner import Banner
from gui.bench import Bench
from gui.docks import Docks
from gui.drop_zones import DropZones
from gui.menus.menu_bar import MenuBar
from gui.stage import Stage
from gui.status_bar import StatusBar
from gui.theme import icon
from gui.toolbar import Toolbar
from gui.trees.legend import Legend
from gui.trees.sentence_panes import SentencePanes
from gui.welcome import Welcome
from gui.widgets import column

USUAL_SIZE = QSize(1600, 960)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.bench = bench = Bench(self)
        self.setWindowIcon(icon("treebench"))
        geometry = bench.settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(USUAL_SIZE))
            if self.size() != USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

        self.panes, self.banner = SentencePanes(bench), Banner()
        self.legend = Legend(bench.workspace, self.panes, bench.theme)
        self.docks = Docks(bench, self)
        self.stage = Stage(self)
        self.menus = MenuBar(bench, self)
        self.toolbar, self.status = Toolbar(bench, self.menus), StatusBar(bench)
        self.welcome = Welcome(bench, self.menus.file.open_gold.trigger)
        self.pages, trees, centre = QStackedWidget(), QWidget(), QWidget()
        column(self.panes, self.legend, spacing=0, parent=trees)
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(trees)
        layout = column(self.banner, self.pages, spacing=4, parent=centre)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 3, 0, 0)
        self.setCentralWidget(centre)
        self.setContentsMargins(8, 0, 8, 0)
        self.setMenuBar(self.menus)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        self.drop_zones = DropZones(bench, self)

        offers: dict[Offer, Callable[[], object]] = {
            Offer.TRAIN: self.menus.parser.train_again,
            Offer.NEXT_CHANGE: partial(bench.workspace.step_change, 1),
        }
        self.panes.offer_taken.connect(lambda offer: offers[offer]())
        self.menus.search.box.finished.connect(self.stage.focus_trees)
        bench.workspace.opened.subscribe(self._show_document)
        bench.after_edit.timeout.connect(self._show_title)
        for event in (bench.workspace.renamed, bench.saver.changed):
            event.subscribe(self._show_title)
        for event in (bench.workspace.view_changed, bench.saver.changed):
            event.subscribe(self.banner.hide_if_over)
        bench.workspace.notified.subscribe(self._tell)
        self._show_document()
        bench.rules.load_kept()

    def _show_document(self) -> None:
        document = self.bench.workspace.document
        self._show_title()
        self.pages.setCurrentIndex(len(document.gold) > 0)
        (self.panes if len(document.gold) else self.welcome).setFocus()
        if document.loading:
            self.banner.hide()

    def _show_title(self) -> None:
        document = self.bench.workspace.document
        names = filter(
            None, (document.title, document.workspace_file.name if document.workspace_file else "")
        )
        unsaved = "• " if document.history.unsaved else ""
        self.setWindowTitle(unsaved + " – ".join([*names, "treebench"]).replace("[*]", "[*][*]"))

    def _tell(self, notice: Notice) -> None:
        if notice.kind == "note":
            self.status.show_note(notice.text)
        else:
            self.banner.show_notice(notice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.banner.hide()
            self.stage.focus_trees()

    def dragEnterEvent(self, event: QDropEvent) -> None:
        self.drop_zones.follow(event)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        self.drop_zones.follow(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.drop_zones.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.drop_zones.drop(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.bench.saver.busy or self.bench.workspace.document.history.unsaved:
            event.ignore()
            (self.bench.saver.save if self.bench.saver.busy else self.bench.files.when_saved)(self.close)
            return
        self.bench.settings.setValue("geometry", self.saveGeometry())
        self.docks.remember()
        self.bench.close()
