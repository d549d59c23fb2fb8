import gzip
import pickle

import numpy as np
import pytest

from core.errors import FileError
from core.treebank import finding, read_beginning, read_treebank, reading, to_bytes
from tests.core.representations.pml_files import knitted, phrase, word
from tests.trees import conllu


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_a_folder_is_read_in_natural_order_without_what_is_no_treebank(tmp_path):
    wanted = ["a2.conllu", "A10.CONLL", "b/1.conllup", "b/c/1.conllu.txt", "b c.conllx"]
    skipped = ".a.conllu .git/a.conllu a.conllu~ a.conllu.bak a.bak.conllu ~$a.conllu __MACOSX/a.conllu a.txt"
    fill(tmp_path, dict.fromkeys([*skipped.split(), *reversed(wanted)], conllu("a/X/0/root")))
    fill(tmp_path, {"z.conllu.gz": gzip.compress(conllu("z/X/0/root").encode())})
    treebank = read_treebank(tmp_path)
    assert treebank.files == tuple(tmp_path / name for name in [*wanted, "z.conllu.gz"])
    assert [sentence.text for sentence in treebank] == list("aaaaaz")
    assert read_beginning(tmp_path).files == treebank.files[:1]


@pytest.mark.parametrize("block_bytes", [1, 2**20])
def test_sentences_know_their_own_files_and_lines(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(reading, "BLOCK_BYTES", block_bytes)
    files = {
        "1.conllu": conllu("a/X/0/root", "b/X/0/root") + "# the end of 1",
        "2.conllu": "",
        "3.conllu": "# only a comment\n",
        "4.conllu": ("# sent_id = 4\r\n" + conllu("c/X/0/root d/X/9/dep")).encode("utf-16"),
        "5.conllu": conllu("é/X/0/root").rstrip().encode("latin-1"),
        "6.conllu": conllu("é/X/0/root"),
    }
    treebank = read_treebank(fill(tmp_path, files), "latin-1")
    assert [sentence.text for sentence in treebank] == ["a", "b", "c d", "é", "é"]
    assert [treebank.file_of(index).stem for index in range(5)] == list("11456")
    assert treebank.lines.tolist() == [1, 3, 2, 1, 1] and len(treebank.files) == 6
    assert "the end" in treebank[1].raw and treebank[2].raw.startswith("# sent_id = 4\n")
    assert b"\r" not in to_bytes(treebank)
    selected = pickle.loads(pickle.dumps(treebank.select(np.array([4, 2]))))
    assert selected.file_of(0) == tmp_path / "6.conllu"
    assert str(selected.errors()[1]).startswith(f"{tmp_path / '4.conllu'}:3: Word 2 has head 9")
    with pytest.raises(FileError, match=r"5\.conllu:1: Byte 0xE9"):
        read_treebank(tmp_path)


def test_several_paths_keep_their_order_and_each_file_counts_once(tmp_path):
    fill(tmp_path, {"a.conllu": conllu("a/X/0/root"), "b.conllu": conllu("b/X/0/root")})
    treebank = read_treebank([tmp_path / "b.conllu", str(tmp_path)])
    assert [sentence.text for sentence in treebank] == ["b", "a"]


def test_a_folder_with_pml_is_pml(tmp_path):
    trees = knitted(phrase("sent", word(1, "Līst", "pred")))
    fill(tmp_path, {"10.pml": trees, "9.pml": trees, "export.conllu": conllu("a/X/0/root")})
    treebank = read_treebank(tmp_path)
    assert treebank.source == "pml" and treebank.file_of(1) == tmp_path / "10.pml"
    with pytest.raises(FileError, match="only one of them is PML"):
        read_treebank([tmp_path, tmp_path / "export.conllu"])


def test_folders_that_cannot_be_one_treebank(tmp_path, monkeypatch):
    with pytest.raises(FileError, match="holds no CoNLL files"):
        read_treebank(fill(tmp_path, {"notes.txt": "a"}))
    declared = "# global.representation = cophead_f\n" + conllu("a/X/0/root")
    fill(tmp_path, {"0.conllu": "", "1.conllu": declared, "2.conllu": declared})
    assert to_bytes(read_treebank(tmp_path)).count(b"representation = cophead_f") == 1
    with pytest.raises(FileError, match=r"3\.conllu: It is in ud, but .*1\.conllu is in cophead_f"):
        read_treebank(fill(tmp_path, {"3.conllu": conllu("a/X/0/root")}))
    monkeypatch.setattr(finding, "MAX_FILES", 2)
    with pytest.raises(FileError, match=r"2 (treebank )?files"):
        read_treebank(tmp_path)
