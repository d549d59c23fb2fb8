"""Run `treebench --demo`, and press Space whenever a step is complete. Fails unless the tour ends well."""

import os
import sys
import traceback
from collections.abc import Iterator
from importlib.metadata import entry_points


def take_tour(window) -> Iterator[None]:  # noqa: ANN001
    """It yields whenever it has to wait."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    tour = window.menus.help.tour
    while tour.guide is None:
        yield
    while guide := tour.guide:
        while guide.walk.child or (guide.walk.step.exhibit and not guide.page.chart.picture):
            yield
        print(f"{guide.bar.title.text()}: {guide.bar.caption.text()}", flush=True)
        assert window.panes.frames and "failed" not in guide.bar.caption.text()
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Space)
        yield


def main() -> None:
    from PySide6.QtCore import QTimer

    from gui.window import Window

    show = Window.show

    def show_and_take_tour(window: Window) -> None:
        steps, timer = take_tour(window), QTimer(window, interval=50)

        def advance() -> None:
            try:
                assert not window.banner.isVisible(), window.banner.message.text()
                next(steps)
            except StopIteration:
                timer.stop()
                window.close()
            except Exception:
                traceback.print_exc()
                os._exit(1)

        timer.timeout.connect(advance)
        timer.start()
        show(window)

    Window.show = show_and_take_tour
    sys.argv[1:] = ["--demo"]
    entry_points(group="console_scripts")["treebench"].load()()


if __name__ == "__main__":
    main()
