from core.treebank import Field, read_treebank
from gui.editing.adjudication_dialog import AdjudicationDialog
from tests.trees import conllu

SAME = "It/PRON/2/nsubj rains/VERB/0/root hard/ADV/2/advmod today/NOUN/2/obl"
ANN = "Ann/PROPN/3/nsubj is/AUX/3/cop happy/ADJ/0/root now/ADV/3/advmod too/ADV/3/advmod"
BOB = "Ann/PROPN/2/nsubj is/AUX/0/root happy/ADJ/2/xcomp now/NOUN/3/obl too/ADV/4/advmod"
PARSER = "Ann/PROPN/3/nsubj is/AUX/3/cop happy/ADJ/0/root now/ADV/2/advmod too/ADV/1/advmod"
ONLY_BOB = "Go/VERB/0/root home/ADV/1/advmod at/ADP/4/case once/ADV/1/obl"
DECIDED = "Ann/PROPN/3/nsubj is/AUX/3/cop happy/ADJ/0/root now/NOUN/2/advmod too/ADV/4/advmod"


def start(user, folder):
    user.window.bench.adjudication_wanted.emit(folder / "ann", folder / "bob.conllu")
    dialog = user.dialog(AdjudicationDialog)
    dialog.parse.set_path(folder / "parser.conllu")
    caption = dialog.accept_button.text()
    dialog.accept_button.click()
    user.settle()
    user.window.activateWindow()
    return caption


def test_two_annotations_and_a_parse_are_decided_into_a_third_file(user, tmp_path):
    (tmp_path / "ann").mkdir()
    texts = {
        "ann/1": [SAME],
        "ann/2": [ANN],
        "bob": [ONLY_BOB, BOB, SAME],
        "parser": [SAME, PARSER, ONLY_BOB],
    }
    for name, sentences in texts.items():
        (tmp_path / f"{name}.conllu").write_text(conllu(*sentences))
    result = tmp_path / "ann+bob.conllu"
    assert start(user, tmp_path) == "Start"
    assert list(read_treebank(result).problems) == [1] and (user.space.document.index, user.space.word) == (
        1,
        1,
    )
    assert user.titles == [
        "ann, UD  ·  J takes its arc",
        "bob, UD  ·  K takes its arc",
        "Result, UD  ·  5 words to decide  ·  1 sentence open",
        "parser, UD  ·  Y takes its arc",
    ]
    user.press("Shift+J")
    assert user.space.word == 4 and "UPOS NOUN" in user.window.docks.inspector.toPlainText()
    user.press("Y")
    assert user.space.word == 4 and "UPOS is still to be decided" in user.window.status.note.text()
    user.press("K", "Ctrl+S")
    user.settle()

    assert start(user, tmp_path) == "Go On" and (user.space.document.index, user.space.word) == (1, 5)
    user.press("K", "Z", "Ctrl+S")
    user.settle()
    assert result.read_text() == '# adjudicated_from = ["ann", "bob.conllu"]\n' + conllu(
        SAME, DECIDED, ONLY_BOB
    )
    assert all((tmp_path / f"{name}.conllu").read_text() == conllu(*each) for name, each in texts.items())

    user.window.bench.files.adjudicate(
        tmp_path / "ann", tmp_path / "parser.conllu", result, None, lambda: None
    )
    user.settle()
    assert "no result of these two" in user.banner


def test_the_result_cannot_be_one_of_the_two(user, tmp_path):
    (path := tmp_path / "ann.conllu").write_text(conllu(ANN))
    user.window.bench.files.adjudicate(path, path, path, None, lambda: None)
    user.settle()
    assert "a file of its own" in user.banner and path.read_text() == conllu(ANN)


def test_a_word_disputed_only_in_its_label_or_tags_keeps_its_head(user, tmp_path):
    texts = {"ann": SAME, "bob": SAME.replace("2/obl", "2/nmod").replace("hard/ADV", "hard/ADJ")}
    for name, text in texts.items():
        (tmp_path / f"{name}.conllu").write_text(conllu(text))
    result = tmp_path / "result.conllu"
    user.window.bench.files.adjudicate(
        tmp_path / "ann.conllu", tmp_path / "bob.conllu", result, None, lambda: None
    )
    user.settle()
    drawn = user.window.panes.frames[-1].pane.diagram.arcs
    assert [arc[:3] for arc in drawn[2:]] == [(2, 3, "advmod"), (2, 4, "?")]
    user.press("Z", "G")
    user.type("X")
    user.press("Return", "Z", "L")
    user.type("dep")
    user.press("Return", "Ctrl+S")
    user.settle()
    assert result.read_text().endswith(conllu(SAME.replace("2/obl", "2/dep").replace("hard/ADV", "hard/X")))


def test_setting_a_tag_does_not_bring_back_an_agreed_head_that_would_form_a_cycle(user, tmp_path):
    ann, bob = tmp_path / "ann.conllu", tmp_path / "bob.conllu"
    ann.write_text(conllu(SAME))
    bob.write_text(conllu(SAME.replace("hard/ADV", "hard/ADJ")))
    user.window.bench.files.adjudicate(ann, bob, tmp_path / "result.conllu", None, lambda: None)
    user.settle()
    editor = user.window.bench.editor
    assert editor.attach(2, 3)
    editor.set_fields(3, {Field.UPOS: "X"})
    assert (
        user.space.view.sentence.field(3, Field.UPOS) == "X" and user.space.view.sentence.problem.unfinished
    )
