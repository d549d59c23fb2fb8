"""Seeded mutations of real models. TREEBENCH_FUZZ=100 makes a hundred times as many.

With NUMBA_DISABLE_JIT=1 as well, the kernels check their indices.
"""

import io
import json
import os
import random
import time
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest

from core.errors import FileError, TreebenchError
from core.parsers.model import parse
from core.parsers.model_file import load_model
from core.progress import Progress
from core.representations import to_ud
from core.treebank import read_text
from tests.trees import conllu, is_tree

STORED = Path(__file__).parent / "stored-1"
TIMES = int(os.environ.get("TREEBENCH_FUZZ", "1"))
TEXT = read_text(conllu("The/DET/0/_ lake/_/0/_ was/AUX/0/_ calm/ADJ/0/_", "Hi/INTJ/0/_"))
ODD = [None, True, -1, 0, 1, 64, 2**31, 10**30, 0.5, float("nan"), float("inf"), "", "\ud800", "a\tb", "a\0"]
ODD += ["s0.form", "d.Case+xpos9", "pml", "coordROW", "malt", "builtin", [], [[]], [1], ["x"], {}, {"a": 1}]


class Patience(Progress):
    def __init__(self):
        self.end = time.monotonic() + 120

    def update(self, done, stage):
        assert time.monotonic() < self.end, "it hangs"


def scrambled(content, chance, reach=None):
    content, place = bytearray(content), chance.randrange(min(len(content), reach or len(content)))
    new = chance.choice(
        [chance.randbytes(1), chance.randbytes(4), b"\x7f\xff\xff\xf0", b"\xff" * 4, b"\0", b"9"]
    )
    match chance.randrange(8):
        case 0:
            del content[place:]
        case 1:
            content[place:place] = new
        case _:
            content[place : place + len(new)] = new
    return bytes(content)


def with_odd_value(value, chance):
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice(ODD)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = "learned" if "learned" in keys and chance.random() < 0.5 else chance.choice(keys)
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = with_odd_value(value[key], chance)
    return value


def with_odd_array(content, chance):
    array, stream = np.load(io.BytesIO(content)), io.BytesIO()
    if array.dtype == np.uint8:  # one of MaltParser's own files
        array = np.frombuffer(scrambled(array.tobytes(), chance, chance.choice([600, None])), np.uint8)
    else:
        cut = array[: chance.choice([0, 1, 2, 41, len(array) - 1])]
        array = chance.choice(
            [cut, cut, array.T, array[..., :-1], array.ravel(), ~array, array.astype(float)]
        )
    np.save(stream, array)
    return stream.getvalue()


def mutated(content, chance):
    """Most mutations get a right checksum, or they would not get past the archive."""
    kind = chance.randrange(8)
    if kind == 0:
        return scrambled(content[::-1], chance, 1500)[::-1]  # the directory is at the end
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(entries))
    if kind == 1:
        entries[name] = scrambled(entries[name], chance, 128)
    elif kind < 5 or name == "model.json":
        entries["model.json"] = json.dumps(with_odd_value(json.loads(entries["model.json"]), chance))
    else:
        entries[name] = with_odd_array(entries[name], chance)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, entry in entries.items():
            archive.writestr(name, entry)
    return stream.getvalue()


@pytest.mark.parametrize(("parser", "count"), [("builtin", 150), ("malt", 10)])
def test_a_mutated_model_is_refused_or_gives_trees(request, tmp_path, parser, count):
    if parser == "malt":
        request.getfixturevalue("malt_jar")
    content, path, outcomes = (STORED / f"{parser}.model").read_bytes(), tmp_path / "model", set()
    for seed in range(count * TIMES):
        path.write_bytes(mutated(content, random.Random(seed)))
        try:
            model = load_model(path)
            parsed = parse(model, TEXT, Patience())
            assert all(map(is_tree, to_ud(parsed, model.representation).trees))
            outcomes.add("parsed")
        except TreebenchError:
            outcomes.add("refused")
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert outcomes == {"parsed", "refused"}


def test_a_small_file_cannot_claim_much_memory(tmp_path):
    path = tmp_path / "model"
    path.write_bytes((STORED / "builtin.model").read_bytes())
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive,
        archive.open("learned/x.npy", "w") as entry,
    ):
        np.save(entry, np.zeros(2**24, np.int8))
    tracemalloc.start()
    with pytest.raises(FileError, match="damaged"):
        load_model(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20
