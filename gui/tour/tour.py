"""Showing the sample for the tour, and the user's own treebank after it."""

from functools import partial

from core.tour.bookmark import Bookmark
from core.tour.sample import Sample, read_sample
from core.tour.walk import Walk
from gui.stage import Stage
from gui.tour.guide import Guide


class Tour:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.bench = stage, stage.window.bench
        self.workspace = self.bench.workspace
        self.guide: Guide | None = None
        self._bookmark: Bookmark | None = None
        self.workspace.opened.subscribe(self._give_way)

    def start(self) -> None:
        if self.guide:
            self.guide.go_to(0)
        elif self.workspace.document.loading:
            self.bench.files.when_loaded(self.start)
        else:  # a file that is opened during the tour takes the place of the user's, so ask now
            read = partial(read_sample, self.workspace.scoring)
            self.bench.files.when_saved(partial(self.workspace.worker.request, "tour", read, self._begin))

    def _begin(self, sample: Sample) -> None:
        bookmark, window = Bookmark(self.bench.listing, self.bench.trainer), self.stage.window
        window.menus.search.box.editor.clear()  # or its hits would be lit in the tour's sentences
        window.banner.hide()
        self.workspace.show_document(sample.document())
        self._bookmark = bookmark
        self.guide = Guide(self.stage, Walk(self.workspace, sample.steps, sample.shown))
        self.guide.left.connect(self._end)

    def _give_way(self) -> None:
        """To another file."""
        self._bookmark = None
        self.workspace.worker.withdraw("tour")
        if self.guide:
            self.guide.leave()

    def _end(self) -> None:
        self.guide, space, files = None, self.workspace, self.bench.files
        if self._bookmark and self._bookmark.document.paths:
            self._bookmark.go_back()
        elif self._bookmark:  # the sample stays, but as the user last left it
            stay = partial(space.go_to, space.document.index, space.word)
            files.open_sample()
            files.when_loaded(stay)
