"""A model as one file: a zip of `model.json` and NumPy arrays. Reading it runs no code from it."""

import io
import json
import math
import zipfile
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.archives import read_description, reading_archive, unpacked_size
from core.errors import TreebenchError
from core.files import write_atomically
from core.parsers.interface import Learned
from core.parsers.model import Model
from core.parsers.registry import get_parser
from core.representations import Representation
from core.representations.function_heads.habits import is_tally

FORMAT = "treebench-model"
VERSION = 1
MAX_UNPACKED_BYTES = 4 * 2**30
MAX_JSON_BYTES = 256 * 2**20
MOST_PACKING = 20  # models are saved unpacked, but may have been zipped anew

_FIELDS = {"parser": str, "settings": dict, "seed": int, "trained_on": str}


def save_model(model: Model, path: Path | str) -> None:
    description = {
        "format": FORMAT,
        "version": VERSION,
        **{name: getattr(model, name) for name in _FIELDS},
        "representation": model.representation.to_json(),
        "learned": model.learned.data,
        **({"counts": model.counts} if model.counts else {}),
    }
    arrays = {f"learned/{name}": array for name, array in model.learned.arrays.items()}
    # Entries are neither dated nor packed: equal models give equal files, and they load at once.
    with write_atomically(Path(path)) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(description))
        for name, array in {"sentence_hashes": model.sentence_hashes, **arrays}.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as entry:
                np.lib.format.write_array(entry, np.ascontiguousarray(array), (1, 0), allow_pickle=False)


def load_model(path: Path | str) -> Model:
    with reading_archive(path, "model") as archive:
        return _read(archive, Path(path).stat().st_size)


def _read(archive: zipfile.ZipFile, size: int) -> Model:
    unpacked = unpacked_size(archive)
    if unpacked > MAX_UNPACKED_BYTES or archive.getinfo("model.json").file_size > MAX_JSON_BYTES:
        raise TreebenchError("The model is larger than the limit for models.")
    if unpacked > MOST_PACKING * size:
        raise ValueError("sizes that no model of this size has")
    description = read_description(archive, "model", VERSION)
    if not all(isinstance(description[name], kind) for name, kind in (_FIELDS | {"learned": dict}).items()):
        raise TypeError("a field of the wrong type")
    counts = dict(description.get("counts", {}))
    if not all(is_tally(key, count) for key, count in counts.items()):
        raise ValueError("counts that training does not write")
    get_parser(description["parser"])
    arrays = {
        name.removeprefix("learned/").removesuffix(".npy"): _read_array(archive, name)
        for name in archive.namelist()
        if name.startswith("learned/")
    }
    return Model(
        **{name: description[name] for name in _FIELDS},
        representation=Representation.from_json(description["representation"]),
        sentence_hashes=_read_array(archive, "sentence_hashes.npy").astype("<u8", casting="equiv"),
        learned=Learned(description["learned"], arrays),
        counts=counts,
    )


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(name) as entry:
        np.lib.format.read_magic(entry)
        try:
            shape, _, dtype = np.lib.format.read_array_header_1_0(entry)
        except (SyntaxError, TokenError) as error:  # NumPy reads the header as a Python literal
            raise ValueError("an unreadable header") from error
        # NumPy allocates what the header claims before it reads any data.
        if math.prod(shape) * dtype.itemsize != archive.getinfo(name).file_size - entry.tell():
            raise ValueError("an array of the wrong size")
        entry.seek(0, io.SEEK_SET)
        return np.lib.format.read_array(entry, allow_pickle=False)
