"""Folders as UD releases them: a treebank's train, dev and test files, or many such folders in one."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from core.errors import FileError
from core.files import read_stream, write_atomically
from core.progress import SILENT, Progress

ROLES = ("train", "dev", "test")
NO_TEXT = (
    "The words are left out of this treebank (“_” stands in their place), so only its trees can be used."
)

_SUFFIX = r"\.conllu(?:\.gz|\.xz|\.bz2)?$"
_ROLE_FILE = re.compile(
    rf"(?P<prefix>[^.].*[-_.]|)(?P<role>dev|test|train)(?P<part>(?<=ud-train)-[\w-]+)?{_SUFFIX}"
)


class ReleaseFolder(NamedTuple):
    path: Path
    files: dict[str, list[Path]]  # by role, in the order of ROLES; only train can have several

    @property
    def name(self) -> str:
        return self.path.name.removeprefix("UD_")

    @property
    def usual_role(self) -> str:
        """The one to open: dev is there to be looked at, and test is best left unseen."""
        return next(role for role in ("dev", "train", "test") if role in self.files)

    @property
    def is_split(self) -> bool:
        return len(self.files.get("train", ())) > 1

    def describe(self, role: str) -> str:
        names = [path.name for path in self.files.get(role, ())] or ["none"]
        return f"{role.capitalize()}: {names[0]}" + f" and {len(names) - 1} more" * (len(names) > 1)

    def advice(self) -> str:
        if self.is_split:
            return "The train file is in parts. They open as one, but Train… needs them joined."
        if "train" not in self.files:
            return "There is no train file, so Train… will cross-validate."
        return "With dev or test open, Train… and experiments learn from the train file."

    def lacks_text(self) -> bool:
        from core.treebank import Field, read_beginning

        with suppress(FileError):  # opening the file will report it
            blank = read_beginning(self.files[self.usual_role][0]).column(Field.FORM).test("_".__eq__)
            return 2 * int(blank.sum()) > len(blank)
        return False


def release_folders(folder: Path) -> list[ReleaseFolder]:
    """The folder itself or those in a whole release; none for any other folder. No file is read."""
    if itself := release_folder(folder):
        return [itself]
    return list(
        filter(None, (release_folder(each) for each in _listing(folder) if each.name.startswith("UD_")))
    )


def release_folder(folder: Path) -> ReleaseFolder | None:
    """One that is not named as UD's are must hold two roles and no other treebank file."""
    names = [path.name for path in _listing(folder) if re.search(rf"^[^.].*{_SUFFIX}", path.name)]
    matches = list(filter(None, map(_ROLE_FILE.fullmatch, names)))
    if folder.name.startswith("UD_"):  # users keep their parses beside the files
        prefixes = [match["prefix"] for match in matches if match["prefix"].endswith("-ud-")]
        shortest = min(prefixes, key=len, default=None)
        matches = [match for match in matches if match["prefix"] == shortest]
    elif (
        len(matches) < len(names)
        or len({match["prefix"] for match in matches}) > 1
        or len({match["role"] for match in matches}) < 2
    ):
        return None
    files = {}
    for role in ROLES:
        of_role = [match for match in matches if match["role"] == role]
        if chosen := [match for match in of_role if not match["part"]][:1] or of_role:
            files[role] = [folder / match.string for match in chosen]
    return ReleaseFolder(folder, files) if files else None


def join_train(folder: ReleaseFolder, progress: Progress = SILENT) -> None:
    """Write the parts of a split train file as one, beside them."""
    parts = folder.files["train"]
    whole = folder.path / f"{parts[0].name.rpartition('-train-')[0]}-train.conllu"
    if not whole.exists():
        join_files(parts, whole, progress)


def join_files(parts: Sequence[Path], whole: Path, progress: Progress = SILENT) -> None:
    with write_atomically(whole) as stream:
        for done, part in enumerate(parts):
            progress.update(done / len(parts), f"Writing {whole.name}")
            with read_stream(part) as source:
                shutil.copyfileobj(source, stream)


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
