import os
from itertools import product
from random import Random

import numpy as np

from core.parsers.voting import vote
from core.representations import convert
from core.treebank import Tree, Trees, read_text, read_treebank, write_treebank
from core.workspace.files import PML_SAMPLE, SAMPLE
from tests.core.representations.cases import arcs, named
from tests.trees import is_tree, treebank_of, with_mistakes
from tests.versions import written


def voted(*trees):
    return vote([Trees.of([arcs(tree) if isinstance(tree, str) else tree]) for tree in trees])[0]


def random_tree(random, size, roots=1):
    order, heads = random.sample(range(1, size + 1), size), [0] * (size + 1)
    for position, word in enumerate(order[roots:], roots):
        heads[word] = order[random.randrange(position)]
    return Tree(heads, ["", *random.choices("abc", k=size)])


def test_no_tree_has_more_votes():
    random = Random(1)
    for _ in range(400):
        size = random.randint(2, 5)
        voters = [random_tree(random, size, random.choice([1, 1, 2])) for _ in range(random.randint(3, 7))]
        several = 2 * sum(voter.heads.count(0) > 2 for voter in voters) > len(voters)
        choices = zip(*(voter.heads for voter in voters), strict=True)
        trees = [Tree(list(heads), []) for heads in product(*map(set, choices))]
        allowed = [tree.heads for tree in trees if is_tree(tree) and (several or tree.heads.count(0) == 2)]
        votes = [(np.array([voter.heads for voter in voters]) == heads).sum() for heads in allowed]
        assert votes[allowed.index(voted(*voters).heads)] == max(votes)


def test_labels_come_from_those_who_chose_the_head_and_ties_from_the_first():
    voters = ["0/root 1/obj 1/obl", "0/root 1/iobj 1/obj", "0/root 3/amod 1/obj"]
    assert voted(*voters) == arcs("0/root 1/obj 1/obj")
    assert voted(*reversed(voters)) == arcs("0/root 1/iobj 1/obj")
    assert voted("0/root 1/a", "2/b 0/root") == arcs("0/root 1/a")


def test_voters_without_a_tree_abstain():
    trees = Trees.of([arcs("0/root 1/a"), arcs("0/root")])
    partly = trees.with_sentences(np.array([1]), trees.select(np.array([1])).blank())
    result = vote([trees.blank(), trees.blank(), partly])
    assert result[0] == trees[0] and result.present.tolist() == [True, False]


def test_a_thousand_words_full_of_cycles():
    def voter(escape):
        """In each three words, two arcs of a cycle, and one that leads on."""
        heads = [
            min(word + 3, 1000) if word % 3 == escape else word + 1 if word % 3 else word - 2
            for word in range(1, 1000)
        ]
        return Tree([0, *heads, 0], ["", *"x" * 1000])

    result = voted(voter(0), voter(1), voter(2))
    assert is_tree(result) and result.heads.count(0) == 2


def test_the_command_inverts_each_file_and_outvotes_mistakes(treebench, tmp_path):
    gold, random = read_treebank(SAMPLE), Random(1)
    noisy = gold.with_trees(Trees.of(with_mistakes(tree, random, ["dep"]) for tree in gold.trees))
    undeclared = gold.with_trees(convert(gold, named("casehead_p")).trees)
    files = [tmp_path / name for name in "abc"]
    for path, parsed in zip(
        files, [convert(noisy, named("auxhead_f")), convert(gold, named("coordROW")), undeclared], strict=True
    ):
        write_treebank(parsed, path)
    assert "Pass -r" in treebench("vote", *files, fails=True).stderr
    result = read_text(treebench("vote", *files, "-r", "casehead_p", "--careful").stdout)
    assert not result.trees.differs_from(gold.trees).any() and result.header.representation is None


def test_the_command_is_repeatable(treebench, tmp_path):
    random, files = Random(3), [tmp_path / str(number) for number in range(12)]
    for path in files:
        write_treebank(treebank_of(*(random_tree(random, 8) for _ in range(100))), path)
    outputs = {treebench("vote", *files, env=os.environ | {"PYTHONHASHSEED": seed}).stdout for seed in "123"}
    assert len(outputs) == 1


def test_the_command_refuses_other_words_pml_and_broken_trees(treebench, tmp_path):
    other, broken = tmp_path / "other", tmp_path / "broken"
    write_treebank(treebank_of(arcs("0/root"), arcs("0/root 1/a")), other)
    broken.write_text(other.read_text().replace("1\ta", "2\ta"))
    assert "no text in common" in treebench("vote", SAMPLE, other, fails=True).stderr
    assert "no UD" in treebench("vote", PML_SAMPLE, PML_SAMPLE, fails=True).stderr
    assert "--skip-broken" in treebench("vote", other, broken, fails=True).stderr
    assert len(read_text(treebench("vote", other, broken, "--skip-broken").stdout)) == 1


def test_a_voter_abstains_where_it_lacks_a_sentence(treebench, tmp_path):
    versions = {
        "first": written("a: one two #obj", "b: three four #obj"),
        "second": written("b: three four #obl", "c: five", "a: one two #obl"),
        "third": written("b: three four #obl"),
    }
    for name, text in versions.items():
        (tmp_path / name).write_text(text)
    result = treebench("vote", *(tmp_path / name for name in versions))
    assert [tree.labels[1] for tree in read_text(result.stdout).trees] == ["obj", "obl"]
    assert "no tree for 1 of the 2 sentences" in result.stderr and "Left out 1 of the 3" in result.stderr
