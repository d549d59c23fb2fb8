"""Several representations of the open treebank side by side, and the sentences behind each figure."""

from functools import partial
from itertools import product

from core.errors import RepresentationError
from core.evaluation.comparison import Comparison, compare
from core.evaluation.statistics import TITLES
from core.events import Event
from core.jobs.worker import Worker
from core.representations import Representation
from core.representations.hybrid.family import SWITCHES as PHRASE_SWITCHES
from core.workspace.listing import Listing, Selection
from core.workspace.notice import Notice
from core.workspace.panes import shown_name
from core.workspace.workspace import Workspace

FIGURES = {
    "changed": "Words\nchanged, %",
    "reattached": "Heads\nchanged, %",
    "nonprojective_sentences": "Crossing,\n% of sentences",
    "nonprojective_arcs": "Crossing,\n% of arcs",
    "short_arcs": "Short\narcs, %",
    "mean_arc_length": "Mean\narc length",
    "mean_depth": "Mean\ndepth",
    "labels": "\nLabels",
    "not_restored": "Not restored,\n% of words",
}
GROUPS = {
    "Function heads": [
        "ud",
        *(f"{word}head_{variant}" for word in ("aux", "case", "cop", "mark") for variant in "spf"),
    ],
    "The 16 phrase conversions": [
        "+".join(choice.part for choice in choices)
        for choices in product(*(each.choices for each in PHRASE_SWITCHES))
    ],
}


class StatisticsBoard:
    def __init__(self, workspace: Workspace, listing: Listing, worker: Worker) -> None:
        self.workspace, self.listing, self.worker = workspace, listing, worker
        self.chosen: list[Representation] = []
        self.comparison: Comparison | None = None
        self.changed: Event[[]] = Event()
        self._gold: object = None  # that the figures are of

    def choose_for_treebank(self) -> None:
        """UD and what is on show, or a whole study where that would be nothing to compare."""
        space = self.workspace
        if space.document.has_ud and not space.representation.is_ud:
            self.choose(
                [space.catalogue.from_switches({}, space.representation.source), space.representation]
            )
        else:
            self.choose_group(list(GROUPS)[not space.document.has_ud])

    def choose_group(self, title: str) -> None:
        space = self.workspace
        try:
            self.choose(
                [space.catalogue.representation(name, space.document.gold.source) for name in GROUPS[title]]
            )
        except RepresentationError as error:
            space.notified.emit(Notice(str(error), "warning"))

    def choose(self, representations: list[Representation]) -> None:
        self.chosen, self.comparison = list(dict.fromkeys(representations)), None
        self._gold = self.workspace.document.gold
        self.worker.abort("compare")
        if self.chosen and self.workspace.document.ready:
            self.worker.request(
                "compare", partial(compare, self.workspace.document.gold, self.chosen), self._take
            )
        self.changed.emit()

    def follow_edits(self) -> None:
        if self._gold is not self.workspace.document.gold:
            self.choose(self.chosen)

    def row(self, number: int) -> list[str]:
        summary = self.comparison.statistics[number].summary() if self.comparison else {}
        figures = (summary.get(key) for key in FIGURES)
        written = (
            "" if each is None else f"{each:.2f}" if isinstance(each, float) else f"{each:,}"
            for each in figures
        )
        return [shown_name(self.chosen[number]), *written]

    def list_figure(self, number: int, figure: str) -> None:
        self.workspace.compare_with(None)
        self.workspace.show_representation(self.chosen[number])
        if self.comparison and figure:
            title = "With a new label" if figure == "labels" else TITLES[figure].removesuffix(", %")
            self.listing.show_only(
                Selection(title, self.comparison.statistics[number].sentences_behind(figure))
            )

    def list_pair(self, pair: tuple[int, int]) -> None:
        if self.comparison:
            self.workspace.show_representation(self.chosen[pair[0]])
            self.workspace.compare_with(self.chosen[pair[1]])
            self.listing.show_only(Selection("Where the two differ", self.comparison.sentences_behind(*pair)))

    def _take(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.changed.emit()
