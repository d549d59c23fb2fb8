"""A parser's own sentences over a gold sentence that it tokenises or splits differently."""

import numpy as np

from core.drawing.diagram import Arc, Diagram, Mark, Node, arcs_of, words_of
from core.evaluation.scores import Scoring
from core.representations import Representation
from core.treebank import Sentence, Tree, Treebank
from core.treebank.pairing import UNPAIRED
from core.treebank.sentence import MultiwordToken
from core.workspace.parse import Parse

_ROOT = -2  # as a head: neither a word nor UNPAIRED


class OwnSentences:
    def __init__(self, gold: Treebank, index: int, parse: Parse, scoring: Scoring) -> None:
        assert parse.pairing
        self.gold, self.index, self.trained, self.scoring = gold, index, parse.representation, scoring
        parsed, own = parse.pairing.parsed, parse.pairing.overlaps[index]
        self.sentences = list(parsed.select(np.array(own)))
        words = slice(parsed.trees.starts[own.start], parsed.trees.starts[own.stop])
        self.links: list[int] = parse.pairing.links[words].tolist()

    def diagram(self, shown: Representation) -> Diagram:
        """They stand side by side. A word has the ID of the word on show that it is aligned with, or 0."""
        first, after = self.gold.trees.starts[self.index : self.index + 2].tolist()
        ids = [link - first + 1 if first <= link < after else 0 for link in self.links]
        expected = self._gold_arcs(shown)
        nodes: list[Node] = []
        arcs: list[Arc] = []
        tokens: list[MultiwordToken] = []
        for sentence in self.sentences:
            words, offset = words_of(sentence), sentence.first
            nodes += [node._replace(word=ids[offset + node.word - 1]) for node in words.nodes]
            tokens += [
                each._replace(first=each.first + offset, last=each.last + offset) for each in words.tokens
            ]
            for arc in arcs_of(self._tree(sentence, shown)):
                placed = arc._replace(head=arc.head and arc.head + offset, dependent=arc.dependent + offset)
                arcs.append(placed if sentence.problem else self._marked(placed, expected, shown))
        return Diagram(
            tuple(nodes), tuple(arcs), tuple(tokens), words_of(self.gold[self.index]).right_to_left
        )

    def _tree(self, sentence: Sentence, shown: Representation) -> Tree:
        if sentence.problem:
            return sentence.written_arcs()
        if shown.name == self.trained.name:
            return sentence.tree
        return shown.apply(self.trained.invert(sentence.tree, sentence), sentence).tree

    def _gold_arcs(self, shown: Representation) -> dict[int, tuple[int, str]]:
        """By word number, also in the gold sentences next door that these reach into."""
        arcs: dict[int, tuple[int, str]] = {}
        linked = [link for link in self.links if link != UNPAIRED]
        first, last = (self.gold.trees.locate(pick(linked))[0] for pick in (min, max)) if linked else (0, -1)
        for index in range(first, last + 1):
            sentence, before = self.gold.select(np.array([index]))[0], int(self.gold.trees.starts[index]) - 1
            if not sentence.problem:
                heads, labels = tree = shown.apply(sentence.tree, sentence).tree
                arcs |= {
                    before + w: (before + heads[w] if heads[w] else _ROOT, labels[w]) for w in tree.words
                }
        return arcs

    def _marked(self, arc: Arc, expected: dict[int, tuple[int, str]], shown: Representation) -> Arc:
        word = self.links[arc.dependent - 1]
        if word == UNPAIRED:
            return arc._replace(mark=Mark.DIFFERENT, head_marked=True, label_marked=True)
        if word not in expected:
            return arc
        (head, label), key = expected[word], str if self.scoring.subtypes else shown.without_subtypes
        wrong = head != (self.links[arc.head - 1] if arc.head else _ROOT), key(label) != key(arc.label)
        return (
            arc._replace(mark=Mark.DIFFERENT, head_marked=wrong[0], label_marked=wrong[1])
            if any(wrong)
            else arc
        )
