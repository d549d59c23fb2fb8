"""One coordination in all four styles. It is cut out of its sentence, so that all four fit in large type."""

from collections.abc import Sequence

from core.drawing.diagram import Arc, Mark, words_of
from core.representations import Catalogue
from core.tour.examples import example
from core.tour.step import Step
from core.workspace.panes import Pane
from core.workspace.sentence_view import SentenceView

STYLES = {
    "coord3_LEVEL": "Stanford: the first conjunct heads the others",
    "coordDEFAULT": "Prague: a separator heads them all",
    "coordROW": "Mel’čuk: one chain, separators included",
    "coordROW_NO_CONJ": "A chain of the conjuncts alone",
}
PARTS = ["conjunct", "separator", "conjunct", "separator", "conjunct"]


def four_styles(views: Sequence[SentenceView]) -> Step:
    view = example(filter(_plain_list, views), "list of three words")
    span, ud, words = _plain_list(view), view.sentence.tree, words_of(view.sentence)
    words = words._replace(nodes=words.nodes[span.start - 1 : span.stop - 1], tokens=())
    panes = []
    for name, title in STYLES.items():
        tree = view.gold_in(Catalogue().representation(name, view.sentence.treebank.source))
        arcs = []
        for place, (word, part) in enumerate(zip(span, PARTS, strict=True), 1):
            head = span.index(tree.heads[word]) + 1 if tree.heads[word] in span else 0
            moved = tree.heads[word] != ud.heads[word]
            arcs.append(
                Arc(head, place, part if head else "head", Mark.CHANGED if moved else Mark.PLAIN, moved)
            )
        panes.append(Pane(title, words._replace(arcs=tuple(arcs)), name))
    caption = (
        *(f"“{view.sentence.text}” What holds ", span[0], ", ", span[2], " and ", span[4], " together? "),
        "Treebanks disagree. Each of these was converted from the same UD tree; blue marks where it differs.",
    )
    return Step("One coordination, four styles", caption, view.index, {}, rows=[panes[:2], panes[2:]])


def _plain_list(view: SentenceView) -> range:
    """The IDs of five words in a row such as “red, white and blue”, if there are any."""
    heads, labels = view.sentence.tree
    for first in range(1, len(heads)):
        if labels[first + 1 : first + 5] == ["punct", "conj", "cc", "conj"] and heads[first + 2] == first:
            return range(first, first + len(PARTS))
    return range(0)
