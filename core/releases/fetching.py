"""Downloading a treebank once. What has been downloaded belongs to the user, and is never written again."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from core.downloads import DownloadError, download_file
from core.errors import FileError, TreebenchError
from core.folders import data_folder
from core.leftovers import temporary
from core.progress import SILENT, Progress
from core.releases.catalogue import Entry, release_order
from core.releases.folders import ReleaseFolder, join_files, release_folder
from core.releases.licence import LICENCE_FILE

OFFICIAL = "https://raw.githubusercontent.com/UniversalDependencies"
MIRROR_VARIABLE = "TREEBENCH_UD_MIRROR"

_SENTENCE_ENDS = (b"\n\n", b"\n\r\n")


def folder_of(entry: Entry, release: str) -> Path:
    """Laid out as UD's own archives are."""
    return data_folder() / "treebanks" / f"ud-treebanks-v{release}" / entry.repository


def downloaded() -> dict[str, list[str]]:
    """By repository, the releases that are here, the newest first."""
    found: dict[str, list[str]] = {}
    for folder in (data_folder() / "treebanks").glob("ud-treebanks-v*/UD_*"):
        release = folder.parent.name.removeprefix("ud-treebanks-v")
        if all(map(str.isdecimal, release.split("."))) and release_folder(folder):
            found.setdefault(folder.name, []).append(release)
    return {name: sorted(releases, key=release_order, reverse=True) for name, releases in found.items()}


def get(entry: Entry, release: str, progress: Progress = SILENT) -> ReleaseFolder:
    """From the cache if it is there. Otherwise the folder appears only once every file has arrived."""
    folder = folder_of(entry, release)
    if found := release_folder(folder):
        return found
    try:
        # A job's temporary folder is cleared even when the job is killed; the cache would not be.
        with TemporaryDirectory() as scratch:
            files = _Download(entry, release, Path(scratch), progress.part(0, 0.97)).everything()
            _install(files, folder, progress.part(0.97, 1))
    except OSError as error:
        raise FileError(error.filename or folder, None, f"Cannot write it: {error.strerror}.") from error
    found = release_folder(folder)
    assert found
    return found


class _Download:
    def __init__(self, entry: Entry, release: str, scratch: Path, progress: Progress) -> None:
        self.entry, self.release, self.scratch, self.progress = entry, release, scratch, progress
        mirror = os.environ.get(MIRROR_VARIABLE, "").strip().rstrip("/")
        self.address = f"{mirror or OFFICIAL}/{entry.repository}/r{release}"

    def everything(self) -> dict[str, list[Path]]:
        """The name of each file to write, with the parts that make it."""
        licence = self._file(LICENCE_FILE, self.progress.part(0, 0.01))
        for prefix in self.entry.prefixes(self.release):
            roles = {
                "test": self._file(f"{prefix}-ud-test.conllu", self.progress.part(0.01, 0.1)),
                "dev": self._file(f"{prefix}-ud-dev.conllu", self.progress.part(0.1, 0.2)),
            }
            roles["train"] = self._train(prefix, self.progress.part(0.2, 1), expected=any(roles.values()))
            if files := {f"{prefix}-ud-{role}.conllu": parts for role, parts in roles.items() if parts}:
                self._check_test(prefix, bool(roles["test"]))
                return files | ({LICENCE_FILE: licence} if licence else {})
        raise TreebenchError(
            f"{self.address} has no treebank files (status 404). "
            f"{self.entry.name} may have been left out of release {self.release}; try another."
        )

    def _check_test(self, prefix: str, arrived: bool) -> None:
        """Other parts may be absent, but a treebank without this one would stay incomplete for good."""
        if self.release == "2.0":
            self.progress.log("Release 2.0 has no test files: they were held back for a shared task.")
        elif not arrived and self.release == self.entry.last:
            raise DownloadError(f"{self.address}/{prefix}-ud-test.conllu", "the server does not have it", 404)

    def _train(self, prefix: str, progress: Progress, expected: bool) -> list[Path]:
        entry = self.entry
        is_known = bool(entry.train) and self.release == entry.last
        if not is_known and (whole := self._file(f"{prefix}-ud-train.conllu", progress)):
            return whole
        names = entry.train if is_known else sorted([*entry.train, *entry.older_train])
        parts: list[Path] = []
        for done, name in enumerate(names):
            share = progress.part(done / len(names), (done + 1) / len(names))
            parts += self._file(f"{prefix}-ud-train-{name}.conllu", share, required=is_known and expected)
        if names and expected and not is_known:
            found = ", ".join(part.stem.rpartition("-train-")[2] for part in parts) or "none"
            progress.warn(
                f"The train file of {entry.name} is split, and its parts are known for certain only in "
                f"release {entry.last}. In {self.release} these were found: {found}."
            )
        return parts

    def _file(self, name: str, progress: Progress, required: bool = False) -> list[Path]:
        """The file, or nothing where the server has none."""
        url, path, is_treebank = f"{self.address}/{name}", self.scratch / name, name != LICENCE_FILE
        try:
            download_file(url, path, progress, endings=_SENTENCE_ENDS if is_treebank else ())
        except DownloadError as error:
            if required or error.status != 404:
                raise
            return []
        if is_treebank and not _has_words(path):
            raise DownloadError(url, "what arrived is not CoNLL-U")
        return [path]


def _has_words(path: Path) -> bool:
    with path.open("rb") as stream:
        return any(line.count(b"\t") == 9 for line in stream)


def _install(files: dict[str, list[Path]], folder: Path, progress: Progress) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with temporary(folder.parent) as draft:
        draft.mkdir()
        for name, parts in files.items():
            join_files(parts, draft / name, progress)
        if not folder.exists():
            draft.rename(folder)
            return
        for name in files:  # the user has files there, or another download ended first
            if not (folder / name).exists():
                (draft / name).rename(folder / name)
