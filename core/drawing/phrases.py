"""A hybrid tree as a diagram: each phrase is a box in the row, joined from below to its members."""

from core.drawing.diagram import Arc, Diagram, Mark, Node, printable, shorten
from core.representations.hybrid.outline import Outline


def diagram_of_phrases(outline: Outline, words: Diagram) -> Diagram:
    """A box stands just before the first word of its phrase, outer phrases first."""
    blank = ("",) * len(words.nodes[0].rows)
    places: dict[int, tuple[float, int, Node]] = {node.word: (node.word, 0, node) for node in words.nodes}
    for key, empty in outline.empty_nodes.items():
        places[key] = empty.place, 0, Node(0, "∅", (shorten(empty.reduction), *blank[1:]))
    for key, phrase in outline.phrases.items():
        places[key] = phrase.first, -phrase.height, Node(0, shorten(phrase.type), blank, boxed=True)
    order = sorted(places, key=lambda key: places[key][:2])
    place_of = {key: place for place, key in enumerate([0, *order])}
    arcs = [Arc(place_of[arc.head], place_of[arc.dependent], printable(arc.role)) for arc in outline.arcs]
    arcs += [
        Arc(place_of[key], place_of[member.node], printable(member.role), Mark.MEMBER, below=True)
        for key, phrase in outline.phrases.items()
        for member in phrase.members
    ]
    tokens = tuple(
        token._replace(first=place_of[token.first], last=place_of[token.last]) for token in words.tokens
    )
    return Diagram(tuple(places[key][2] for key in order), tuple(arcs), tokens, words.right_to_left)
