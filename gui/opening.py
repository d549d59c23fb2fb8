"""Opening whatever the user has named."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.workspace.workspace_file import SUFFIX
from gui.bench import Bench
from gui.dialogs.release_dialog import offer_release


def open_paths(
    bench: Bench,
    window: QWidget,
    paths: Sequence[Path],
    parses: Sequence[Path] = (),
    encoding: str | None = None,
) -> None:
    """A workspace, a folder of a UD release, or files and folders that make up one treebank."""
    if paths[0].suffix.lower() == SUFFIX:
        bench.returning.open_workspace(paths[0])
    elif len(paths) > 1 or parses or not (paths[0].is_dir() and offer_release(bench, window, paths[0])):
        bench.files.open_gold(paths, parses, encoding)
