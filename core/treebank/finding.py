"""Which files a path stands for."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.errors import FileError, TreebenchError
from core.treebank.limits import MAX_FILES, MAX_FOLDER_ENTRIES

CONLL_SUFFIXES = (".conllu", ".conll", ".conllx", ".conllup", ".cupt")
PML_SUFFIXES = (".a", ".m", ".w", ".pml")

Paths = Path | str | Sequence[Path | str]

# Notepad adds .txt to a name that it does not know.
_CONLL_NAME = re.compile(rf"({'|'.join(map(re.escape, CONLL_SUFFIXES))})(\.txt|\.gz|\.xz|\.bz2)?$", re.I)
_SKIPPED_NAME = re.compile(r"^[.~]|^__MACOSX$|~$|\.(bak|backup|orig)(\.|$)", re.I)


def is_pml(file: Path) -> bool:
    return file.suffix.lower() in PML_SUFFIXES


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, Path | str) else list(map(Path, paths))


def treebank_files(paths: Paths) -> list[Path]:
    """Files in the order given, each once. A folder stands for its PML trees, or else its CoNLL files."""
    found: dict[str, Path] = {}
    for path in as_paths(paths):
        for file in _in_folder(path) if os.path.isdir(path) else [path]:  # noqa: PTH112 (it never raises)
            found.setdefault(os.path.realpath(file), file)
        if len(found) > MAX_FILES:
            raise FileError(path, None, f"A treebank may have at most {MAX_FILES:,} files.")
    files = list(found.values())
    if not files:
        raise TreebenchError("Name a file or a folder to read.")
    for file in files:
        if is_pml(file) != is_pml(files[0]):
            raise FileError(file, None, f"It cannot open together with {files[0]}: only one of them is PML.")
    return files


def _in_folder(folder: Path) -> list[Path]:
    conll: list[str] = []
    pml: list[str] = []
    for count, entry in enumerate(_entries(folder)):
        if count >= MAX_FOLDER_ENTRIES or len(conll) > MAX_FILES:
            limits = f"{MAX_FILES:,} treebank files among {MAX_FOLDER_ENTRIES:,} entries"
            raise FileError(folder, None, f"The folder is over the limit of {limits}.")
        if _CONLL_NAME.search(entry.name) and entry.is_file():
            conll.append(entry.path)
        elif entry.name.lower().endswith((".a", ".pml")) and entry.is_file():
            pml.append(entry.path)
    if not conll and not pml:
        cause = f"This folder holds no CoNLL files ({', '.join(CONLL_SUFFIXES)}) and no PML trees (.a, .pml)."
        raise FileError(folder, None, cause)
    return list(map(Path, sorted(pml or conll, key=_natural_order)))


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Everything in and below a folder. Links to folders are not followed, since they can form a loop."""
    waiting = [str(folder)]
    try:
        while waiting:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    if not _SKIPPED_NAME.search(entry.name):
                        yield entry
                        if entry.is_dir(follow_symlinks=False):
                            waiting.append(entry.path)
    except OSError as error:
        raise FileError(error.filename or folder, None, f"{error.strerror}.") from error


def _natural_order(path: str) -> tuple[list[str | int], str]:
    """2 comes before 10, and a folder's files stay together."""
    parts = re.split(r"([0-9]+)", path.casefold().replace(os.sep, "\0"))
    return [int(part) if position % 2 else part for position, part in enumerate(parts)], path
