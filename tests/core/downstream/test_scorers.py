"""The product counts for itself; these libraries say what the totals must be."""

import random

import numpy as np
import pytest
from nervaluate import Evaluator
from scorch import scores as scorch

from core.downstream.annotations import Mention, entities_from_tags, scored_chains
from core.downstream.coreference.metrics import count_chains
from core.downstream.corpus import Part
from core.downstream.outcomes import count_matches
from core.downstream.summary import scores
from core.treebank import read_text
from tests.trees import conllu

TAGS = ["O", "O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


@pytest.mark.parametrize("seed", range(5))
def test_entity_scores_equal_nervaluate(seed):
    generator = random.Random(seed)
    gold = [generator.choices(TAGS, k=9) for _ in range(40)]
    predicted = [[generator.choice(TAGS) if generator.random() < 0.2 else tag for tag in own] for own in gold]
    part = Part(read_text(conllu(*["w/X/0/root"] * len(gold))))
    claims = (
        [(n, entity) for n, tags in enumerate(own) for entity in entities_from_tags(tags)]
        for own in (gold, predicted)
    )
    ours = scores(np.sum(count_matches(part, *claims), axis=0))[:, 0] / 100
    theirs = Evaluator(gold, predicted, tags=["PER", "LOC"], loader="list").evaluate()["overall"]["strict"]
    assert ours == pytest.approx([theirs.precision, theirs.recall, theirs.f1])


def random_chains(generator, sentence):
    chains = [[] for _ in range(4)]
    for word in generator.sample(range(1, 15), 10):
        generator.choice(chains).append(Mention(sentence, word, word, word))
    return scored_chains(map(tuple, chains))


@pytest.mark.parametrize("seed", range(5))
def test_coreference_scores_equal_scorch(seed):
    generator = random.Random(seed)
    passages = [(random_chains(generator, n), random_chains(generator, n)) for n in range(12)]
    precision, recall, f1 = scores(np.sum([count_chains(*pair) for pair in passages], axis=0)) / 100
    sets = [[{m.identity for m in chain} for pair in passages for chain in pair[side]] for side in (0, 1)]
    theirs = [scorch.muc(*sets), scorch.b_cubed(*sets), scorch.detailed_blanc(*sets)[0]]
    assert np.column_stack([recall, precision, f1]) == pytest.approx(np.array(theirs))


def test_a_repeated_mention_stays_in_its_first_chain_and_singletons_go():
    a, b, c = (Mention(0, word, word, word) for word in (1, 2, 3))
    assert scored_chains([(b, a), (Mention(0, 1, 2, 2), c)]) == ((a, b),)
