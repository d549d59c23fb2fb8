import os
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from gui.window import Window


class User:
    """Works the window as a person does: by keys and clicks, and by waiting for what shows."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.space = qtbot, window, window.bench.workspace

    def wait(self, condition, seconds=120):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)

    def settle(self):
        self.wait(lambda: self.space.worker.idle and self.space.jobs.idle and not self.space.document.loading)

    def open(self, gold, *parses):
        self.window.bench.files.open_gold(Path(gold), [Path(parse) for parse in parses])
        self.settle()

    def open_sample(self):
        self.window.bench.files.open_sample()
        self.settle()

    def press(self, *keys):
        """Such as "Ctrl+T"."""
        if QApplication.activeWindow() is None:
            self.window.activateWindow()
            self.wait(QApplication.activeWindow)
        for key in keys:
            self.strike(key)

    def strike(self, key):
        """Without waiting for a window to be active."""
        combination = QKeySequence(key)[0]
        self.qtbot.keyClick(self._keyboard, combination.key(), combination.keyboardModifiers())

    def type(self, text):
        for letter in text:
            self.qtbot.keyClicks(self._keyboard, letter)

    @property
    def _keyboard(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def click(self, widget, point=None):
        where = widget.rect().center() if point is None else point.toPoint()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where)

    def toggle(self, key, caption):
        segments = self.window.docks.toggles.segments[key]
        self.click(segments, segments.boxes()[segments.captions.index(caption)].center())

    def dialog(self, kind):
        self.wait(lambda: any(each.isVisible() for each in self.window.findChildren(kind)), 30)
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    @property
    def titles(self):
        return [frame.title.text() for frame in self.window.panes.frames]

    @property
    def banner(self):
        return self.window.banner.message.text() if self.window.banner.isVisible() else ""


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Fresh settings and cached results, with the compiled kernels of the other tests."""
    kernels = Path(os.environ["TREEBENCH_HOME"], "cache", "kernels")
    kernels.mkdir(parents=True, exist_ok=True)
    (tmp_path / "home" / "cache").mkdir(parents=True)
    (tmp_path / "home" / "cache" / "kernels").symlink_to(kernels, target_is_directory=True)
    monkeypatch.setenv("TREEBENCH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def new_user(qtbot, home):
    def start():
        window = Window()
        qtbot.addWidget(window, before_close_func=lambda window: window.bench.close())
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return User(qtbot, window)

    return start


@pytest.fixture
def user(new_user):
    return new_user()
