"""Starting the tour once the sample is open, and ending it when the sample is gone."""

from functools import partial

from core.tour.script import write_script
from core.tour.step import Step
from core.tour.walk import Walk
from core.workspace.files import SAMPLE
from core.workspace.parse import Parse
from gui.stage import Stage
from gui.tour.guide import Guide


class Tour:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.bench = stage, stage.window.bench
        self.workspace = self.bench.workspace
        self.guide: Guide | None = None
        self._asked = False  # for the sample, which the user may refuse to open
        self._loading = False
        self.workspace.opened.subscribe(self._hear_opened)
        self.workspace.edited.subscribe(self.stop)  # the captions would no longer be true
        self.workspace.parses_changed.subscribe(self._prepare)

    def start(self) -> None:
        self.stop()
        self._asked = True
        self.bench.files.open_sample()

    def stop(self) -> None:
        self.workspace.worker.withdraw("tour")
        if self.guide:
            self.guide.leave()

    def _hear_opened(self) -> None:
        self.stop()
        self._loading = (self._asked or self._loading) and self.workspace.document.path == SAMPLE
        self._asked = False

    def _prepare(self) -> None:
        space, document = self.workspace, self.workspace.document
        if self._loading and document.parse:
            self._loading = False
            script = partial(write_script, document.gold, document.parse, space.scoring)
            space.worker.request("tour", script, partial(self._begin, document.parse))

    def _begin(self, parse: Parse, steps: list[Step]) -> None:
        self.bench.trainer.set_following(False)
        self.guide = Guide(self.stage, Walk(self.workspace, steps, parse))
        self.guide.left.connect(lambda: setattr(self, "guide", None))
