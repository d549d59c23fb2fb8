"""Start Qt and show the window."""

import gc
import os
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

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
            f"Qt cannot start ({error}); scripts/run installs it. {_COMMAND_LINE}"
        ) from error
    from core.workspace.notice import Notice
    from gui.window import Window

    application = QApplication(["treebench"])
    window = Window()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        sys.stderr.write(details)
        window.bench.workspace.notified.emit(Notice(f"Unexpected error: {error!r}", details=details))

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C; children end by themselves
    if paths:
        window.bench.files.open_gold(Path(paths[0]), [Path(path) for path in paths[1:]])
    window.show()
    if demo:
        window.menus.help.start_tour()
    window.bench.trainer.compile_parser()
    gc.freeze()  # a full collection would otherwise walk every imported module between two frames
    application.exec()
