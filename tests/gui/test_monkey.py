"""Random use of the whole window. MONKEY_SEED tries another run."""

import os
import random
from collections import Counter, deque
from contextlib import contextmanager
from copy import copy

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialog, QFileDialog, QMenu

from core.evaluation.review import review
from core.workspace.files import PML_SAMPLE, SAMPLE
from core.workspace.panes import overlaid
from core.workspace.parse import Setup
from core.workspace.showing import rows_on_show
from gui.dialogs.train_dialog import TrainDialog
from gui.editing.questions import Question

ACTIONS = 5000
KEYS = [
    *"0123456789IEPFNHACSOT[]+-BXWDLGRYJKVQZU",
    *(
        "Shift+I",
        "Shift+R",
        "Shift+Y",
        "Shift+J",
        "Shift+Z",
        "Ctrl+Z",
        "Ctrl+Shift+Z",
        "Ctrl+S",
        "Ctrl+Return",
    ),
    *("PgDown", "PgUp", "Left", "Right", "End", "Up", "Down", "Return", "Esc", "Ctrl+0", "F3") * 2,
]
REQUESTS = ["the", "pattern { A -[nsubj]-> B }", "pattern { A [upos=", "pattern { A [blame=introduced] }", ""]
# These leave the window, reach for the network, or take a process each and many seconds.
SPARED = (
    "Quit",
    "Get a UD",
    "MaltParser",
    "Tour",
    "Experiment",
    "Published",
    "Suspect Gold",
    "Try a S",
    "Follow",
)


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.window, self.space, self.bench = user, user.window, user.space, user.window.bench
        self.folder, self.chance, self.seen = folder, random.Random(seed), Counter()
        self.latest = deque(maxlen=8)
        sentences = SAMPLE.read_text().split("\n\n")[:60]
        self.gold, self.other, self.broken = (
            folder / f"{name}.conllu" for name in ("gold", "other", "broken")
        )
        self.gold.write_text("\n\n".join([*sentences, ""]))
        self.other.write_text("\n\n".join([*sentences[5:], ""]).replace("\tnmod\t", "\tobl\t"))
        self.broken.write_text(
            "1\tshort\n\n" + "\n\n".join([*sentences, ""]).replace("\t0\troot", "\t1\troot", 9)
        )
        self.parses = sorted((SAMPLE.parent / "parses").glob("*.conllu*"))
        self.moves = {self.press: 55, self.use_menu: 10, self.drag: 14, self.click_row: 8, self.do_more: 8}

    def act(self):
        if popup := QApplication.activePopupWidget():
            self.user.strike(
                self.chance.choice(["Down", "Return", "Esc", "O"] if type(popup) is not QMenu else ["Esc"])
            )
        elif dialog := next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None):
            self.answer(dialog)
        else:
            self.chance.choices(list(self.moves), list(self.moves.values()))[0]()
        QApplication.processEvents()
        self.seen["during a job"] += not self.space.jobs.idle

    def press(self):
        if QApplication.activeWindow() is None:
            self.window.activateWindow()
        if not self.window.panes.isAncestorOf(QApplication.focusWidget() or self.window):
            self.window.panes.setFocus()
        self.latest.append(self.chance.choice(KEYS))
        self.user.strike(self.latest[-1])

    def use_menu(self):
        menu = self.chance.choice(
            [menu for menu in self.window.menus.menus if menu is not self.window.menus.experiment]
        )
        menu.aboutToShow.emit()
        parts = [part for part in (menu, *menu.findChildren(QMenu)) if "Published" not in part.title()]
        action = self.chance.choice([action for part in parts for action in part.actions()])
        if action.isEnabled() and not any(name in action.text().replace("&", "") for name in SPARED):
            self.latest.append(action.text())
            action.trigger()

    def answer(self, dialog):
        if isinstance(dialog, Question):
            self.chance.choice([*dialog.answers.values(), *dialog.buttons.buttons()]).click()
        elif isinstance(dialog, QFileDialog | TrainDialog) or self.chance.random() < 0.5:
            dialog.reject()
        elif type(dialog).__name__ in ("WordDialog", "QInputDialog", "RepresentationDialog", "VoteDialog"):
            self.user.qtbot.keyClicks(dialog.focusWidget() or dialog, self.chance.choice(["1", "x y", "a=b"]))
            dialog.accept_button.click() if hasattr(dialog, "accept_button") else dialog.accept()

    def drag(self):
        if frames := self.window.panes.frames:
            view, bot, button = self.chance.choice(frames).view, self.user.qtbot, Qt.MouseButton.LeftButton
            points = [view.to_view(node.x, 10).toPoint() for node in view.tree.nodes] + [QPoint(9, 9)]
            start, end = self.chance.choice(points), self.chance.choice(points)
            bot.mousePress(view.viewport(), button, pos=start)
            bot.mouseMove(view.viewport(), end)
            bot.mouseRelease(view.viewport(), button, pos=end)

    def click_row(self):
        self.window.docks.bring_up(self.chance.choice(self.window.docks.titles))
        if views := [view for view in self.window.findChildren(QAbstractItemView) if view.isVisible()]:
            self.user.click(
                self.chance.choice(views).viewport(), QPoint(60, self.chance.randrange(90)).toPointF()
            )

    def do_more(self):
        files, pick, workspace_file = self.bench.files, self.chance.choice, self.folder / "work.treebench"
        result, searching = self.folder / "result.conllu", self.window.docks.search.searching
        if not self.space.document.ready or self.chance.random() < 0.25:
            pick(
                [lambda: files.open_gold(self.gold, [pick(self.parses), self.other])] * 5
                + [
                    lambda: files.adjudicate(self.gold, self.other, result, pick(self.parses), lambda: None),
                    lambda: files.open_gold(self.broken, [self.gold]),
                    lambda: files.open_gold([self.gold, self.other]),
                    lambda: files.open_gold(PML_SAMPLE, [PML_SAMPLE]),
                    lambda: files.open_gold(self.folder / "export.conllu", [PML_SAMPLE]),
                    lambda: files.open_gold(self.folder / "absent.conllu"),
                    lambda: self.bench.returning.open_workspace(workspace_file),
                ]
            )()
            return
        pick(
            [
                lambda: files.open_parse(pick([self.broken, self.other, *self.parses])),
                lambda: self.bench.returning.save_workspace(workspace_file),
                lambda: (
                    self.space.document.editable and self.bench.saver.save_as(self.folder / "copy.conllu")
                ),
                lambda: files.export_gold(self.folder / "export.conllu"),
                lambda: os.utime(self.gold),
                lambda: searching.find(pick(REQUESTS)),
                lambda: (
                    self.space.jobs.idle and self.bench.trainer.train(Setup(self.other, seed=pick(range(99))))
                ),
                self.check_results,
            ]
        )()

    def check_results(self):
        space = self.space
        self.user.wait(lambda: space.worker.idle and not space.document.loading)
        if (parse := space.document.parse) and space.document.ready:
            expected = review(copy(space.document.gold), parse.trees, parse.representation, space.scoring)
            assert parse.review.summary == expected.summary
            self.seen["scores checked"] += 1

    def check_panes(self):
        with self.fresh_view():
            rows = rows_on_show(self.space)
        if self.window.panes.arrangement.value == "Overlaid":
            rows = list(map(overlaid, rows))
        expected = [pane for row in rows for pane in row]
        assert self.user.titles == [pane.title for pane in expected], list(self.latest)
        assert [frame.pane for frame in self.window.panes.frames] == expected, list(self.latest)
        assert "Unexpected" not in self.user.banner, self.window.banner.notice.details

    @contextmanager
    def fresh_view(self):
        kept, self.space._view = self.space._view, None
        yield
        self.space._view = kept


def test_random_use_meets_no_exception_and_no_stale_pane(user, tmp_path):
    sample = SAMPLE.read_bytes()
    monkey = Monkey(user, tmp_path, int(os.environ.get("MONKEY_SEED", 1)))
    user.space.edited.subscribe(lambda: monkey.seen.update(["edits"]))
    user.open(monkey.gold, monkey.parses[0])
    with user.qtbot.captureExceptions() as exceptions:
        for turn in range(ACTIONS):
            monkey.act()
            if turn % 250 == 0:
                monkey.check_results()
            if exceptions:
                raise exceptions[0][1]
            monkey.check_panes()
    assert min(monkey.seen[what] for what in ("edits", "during a job", "scores checked")) > 10, monkey.seen
    assert SAMPLE.read_bytes() == sample
