import bz2
import gzip
import lzma
import random

import conllu as reference
import numpy as np
import pytest
from conllu.parser import parse_dict_value

from core.errors import EncodingError, FileError, TreebenchError, UnfinishedError
from core.treebank import (
    Column,
    Field,
    Problem,
    limits,
    read_beginning,
    read_text,
    read_treebank,
    reading,
    to_bytes,
    write_treebank,
)
from core.treebank.remarks import remarks
from resources import RESOURCES
from tests.trees import conllu

SAMPLE = RESOURCES / "sample" / "sample.conllu"
CLEAN = SAMPLE.read_bytes()


def content(treebank):
    assert not treebank.problems
    columns = [treebank.column(field).strings() for field in Field]
    return columns, list(treebank.trees), [sentence.comment("sent_id") for sentence in treebank]


@pytest.mark.parametrize("name", ["ewt-2.16/dev.conllu.xz", "pud/ar.conllu.xz"])
def test_columns_equal_those_of_the_conllu_library(data, name):
    treebank = read_treebank(data / name)
    sentences = reference.parse(lzma.decompress((data / name).read_bytes()).decode())
    assert len(treebank) == len(sentences)
    for ours, theirs in zip(treebank, sentences, strict=True):
        words = [token for token in theirs if isinstance(token["id"], int)]
        assert ours.fields(Field.FORM)[1:] == [word["form"] for word in words]
        assert ours.tree.heads[1:] == [word["head"] for word in words]
        assert ours.tree.labels[1:] == [word["deprel"] for word in words]
        assert (parse_dict_value(ours.field(1, Field.FEATS)) or {}) == (words[0]["feats"] or {})
        assert ours.comment("sent_id") == theirs.metadata["sent_id"]
        ranges = [token["id"] for token in theirs if isinstance(token["id"], tuple) and token["id"][1] == "-"]
        assert [(token.first, "-", token.last) for token in ours.multiword_tokens()] == ranges


def test_valid_test_cases_come_back_byte_for_byte(data):
    paths = list((data / "ud-test-cases" / "valid").iterdir())
    assert len(paths) == 9
    for path in paths:
        treebank = read_treebank(path)
        assert not treebank.problems and to_bytes(treebank) == path.read_bytes(), path


SAVED = {
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "joined-boms": CLEAN.replace(b"\n\n", b"\n\n\xef\xbb\xbf", 3),
    "utf-16": CLEAN.decode().replace("\n", "\r\n").encode("utf-16"),
    "utf-32": CLEAN.decode().encode("utf-32"),
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "cr-crlf": CLEAN.replace(b"\n", b"\r\r\n"),
    "no-blank-line": CLEAN[:-1],
    "no-newline": CLEAN[:-2],
    "blank-lines": b"\n\n" + CLEAN.replace(b"\n\n", b"\n\n\n\n"),
    "spaces": CLEAN.replace(b"\n\n", b"\n \t\n"),
    "trailing-tabs": CLEAN.replace(b"\n", b"\t\t\n"),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_read_like_the_clean_one(saved, monkeypatch):
    expected = content(read_text(CLEAN))
    monkeypatch.setattr(reading, "BLOCK_BYTES", 3000)
    assert content(read_text(saved)) == expected


def test_writing_keeps_line_ends_and_touches_only_what_changed():
    treebank = read_text(CLEAN.replace(b"\n", b"\r\n"))
    tags = Column.of(["X", *treebank.column(Field.UPOS).strings()[1:]])
    expected = CLEAN.replace(b"\tPRON\t", b"\tX\t", 1).replace(b"\n", b"\r\n")
    assert to_bytes(treebank.with_columns({Field.UPOS: tags})) == expected


def test_a_selection_is_written_in_its_own_order():
    treebank = read_text(CLEAN[:-2])
    order = np.random.default_rng(1).permutation(len(treebank))
    blocks = CLEAN.split(b"\n\n")
    assert to_bytes(treebank.select(order)) == b"".join(blocks[index] + b"\n\n" for index in order)


@pytest.mark.parametrize(("suffix", "library"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])
def test_compressed_files(tmp_path, suffix, library):
    path = tmp_path / f"sample.conllu{suffix}"
    write_treebank(read_text(CLEAN), path)
    assert library.decompress(path.read_bytes()) == CLEAN == to_bytes(read_treebank(path))
    assert (
        CLEAN.startswith(to_bytes(read_beginning(path, size=4000)))
        and len(read_beginning(path, size=4000)) > 1
    )
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(FileError, match="damaged"):
        read_treebank(path)


@pytest.mark.parametrize(
    ("broken", "line", "cause"),
    [
        (conllu("a/X/2/dep b/X/1/dep"), 3, "cycle"),
        (conllu("a/X/0/root b/X/2/dep"), 4, "its own head"),
        (conllu("a/X/0/root b/X/3/dep"), 4, "head 3; use a head from 0 to 2"),
        (conllu("a/X/_/_"), 3, "no tree yet"),
        (conllu("a/X/-1/dep"), 3, "head -1"),
        (conllu("a/X/0/"), 3, "label"),
        ("1\ta\t_\n\n", 3, "3 columns"),
        ("1 a a X _ _ 0 root _ _\n\n", 3, "no tabs"),
        (conllu("a/X/0/root")[:-1] + conllu("b/X/0/root"), 4, "blank line missing"),
        (conllu(" ".join(["a/X/0/root"] * 5001)), 5003, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_sentence_is_named_and_the_others_are_kept(broken, line, cause):
    text = conllu("first/X/0/root") + broken + conllu("last/X/0/root again/X/0/root")
    treebank = read_text(text, "f.conllu")
    [(index, error)] = treebank.errors().items()
    assert index == 1 and str(error).startswith(f"f.conllu:{line}: ") and cause in error.cause
    assert treebank[2].tree.heads == [0, 0, 0] and to_bytes(treebank) == text.encode()


def test_limits_and_bad_bytes_are_refused_with_the_place(monkeypatch):
    with pytest.raises(FileError, match=r"text:3: Byte 0xE9"):
        read_text(conllu("a/X/0/root").encode() + b"1\tcaf\xe9\t")
    with pytest.raises(FileError, match="can hold only one"):
        read_text(conllu("a/X/0/root") + "# global.representation = cophead_f\n" + conllu("a/X/0/root"))
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(FileError, match="limit"):
        read_text(CLEAN)


def test_mutated_files_never_crash_the_reader_or_lose_a_byte():
    chance, original = random.Random(1), CLEAN[: CLEAN.index(b"\n\n", 3000) + 2]
    for _ in range(400):
        text = bytearray(original)
        for _ in range(chance.randint(1, 8)):
            place = chance.randrange(len(text) - 60)
            text[place : place + chance.choice([0, 1, 1, 40])] = chance.choice(
                [b"", b"\t", b"\n", b"\n\n", b"\r\n", b"#", b"-", b".", b"0", b"99999999999", b"\0", b" "]
            )
        treebank = read_text(bytes(text))
        assert to_bytes(treebank) == text
        assert [
            index not in treebank.problems for index in range(len(treebank))
        ] == treebank.trees.present.tolist()


# By file: the words that are read, and the lines and causes of its errors and remarks.
INVALID = {
    "columns-format-minimal": (2, {3: "a space at the start", 4: "label “ punct”"}),
    "columns-format": (5, {4: "11 columns", 12: "XPOS is empty", 19: "", 20: "tag “DE T”"}),
    "duplicate-id": (0, {5: "ID is 1 where 2"}),
    "empty-field": (0, {4: "FORM is empty"}),
    "empty-head": (1, {4: "no head"}),
    "empty-sentence": (1, {}),
    "extra-empty-line": (2, {}),
    "id-starting-from-2": (1, {9: "ID is 2 where 1"}),
    "id-with-extra-0": (1, {}),
    "invalid-line": (5, {5: "“-” is no ID", 15: "“ 5” is no ID"}),
    "invalid-range": (0, {5: "range 2-1"}),
    "invalid-word-id": (1, {}),
    "invalid-word-interval": (0, {5: "“2-X” is no ID"}),
    "misindexed-empty-node": (2, {5: "2.2 stands where 1.1"}),
    "misordered-multiword": (0, {7: "range 2-3"}),
    "misplaced-comment-end": (6, {}),
    "misplaced-comment-mid": (6, {}),
    "misplaced-comment": (12, {}),
    "misplaced-empty-node-2": (6, {}),
    "misplaced-empty-node": (6, {7: "1.1 stands where 2.1"}),
    "misplaced-range": (0, {7: "range 2-3"}),
    "misplaced-word-interval": (0, {7: "range 2-3"}),
    "missing-final-line": (1, {}),
    "mwt-nonempty-field": (6, {}),
    "nan-id": (1, {9: "“a” is no ID"}),
    "non-unix-newline": (12, {}),
    "nonsequential-empty-node-id": (2, {5: "1.2 stands where 1.1"}),
    "nonsequential-id": (0, {5: "ID is 3 where 2"}),
    "out-of-bounds-range": (0, {7: "range 2-7"}),
    "overlapping-multiword": (0, {7: "range 3-4"}),
    "overlapping-range": (0, {7: "range 3-4"}),
    "overlapping-word-interval": (0, {7: "range 3-4"}),
    "pseudo-empty-line": (2, {}),
    "reversed-word-interval": (0, {5: "range 2-1"}),
    "seemingly-empty-line": (2, {}),
    "tanl-broken": (7, {16: "ID is 6 where 5"}),
    "trailing-tab": (1, {}),
    "unicode-normalization": (1, {8: "NFC"}),
    "word-id-sequence-2": (0, {4: "ID is 2 where 1"}),
    "word-id-sequence": (0, {5: "ID is 3 where 2"}),
}


def test_invalid_test_cases_are_read_rightly_or_get_line_and_cause(data):
    paths = list((data / "ud-test-cases" / "invalid-level1").iterdir())
    assert {path.stem for path in paths} == set(INVALID)
    for path in paths:
        treebank, (words, causes) = read_treebank(path), INVALID[path.stem]
        told = {each.line: each.cause for each in (*remarks(treebank), *treebank.errors().values())}
        assert treebank.word_count == words and told.keys() == causes.keys(), path
        assert all(cause in told[line] for line, cause in causes.items()), path
        assert to_bytes(treebank).rstrip() == path.read_bytes().rstrip(), path


@pytest.mark.parametrize(
    ("words", "line", "cause", "unfinished"),
    [
        ("a/X/_/_ b/X/_/_", 1, "The sentence has no tree yet.", True),
        ("a/X/0/root b/X/_/_", 2, "Word 2 has no head yet.", True),
        ("a/X/_/_ b/X/0/root c/X/_/_", 1, "Word 1 and 1 more have no head yet.", True),
        ("a/X/_/_ b/X/2/dep", 2, "Word 2 is its own head, which is a cycle.", False),
        ("a/X/_/_ b/X/9/dep", 2, "Word 2 has head 9; use a head from 0 to 2.", False),
    ],
)
def test_a_sentence_that_only_lacks_heads_is_unfinished(words, line, cause, unfinished):
    treebank = read_text(conllu(words))
    assert treebank.problems == {0: Problem(line, cause, True, unfinished)}
    assert not treebank.errors(need_trees=False) and not treebank.trees.present.any()
    assert isinstance(treebank.errors()[0], UnfinishedError) == unfinished


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp1257", "shift-jis", "utf-16-le"])
def test_other_encodings_are_read_once_they_are_named(tmp_path, encoding, line_end):
    text = conllu(*["a/X/0/root"] * 1000, "日本/X/0/root" if encoding == "shift-jis" else "Rīgā/X/0/root")
    path = tmp_path / "old.conllu"
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    with pytest.raises(EncodingError, match="--encoding") as caught:
        read_treebank(path)
    assert caught.value.line == (1 if encoding == "utf-16-le" else 2001)
    assert content(read_treebank(path, encoding)) == content(read_text(text))
    assert read_beginning(path, encoding, size=1001)[0].text == "a"
    with pytest.raises(TreebenchError, match="“hex” is not a known encoding"):
        read_treebank(path, "hex")


def test_a_sent_id_of_ud_v1_has_no_equals_sign():
    treebank = read_text("# sent_id s1\n1\ta\t_\tX\t_\t_\t0\troot\t_\t_\n\n")
    assert treebank[0].comment("sent_id") == "s1" and treebank.comments("sent_id") == ["s1"]
