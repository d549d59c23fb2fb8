from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from core.drawing.diagram import Mark, arcs_of, is_right_to_left, overlay, words_of
from core.drawing.layout import Box, lay_out
from core.treebank import read_treebank
from tests.trees import LABELS, treebank_of, trees


def measure(text, kind):
    return 0.55 * kind.value * len(text)


def lines(arc):
    top, bottom = sorted((arc.y, arc.foot))
    left, right = sorted((arc.head_x, arc.dependent_x))
    rises = [Box(x - 0.5, top, x + 0.5, bottom) for x in {left, right}]
    return [*rises, Box(left, arc.y - 0.5, right, arc.y + 0.5)]


def check(layout, projective=False):
    for one, other in combinations(layout.nodes, 2):
        assert not one.box.overlaps(other.box)
    for one, other in combinations(layout.arcs, 2):
        assert not one.label_box.overlaps(other.label_box)
        for label, passing in ((one, other), (other, one)):
            assert not any(label.label_box.overlaps(line) for line in lines(passing))
        if one.foot == other.foot:
            ends = [{arc.head_x, arc.dependent_x} for arc in (one, other)]
            assert min(abs(x - y) for x in ends[0] for y in ends[1]) > 6
        if projective:
            assert not any(line.overlaps(crossing) for line in lines(one) for crossing in lines(other))
    for arc in layout.arcs:
        box = arc.label_box
        assert layout.bounds.contains(box.left, box.top) and layout.bounds.contains(box.right, box.bottom)
        assert (layout.word_at(arc.label_x, arc.y) or 0) == layout.nodes[arc.arc.dependent - 1].node.word


@given(st.data(), st.integers(1, 10), st.booleans())
def test_any_two_trees_share_their_words_and_nothing_overlaps(data, size, mirrored):
    one, other = (data.draw(trees([*LABELS, "dep:nsubj-coord:punct"], size)) for _ in range(2))
    words = words_of(treebank_of(one)[0])._replace(right_to_left=mirrored)
    first, second = words._replace(arcs=arcs_of(one, other, Mark.PARSER)), words._replace(arcs=arcs_of(other))
    layouts = lay_out([first, second, overlay(first, second)], measure)
    assert layouts[0].nodes == layouts[1].nodes == layouts[2].nodes
    places = [node.x for node in layouts[0].nodes]
    assert places == sorted(places, reverse=mirrored)
    check(layouts[0], projective=not one.nonprojective_words())
    check(layouts[1])
    check(layouts[2])


def test_real_sentences(data):
    for name, mirrored in (("pud/ar.conllu.xz", True), ("pud/ja.conllu.xz", False)):
        treebank = read_treebank(data / name)
        for sentence in map(treebank.__getitem__, range(25)):
            diagram = words_of(sentence)._replace(arcs=arcs_of(sentence.tree))
            assert diagram.right_to_left == mirrored
            check(lay_out([diagram], measure)[0], projective=not sentence.tree.nonprojective_words())


def test_a_latin_name_does_not_turn_a_hebrew_sentence_round():
    assert is_right_to_left(["Google", "היא", "חברה", "."]) and not is_right_to_left(["the", "word", "שלום"])
