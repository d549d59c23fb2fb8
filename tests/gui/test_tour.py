import re

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QDockWidget, QLineEdit

from core.drawing.diagram import Mark
from core.editing.journal import this_process
from core.editing.places import files_of
from core.progress import SILENT
from core.tour.sample import read_sample
from core.workspace.files import PML_SAMPLE
from gui.editing.questions import Question


def start(user):
    tour = user.window.menus.help.tour
    user.press("F1")
    user.wait(lambda: tour.guide or user.banner)
    assert not user.banner
    return tour.guide


def said(guide):
    return re.sub("<.*?>|\u200e", "", guide.bar.caption.text())


def docks(user):
    return {dock.objectName() for dock in user.window.findChildren(QDockWidget) if dock.isVisible()}


def is_in_full_view(user):
    bars = [
        bar
        for f in user.window.panes.frames
        for bar in (f.view.horizontalScrollBar(), f.view.verticalScrollBar())
    ]
    return not any(bar.maximum() for bar in bars)


def test_the_whole_tour_with_nothing_compiled(new_user, monkeypatch, tmp_path):
    monkeypatch.setenv("TREEBENCH_HOME", str(tmp_path / "empty"))
    user = new_user()
    space, panes = user.space, user.window.panes
    guide = start(user)
    assert f"{len(space.document.gold)} sentences" in said(guide) and user.titles == ["Gold, UD"]

    user.press("Space")
    user.settle()
    assert space.representation.name == "cophead_f" and docks(user) == {"Representation"}
    assert f"changes {space.changes.constructions} constructions" in said(guide)
    toggle = user.window.docks.toggles.segments["cophead"]
    assert guide.ring.geometry().contains(QRect(toggle.mapTo(user.window, QPoint()), toggle.size()))

    user.press("PgDown")
    assert len({tuple(arc.head for arc in layout.diagram.arcs) for layout in panes.layouts}) == 4
    assert is_in_full_view(user)

    user.press("Space")
    user.wait(lambda: space.review)
    assert "not compiled yet" in said(guide) and not list(tmp_path.rglob("*.nbi"))
    assert f"{space.review.summary['within']['las']:.2f} LAS" in said(guide)
    assert space.review.summary["within"]["las"] > 50 and not space.document.parse.seen_in_training

    user.press("Space")
    user.wait(lambda: space.review)
    assert panes.layouts[3].diagram.arcs[space.word - 1].mark is Mark.INTRODUCED
    assert f"has {space.review.summary['blame']['introduced']} of them" in said(guide)
    user.press("Space")
    assert "The parser took" in said(guide) and panes.emphasis.culprit and guide.ring.isVisible()

    user.press("Space")
    user.wait(guide.ring.isVisible)
    assert guide.page.isVisible() and "Stored results" in guide.page.heading.text()
    assert "95% interval" in said(guide)
    user.press("Space")
    user.wait(lambda: space.document.parse)
    assert user.window.menus.help.tour.guide is None and panes.isVisible() and not user.banner
    assert space.document.index == guide.walk.step.sentence


def test_it_goes_back_and_can_be_left_at_any_step(user):
    user.open_sample()
    user.press("S")
    window, before = user.window, docks(user)
    for steps in (3, 6):
        guide = start(user)
        user.press(*["Space"] * steps, "PgUp", "PgDown")
        assert guide.walk.position == steps
        user.press("Esc")
        assert guide.walk.child is None and window.menus.help.tour.guide is None
        assert docks(user) == before and window.panes.arrangement.value == "Stacked"
        assert window.panes.window() is window and window.panes.isVisible() and window.panes.hasFocus()
        assert user.titles[0].startswith("Gold")
    index = user.space.document.index
    user.press("PgDown")
    assert user.space.document.index == index + 1


def test_the_window_stays_usable_and_another_file_ends_it(user):
    guide = start(user)
    index = user.space.document.index
    user.press("Down", "1")
    assert (user.space.document.index, user.space.representation.name) == (index + 1, "auxhead_s")
    field = QLineEdit(user.window)
    field.show()
    field.setFocus()
    user.press("Space")
    assert field.text() == " " and guide.walk.position == 0
    user.window.toolbar.train.setFocus()
    user.press("Space")
    assert guide.walk.position == 1 and user.space.document.index == index
    assert user.space.representation.name == "cophead_f"
    user.open(PML_SAMPLE)
    assert user.window.menus.help.tour.guide is None and "Sentences" in docks(user) and not user.banner


def test_the_sample_is_clean_and_the_users_work_comes_back(user):
    user.open_sample()
    bench, space, tour = user.window.bench, user.space, user.window.menus.help.tour
    space.go_to(11, 2)
    user.press("1", "Q")
    assert bench.editor.relabel(1, "dep", space.ud)
    user.press("F1")
    user.dialog(Question).reject()
    user.settle()
    assert tour.guide is None

    def state():
        journal, document = bench.keeper.journal, space.document
        kept = journal.edits(this_process()), journal.marks(files_of(document.gold))
        return document, document.parse, document.index, space.word, space.representation, user.titles, kept

    before = state()
    assert all(before[-1])
    tour._begin(read_sample(space.scoring, SILENT))  # as if the edit had been left by an earlier run
    assert not (space.document.marks or space.document.history.done or user.banner)
    user.press("R", "V")
    assert "Editing and marking are off" in tour.guide.bar.note.text()
    user.press("Space", "Esc")
    assert tour.guide is None and state() == before
    user.press("Ctrl+Z")
    assert space.view.gold.labels[1] != "dep"
