"""Train, dev and test files, told by their names."""

import re
from pathlib import Path

_PART = re.compile(r"(?<![a-z])(train|dev|test)(?![a-z])", re.IGNORECASE)


def files_beside(path: Path) -> dict[str, Path]:
    """By part, those that are named like this one, such as `en-ud-train.conllu` for `en-ud-dev.conllu`."""
    siblings = {part: path.parent / _PART.sub(part, path.name) for part in ("train", "dev", "test")}
    return {part: file for part, file in siblings.items() if _PART.search(path.name) and file.exists()}


def training_file_beside(path: Path) -> Path | None:
    training = files_beside(path).get("train")
    return None if training == path else training


def looks_like_test_data(path: Path | None) -> bool:
    return path is not None and "test" in map(str.lower, _PART.findall(path.name))
