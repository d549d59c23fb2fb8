"""Draw the screenshots and the manual's trees in docs/figures.

Usage: python scripts/make_figures.py
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.cli.commands import render
from core.drawing.examples import before_and_after
from core.drawing.figure import side_by_side
from core.evaluation.blame import Blame
from core.representations import Catalogue
from core.workspace.figures import save
from core.workspace.files import SAMPLE
from gui import entry
from gui.window import Window

FIGURES = Path(__file__).parent.parent / "docs" / "figures"
PARSE = SAMPLE.parent / "parses" / "builtin-cophead_f.conllu"


def wait(condition: Callable[[], object]) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(500, loop.quit)
        loop.exec()
        if condition():
            return


def screenshot(window: Window) -> None:
    """The sample's shortest sentence of eight words or more in which inversion drags a dependent along."""
    space = window.bench.workspace
    window.bench.files.open_sample()
    wait(lambda: space.review and space.worker.idle)
    assert space.review
    trees, candidates = space.document.gold.trees, []
    for number in space.review.words((Blame.INTRODUCED,)).tolist():
        index, word = trees.locate(number)
        view = space.view_of(index)
        if len(view.sentence) >= 8 and view.carriers[word] == word != len(view.sentence):
            candidates.append((view.blame.count(Blame.PARSER), len(view.sentence), number))
    space.go_to_word(min(candidates)[-1])
    wait(lambda: window.docks.scores.chart.picture and window.bench.chart_worker.idle)
    window.grab().save(str(FIGURES / "introduced-error.png"))


def editing_screenshots(window: Window, folder: Path) -> None:
    """The second annotator is played by one of the sample's parsers."""
    bench, space = window.bench, window.bench.workspace
    index, word = space.document.index, space.word
    window.docks.toggle_all()
    space.show_parse(None)
    space.set_switches({})
    window.resize(900, 400)
    wait(lambda: space.worker.idle)
    window.menus.edit.editing.choose_head(len(space.document.gold[index]) - 1)
    QTest.keyClicks(window.panes, str(word))
    window.pages.grab().save(str(FIGURES / "editing.png"))

    parses = SAMPLE.parent / "parses"
    ann, bob = (
        Path(shutil.copy(source, folder / name))
        for source, name in ((SAMPLE, "ann.conllu"), (PARSE, "bob.conllu"))
    )
    bench.files.adjudicate(
        ann, bob, folder / "result.conllu", parses / "builtin-ud.conllu", lambda: space.go_to(index, word)
    )
    wait(lambda: space.document.versions and space.worker.idle)
    window.resize(1300, 560)
    wait(lambda: space.worker.idle)
    window.pages.grab().save(str(FIGURES / "adjudication.png"))


def before_and_after_figures() -> None:
    catalogue = Catalogue()
    for switch in catalogue.switches:
        for choice in switch.choices:
            figure = side_by_side(before_and_after(catalogue, switch, choice.part))
            save(
                figure._replace(title=choice.part, description=choice.explanation),
                FIGURES / f"{choice.part}.svg",
                entry.draw,
            )


def published_figures() -> None:
    for name, options in {
        "published-comparison": ["--against", str(PARSE), "--highlight", "4", "--black-and-white"],
        "published-top-down": ["-r", "cophead_f", "--top-down", "--lemma", "--feats"],
    }.items():
        arguments = [str(SAMPLE), "--sentence", "23", *options, "-o", str(FIGURES / f"{name}.svg")]
        render.command.main(arguments, obj=entry, standalone_mode=False)


def main() -> None:
    FIGURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TREEBENCH_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.25")
        application = QApplication([])
        window = Window()
        window.bench.theme.choose("light")
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(1680, 860)
        window.show()
        screenshot(window)
        editing_screenshots(window, Path(home))
        before_and_after_figures()
        published_figures()
        window.close()
        application.quit()


if __name__ == "__main__":
    main()
