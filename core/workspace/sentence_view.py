"""One sentence in all its forms. Each is worked out when first asked for."""

from functools import cached_property

import numpy as np

from core.evaluation.blame import Blame
from core.evaluation.evaluation import Evaluation, evaluate
from core.evaluation.scores import Scoring
from core.representations import Explanation, Representation
from core.treebank import Tree, Treebank
from core.treebank.pairing import UNPAIRED
from core.workspace.own_sentences import OwnSentences
from core.workspace.parse import Parse


class SentenceView:
    def __init__(self, gold: Treebank, index: int, parse: Parse | None, scoring: Scoring) -> None:
        self.index, self.parse, self.scoring = index, parse, scoring
        self.has_ud = gold.source != "pml"
        self._alone = gold.select(np.array([index]))
        self._parsed = parse.trees.select(np.array([index])) if parse else None
        self.sentence = self._alone[0]
        self._converted: dict[tuple[Representation, bool], Tree] = {}
        self.gold = None if self.sentence.problem else self.sentence.tree
        self.raw = self._parsed[0] if self._parsed and self._parsed.present[0] else None  # the parser's own
        retokenised = parse and parse.pairing and index in parse.pairing.overlaps
        self.own_sentences = OwnSentences(gold, index, parse, scoring) if parse and retokenised else None

    @property
    def unfinished_parse(self) -> Tree | None:
        """Such arcs as the parse has, where some of its heads are still `_`."""
        pairing = self.parse and self.parse.pairing
        if not pairing or (partner := int(pairing.partners[self.index])) == UNPAIRED:
            return None
        sentence = pairing.parsed[partner]
        return sentence.written_arcs() if sentence.problem and sentence.problem.unfinished else None

    def gold_in(self, representation: Representation) -> Tree:
        assert self.gold
        return self._in(representation, self.gold)

    def first_change(self, representation: Representation) -> int:
        """The ID of the first word that the representation gives another head, or else another label."""
        assert self.gold
        tree = self.gold_in(representation)
        moved = (word for word in tree.words if tree.heads[word] != self.gold.heads[word])
        return next(moved, 0) or next(
            (word for word in tree.words if tree.arc(word) != self.gold.arc(word)), 0
        )

    @cached_property
    def inverted(self) -> Tree:
        assert self.parse and self.raw
        return self.parse.representation.invert(self.raw, self.sentence)

    def parse_in(self, representation: Representation) -> Tree:
        assert self.parse and self.raw
        if representation.name == self.parse.representation.name:
            return self.raw
        return self._in(representation, self.inverted)

    def _in(self, representation: Representation, ud: Tree) -> Tree:
        key = representation, ud is self.gold
        if key not in self._converted:
            self._converted[key] = representation.apply(ud, self.sentence).tree
        return self._converted[key]

    @cached_property
    def _evaluation(self) -> Evaluation | None:
        if not (self.parse and self._parsed and self.gold and self.raw):
            return None
        return evaluate(self._alone, self._parsed, self.parse.representation, self.scoring)

    @cached_property
    def blame(self) -> list[Blame]:
        """By word ID."""
        found = self._evaluation.blame.tolist() if self._evaluation else [Blame.UNSCORED] * len(self.sentence)
        return [Blame.UNSCORED, *map(Blame, found)]

    @cached_property
    def carriers(self) -> list[int]:
        """By word ID, in the parse's representation."""
        return (
            [0, *(self._evaluation.carriers + 1).tolist()]
            if self._evaluation
            else list(range(len(self.blame)))
        )

    @cached_property
    def explanations(self) -> dict[int, Explanation]:
        """By word ID."""
        found = self._evaluation.explanations if self._evaluation else {}
        return {number + 1: explanation for number, explanation in found.items()}

    def culprit_of(self, word: int) -> int:
        return self.explanations[word].culprit if word in self.explanations else 0

    def words_involved(self, word: int) -> list[int]:
        """The word, and then the others that one needs to see to understand its arc; 0 stands for none."""
        trees = [self.gold, self.inverted if self.raw and self.has_ud else self.raw]
        return [word, self.culprit_of(word), *(tree.heads[word] for tree in trees if tree)]
