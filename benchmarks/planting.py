"""Plausible errors for a treebank. Only the benchmark knows of them; the ranking does not.

A parser that is trained on half of the clean treebank shows which labels are confused in which
construction. It never chooses the words.
"""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from core.parsers.runs import Recipe, deal_folds, train_and_parse
from core.representations import Catalogue
from core.treebank import Field, Tree, Treebank, Trees, base

USUAL = 0.05  # a new head's tag and side have at least this share of the arcs with the word's tag and label
OFTEN = 2  # confusions; once is chance


class Place(NamedTuple):
    """What an arc looks like to an annotator."""

    tag: str
    label: str
    head_tag: str
    head_is_before: bool


Kind = tuple[Place, str | None]  # with the wrong label, or None for a wrong head


class Planter:
    def __init__(self, clean: Treebank) -> None:
        self.clean, self.tags = clean, [sentence.fields(Field.UPOS) for sentence in clean]
        self.words_at: dict[Place, list[tuple[int, int]]] = defaultdict(list)  # by sentence and ID
        for index, (tree, tags) in enumerate(zip(clean.trees, self.tags, strict=True)):
            for word in tree.words:
                if tree.heads[word] > 0 and tags[word] != "PUNCT":
                    self.words_at[_place(tree, tags, word, tree.heads[word])].append((index, word))
        counts = {place: len(words) for place, words in self.words_at.items()}
        totals: Counter[tuple[str, str]] = Counter()
        for place, count in counts.items():
            totals[place[:2]] += count
        self.usual = {
            place for place, count in counts.items() if count >= max(USUAL * totals[place[:2]], OFTEN)
        }
        self.everywhere = list(Counter(counts).elements())
        self.mistaken: dict[str, list[Place]] = {"head": [], "label": []}
        self.confusions: dict[Place, list[str]] = defaultdict(list)
        for (place, label), count in Counter(_mistakes(clean, self.tags)).items():
            if place in counts and label is None:
                self.mistaken["head"] += [place] * count
            elif place in counts and label and count >= OFTEN and place._replace(label=label) in counts:
                self.mistaken["label"] += [place] * count
                self.confusions[place] += [label] * count

    def plant(self, share: float, seed: int, hard: bool = False) -> tuple[Treebank, dict[int, str]]:
        """The treebank with errors, half of each kind, and "head" or "label" by word number.

        Any word that allows a plausible error is as likely as another. If `hard`, errors gather instead in
        the constructions that the parser gets wrong, in proportion to its mistakes.
        """
        chance, trees = random.Random(seed), list(self.clean.trees)
        planted: dict[int, str] = {}
        while len(planted) < round(share * self.clean.word_count):
            kind = ("head", "label")[len(planted) % 2]
            place = chance.choice(self.mistaken[kind] if hard else self.everywhere)
            index, word = chance.choice(self.words_at[place])
            tree, number = trees[index], int(self.clean.trees.starts[index]) + word - 1
            if number in planted:
                continue
            if kind == "label" and place in self.confusions:
                tree.labels[word], planted[number] = chance.choice(self.confusions[place]), kind
            elif kind == "head" and (heads := self._likely_heads(tree, self.tags[index], word)):
                tree.heads[word], planted[number] = chance.choice(heads), kind
        return self.clean.with_trees(Trees.of(trees)), planted

    def _likely_heads(self, tree: Tree, tags: list[str], word: int) -> list[int]:
        return [head for head in _neighbours(tree, word) if _place(tree, tags, word, head) in self.usual]


def _place(tree: Tree, tags: list[str], word: int, head: int) -> Place:
    return Place(tags[word], tree.labels[word], tags[head], head < word)


def _mistakes(clean: Treebank, tags: list[list[str]]) -> list[Kind]:
    folds = deal_folds(clean, 2)
    held_out = np.flatnonzero(folds == 1)
    recipe = Recipe(Catalogue().representation("ud", clean.source), settings={"tagger": False}, seed=0)
    parsed = train_and_parse(clean.select(np.flatnonzero(folds == 0)), clean.select(held_out), recipe).trees
    found: list[Kind] = []
    for index, guess in zip(held_out.tolist(), parsed, strict=True):
        tree = clean.trees[index]
        for word in tree.words:
            place = _place(tree, tags[index], word, tree.heads[word])
            if guess.heads[word] != tree.heads[word]:
                found.append((place, None))
            elif base(guess.labels[word]) != base(tree.labels[word]):
                found.append((place, guess.labels[word]))
    return found


def _neighbours(tree: Tree, word: int) -> list[int]:
    """The head's head and the word's siblings, where no arcs come to cross. Neither can make a cycle."""
    head, crossing = tree.heads[word], set(tree.nonprojective_words())
    near = [tree.heads[head], *tree.dependents()[head]]

    def fits(new: int) -> bool:
        moved = Tree([*tree.heads[:word], new, *tree.heads[word + 1 :]], tree.labels)
        return set(moved.nonprojective_words()) <= crossing

    return [new for new in near if new not in (0, word) and fits(new)]
