from itertools import combinations

import conllu
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.drawing.branches import top_down
from core.drawing.diagram import Arc, EmptyNode, Mark, arcs_of, words_of
from core.drawing.geometry import Box
from core.drawing.layout import lay_out
from core.drawing.look import Look
from core.drawing.motion import between
from core.drawing.shapes import Text, shapes_of
from core.evaluation.scores import Scoring
from core.representations import Catalogue
from core.treebank import Tree, read_text, read_treebank
from core.workspace.looks import dressed
from core.workspace.panes import overlaid, panes_of
from core.workspace.parse import Parse
from core.workspace.sentence_view import SentenceView
from tests.core.drawing.test_layout import check, measure
from tests.trees import treebank_of, trees

GAPPED = """\
1	Ann	Ann	PROPN	NNP	Number=Sing	3	nsubj	3:nsubj	_
2	is	be	AUX	VBZ	Mood=Ind|Tense=Pres	3	cop	3:cop	_
3	tall	tall	ADJ	JJ	_	0	root	0:root	_
4	Bo	Bo	PROPN	NNP	_	3	conj	4.1:nsubj	_
4.1	tall	tall	ADJ	JJ	_	_	_	3:conj:and	_
5	too	too	ADV	RB	_	4	orphan	4.1:advmod	_
"""
EVERYTHING = Look(*[True] * len(Look._fields))


def panes(treebank, look, name="ud", parsed=False, phrases=False):
    shown = Catalogue().representation(name, treebank.source)
    parse = Parse("p", Catalogue().representation("ud", "ud2"), treebank.trees) if parsed else None
    view = SentenceView(treebank, 0, parse, Scoring())
    return [pane for row in dressed(panes_of(view, shown, None, phrases), view, look) for pane in row]


def enhanced(diagram):
    return {arc[:3] for arc in diagram.arcs if arc.mark is Mark.ENHANCED}


def test_the_enhanced_graph_belongs_to_gold_in_ud_and_all_panes_still_line_up():
    shown = panes(read_text(GAPPED), Look(enhanced=True), "cophead_f", parsed=True)
    differing = {(6, 4, "nsubj"), (6, 5, "advmod"), (3, 6, "conj:and")}
    assert [enhanced(pane.diagram) for pane in shown] == [set(), set(), differing, set()]
    assert shown[2].title == "Gold, UD" and shown[0].edits.name == "cophead_f"
    layouts = lay_out([pane.diagram for pane in shown], measure)
    assert all(layout.nodes[:5] == layouts[0].nodes for layout in layouts)
    *_, bo, too, empty = layouts[2].nodes
    assert empty.node.form == "4.1 tall" and bo.x < empty.x < too.x and empty.box.top > 20
    (both,) = overlaid(shown[2:])
    assert enhanced(both.diagram) == differing and both.diagram.empty_nodes


def test_the_whole_graph_is_what_the_conllu_package_reads(data):
    treebank = read_treebank(next((data / "ewt-2.16").glob("*dev*")))
    gapped = [sentence.index for sentence in treebank if "CopyOf" in sentence.raw]
    assert gapped
    for index in [*gapped, *range(20)]:
        one = treebank.select(np.array([index]))
        (tokens,) = conllu.parse(one[0].raw)
        ids = [0, *range(1, len(one[0]) + 1), *(t["id"] for t in tokens if "." in str(t["id"]))]
        (pane,) = panes(one, Look(enhanced=True, whole_graph=True))
        drawn = {(ids[head], ids[dependent], label) for head, dependent, label in enhanced(pane.diagram)}
        assert drawn == {(head, t["id"], label) for t in tokens for label, head in t["deps"] or ()}


@pytest.mark.parametrize("deps", ["9:x", "1:x", "x", ":", "2", "2:", "-1:x|1.9:y", "|", "²:x"])
def test_an_enhanced_arc_that_leads_nowhere_is_left_out(deps):
    (pane,) = panes(read_text(GAPPED.replace("3:nsubj", deps)), EVERYTHING)
    assert all(dependent != 1 for _, dependent, _ in enhanced(pane.diagram))


@settings(max_examples=60)
@given(st.data(), st.integers(2, 7), st.booleans())
def test_nothing_overlaps_in_any_enhanced_graph(data, size, mirrored):
    tree = data.draw(trees(size=size))
    empty = tuple(EmptyNode(after, "x") for after in data.draw(st.lists(st.integers(0, size), max_size=3)))
    places = st.integers(1, size + len(empty))
    pairs = data.draw(st.lists(st.tuples(places, places).filter(lambda pair: pair[0] != pair[1]), max_size=8))
    arcs = (*arcs_of(tree), *(Arc(*pair, "nsubj:xsubj", Mark.ENHANCED, below=True) for pair in pairs))
    diagram = words_of(treebank_of(tree)[0])._replace(arcs=arcs, empty_nodes=empty, right_to_left=mirrored)
    check(lay_out([diagram], measure)[0])


@settings(max_examples=60)
@given(st.data(), st.integers(1, 9), st.booleans())
def test_in_a_top_down_tree_heads_stand_higher_and_no_line_or_text_meets_a_text(data, size, mirrored):
    one, other = (data.draw(trees(["cc", "dep:nsubj-coord:punct"], size)) for _ in range(2))
    words = words_of(treebank_of(one)[0])._replace(right_to_left=mirrored)
    marked = arcs_of(one, other, Mark.PARSER)
    layout, second = lay_out(
        [top_down(words._replace(arcs=arcs)) for arcs in (marked, arcs_of(other))], measure
    )
    assert layout.nodes == second.nodes
    assert [node.x for node in layout.nodes] == sorted((node.x for node in layout.nodes), reverse=mirrored)
    hung = {placed.arc.dependent: placed for placed in layout.arcs}
    texts = [(word, box) for word, placed in hung.items() for box in (placed.label_box, placed.pill_box)]
    assert not any(box.overlaps(another) for (_, box), (_, another) in combinations(texts, 2))
    for word, box in texts:
        assert layout.word_at(box.left + 1, box.top + box.height / 2) == word
        assert layout.bounds.contains(box.left, box.top) and layout.bounds.contains(box.right, box.bottom)
    for word, placed in hung.items():
        (x, y), (end_x, end_y) = placed.course
        assert end_x == layout.nodes[word - 1].x
        guide = Box(end_x - 0.5, placed.pill_box.bottom, end_x + 0.5, 0)
        assert not any(guide.overlaps(box) for _, box in texts)
        if head := one.heads[word]:
            assert (x, y) == (layout.nodes[head - 1].x, pytest.approx(hung[head].pill_box.bottom))
            assert all(box.bottom <= y + 1e-6 or box.top >= end_y - 1e-6 for _, box in texts)
            assert layout.word_at(x + (end_x - x) * 0.77, y + (end_y - y) * 0.77) == word
    assert [arc.pill_width for arc in between(second, layout, 0.5).arcs] == [
        a.pill_width for a in layout.arcs
    ]


def test_a_cycle_keeps_its_arches_and_phrases_hang_as_a_tree():
    (broken,) = panes(treebank_of(Tree([0, 2, 1, 0], ["", "a", "b", "root"])), EVERYTHING)
    assert not broken.diagram.top_down and len(lay_out([broken.diagram], measure)[0].arcs) == 3
    hybrid = panes(read_text(GAPPED), EVERYTHING, phrases=True)[-1].diagram
    assert hybrid.top_down and any(arc.mark is Mark.MEMBER and not arc.below for arc in hybrid.arcs)


def test_each_feature_has_a_line_and_an_unused_column_has_none():
    (pane,) = panes(read_text(GAPPED), EVERYTHING)
    assert pane.diagram.nodes[1].rows == ("be", "AUX", "VBZ", "Mood=Ind", "Tense=Pres")
    assert pane.diagram.nodes[2].rows == ("tall", "ADJ", "JJ", "", "")
    (bare,) = panes(treebank_of(Tree([0, 0], ["", "root"])), Look(upos=False, xpos=True, feats=True))
    assert bare.diagram.nodes[0].rows == ()
    many = "|".join(f"Feature{number}={'x' * 500}" for number in range(500))
    rows = panes(read_text(GAPPED.replace("Number=Sing", many)), Look(feats=True))[0].diagram.nodes[0].rows
    assert rows[-1] == "and 489 more" and max(map(len, rows)) < 30


def test_a_pane_over_other_words_gets_none_of_golds_details():
    view, other = (
        SentenceView(read_text(GAPPED), 0, None, Scoring()),
        treebank_of(Tree([0, 0], ["", "root"]))[0],
    )
    ((gold,),) = panes_of(view, Catalogue().representation("ud", "ud2"))
    parsed = gold._replace(role="parsed", diagram=words_of(other)._replace(arcs=arcs_of(other.tree)))
    ((_, shown),) = dressed([[gold, parsed]], view, EVERYTHING)
    texts = [
        shape.text for shape in shapes_of(lay_out([shown.diagram], measure)[0]) if isinstance(shape, Text)
    ]
    assert sorted(texts) == ["X", "root", "w1", "w1"]
