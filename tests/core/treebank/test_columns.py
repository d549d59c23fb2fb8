import random

import numpy as np
import pytest

from core.treebank import Column, copies, read_text
from core.treebank.column import decode_fields
from tests.versions import written


@pytest.mark.parametrize("slot_bits", [2, copies.SLOT_BITS])
@pytest.mark.parametrize("longest", [1, 9, 40, 300])
def test_fields_decode_as_they_would_one_by_one(monkeypatch, slot_bits, longest):
    """Also where nearly all hashes collide, and fields differ only late, by a null byte or in length."""
    monkeypatch.setattr(copies, "SLOT_BITS", slot_bits)
    monkeypatch.setattr(copies, "BLOCK_PIECES", 1000)
    rng = random.Random(longest)
    fields = ["a" * rng.randrange(longest) + rng.choice(["", "b", "\0", "ž"]) for _ in range(2900)]
    lengths = np.array([len(field.encode()) + 1 for field in fields], np.int32)
    text = np.frombuffer("\t".join([*fields, ""]).encode(), np.uint8)
    found, expected = decode_fields(text, np.cumsum(lengths) - lengths, lengths), Column.of(fields)
    assert (found.codes.tolist(), found.values) == (expected.codes.tolist(), expected.values)


def test_comments_are_those_of_each_sentence():
    text = "# sent_id = old\n" + written("s1: a b", "c d", "š3: e", "f")
    for treebank in (whole := read_text(text), read_text(text.replace("\n", "\r\n"))):
        assert treebank.comments("sent_id") == ["s1", None, "š3", None]
    assert whole.select(np.array([2, 1, 0])).comments("sent_id") == ["š3", None, "s1"]
    assert read_text("").comments("sent_id") == []
