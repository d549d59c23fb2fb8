import random

import pytest

from core.editing import arcs
from core.editing.annotation import annotation_of, with_arcs, with_values
from core.editing.carrying import Cycle, NoWayBack, changed_in
from core.editing.enhanced import stale_words, with_fresh_deps
from core.editing.values import cleaned
from core.errors import TreebenchError
from core.representations import Catalogue
from core.treebank import Field, Tree, read_text, read_treebank
from core.workspace.files import SAMPLE
from tests.trees import conllu

HAPPY = read_text(
    conllu("Ann/PROPN/4/nsubj is/AUX/4/cop very/ADV/4/advmod happy/ADJ/0/root now/ADV/4/advmod")
)[0]


def named(name):
    return Catalogue().representation(name, "ud2")


def one_rooted_tree(chance, size):
    order, heads = chance.sample(range(1, size + 1), size), [0] * (size + 1)
    for position, word in enumerate(order[1:], 1):
        heads[word] = chance.choice(order[:position])
    return Tree(heads, ["", *(chance.choice("abc") if head else "root" for head in heads[1:])])


def is_one_tree(tree):
    return len(tree.preorder()) == len(tree.heads) and tree.heads[1:].count(0) == 1


def test_reversing_rooting_and_taking_linked_arcs_always_leave_one_tree():
    chance = random.Random(1)
    for _ in range(3000):
        size = chance.randint(1, 9)
        tree, other, word = (
            one_rooted_tree(chance, size),
            one_rooted_tree(chance, size),
            chance.randint(1, size),
        )
        reversed_ = arcs.reverse(tree, word)
        assert is_one_tree(reversed_)
        if head := tree.heads[word]:
            assert reversed_.heads[head] == word and arcs.reverse(reversed_, head) == tree
        rooted = arcs.make_root(tree, word)
        assert is_one_tree(rooted) and rooted.arc(word) == (0, "root")
        taken = arcs.take(tree, other, arcs.linked_words(tree, other, word))
        assert is_one_tree(taken) and taken.arc(word) == other.arc(word)


def test_linked_arcs_are_the_reversed_pair_and_its_dependents_but_no_other_error():
    parsed = Tree([0, 2, 0, 5, 2, 2], ["", "nsubj", "root", "advmod", "xcomp", "advmod"])
    assert all(arcs.linked_words(HAPPY.tree, parsed, word) == [1, 2, 4, 5] for word in (1, 2, 4, 5))
    assert arcs.linked_words(HAPPY.tree, parsed, 3) == [3]


def test_an_edit_in_another_representation_is_stored_in_ud():
    # Under cophead_f, "now" hangs on the copula; making it the subject there does so in UD.
    tree = changed_in(named("cophead_f"), HAPPY, 5, lambda tree: arcs.relabel(tree, 5, "obl"))
    assert tree.arc(5) == (4, "obl")
    tree = changed_in(named("cophead_f"), HAPPY, 2, lambda tree: arcs.relabel(tree, 2, "ccomp"))
    assert (tree.arc(4), tree.arc(2)) == ((0, "ccomp"), (4, "cop"))


def test_cycles_and_arcs_that_do_not_come_back_are_refused():
    with pytest.raises(Cycle, match="“Ann” is below “happy”"):
        changed_in(named("ud"), HAPPY, 4, lambda tree: arcs.attach(tree, 4, 1))
    with pytest.raises(NoWayBack, match="come back as nsubj of “is”"):
        changed_in(named("cophead_f"), HAPPY, 1, lambda tree: arcs.attach(tree, 1, 4))


@pytest.mark.parametrize(
    "name", ["cophead_f+casehead_p", "coordROW+pmcDEFAULT+xpredDEFAULT", "split_tag", "proj"]
)
def test_an_accepted_edit_shows_its_own_arc_and_is_a_tree_in_ud(name):
    chance, representation, accepted = random.Random(2), named(name), 0
    for sentence in list(read_treebank(SAMPLE))[:300]:
        word, head = (chance.randint(1, len(sentence)) for _ in "12")
        shown = representation.apply(sentence.tree, sentence).tree
        try:
            tree = changed_in(representation, sentence, word, lambda tree: arcs.attach(tree, word, head))  # noqa: B023
        except (Cycle, NoWayBack):
            continue
        accepted += 1
        assert len(tree.preorder()) == len(tree.heads)
        assert representation.apply(tree, sentence).tree.arc(word) == (head, shown.labels[word])
    assert accepted > 20


def test_deps_goes_stale_and_is_renewed_with_its_other_arcs():
    old = with_values(
        annotation_of(HAPPY), {(1, Field.DEPS): "4:nsubj|10:nsubj:xsubj", (5, Field.DEPS): "4:advmod:x"}
    )
    new = with_arcs(old, arcs.attach(arcs.relabel(HAPPY.tree, 1, "obj"), 5, 3))
    assert stale_words(old, new) == [1, 5]
    fresh = with_fresh_deps(old, new, [1, 5])
    assert [fresh[0][Field.DEPS], fresh[4][Field.DEPS]] == ["4:obj|10:nsubj:xsubj", "3:advmod:x"]
    assert stale_words(old, fresh) == []


def test_typed_values_are_tidied_or_refused():
    assert cleaned(Field.FEATS, " Number=Sing | case=Nom|") == "case=Nom|Number=Sing"
    assert (cleaned(Field.LEMMA, "New York"), cleaned(Field.XPOS, " ")) == ("New York", "_")
    for field, typed in [
        (Field.LEMMA, "a\tb"),
        (Field.DEPREL, "a b"),
        (Field.FEATS, "Sing"),
        (Field.DEPS, "nsubj"),
    ]:
        with pytest.raises(TreebenchError):
            cleaned(field, typed)
