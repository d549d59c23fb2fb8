"""What the command line may ask of Qt, which is imported only then."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from core.errors import TreebenchError

if TYPE_CHECKING:
    from core.drawing.figure import Figure
    from core.workspace.figures import Output


def open_window(paths: list[str], demo: bool = False, encoding: str | None = None) -> None:
    from gui.application import run

    run(paths, demo, encoding)


def draw(figure: Figure, suffix: str) -> Output:
    """With or without a display."""
    try:
        from PySide6.QtGui import QFontDatabase, QGuiApplication
    except ImportError as error:
        raise TreebenchError(
            f"Qt, which draws figures, cannot start ({error}); docs/installing.md says what it needs."
        ) from error
    from gui.figures import formats

    # Elsewhere Qt's usual platform needs no display, and only that one finds the system's fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QGuiApplication.instance() or QGuiApplication(["treebench", *platform])
    if not QFontDatabase.families():
        raise TreebenchError("This machine has no font to draw a figure with; install one.")
    return formats.draw(figure, suffix)
