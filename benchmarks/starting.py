"""From the start of the process until its first tree is painted. As a program, it is `treebench`, watched."""

import sys
import time
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


class _OnImport:
    """Waits for the program's own import of a module, so as to leave the order of its start as it is."""

    def __init__(self, name: str, then: Callable[[ModuleType], None]) -> None:
        self.name, self.then = name, then

    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self.name else None
        if spec:
            loader: Any = spec.loader
            execute = loader.exec_module
            loader.exec_module = lambda module: (execute(module), self.then(module))
        return spec


def _watch(module: ModuleType) -> None:
    from PySide6.QtCore import QTimer

    paint = module.DiagramView.paintEvent
    windows: list[Any] = []

    def finish() -> None:
        print(time.time(), flush=True)
        windows[0].close()

    def paint_and_tell(view: Any, event: object) -> None:
        paint(view, event)
        if view.tree.nodes and view.isVisible() and not windows:
            windows.append(view.window())
            QTimer.singleShot(0, finish)  # by then the whole window is painted and on the screen

    module.DiagramView.paintEvent = paint_and_tell


if __name__ == "__main__":
    sys.meta_path.insert(0, _OnImport("gui.trees.diagram_view", _watch))
    from main import main

    main()
