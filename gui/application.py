"""Start Qt and show the window."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from core.errors import TreebenchError

_COMMAND_LINE = "The command line works without it: see treebench --help."


def run(paths: list[str], demo: bool, encoding: str | None) -> None:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise TreebenchError(f"There is no display, so the window cannot open. {_COMMAND_LINE}")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise TreebenchError(
            f"Qt cannot start ({error}); docs/installing.md says what it needs. {_COMMAND_LINE}"
        ) from error
    from gui.dialogs.failure_dialog import report_failure
    from gui.opening import open_paths
    from gui.window import Window

    application = QApplication(["treebench"])
    application.setDesktopFileName("treebench")
    window = Window()

    sys.excepthook = partial(report_failure, window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C; children end by themselves
    window.show()
    if paths:
        open_paths(window.bench, window, [Path(paths[0])], [Path(path) for path in paths[1:]], encoding)
    elif not demo:
        window.bench.files.offer_recovery()
    if demo:
        window.menus.help.start_tour()
    window.bench.trainer.compile_parser()
    gc.freeze()  # a full collection would otherwise walk every imported module between two frames
    application.exec()
