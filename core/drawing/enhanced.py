"""A sentence's enhanced graph, as arcs and empty nodes under its words."""

import re

from core.drawing.diagram import Arc, Diagram, EmptyNode, Mark, shorten
from core.treebank import Field, Sentence

_EMPTY_NODE = re.compile(r"^([0-9]{1,9})\.[0-9]+\t.*", re.MULTILINE)


def with_enhanced(diagram: Diagram, sentence: Sentence, whole_graph: bool) -> Diagram:
    """`diagram` is the basic tree. An arc that cannot be drawn, such as one from no node, is left out."""
    ids, deps, empty = [str(word) for word in range(len(sentence) + 1)], sentence.fields(Field.DEPS), []
    for line in _EMPTY_NODE.finditer(sentence.raw):
        name, form, *rest = line[0].split("\t")
        ids.append(name)
        deps.append(dict(enumerate(rest, Field.LEMMA)).get(Field.DEPS, "_"))
        empty.append(EmptyNode(int(line[1]), shorten(name if form == "_" else f"{name} {form}")))
    places = {name: place for place, name in enumerate(ids)}
    drawn, arcs = set() if whole_graph else {arc[:3] for arc in diagram.arcs}, []
    for dependent, field in enumerate(deps):
        for name, _, label in (pair.partition(":") for pair in field.split("|")):
            arc = Arc(places.get(name, dependent), dependent, shorten(label), Mark.ENHANCED, below=True)
            if label and arc.head != dependent and arc[:3] not in drawn:
                drawn.add(arc[:3])
                arcs.append(arc)
    return diagram._replace(arcs=(*diagram.arcs, *arcs), empty_nodes=tuple(empty))
