"""What a treebank's LICENSE.txt says, in short."""

import re
from pathlib import Path
from typing import NamedTuple

import webencodings

from core.errors import FileError
from core.files import read_stream
from core.wording import shortened

LICENCE_FILE = "LICENSE.txt"
LONGEST_TEXT = 2**17
LONGEST_NAME = 100

_TERMS = {"NC": r"non-?\s?commercial|nc", "ND": r"no-?\s?deriv\w*|nd", "SA": r"share-?\s?alike|sa"}
_CREATIVE_COMMONS = re.compile(
    r"\b(?:attribution|cc[- ]by|licenses/by)"
    rf"((?:[-–\s]+(?:{'|'.join(_TERMS.values())})\b)*)[-/\s]+([1-4]\.[05])",
    re.IGNORECASE,
)
# The GPL speaks of noncommercial distribution without forbidding the other kind.
_NON_COMMERCIAL = re.compile(r"non-?\s?commercial(?!ly|\s+distribution)|\bby[- ]nc\b", re.IGNORECASE)


class Licence(NamedTuple):
    name: str
    non_commercial: bool  # the text says so, perhaps only of a part
    text: str

    @property
    def calls_for_care(self) -> bool:
        return self.non_commercial or not self.text

    @property
    def summary(self) -> str:
        if not self.text:
            return "No licence file was found. Look up the treebank’s terms before you use it."
        return f"Licence: {self.name}" + " – for non-commercial use only" * self.non_commercial


def read_licence(folder: Path) -> Licence:
    try:
        with read_stream(folder / LICENCE_FILE) as stream:
            return licence_of(webencodings.decode(stream.read(LONGEST_TEXT), "utf-8")[0])
    except FileError:
        return licence_of("")


def licence_of(text: str) -> Licence:
    """Creative Commons licences get their short names, and others their first line."""
    text = text.strip()
    names = [
        "-".join(
            ["CC BY", *(term for term, spelt in _TERMS.items() if re.search(rf"(?i)\b({spelt})\b", terms))]
        )
        + f" {version}"
        for terms, version in _CREATIVE_COMMONS.findall(text)
    ]
    first_line = " ".join(text.partition("\n")[0].split())
    name = shortened(first_line, LONGEST_NAME)
    return Licence(", ".join(dict.fromkeys(names)) or name, bool(_NON_COMMERCIAL.search(text)), text)
