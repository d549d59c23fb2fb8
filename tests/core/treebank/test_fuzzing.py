"""Damaged files give a treebank that can be used, or a message. FUZZ_ROUNDS makes a longer run."""

import gzip
import os
import random
import re
import tracemalloc

import pytest

from core import files
from core.errors import FileError
from core.treebank import Field, limits, read_beginning, read_text, read_treebank, to_bytes
from core.treebank.remarks import remarks
from core.treebank.rewriting import rewritten
from resources import RESOURCES
from tests.core.treebank.test_dialects import CASES, in_columns
from tests.core.treebank.test_pml import TRIPLE
from tests.core.treebank.test_remarks import SOUND
from tests.trees import conllu

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
PIECES = [
    *[
        b"",
        b"",
        b"\t",
        b"\t",
        b"\n",
        b"\n\n",
        b"\r",
        b"\r\n",
        b"#",
        b"-",
        b".",
        b"_",
        b"0",
        b"1",
        b"9" * 5000,
    ],
    *[b"\0", b" ", b"\x0b", b"\x1c", b"\xe9", b"\xef\xbb\xbf", b"\xc2\x85", b"\xc2\xb2", b"|", b":", b"="],
    *[b"\n# global.columns = FORM HEAD\n", b"\n# global.rules = [", b"\n# global.source = "],
]


def mutated(content, chance, pieces=PIECES):
    content = bytearray(content)
    for _ in range(chance.randint(0, 5)):
        place, other = chance.randint(0, len(content)), chance.randint(0, len(content))
        new = chance.choice([*pieces, content[other : other + 30]])
        content[place : place + chance.choice([0, 0, 1, 1, 40])] = new
    return bytes(content)


def fields(treebank):
    return [treebank.column(field).strings() for field in Field]


def use(treebank):
    assert [
        index not in treebank.problems for index in range(len(treebank))
    ] == treebank.trees.present.tolist()
    assert all(remark.line > 0 for remark in remarks(treebank))
    return to_bytes(treebank)


def test_conll_files_and_folders(tmp_path):
    texts = ["\n\n".join(in_columns(*case).split("\n\n")[:2]) + "\n\n" for case in CASES.values()]
    originals = [text.encode() for text in (*texts, SOUND * 2)] + [SOUND.encode("utf-16")]
    read = 0
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        paths = [tmp_path / f"{number}.conllu" for number in range(chance.choice([1, 1, 3]))]
        for path in paths:
            path.write_bytes(mutated(chance.choice(originals), chance))
        encoding = chance.choice([None, "latin-1", "latin-1", "shift-jis", "utf-16"])
        try:
            read_beginning(paths, encoding, size=500)
            treebank = read_treebank(paths, encoding)
        except FileError:
            continue
        read += 1
        use(treebank)
        texts = {sentence.index: sentence.raw for sentence in treebank if len(sentence)}
        for path, content in rewritten(treebank, texts).items():
            assert content == path.read_bytes(), seed
    assert ROUNDS / 3 < read < ROUNDS


def test_pml(tmp_path):
    sample = (RESOURCES / "sample" / "sample-lv.pml").read_bytes()
    triple = {f"d.{suffix}": text.encode() for suffix, text in TRIPLE.items()}
    read = 0
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        documents = chance.choice([triple, triple, {"k.pml": sample}])
        victim = chance.choice(list(documents))
        for name, content in documents.items():
            (tmp_path / name).write_bytes(mutated_xml(content, chance) if name == victim else content)
        try:
            use(read_treebank(tmp_path / next(iter(documents))))
            read += 1
        except FileError:
            pass
    assert ROUNDS / 3 < read < ROUNDS


def mutated_xml(content, chance):
    """Mostly still well-formed, or the XML parser would be all that is tried."""
    for _ in range(chance.randint(1, 3)):
        pattern = chance.choice(
            [rb"(?<=>)[^<>]+(?=</)", rb'(?<==")[^"]*', rb"<([\w.]+)>(?:(?!<\1>).)*?</\1>"]
        )
        found = list(re.finditer(pattern, content, re.DOTALL))
        if found:
            old = chance.choice(found)
            new = chance.choice([b"", old[0] * 2, chance.choice(found)[0], chance.choice(PIECES)])
            content = content[: old.start()] + new + content[old.end() :]
    return content


def test_a_compression_bomb_is_refused_in_little_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 64 * 2**20)
    monkeypatch.setattr(files, "UNMEASURED_BYTES", 2**20)
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(b"\n" * 2**20) * 10_000)
    tracemalloc.start()
    with pytest.raises(FileError, match="over the limit of 64 MiB"):
        read_treebank(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 2**20
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(conllu("a/X/0/root").encode() * 100_000))
    assert len(read_treebank(tmp_path)) == 100_000


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        ("MAX_SENTENCE_BYTES", "\n\n" + "a" * 300, "No blank line ends"),
        ("MAX_LINES", "\n" * 101, "100 lines"),
        ("MAX_SENTENCES", conllu("a/X/_/_") * 101, "100 sentences"),
        ("MAX_BROKEN", "a b\n\n" * 101, "text:1: The line has no tabs.* Over 100 sentences are broken"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(monkeypatch, limit, text, message):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(FileError, match=message):
        read_text(text)
