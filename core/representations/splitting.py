"""Split labels by a tag or lemma, as in `obl@in`, and merge them again afterwards."""

import re
from collections.abc import Callable
from functools import cache

from core.representations.marks import Marks
from core.representations.step import Applied, Choice, Explainer, OneSwitchFamily, Step, Switch
from core.treebank import Field, Sentence, Tree

SPLIT = Marks("@")

# UD's tags, and the Latvian Treebank's for prepositions, conjunctions and particles.
FUNCTION_TAGS = frozenset({"ADP", "AUX", "CCONJ", "CONJ", "PART", "SCONJ", "s", "c", "q"})
# Labels by which an adposition or subordinator hangs on its word, and by which its word hangs on it.
_BELOW_ITS_WORD = re.compile(r"((ph)?dep\^*:)?(case|mark)\b|subrCl:conj")
_ABOVE_ITS_WORD = re.compile(r"((ph)?dep\^*:)?(pcomp|clause)\b|(xPrep|xSimile):basElem|subrCl:pred")

MarkFinder = Callable[[Tree, Sentence], list[str]]  # by word ID; empty for a label that is not split


class Splitting(Step):
    causes = {}  # noqa: RUF012

    def __init__(self, find_marks: MarkFinder) -> None:
        self.find_marks = find_marks
        self.add = cache(SPLIT.add)

    def apply(self, tree: Tree, sentence: Sentence) -> Applied:
        labels = list(map(self.add, tree.labels, self.find_marks(tree, sentence)))
        return Applied(Tree(tree.heads, labels), list(range(len(labels))))

    def invert(self, tree: Tree, sentence: Sentence) -> Tree:
        return Tree(tree.heads, [SPLIT.split(label)[0] for label in tree.labels])

    def explainer(self, gold: Tree, parsed: Tree, sentence: Sentence) -> Explainer:
        raise AssertionError("Merging can forgive an error, but a right label stays right.")

    def without_subtypes(self, label: str, earlier: Callable[[str], str]) -> str:
        label, mark = SPLIT.split(label)
        return SPLIT.add(earlier(label), mark)

    def introduces(self, label: str) -> bool:
        return bool(SPLIT.split(label)[1])


def _own_tags(tree: Tree, sentence: Sentence) -> list[str]:
    return sentence.fields(Field.UPOS)


def _own_lemmas(tree: Tree, sentence: Sentence) -> list[str]:
    tags = sentence.fields(Field.UPOS)
    return [_lemma(sentence, word) if tag in FUNCTION_TAGS else "" for word, tag in enumerate(tags)]


def _of_function_word(describe: Callable[[Sentence, int], str]) -> MarkFinder:
    def find_marks(tree: Tree, sentence: Sentence) -> list[str]:
        marks = [""] * len(tree.heads)
        for word in reversed(tree.words):  # so that the first of several function words has the last say
            head, label = tree.arc(word)
            if head and _BELOW_ITS_WORD.match(label):
                marks[head] = describe(sentence, word)
            elif head and _ABOVE_ITS_WORD.match(label):
                marks[word] = describe(sentence, head)
        return marks

    return find_marks


def _lemma(sentence: Sentence, word: int) -> str:
    lemma = sentence.field(word, Field.LEMMA)
    return (sentence.field(word, Field.FORM) if lemma == "_" else lemma).lower()


def _fine_tag(sentence: Sentence, word: int) -> str:
    tag = sentence.field(word, Field.XPOS)
    return sentence.field(word, Field.UPOS) if tag == "_" else tag


_CHOICES = {
    Choice("split_tag", "tag", "Every label gains its word’s UPOS."): _own_tags,
    Choice("split_lemma", "lemma", "A function word’s label gains its lemma."): _own_lemmas,
    Choice(
        "split_ftag", "f.tag", "A label gains the tag of its word’s adposition or subordinator."
    ): _of_function_word(_fine_tag),
    Choice(
        "split_flemma", "f.lem", "A label gains the lemma of its word’s adposition or subordinator."
    ): _of_function_word(_lemma),
}

FAMILY = OneSwitchFamily(
    Switch(
        "split",
        "Labels and crossings",
        "Split labels",
        "Refine labels for the parser, and merge them again afterwards.",
        tuple(_CHOICES),
        "live/VERB/0/root in/ADP/3/case Riga/PROPN/1/obl",
    ),
    lambda part: Splitting(next(find for choice, find in _CHOICES.items() if choice.part == part)),
)
