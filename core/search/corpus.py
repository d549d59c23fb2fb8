"""A treebank made ready for searching. It decodes what a request needs, and keeps that for the next."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from core.progress import SILENT, Progress
from core.search import lines
from core.search.graph import Graph
from core.search.parse_features import PARSE_FEATURES, ParseFeatures, parse_features
from core.search.parsing import parse_request
from core.search.request import ABSENT, Block, Edge, Layer, Place
from core.search.text import TextIndex
from core.treebank import Column, Field, Treebank, Trees

if TYPE_CHECKING:
    from core.evaluation.evaluation import Evaluation
    from core.evaluation.scores import Scoring
    from core.representations import Representation

CACHED_COLUMNS = 32
LARGE_WORDS = 1_000_000  # from here on, memory is not spent on what may never be asked for


class Corpus:
    """`treebank` and `parsed` are in the representation on show, and `parsed` lies over its words.

    `evaluation` is called at most once, when blame is first asked for.
    """

    def __init__(
        self,
        treebank: Treebank,
        parsed: Trees | None = None,
        evaluation: Callable[[], Evaluation] | None = None,
    ) -> None:
        self.treebank, self.parsed = treebank, parsed
        self._of_parse = parse_features(treebank.trees, parsed, evaluation)
        self._graph = cache(partial(Graph, treebank, parsed))
        self.comments = lru_cache(CACHED_COLUMNS)(partial(lines.comments, treebank))
        self.feature = lru_cache(CACHED_COLUMNS)(partial(_feature, self._of_parse))
        self.has_shape = cache(Graph.has_shape)

    @classmethod
    def with_parse(
        cls,
        gold: Treebank,
        shown: Representation,
        parsed: Trees,
        made_in: Representation,
        scoring: Scoring | None = None,
        progress: Progress = SILENT,
    ) -> Corpus:
        """`gold` is UD, and `parsed` is the parser's own output. Blame belongs to `made_in`."""
        from core.evaluation.evaluation import evaluate
        from core.evaluation.scores import Scoring
        from core.representations import convert, invert, transform

        evaluation = partial(evaluate, gold, parsed, made_in, scoring or Scoring())
        if shown.name != made_in.name:
            parsed = invert(gold, made_in, parsed, progress.part(0, 0.3))
            parsed, _ = transform(gold, shown, parsed, progress.part(0.3, 0.6))
        return cls(convert(gold, shown, progress.part(0.6, 1)), parsed, evaluation)

    @property
    def is_ud(self) -> bool:
        return self.treebank.header.representation in (None, "ud")

    @cached_property
    def text_index(self) -> TextIndex:
        return TextIndex(self.treebank, self.graph(), self.comments("sent_id"))

    def graph(self, enhanced: bool = False) -> Graph:
        return self._graph(enhanced and self.is_ud)

    def warming_up(self) -> Iterator[object]:
        """Do what would otherwise slow a first request, in short steps that a request can come between."""
        yield parse_request("pattern { }")
        yield from _decoding(self.graph())
        yield self.text_index.find("a")
        for name in self._of_parse:
            yield self.feature(self.graph(), name)
        if self.treebank.word_count < LARGE_WORDS:
            yield self.has_shape(self.graph(), "projective")
            yield self.comments("text")
            yield from _decoding(self.graph(enhanced=True))

    def check(self, block: Block) -> None:
        """Refuse what this corpus cannot answer, since finding nothing would mislead."""
        for feature, place in block.node_features():
            self.check_feature(feature, place)
        for edge in (clause for clause in block.clauses if isinstance(clause, Edge)):
            if Layer.PARSED in edge.layers and self.parsed is None:
                raise edge.place.error("This asks for the arcs of a parse, and there is no parse.")
            if not self.is_ud and edge.layers == {Layer.ENHANCED}:
                shown = self.treebank.header.representation
                raise edge.place.error(f"Enhanced edges can be searched only in ud, not in {shown}.")

    def check_feature(self, name: str, place: Place) -> None:
        missing = name in PARSE_FEATURES and name not in self._of_parse
        if missing and self.feature(self.graph(), name).values == [ABSENT]:  # MISC may use the name too
            raise place.error(f"“{name}” needs a parse that is scored against gold, and there is none.")


def _decoding(graph: Graph) -> Iterator[object]:
    yield from map(graph.sorted_edges, (True, False))
    yield from map(graph.field, (Field.FORM, Field.LEMMA, Field.UPOS, Field.XPOS, Field.FEATS, Field.MISC))


def _feature(of_parse: ParseFeatures, graph: Graph, name: str) -> Column:
    return graph.over_nodes(of_parse[name]()) if name in of_parse else graph.feature(name)
