import codecs

import pytest

from core.errors import FileError
from core.files import write_file
from core.treebank import read_treebank, stamp_of
from core.treebank.rewriting import rewritten
from tests.trees import conllu

TEXT = conllu("Un/DET/2/det café/NOUN/0/root", "Très/ADV/2/advmod bon/ADJ/0/root")


def columns(text, *places, extra=""):
    rows = (line.split("\t") for line in text.split("\n"))
    return "\n".join("\t".join(row[place] for place in places) + extra if row[0] else "" for row in rows)


SAVED = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "joined": lambda text: text.replace("\n\n", "\n\n\ufeff", 1).encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\r\n", 1).replace("\n\n", "\r\r").encode(),
    "no-newline": lambda text: text.rstrip().encode(),
    "spacing": lambda text: ("\n# a\n\n" + text.replace("\n\n", "\t\t\n \t\n\n") + "# z").encode(),
    "conll-x": lambda text: columns(text, *range(8), extra="\t0\tROOT").encode(),
    "plus": lambda text: (
        "# global.columns = DEPREL FORM HEAD X:Y\n" + columns(text, 7, 1, 6, extra="\t*")
    ).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_only_the_edited_fields_change_and_an_undo_restores_them(tmp_path, save):
    path = tmp_path / "a.conllu"
    path.write_bytes(save(TEXT))
    treebank = read_treebank(path, "latin-1")
    edited = rewritten(treebank, {1: treebank[1].raw.replace("advmod", "oblé")})
    assert edited == {path: save(TEXT.replace("advmod", "oblé"))}
    assert treebank.stamps == {path: stamp_of(path)}
    write_file(path, edited[path])
    assert treebank.stamps != {path: stamp_of(path)}
    assert rewritten(treebank, {1: treebank[1].raw}) == {path: save(TEXT)}


def test_each_sentence_goes_to_its_own_file(tmp_path):
    for name, save in SAVED.items():
        (tmp_path / f"{name}.conllu").write_bytes(save(TEXT))
    treebank = read_treebank(tmp_path, "latin-1")
    texts = {sentence.index: sentence.raw.replace("root", "ROOTED") for sentence in treebank}
    expected = {
        tmp_path / f"{name}.conllu": save(TEXT.replace("root", "ROOTED")) for name, save in SAVED.items()
    }
    assert rewritten(treebank, texts) == expected
    assert list(rewritten(treebank, {3: texts[3]})) == [treebank.files[1]]


@pytest.mark.parametrize(
    ("kind", "old", "new", "message"),
    [
        ("latin-1", "advmod", "ā", ":4: .*cannot hold 'ā'"),
        ("plus", "Très\t_", "Très\ttrès", ":5: .*no LEMMA column"),
    ],
)
def test_what_a_file_cannot_hold_is_refused(tmp_path, kind, old, new, message):
    (tmp_path / "a.conllu").write_bytes(SAVED[kind](TEXT))
    treebank = read_treebank(tmp_path, "latin-1")
    with pytest.raises(FileError, match=message):
        rewritten(treebank, {1: treebank[1].raw.replace(old, new)})


@pytest.mark.parametrize("now", ["", "# new\n" + TEXT, TEXT.replace("Très", "a").replace("bon", "b")])
def test_an_edit_never_lands_on_another_sentence(tmp_path, now):
    path = tmp_path / "a.conllu"
    path.write_bytes(TEXT.encode())
    treebank = read_treebank(path)
    path.write_bytes(now.encode())
    with pytest.raises(FileError, match="no longer here"):
        rewritten(treebank, {1: treebank[1].raw})


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_the_same_holds_for_a_file_of_many_pieces(tmp_path, save, monkeypatch):
    monkeypatch.setattr("core.treebank.rewriting.PIECE_BYTES", 7)
    test_only_the_edited_fields_change_and_an_undo_restores_them(tmp_path, save)
