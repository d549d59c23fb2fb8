"""Starting the tour once the sample is open, and ending it when the sample is gone."""

from functools import partial

from core.tour.script import write_script
from core.tour.step import Step
from core.tour.walk import Walk
from core.workspace.parse import Parse
from gui.stage import Stage
from gui.tour.guide import Guide


class Tour:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.bench = stage, stage.window.bench
        self.workspace = self.bench.workspace
        self.guide: Guide | None = None
        self._waiting = False  # for the sample's first parse
        self.workspace.opened.subscribe(self.stop)
        self.workspace.edited.subscribe(self.stop)  # the captions would no longer be true
        self.workspace.parses_changed.subscribe(self._prepare)

    def start(self) -> None:
        self.bench.files.when_saved(self._open_sample)

    def stop(self) -> None:
        self._waiting = False
        self.workspace.worker.withdraw("tour")
        if self.guide:
            self.guide.leave()

    def _open_sample(self) -> None:
        self.bench.files.open_sample()
        self.bench.files.when_loaded(lambda: setattr(self, "_waiting", True))

    def _prepare(self) -> None:
        space, document = self.workspace, self.workspace.document
        if self._waiting and document.parse:
            self._waiting = False
            script = partial(write_script, document.gold, document.parse, space.scoring)
            space.worker.request("tour", script, partial(self._begin, document.parse))

    def _begin(self, parse: Parse, steps: list[Step]) -> None:
        self.bench.trainer.set_following(False)
        self.guide = Guide(self.stage, Walk(self.workspace, steps, parse))
        self.guide.left.connect(lambda: setattr(self, "guide", None))
