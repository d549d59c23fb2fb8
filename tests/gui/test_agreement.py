import pytest

from core.drawing.diagram import Mark
from core.evaluation.scores import Scoring
from core.workspace.agreement_board import Findings
from core.workspace.panes import overlaid, panes_of
from gui.dialogs.agreement_window import AgreementWindow
from tests.trees import conllu
from tests.versions import written

GOLD = conllu(
    "We/PRON/2/nsubj live/VERB/0/root in/ADP/4/case Riga/PROPN/2/obl",
    "Send/VERB/0/root e-mail/NOUN/1/obj to/ADP/4/case us/PRON/1/obl",
    "Thanks/NOUN/0/root",
    "Never/ADV/2/advmod parsed/VERB/0/root",
    "Half/ADV/2/advmod done/VERB/0/root",
    "No/DET/_/_ gold/NOUN/0/root",
)
PARSED = conllu(
    "We/PRON/2/nsubj live/VERB/0/root in/ADP/4/case Riga/PROPN/2/nmod",
    "Send/VERB/0/root e/X/4/dep -/X/4/dep mail/NOUN/1/obj to/ADP/6/case us/PRON/4/obl Thanks/NOUN/1/dep",
    "Half/ADV/_/_ done/VERB/0/root",
    "No/DET/2/det gold/NOUN/0/root",
    "Something/PRON/0/root else/ADJ/1/amod",
)


@pytest.fixture
def files(tmp_path):
    for name, text in (("gold", GOLD), ("parsed", PARSED)):
        (tmp_path / f"{name}.conllu").write_text(text)
    return tmp_path / "gold.conllu", tmp_path / "parsed.conllu"


def test_a_parse_with_its_own_tokens_is_shown_and_scored(user, files):
    user.open(*files)
    space, parse, scores = user.space, user.space.document.parse, user.window.docks.scores.figures
    assert parse.summary_of_gaps() == (
        "Scores leave out 1 sentence found only in gold, 1 found only in the parse and 1 unfinished in the "
        "parse; 2 sentences are tokenised differently, and scored by alignment."
    )
    assert list(parse.errors) == [1, 2, 3, 4] and parse.extra == [(str(files[1]), 20, "Something else")]
    # 3 + 2 arcs are right, of 9 words in gold and 11 in the parse.
    assert "50.00" in scores.toPlainText() and "covers 3 of 6 gold sentences" in scores.toPlainText()
    assert "Blame covers the 1 sentence tokenised alike" in scores.toPlainText()

    def panes(index):
        space.go_to(index)
        return [frame.pane for frame in user.window.panes.frames]

    own = panes(1)[1].diagram
    assert [node.word for node in own.nodes] == [1, 0, 0, 0, 3, 4, 0]
    assert [arc.dependent for arc in own.arcs if arc.mark is Mark.PLAIN] == [1, 5]
    assert [node.word for node in panes(2)[1].diagram.nodes] == [0] * 6 + [1]
    assert "No match" in panes(3)[1].note
    assert [(pane.note, len(pane.diagram.arcs)) for pane in panes(4)] == [("", 2), ("", 1)]
    assert [(pane.note, len(pane.diagram.arcs)) for pane in panes(5)] == [("", 1), ("", 2)]

    cases = space.catalogue.representation("casehead_f", "ud2")
    for index in range(6):
        for row in panes_of(space.view_of(index), cases):
            assert row[0].edits == (cases if "casehead_f" in row[0].title else space.ud) and not row[1].edits
            assert overlaid(row)[0].edits == row[0].edits
    in_cases = panes_of(space.view_of(1), cases)[0][1].diagram
    assert [arc.dependent for arc in in_cases.arcs if arc.mark is Mark.PLAIN] == [1, 6]

    space.go_to(1)
    assert user.window.bench.editor.relabel(3, "mark", space.ud)
    user.wait(lambda: "40.00" in scores.toPlainText())
    space.set_scoring(Scoring(subtypes=True))
    user.wait(lambda: "with subtypes" in scores.toPlainText())


def test_confusions_lead_to_their_sentences(user, files, tmp_path):
    user.open(*files)
    window = AgreementWindow(user.window.bench, user.window)

    def findings():
        window.show()
        user.wait(lambda: isinstance(window.board.findings, Findings))
        return [figure.text() for figure in window.figures.values()]

    def click_first(view):
        user.click(view.viewport(), view.visualRect(view.model().index(0, 0)).center().toPointF())

    assert findings()[:2] == ["75.00", "62.50"]
    assert [window.board.gap_row(row)[::2] for row in range(window.gap_rows.count)] == [
        ["A", "Never parsed"],
        ["A", "No gold"],
        ["B", "Half done"],
        ["B", "Something else"],
    ]
    assert window.board.confusion_row(0) == ["root", "dep", "1"]
    click_first(window.confusions)
    assert user.window.bench.listing.sentences.tolist() == [2] and not window.isVisible()

    ann, bob = tmp_path / "ann", tmp_path / "bob.conllu"
    ann.mkdir()
    (ann / "1.conllu").write_text(written("a: only for Ann", "b: for both #obj"))
    bob.write_text(written("b: for both #iobj"))
    window.board.choose(0, ann)
    window.board.choose(1, bob)
    assert findings()[:2] == ["100.00", "0.00"]
    click_first(window.confusions)
    user.settle()
    assert (user.space.document.path, user.space.document.parse.path) == (ann, bob)
    assert user.window.bench.listing.sentences.tolist() == [1]

    window.board.choose(1, files[0])
    user.wait(lambda: "no text in common" in window.empty.text())
    with user.qtbot.waitSignal(user.window.bench.adjudication_wanted) as wanted:
        user.click(window.adjudicate)
    assert wanted.args == [ann, files[0]]
