import pytest

from core.treebank import read_text, read_treebank
from core.treebank.remarks import MAX_OF_A_KIND, Remark, remarks
from tests.trees import conllu

SOUND = (
    "# sent_id = 1\n"
    "1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\ta\ta\tNOUN\t_\tCase=Nom\t0\troot\t0:root\t_\n"
    "1.1\tz\tz\tVERB\t_\t_\t_\t_\t1:conj\t_\n"
    "2\tb\tlemma\tADJ\t_\tDegree=Pos\t1\tamod\t1:amod|1.1:dep\t_\n\n"
)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("1\tamod", "0\troot", "allows only one"),
        ("1\tamod", "1\troot", "label root but head 1"),
        ("1\tamod", "1\t_", "no label yet"),
        ("ADJ", "ADJJ", "tag “ADJJ”"),
        ("Degree=Pos", "Degree", "FEATS “Degree”"),
        ("Degree=Pos", "A=1|A=2", "each name once"),
        ("1:amod|", "amod|", "write head:label"),
        ("1:amod|1.1:dep", "3:amod", "not there"),
        ("1.1:dep", "1.2:dep", "not there"),
        ("lemma", "lemma ", "a space"),
        ("lemma", "e\u0301", "NFC"),
    ],
)
def test_each_fault_is_found_at_its_word_and_line(old, new, cause):
    [remark] = remarks(read_text(conllu("a/X/0/root") + SOUND.replace(old, new)))
    assert remark[:3] == (1, 2, 7) and cause in remark.cause


@pytest.mark.parametrize("text", ["", SOUND, "broken\n", conllu("a/NN/0/ROOT"), conllu("a/_/_/_")])
def test_no_remarks(text):
    assert remarks(read_text(text)) == []


def test_released_treebanks(data):
    assert remarks(read_treebank(data / "ewt-2.16" / "dev.conllu.xz")) == []
    [remark] = remarks(read_treebank(data / "lvtb-pml" / "pml"))
    assert remark.line == 3150 and "line 2119 of bildes.a" in remark.cause


def test_repeated_ids_name_the_other_place(tmp_path):
    (tmp_path / "a.conllu").write_text(SOUND * 2)
    (tmp_path / "b.conllu").write_text(SOUND)
    assert remarks(read_treebank(tmp_path)) == [
        Remark(1, 0, 8, "The sent_id “1” is also that of the sentence on line 2."),
        Remark(2, 0, 2, "The sent_id “1” is also that of the sentence on line 2 of a.conllu."),
    ]


def test_a_fault_that_is_everywhere_does_not_flood_the_list():
    found = remarks(read_text(conllu("_/X/0/root", *["_/X/0/dep"] * (MAX_OF_A_KIND + 50))))
    assert len(found) == MAX_OF_A_KIND + 1 and "Most forms" in found[0].cause
    assert "head 0 but the label “dep”" in found[-1].cause and "50 more" in found[-1].cause
