"""Where the tour stands, and what each step asks of the workspace."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.drawing.look import Look
from core.events import Event
from core.jobs.process import ChildProcess
from core.representations.step import Message
from core.tour.step import Parsed, Step
from core.tour.training import Trained, train
from core.workspace.parse import Parse
from core.workspace.workspace import Workspace


class Walk:
    def __init__(self, workspace: Workspace, steps: Sequence[Step], bundled: Parse) -> None:
        self.workspace, self.steps, self.bundled = workspace, steps, bundled
        self.position = 0
        self.changed: Event[[]] = Event()  # the caption, or the progress of training
        self.child: ChildProcess | None = None  # while it trains
        self._done, self._failure = 0.0, ""
        self._trained: Trained | None = None
        self._chosen = workspace.look, workspace.phrases_shown, workspace.careful

    @property
    def step(self) -> Step:
        return self.steps[self.position]

    @property
    def progress(self) -> float | None:
        """Of the training that this step is waiting for."""
        return self._done if self.child and self.step.parsed is Parsed.TRAINED else None

    @property
    def caption(self) -> Message:
        outcome = self._trained.caption if self._trained else self._failure
        return (outcome,) if outcome and self.step.parsed is Parsed.TRAINED else self.step.caption

    def go_to(self, position: int) -> None:
        """It sets all that the step relies on, since the user may have changed any of it."""
        self.position = position
        space, step = self.workspace, self.step
        self._set_view(Look(), False, False)
        trained = self._trained and self._trained.parse
        self._show({Parsed.BUNDLED: self.bundled, Parsed.TRAINED: trained}.get(step.parsed))
        space.go_to(step.sentence, step.word)
        space.set_switches(step.switches)  # last, so that the arcs glide
        if step.parsed is Parsed.TRAINED and not (self._trained or self.child):
            # Not as a job: it would wait behind the one that compiles the parser, or share a core with it.
            self.child, self._done, self._failure = ChildProcess(space.post, self._hear, niceness=0), 0.0, ""
            self.child.run(partial(train, space.document.gold, space.representation, space.scoring))

    def leave(self) -> None:
        self._end_child()
        self._set_view(*self._chosen)

    def _set_view(self, look: Look, phrases_shown: bool, careful: bool) -> None:
        space = self.workspace
        space.set_look(look)  # which also brings back the usual panes
        if phrases_shown != space.phrases_shown:
            space.show_phrases(phrases_shown)
        if careful != space.careful:
            space.set_careful(careful)

    def _show(self, parse: Parse | None) -> None:
        if parse and parse not in self.workspace.document.parses:
            self.workspace.add_parse(parse, show=False)
        self.workspace.show_parse(parse)

    def _hear(self, report: str, *values: Any) -> None:
        match report:
            case "update":
                self._done = values[0] or self._done
            case "done":
                self._end_child()
                self._trained = values[0]
                if self.step.parsed is Parsed.TRAINED:
                    self._show(values[0].parse)
            case "failed" | "died":
                self._end_child()
                self._failure = f"Training failed. {values[0].message}"
        self.changed.emit()

    def _end_child(self) -> None:
        if self.child:
            self.child.stop()
            self.child.join()
        self.child = None
