"""Seeded damage to a file of any of the stored or annotated formats."""

import gzip
import io
import json
import lzma
import random
import re
import zipfile
from contextlib import suppress

from core.errors import TreebenchError

VALUES = [
    None,
    True,
    0,
    -1,
    1,
    7,
    10**30,
    0.5,
    float("nan"),
    float("inf"),
    "",
    "ud",
    "\0",
    [],
    [[]],
    [0],
    {},
    {"a": 1},
]
WORDS = [
    b"",
    b"_",
    b"0",
    b"-1",
    b"99",
    b"1" * 30,
    b"nan",
    b"true",
    b"[]",
    b"{}",
    b'""',
    b"\t",
    b"\n",
    b"\n\n",
]
WORDS += [b"#", b"(", b")", b"\xff", b"\0", b"\\u0000", b"~x", "²".encode()]


def damaged(name, content, generator):
    """Mostly inside the packing, whose checksum would give everything else away."""
    stem, _, suffix = name.rpartition(".")
    if generator.random() < 0.1 or suffix not in ("gz", "xz", "npz", "json"):
        return _damaged_bytes(content, generator)
    if suffix == "json":
        return json.dumps(_damaged_json(json.loads(content), generator)).encode()
    if suffix == "npz":
        return _damaged_archive(content, generator)
    packing = gzip if suffix == "gz" else lzma
    return packing.compress(damaged(stem, packing.decompress(content), generator))


def _damaged_bytes(content, generator):
    pieces = re.findall(rb"\w+|\W", content)
    for _ in range(generator.randint(1, 3)):
        place = generator.randrange(len(pieces) + 1)
        length = generator.choice([0, 1, 1, 1, 1, 1, 20, len(pieces)])
        pieces[place : place + length] = [generator.choice(generator.choice([WORDS, pieces or WORDS]))]
    return b"".join(pieces)


def _damaged_json(value, generator):
    if not value or not isinstance(value, dict | list) or generator.random() < 0.1:
        return generator.choice(VALUES)
    key = generator.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if generator.random() < 0.08:
        del value[key]
    else:
        value[key] = _damaged_json(value[key], generator)
    return value


def _damaged_archive(content, generator):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(stream, "w") as new:
        chosen = generator.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, damaged(name, old.read(name), generator) if name == chosen else old.read(name))
    return stream.getvalue()


def refusals(files, use, seeds):
    """How often `use` refuses, with one of the files damaged for each seed. It may raise nothing else."""
    count = len(seeds)
    for seed in seeds:
        generator = random.Random(seed)
        path = generator.choice(sorted(files))
        whole = path.read_bytes()
        path.write_bytes(damaged(path.name, whole, generator))
        try:
            with suppress(TreebenchError):
                use(path)
                count -= 1
        except Exception as error:
            error.add_note(f"Seed {seed}, in {path.name}")
            raise
        finally:
            path.write_bytes(whole)
    return count
