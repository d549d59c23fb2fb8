"""Parse a treebank by cross-validation in several representations, and let the parsers vote."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.errors import FileError
from core.parsers.cache import ResultCache
from core.parsers.runs import FOLDS, Recipe, cross_validate, first_occurrences
from core.parsers.voting import vote
from core.progress import SILENT, Progress
from core.representations import Catalogue, invert
from core.suspects.ranking import rank
from core.treebank import Field, Ints, Treebank, Trees

# They differ much, so they seldom share a mistake.
VOTERS = (
    "ud",
    "auxhead_f+casehead_f+cophead_f+markhead_f",
    "casehead_p+markhead_p+coordROW",
    "split_ftag",
    "auxhead_p+casehead_p+cophead_p+markhead_p",
)
FEWEST_SENTENCES = 20
FEW_WORDS = 10_000
NO_VOTE_IN_PML = "The parsers vote in UD, which a PML treebank lacks. Look for suspects in its UD version."


class Suspect(NamedTuple):
    sentence: int
    word: int  # its ID
    gold: tuple[int, str]  # head and label
    suggested: tuple[int, str]
    votes: int


@dataclass(frozen=True, eq=False)
class Suspects:
    """The most suspect first."""

    words: Ints  # numbered across the treebank
    votes: Ints  # for each of those, the parsers that made the suggested arc
    gold: Trees  # as it was when it was judged
    voted: Trees  # in UD; it has every suggested arc

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, place: int) -> Suspect:
        sentence, word = self.gold.locate(int(self.words[place]))
        arcs = self.gold[sentence].arc(word), self.voted[sentence].arc(word)
        return Suspect(sentence, word, *arcs, int(self.votes[place]))


def find_suspects(
    gold: Treebank, top: int, cache: ResultCache | None = None, progress: Progress = SILENT
) -> Suspects:
    """`gold` is in UD. Sentences without a tree are parsed, but not judged."""
    annotated = np.flatnonzero(gold.trees.present)
    judged, twins = gold.select(annotated), first_occurrences(gold)
    _check(judged, len(np.unique(twins[annotated])), progress)
    settings = {"tagger": bool(gold.column(Field.UPOS).test("_".__eq__).any())}
    parses = []
    for seed, name in enumerate(VOTERS, 1):
        start, end = (0.96 * done / len(VOTERS) for done in (seed - 1, seed))
        part = progress.part(start, end, f"Parser {seed} of {len(VOTERS)}. ")
        recipe = Recipe(Catalogue().representation(name, gold.source), settings=settings, seed=seed)
        output = cross_validate(gold, recipe, cache, part, _shuffled_folds(twins, annotated, seed))
        parses.append(invert(gold, recipe.representation, output.trees))
    voted = vote(parses, progress.part(0.96, 0.99))
    progress.update(0.99, "Ranking")
    words, votes = rank(judged, voted.select(annotated), [parse.select(annotated) for parse in parses])
    return Suspects(gold.trees.words_of(annotated)[words[:top]], votes[:top], gold.trees, voted)


def _check(judged: Treebank, different_sentences: int, progress: Progress) -> None:
    if judged.source == "pml":
        cause = NO_VOTE_IN_PML
    elif not len(judged):
        cause = "No sentence has a tree, so there is no gold to suspect."
    elif different_sentences < FEWEST_SENTENCES:
        cause = (
            f"The parsers need {FEWEST_SENTENCES} different sentences with trees to learn from, "
            f"and it has {different_sentences}."
        )
    else:
        if judged.word_count < FEW_WORDS:
            progress.warn(
                f"The parsers have only {judged.word_count:,} words to learn from, "
                "so most suspects will be their own mistakes."
            )
        return
    raise FileError(judged.name, None, cause)


def _shuffled_folds(twins: Ints, annotated: Ints, seed: int) -> Ints:
    """Unlike a parser that is to be scored, these should know the habits of a sentence's own document."""
    firsts = np.random.default_rng(seed).permutation(np.unique(twins[annotated]))
    folds = np.zeros(len(twins), int)
    folds[firsts] = np.arange(len(firsts)) % FOLDS
    return folds[twins]
