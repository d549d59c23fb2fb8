import csv

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from core.editing.annotation import with_arcs
from core.search.suggestions import EXAMPLES, PARSE_EXAMPLES
from core.treebank import Tree, read_treebank, write_treebank
from tests.trees import conllu, treebank_of

SLEPT = "Ann/PROPN/2/nsubj slept/VERB/0/root here/ADV/2/obl today/NOUN/2/obl well/ADV/2/advmod"
SAT = "Bo/PROPN/2/nsubj sat/VERB/0/root in/ADP/4/case Riga/PROPN/2/obl"
GOLD = conllu("Hello/INTJ/0/root", SLEPT, "Bye/INTJ/0/root", SAT)


class Finder:
    def __init__(self, user):
        self.user, self.space, self.panel = user, user.space, user.window.docks.search
        self.searching, self.box = self.panel.searching, user.window.menus.search.box

    def settle(self):
        self.user.wait(lambda: not (self.searching.busy or self.searching.stale), 30)

    def type(self, text):
        self.user.press("Ctrl+F")
        self.user.qtbot.keyClicks(QApplication.focusWidget(), text)

    def find(self, text):
        self.type(text)
        self.press("Return")

    def press(self, *keys):
        self.user.press(*keys)
        self.settle()

    def group(self, key):
        self.panel.grouping.keys[0].setFocus()
        self.user.press("Ctrl+A")
        self.user.qtbot.keyClicks(QApplication.focusWidget(), key)
        self.press("Return")

    def edit(self, word, head, label):
        index, history = self.space.document.index, self.space.document.history
        tree = Tree(*map(list, self.space.view.gold))
        tree.heads[word], tree.labels[word] = head, label
        history.do("Edit", {index: with_arcs(history.now(index), tree)}, word)
        self.space.take_edits(index, word)

    def export(self, position, path):
        self.panel.exports.actions()[position].trigger()
        dialog = self.user.dialog(QFileDialog)
        dialog.fileSelected.emit(str(path))
        dialog.reject()
        self.settle()

    @property
    def place(self):
        return self.space.document.index, self.space.word

    @property
    def lit(self):
        return self.user.window.panes.emphasis.found

    @property
    def listed(self):
        return self.user.window.bench.listing.sentences.tolist()

    @property
    def status(self):
        return self.panel.status.text()


@pytest.fixture
def finder(user, tmp_path):
    (tmp_path / "gold.conllu").write_text(GOLD)
    user.open(tmp_path / "gold.conllu")
    return Finder(user)


def test_finding_stepping_grouping_and_exporting(finder, user, tmp_path):
    finder.find("pattern { e: H -[obl]-> D }")
    assert finder.panel.isVisible()
    assert (finder.status, finder.place, finder.lit) == ("1 of 3 hits in 2 sentences", (1, 3), {2, 3})
    assert finder.listed == [1, 3]
    assert finder.panel.list.model.cells(2) == ["Bo sat in Riga"]
    assert user.window.panes.hasFocus()
    finder.press("Ctrl+F", "Return", "F3")
    assert (finder.place, finder.lit) == ((3, 4), {2, 4})
    finder.press("F3", "Shift+F3", "Esc", "Up")
    assert (finder.status, finder.lit) == ("3 hits in 2 sentences", {2, 3, 4})

    finder.group("D.pos x")
    assert finder.panel.key_fault.isVisible()
    assert finder.listed == [1, 3]
    finder.group("H.lemma")
    groups = finder.panel.grouping
    assert [groups.model.cells(row) for row in range(3)] == [["All", "3"], ["slept", "2"], ["sat", "1"]]
    user.click(groups.view.viewport(), groups.view.visualRect(groups.model.index(2, 0)).center().toPointF())
    finder.settle()
    assert (finder.status, finder.listed) == ("1 of 1 hit in 1 sentence", [3])
    for position, name in enumerate(["hits.csv", "hits.conllu", "groups.csv"]):
        finder.export(position, tmp_path / name)
    with (tmp_path / "hits.csv").open(encoding="utf-8-sig") as table:
        assert [(row["match"], row["by H.lemma"]) for row in csv.DictReader(table)] == [
            ("sat in Riga", "sat")
        ]
    assert [sentence.text for sentence in read_treebank(tmp_path / "hits.conllu")] == ["Bo sat in Riga"]
    assert (tmp_path / "groups.csv").read_text("utf-8-sig").split() == ["H.lemma,matches", "slept,2", "sat,1"]
    finder.export(1, tmp_path / "gold.conllu")
    assert "may not replace" in user.banner
    assert (tmp_path / "gold.conllu").read_text() == GOLD

    finder.find("1 t s")  # each of these keys is a shortcut elsewhere
    assert finder.panel.empty.text() == "No hits in UD for\n1 t s"
    assert (finder.listed, finder.lit) == ([0, 1, 2, 3], set())

    finder.type('pattern { A [form="x"];')
    finder.user.press("Shift+Return")
    finder.box.editor.insertPlainText('B [form="😀"] oops }')
    finder.press("Return")
    assert finder.box.editor.extraSelections()[0].cursor.selectedText() == "oops"
    assert "Is a “;” missing" in finder.box.message.text()
    assert finder.box.height() > 2 * finder.box.berth.height()
    finder.press("Ctrl+A", "Backspace", "Up", "Up")
    assert finder.box.editor.toPlainText() == "pattern { e: H -[obl]-> D }"
    finder.press("Esc")
    assert user.window.panes.hasFocus()
    assert finder.box.height() == finder.box.berth.height()


def test_hits_follow_edits_toggles_and_files(finder, user, tmp_path):
    finder.find("pattern { H -[obl]-> D }")
    finder.edit(3, 5, "obl")  # still a hit, under a later head
    finder.settle()
    assert (finder.status, finder.lit) == ("1 of 3 hits in 2 sentences", {3, 5})
    finder.edit(3, 2, "advmod")
    finder.press("F3")  # before the hits have caught up
    assert (finder.status, finder.place) == ("1 of 2 hits in 2 sentences", (1, 4))
    finder.edit(4, 2, "advmod")
    finder.settle()
    assert (finder.status, finder.place, finder.listed) == ("1 hit in 1 sentence", (1, 4), [3])
    finder.press("F3")
    assert (finder.place, finder.lit) == ((3, 4), {2, 4})

    user.toggle("casehead", "f")
    finder.settle()
    assert finder.lit == {2, 3}
    while finder.space.document.history.done:
        finder.space.document.history.undo()
    finder.space.take_edits(1, 3)
    finder.settle()
    assert finder.status == "3 hits in 2 sentences"
    (tmp_path / "other.conllu").write_text(conllu(SAT, SAT))
    user.open(tmp_path / "other.conllu")
    finder.settle()
    assert (finder.status, finder.lit) == ("2 hits in 2 sentences", {2, 3})

    user.open_sample()
    finder.box.menu.aboutToShow.emit()
    actions = {action.text(): action for action in finder.box.menu.actions()}
    for example in PARSE_EXAMPLES + EXAMPLES:
        if "in UD" in example.title:
            finder.space.set_switches({})
        actions[example.title].trigger()
        finder.settle()
        assert finder.searching.hits or "enhanced" in example.title, example.title
        assert (finder.searching.error, finder.searching.query.keys) == (None, example.keys)
    finder.find("pattern { W [differs] }")
    counts = {finder.searching.hits.count}
    finder.press("]")
    assert finder.searching.hits.count not in counts


def test_endless_and_enormous_searches(finder, user, tmp_path):
    deep = Tree([0, *range(1000)], ["", *["dep"] * 1000])
    wide = Tree([0] * 151, ["", *["root"] * 150])
    write_treebank(treebank_of(*[wide] * 30, deep), tmp_path / "large.conllu")
    user.open(tmp_path / "large.conllu")
    finder.type("pattern { W [form=/(.?){40}(.?){40}(.?){40}(.?){40}(.?){40}(.?){40}x/] }")
    user.press("Return")
    user.wait(lambda: "regular expression" in finder.status)
    user.click(finder.panel.cancel)
    assert finder.panel.empty.text() == "The search was cancelled."

    finder.find("pattern { A []; B [] }")
    each = 151 * 150
    assert finder.status == f"1 of {30 * each + 1001 * 1000:,} hits in 31 sentences"
    at_hand = len(finder.searching.hits)
    finder.searching.go_to(at_hand - 1)
    finder.press("F3")
    assert finder.status.startswith(f"{at_hand + 1:,} of")
    finder.space.go_to(29)
    finder.settle()
    assert len(finder.lit) == 150
    finder.press("Shift+F3")
    assert finder.status.startswith(f"{29 * each:,} of")
    finder.find("pattern { A [form=w1]; B [form=w1000]; A ->> B }")
    assert (finder.place, finder.lit) == ((30, 1), {1, 1000})
