from core.workspace.files import PML_SAMPLE
from tests.planted import WRONG_HEAD, WRONG_LABEL, simple_text


def test_suspects_are_found_visited_and_settled(user, tmp_path):
    path, panel, editor = tmp_path / "gold.conllu", user.window.docks.suspects, user.window.bench.editor
    path.write_text(simple_text())
    user.open(path)
    panel.look()
    user.click(panel.cancel)
    assert panel.start.isVisible() and user.space.jobs.idle
    user.click(panel.start)
    user.settle()
    assert panel.view.hasFocus() and panel.model.count == 2 and user.space.word

    user.space.show_parse(None)
    visited = set()
    for place in (1, 0):
        user.press("U")
        visited.add((user.space.document.index, user.space.word))
        assert panel.model.cells(place)[-1] == "5 of 5"
        assert editor.accept(user.space.word)
        assert panel.model.cells(place)[-1] == "✓ Accepted"
    assert visited == {(WRONG_HEAD, 4), (WRONG_LABEL, 5)}
    editor.relabel(user.space.word, "dep")
    assert panel.model.cells(0)[-1] == "✓ Edited"
    for _ in range(3):
        editor.undo()
    assert [panel.model.cells(place)[-1] for place in range(2)] == ["5 of 5"] * 2

    path.write_text(simple_text().partition("# sent_id = s3\n")[0])
    user.open(path)
    assert panel.model.count == 0
    panel.look()
    user.settle()
    assert "and it has 3" in panel.message.text()
    user.open(PML_SAMPLE)
    assert "PML" in panel.message.text() and not panel.start.isVisible()
