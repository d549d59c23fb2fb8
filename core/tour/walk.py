"""Where the tour stands, and what each step asks of the workspace."""

from collections.abc import Sequence
from functools import partial

from core.drawing.look import Look
from core.events import Event
from core.jobs.queue import Job, JobQueue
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
        self.jobs = JobQueue(workspace.post)  # the workspace's own may be busy compiling the parser
        self.jobs.changed.subscribe(lambda _: self.changed.emit())
        self._training: Job | None = None
        self._trained: Trained | None = None
        self._chosen = workspace.look, workspace.phrases_shown, workspace.careful

    @property
    def step(self) -> Step:
        return self.steps[self.position]

    @property
    def training(self) -> Job | None:
        """The job that this step is waiting for."""
        return self.jobs.running if self.step.parsed is Parsed.TRAINED else None

    @property
    def caption(self) -> Message:
        if self.step.parsed is Parsed.TRAINED:
            if self._trained:
                return (self._trained.caption,)
            if self._training and self._training.failure:
                return (f"Training failed. {self._training.failure.message}",)
        return self.step.caption

    def go_to(self, position: int) -> None:
        """It sets all that the step relies on, since the user may have changed any of it."""
        self.position = position
        space, step = self.workspace, self.step
        self._set_view(Look(), False, False)
        trained = self._trained and self._trained.parse
        self._show({Parsed.BUNDLED: self.bundled, Parsed.TRAINED: trained}.get(step.parsed))
        space.go_to(step.sentence, step.word)
        space.set_switches(step.switches)  # last, so that the arcs glide
        if step.parsed is Parsed.TRAINED and not self._trained and self.jobs.idle:
            task = partial(train, space.document.gold, space.representation, space.scoring)
            self._training = self.jobs.add(Job(step.title, task, self._take))

    def leave(self) -> None:
        self.jobs.close()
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

    def _take(self, trained: Trained) -> None:
        self._trained = trained
        if self.step.parsed is Parsed.TRAINED:
            self._show(trained.parse)
