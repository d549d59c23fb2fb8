import pytest
from PySide6.QtCore import QAbstractAnimation, QPointF

from core.drawing.diagram import Mark
from core.evaluation.blame import Blame
from core.workspace.files import PML_SAMPLE
from gui.dialogs.representation_dialog import RepresentationDialog
from gui.dialogs.statistics_window import StatisticsWindow
from tests.trees import conllu


def test_a_newcomer_sees_an_introduced_error_in_two_keys(user):
    assert user.window.pages.currentWidget() is user.window.welcome
    user.press("Space")
    user.settle()
    user.press("I")
    assert "Introduced by inversion" in user.window.docks.inspector.toPlainText()

    counted, seen = user.space.review.summary["blame"], set()
    for _ in range(counted["introduced"]):
        assert user.space.view.blame[user.space.word] is Blame.INTRODUCED
        seen.add((user.space.document.index, user.space.word))
        user.press("I")
    assert len(seen) == counted["introduced"] and (user.space.document.index, user.space.word) == min(seen)
    user.press("Shift+I")
    assert (user.space.document.index, user.space.word) == max(seen)

    user.press("2")
    assert user.titles[1] == "Parsed: trained in cophead_f, shown in casehead_s+cophead_f"
    assert user.window.panes.frames[1].offer.text() == "Train in casehead_s+cophead_f"
    assert user.space.review.summary["representation"] == "cophead_f"


def test_a_bar_of_the_chart_lists_its_errors_and_filters_agree(user):
    user.open_sample()
    chart, errors = user.window.docks.scores.chart, user.window.docks.errors
    user.wait(lambda: chart.picture)
    box, chosen = chart.picture.marks[1]
    user.click(chart, QPointF((box.left + box.right) / 2, (box.top + box.bottom) / 2))
    assert errors.isVisible()
    assert errors.model.rowCount() == list(user.space.review.summary["causes"].values())[chosen.cause] > 0
    assert errors.model.cells(0)[-1] == chosen.title
    assert user.space.view.blame[user.space.word] is Blame.INTRODUCED

    listing = user.window.bench.listing
    listing.set_filter("With an introduced error")
    listing.set_order("Most introduced")
    counts = [user.space.view_of(index).blame.count(Blame.INTRODUCED) for index in listing.sentences]
    assert counts == sorted(counts, reverse=True) and min(counts) > 0
    assert sum(counts) == user.space.review.summary["blame"]["introduced"]
    assert user.window.docks.sentences.model.rowCount() == len(counts)


def test_arcs_glide_and_panes_share_selection_zoom_and_scroll(user):
    user.open_sample()
    panes = user.window.panes
    user.press("0")
    user.toggle("casehead", "p")
    assert panes.glide.state() is QAbstractAnimation.State.Running
    assert panes.frames[0].view.tree.arcs != panes.layouts[0].arcs
    user.wait(lambda: panes.frames[0].view.tree.arcs == panes.layouts[0].arcs)

    view = panes.frames[0].view
    user.click(view.viewport(), view.to_view(view.tree.nodes[3].x, 10))
    assert [frame.view.emphasis.selected for frame in panes.frames] == [4] * 4
    user.press(*["+"] * 7, "End")
    assert len({(frame.view.zoom, frame.view.horizontalScrollBar().value()) for frame in panes.frames}) == 1
    assert view.horizontalScrollBar().value() > 0

    user.press("Ctrl+0", "C")
    assert panes.frames[0].y() == panes.frames[1].y()
    user.press("S")
    assert len({frame.x() for frame in panes.frames}) == 1
    user.press("O")
    assert len(panes.frames) == 2


def test_arrow_keys_follow_the_screen_in_arabic(user, data):
    user.open(data / "pud" / "ar.conllu.xz")
    view = user.window.panes.frames[0].view
    assert view.tree.nodes[0].x > view.tree.nodes[1].x
    assert view.horizontalScrollBar().value() == view.horizontalScrollBar().maximum() > 0
    user.press("Left", "Left", "Left", "Right")
    assert user.space.word == 2


@pytest.mark.parametrize("size", [1, 1000])
def test_every_view_takes_one_word_or_a_tree_a_thousand_deep(user, tmp_path, size):
    path = tmp_path / "deep.conllu"
    labels = ["root", *(["cop", "obl", "case", "conj"] * size)]
    path.write_text(conllu(" ".join(f"<b>&{n}/X/{n}/{labels[n]}" for n in range(size))))
    user.open(path, path)
    user.press("2", "3", "6", "H", "End", "O", "S")
    user.settle()
    user.window.grab()
    assert f"<b>&{size - 1}" in user.window.docks.inspector.toPlainText()
    assert not user.banner


def test_phrases_comparison_and_statistics(user):
    user.open_sample()
    user.press("0", "Ctrl+D")
    dialog = user.dialog(RepresentationDialog)
    dialog.toggles.switched.emit("auxhead", "auxhead_f")
    dialog.toggles.switched.emit("xpred", "xpredDEFAULT")
    assert "claim one construction twice" in dialog.name.text()
    user.click(dialog.accept_button)
    assert user.titles == ["Gold, UD", "Gold, auxhead_f"]

    user.press("Ctrl+I")
    panel = user.dialog(StatisticsWindow)
    user.wait(lambda: panel.board.comparison)
    assert panel.model.cells(0)[:2] == ["UD", "0.00"]
    cell = panel.model.index(7, 3)
    user.click(panel.table.viewport(), QPointF(panel.table.visualRect(cell).center()))
    assert user.space.representation.name == panel.model.cells(7)[0] == "cophead_s"
    listed = user.window.bench.listing.sentences
    assert f"{100 * len(listed) / len(user.space.document.gold):.2f}" == panel.model.cells(7)[3]
    assert user.space.view.gold_in(user.space.representation).nonprojective_words()

    user.open(PML_SAMPLE)
    assert user.titles[1] == "Gold, with phrases as annotated"
    assert Mark.MEMBER in {arc.mark for arc in user.window.panes.layouts[1].diagram.arcs}
    user.open(PML_SAMPLE, PML_SAMPLE)
    user.toggle("coord", "row")
    assert [title.split("+")[0] for title in user.titles[::2]] == ["Gold, coordROW", "Gold, coord3_LEVEL"]
    user.toggle("cophead", "f")
    assert "PML" in user.banner and user.window.docks.toggles.segments["cophead"].current == 0


def test_every_choice_has_a_picture(user):
    for switch in user.space.catalogue.switches:
        segments = user.window.docks.toggles.segments[switch.key]
        for position in range(1, len(segments.captions)):
            assert "<img" in segments.describe(position), switch.key


def test_tab_reaches_every_panel_and_comes_back_to_a_visible_selection(user):
    user.open_sample()
    assert user.space.word == 0
    docks, visited = user.window.docks, []
    while user.window.panes not in visited:
        user.press("Tab")
        visited.append(user.window.focusWidget())
        assert len(visited) < 60
    wanted = [docks.toggles.segments["cophead"], docks.sentences.view, docks.inspector, docks.scores.chart]
    assert all(widget in visited for widget in [*wanted, user.window.toolbar.parses]) and user.space.word == 1


def test_no_results_tab_squeezes_the_inspector(user):
    user.open_sample()
    assert user.window.docks.inspector.width() > 380


def test_a_closed_window_starts_no_process(user):
    user.window.close()
    user.window.bench.files.open_sample()
    assert user.space.worker.idle
