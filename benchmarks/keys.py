"""What must be drawn within a frame: stepping, toggling, scrolling, editing."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

import click
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from benchmarks.results import Row
from benchmarks.stopwatch import Stopwatch, median_row
from core.drawing.look import Look

ROUNDS = 24
TOGGLES = [Qt.Key.Key_1, Qt.Key.Key_2, Qt.Key.Key_3, Qt.Key.Key_5]
NOTCH = 120


def browsing(watch: Stopwatch, when: str) -> Iterator[Row]:
    """Through sentences that have not been on show before."""
    steps, toggles, space = [], [], watch.space
    shown, toggle = space.representation, cycle(TOGGLES)
    for _ in range(ROUNDS):
        if space.document.index == len(space.document.gold) - 1:
            space.go_to(0)
        steps.append(watch.press(Qt.Key.Key_PageDown))
        before = space.representation
        toggles.append(watch.press(next(toggle)))
        _require(space.representation != before, "A toggle's key did nothing.")
    space.show_representation(shown)
    yield median_row(f"Next sentence, {when}", steps)
    yield median_row(f"Toggle, {when}", toggles)


def with_every_look(watch: Stopwatch) -> Iterator[Row]:
    watch.space.set_look(Look(*[True] * len(Look._fields)))
    yield from browsing(watch, "with a parse and every look")
    watch.space.set_look(Look())


def stepping_through_errors(watch: Stopwatch) -> Row:
    return median_row("Next error", [watch.press(Qt.Key.Key_E) for _ in range(ROUNDS)])


def scrolling(watch: Stopwatch) -> Iterator[Row]:
    """The longest of the first thousand sentences, and the list from its middle on."""
    space, panes, rows = watch.space, watch.window.panes, watch.window.docks.sentences.view
    index = space.document.index
    space.go_to(int(space.document.gold.trees.lengths[:1000].argmax()))
    panes.set_zoom(1.5)
    view = panes.frames[0].view
    across = view.horizontalScrollBar()
    jumps = (across.maximum() * (step + 1) // ROUNDS for step in range(ROUNDS))
    watch.pause(100)
    times = [watch.frame(partial(across.setValue, x), view.viewport()) for x in jumps if x != across.value()]
    yield median_row("Scrolling the trees", times)
    panes.set_zoom(None)
    space.go_to(index)

    down = rows.verticalScrollBar()
    down.setValue(down.maximum() // 2)
    watch.pause(100)
    notches = [-NOTCH] * (ROUNDS // 2) + [NOTCH] * (ROUNDS // 2)
    times = [watch.frame(partial(_turn_wheel, rows, notch), rows.viewport()) for notch in notches]
    yield median_row("Scrolling the list", times)


def _turn_wheel(area: QAbstractScrollArea, angle: int) -> None:
    point, plain = QPointF(10, 10), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    event = QWheelEvent(point, point, QPoint(), QPoint(0, angle), *plain, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(area.viewport(), event)


def editing(watch: Stopwatch, when: str) -> Iterator[Row]:
    """R reverses the selected word's arc. A refusal is no edit, and is not counted."""
    edits: list[float] = []
    undos, history = [], watch.space.document.history
    for _ in range(4 * ROUNDS):
        if len(edits) < ROUNDS and (seconds := edit_next_sentence(watch)):
            edits.append(seconds)
            done = len(history.done)
            undos.append(watch.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
            _require(len(history.done) == done - 1, "Ctrl+Z undid nothing.")
    _require(len(edits) == ROUNDS, "R reversed too few arcs.")
    yield median_row(f"Edit, {when}", edits)
    yield median_row(f"Undo, {when}", undos)


def edit_next_sentence(watch: Stopwatch) -> float | None:
    space, editor = watch.space, watch.window.bench.editor
    space.go_to((space.document.index + 1) % len(space.document.gold))
    word = next((word for word, head in enumerate(editor.tree().heads) if word and head > 0), 0)
    if not word:
        return None
    space.select(word)
    watch.pause(20)
    history, done = space.document.history, len(space.document.history.done)
    seconds = watch.until(partial(watch.click, Qt.Key.Key_R), lambda: True)
    watch.pause(20)
    return seconds if len(history.done) > done else None


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise click.ClickException(complaint)
