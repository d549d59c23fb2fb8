"""The user's menu entry and its icon, as the freedesktop.org specifications have them."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from core.errors import FileError, TreebenchError
from core.files import write_file
from resources import RESOURCES

ENTRY = """\
[Desktop Entry]
Type=Application
Name=treebench
GenericName=Treebank Workbench
Comment=View, transform and parse dependency treebanks
Exec={program} %F
Icon=treebench
Terminal=false
Categories=Science;Languages;
Keywords=CoNLL-U;Universal Dependencies;syntax;parser;linguistics;
StartupWMClass=treebench
Actions=tour;

[Desktop Action tour]
Name=Take the Tour
Exec={program} --demo
"""


def install(program: Sequence[str]) -> Path:
    entry, icon = _places()
    text = ENTRY.format(program=" ".join(map(_quoted, program)))
    contents = {
        icon: (RESOURCES / "icons" / "treebench.svg").read_bytes(),
        entry: text.encode(errors="surrogateescape"),
    }
    for path, content in contents.items():
        with _reporting(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content)
    return entry


def remove() -> Path:
    entry, icon = _places()
    for path in (entry, icon):
        with _reporting(path):
            path.unlink(missing_ok=True)
    return entry


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, None, f"{error.strerror}.") from error


def _places() -> tuple[Path, Path]:
    if sys.platform in ("win32", "darwin"):
        raise TreebenchError("Desktop entries are for Linux. Here, make a shortcut to the treebench command.")
    data = platformdirs.user_data_path()
    return data / "applications/treebench.desktop", data / "icons/hicolor/scalable/apps/treebench.svg"


def _quoted(argument: str) -> str:
    """Escaped twice: as an argument of Exec, and then as a string value."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"{}"'.format(escaped.replace("\\", "\\\\").replace("\n", "\\n"))
