"""What the user has chosen to see of a sentence."""

from typing import NamedTuple


class Look(NamedTuple):
    """Its values are JSON's, so that a workspace file can keep them."""

    enhanced: bool = False  # empty nodes, and the enhanced arcs that the basic tree lacks
    whole_graph: bool = False  # with `enhanced`: also the arcs that repeat the basic tree
    top_down: bool = False
    lemma: bool = False
    upos: bool = True
    xpos: bool = False
    feats: bool = False
