import json
import random

import numpy as np
import pytest

from core.errors import FileError
from core.suspects import find_suspects
from core.suspects.ranking import _fits_alone, rank
from core.treebank import Tree, Trees, read_text, read_treebank
from core.workspace.files import PML_SAMPLE
from tests.planted import WRONG_HEAD, WRONG_LABEL, simple_text


def test_the_command_finds_both_errors_and_keeps_the_sentences_numbers(treebench, tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_text("1\tlater\t_\t_\t_\t_\t_\t_\t_\t_\n\n" + simple_text())
    result = treebench("suspect", path, "--json", "--skip-broken")
    found = {each["sentence"] - 2: each for each in json.loads(result.stdout)["suspects"]}
    assert found.keys() == {WRONG_HEAD, WRONG_LABEL}
    assert found[WRONG_HEAD] == {
        "sentence": WRONG_HEAD + 2,
        "sent_id": f"s{WRONG_HEAD}",
        "word": 4,
        "form": "the",
        "gold": {"head": 3, "label": "det"},
        "suggested": {"head": 5, "label": "det"},
        "votes": 5,
    }
    assert found[WRONG_LABEL]["suggested"] == {"head": 3, "label": "obj"}
    assert "their own mistakes" in result.stderr


@pytest.mark.parametrize(
    ("treebank", "message"),
    [
        (lambda: read_treebank(PML_SAMPLE), "PML"),
        (lambda: read_text(""), "No sentence has a tree"),
        (lambda: read_text("1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n\n"), "No sentence has a tree"),
        (lambda: read_text("1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n\n" * 50), "need 20 different .* has 1"),
    ],
)
def test_treebanks_with_nothing_to_learn_from(treebank, message):
    with pytest.raises(FileError, match=message):
        find_suspects(treebank(), 10)


def test_a_slip_of_gold_ranks_above_a_slip_of_the_parsers():
    gold = read_text(simple_text())
    trees = list(read_text(simple_text(errors=False)).trees)
    trees[0].labels[5] = "iobj"
    parsed = Trees.of(trees)
    trees[1].labels[2] = "obj"  # a minority
    words, votes = rank(gold, parsed, [parsed, parsed, Trees.of(trees)])
    places = [gold.trees.locate(word) for word in words]
    assert set(places[:2]) == {(WRONG_HEAD, 4), (WRONG_LABEL, 5)}
    assert places[2:] == [(0, 5)] and votes.tolist() == [3, 3, 3]


def test_an_arc_fits_alone_if_it_leaves_a_tree_with_the_same_root():
    chance = random.Random(1)

    def tree(size):
        order, heads = chance.sample(range(1, size + 1), size), [0] * (size + 1)
        for place, word in enumerate(order[1:], 1):
            heads[word] = chance.choice(order[:place])
        return Tree(heads, [""] * (size + 1))

    sizes = [chance.randint(1, 9) for _ in range(60)]
    gold, voted = (Trees.of(map(tree, sizes)) for _ in range(2))
    for word, fits in enumerate(_fits_alone(gold, voted, np.arange(sum(sizes)))):
        heads = gold.heads.copy()
        heads[word] = voted.heads[word]
        is_tree = Trees(gold.starts, heads, gold.labels).depths().min() > 0
        assert fits == (is_tree and np.array_equal(heads == 0, gold.heads == 0))


def test_planted_errors_leave_trees_and_change_one_thing_each(data):
    from benchmarks.planting import Planter

    clean = read_treebank(data / "pud" / "de.conllu.xz").select(np.arange(300))
    spoilt, planted = Planter(clean).plant(0.01, 1)
    assert len(planted) == round(clean.word_count / 100) and spoilt.trees.depths().min() > 0
    changed = {
        "head": spoilt.trees.heads != clean.trees.heads,
        "label": ~spoilt.trees.labels.agrees_with(clean.trees.labels),
    }
    for kind, words in changed.items():
        assert np.flatnonzero(words).tolist() == sorted(word for word in planted if planted[word] == kind)
