import bz2
import gzip
import lzma
import random

import conllu as reference
import numpy as np
import pytest

from core.errors import FileError
from core.treebank import (
    Column,
    Field,
    read_beginning,
    read_text,
    read_treebank,
    reading,
    to_bytes,
    write_treebank,
)
from core.treebank.pairing import trees_over
from core.workspace.files import SAMPLE
from tests.trees import conllu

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
        assert ours.features(1) == (words[0]["feats"] or {})
        assert ours.comment("sent_id") == theirs.metadata["sent_id"]
        ranges = [token["id"] for token in theirs if isinstance(token["id"], tuple) and token["id"][1] == "-"]
        assert [(token.first, "-", token.last) for token in ours.multiword_tokens()] == ranges


def test_valid_test_cases_come_back_byte_for_byte(data):
    paths = list((data / "ud-test-cases" / "valid").iterdir())
    assert len(paths) == 9
    for path in paths:
        treebank = read_treebank(path)
        assert not treebank.problems and to_bytes(treebank) == path.read_bytes(), path


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.decode().replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"\n", b"\r"),
        CLEAN.replace(b"\n", b"\r\r\n"),
        CLEAN[:-1],
        CLEAN[:-2],
        b"\n\n" + CLEAN.replace(b"\n\n", b"\n\n\n\n"),
        CLEAN.replace(b"\n\n", b"\n \t\n"),
        CLEAN.replace(b"\n", b"\t\t\n"),
    ],
    ids=[
        "bom",
        "utf-16",
        "crlf",
        "cr",
        "cr-crlf",
        "no-blank-line",
        "no-newline",
        "blank-lines",
        "spaces",
        "trailing-tabs",
    ],
)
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
    assert CLEAN.startswith(to_bytes(read_beginning(path, size=4000))) and len(read_beginning(path, size=4000)) > 1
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
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 1000)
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


def test_a_parse_of_other_words_names_the_first_difference():
    gold = read_text(conllu("a/X/0/root", "b/X/0/root c/X/1/dep"), "gold")
    with pytest.raises(FileError, match=r"parsed:3: Sentence 2 has “d” as word 2, where gold has “c”"):
        trees_over(gold, read_text(conllu("a/X/0/root", "b/X/0/root d/X/1/dep"), "parsed"))
    broken = read_text("1\ta\n\n" + conllu("b/X/2/dep c/X/0/root"))
    assert trees_over(gold, broken).heads.tolist() == [-1, 2, 0]
