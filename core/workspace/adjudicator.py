"""Two annotations and a parse side by side, and taking arcs from them into the result."""

from functools import partial
from itertools import chain

import numpy as np

from core.drawing.diagram import Diagram, Mark, arcs_of, words_of
from core.editing import arcs
from core.editing.adjudication import Version, disputes, open_fields, taken_from
from core.editing.annotation import arcs_in, with_arcs
from core.editing.carrying import Cycle, checked, quoted
from core.editing.undecided import with_agreed_heads
from core.representations import Representation
from core.treebank import NO_HEAD, Field, Tree
from core.wording import counted
from core.workspace.document import Document
from core.workspace.editor import Editor
from core.workspace.notice import Notice
from core.workspace.panes import Pane, Row, shown_name
from core.workspace.sentence_view import SentenceView

KEYS = "JKY"  # for the first annotation, the second, and the parse
PARSE = 2


def undecided(document: Document, index: int) -> dict[int, list[Field]]:
    """By word ID. Outside an adjudication, these are the words without a head."""
    return open_fields(document.history.now(index), document.annotations(index) or [None, None])


def adjudication_panes(
    document: Document, view: SentenceView, shown: Representation, ud: Representation
) -> list[Row]:
    one, other = document.annotations(view.index)
    disputed = disputes(one, other) if one and other else {}
    trees = [_tree_in(version, view.index, shown) for version in document.versions]
    words, upper = words_of(view.sentence), []
    for version, key, tree, rival in zip(document.versions, KEYS, trees, reversed(trees), strict=False):
        title, alone = (
            f"{version.name}, {shown_name(shown)}  ·  {key} takes its arc",
            version.sentence(view.index),
        )
        if tree is None or alone is None:
            upper.append(Pane(f"{version.name}  ·  it has no sentence with these words", words, key))
        else:
            tagged = [word for word, fields in disputed.items() if not {Field.HEAD, Field.DEPREL} & {*fields}]
            upper.append(Pane(title, _against(words_of(alone[0]), tree, rival, tagged), key))

    within = shown if view.gold else ud
    result = view.gold_in(shown) if view.gold else view.sentence.written_arcs()
    left = len(undecided(document, view.index))
    title = f"Result, {shown_name(within)}  ·  " + (
        f"{counted(left, 'word')} to decide" if left else "decided"
    )
    title += f"  ·  {counted(len(document.gold.problems), 'sentence')} open" * bool(document.gold.problems)
    problem = view.sentence.problem
    note = problem.cause if problem and not problem.unfinished else ""
    lower = [
        Pane(
            title,
            words._replace(arcs=arcs_of(with_agreed_heads(result, [one, other]))),
            "gold",
            note,
            edits=within,
        )
    ]
    if view.parse and view.raw:
        title = f"{view.parse.name}, {shown_name(within)}  ·  {KEYS[PARSE]} takes its arc"
        lower.append(Pane(title, _against(words, view.parse_in(within), result, []), "third"))
    return [upper, lower]


def _tree_in(version: Version, index: int, shown: Representation) -> Tree | None:
    if (alone := version.sentence(index)) is None:
        return None
    return alone[0].written_arcs() if alone.problems else shown.apply(alone[0].tree, alone[0]).tree


def _against(words: Diagram, tree: Tree, rival: Tree | None, also: list[int]) -> Diagram:
    differs = [
        word in also or (rival is not None and tree.arc(word) != rival.arc(word))
        for word in range(len(tree.heads))
    ]
    return words._replace(
        arcs=arcs_of(tree, rival, [Mark.DIFFERENT if each else Mark.PLAIN for each in differs])
    )


class Adjudicator:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.workspace = editor, editor.workspace

    def take(self, which: int, word: int, linked: bool = False) -> None:
        """`which` is a position in KEYS. The selection moves on to the sentence's next undecided word."""
        space, document = self.workspace, self.workspace.document
        was_open = word in undecided(document, document.index)
        if which == PARSE:
            taken = self.editor.accept(word, linked)
        else:
            taken = self._take_from_version(which, word, linked)
        if taken and was_open and (left := undecided(document, document.index)):
            space.select(min(left, key=lambda other: (other < word, other)))
            if word in left:
                names = " and ".join(field.name for field in left[word])
                space.notified.emit(Notice(f"Its {names} is still to be decided.", "note"))

    def step(self, step: int) -> None:
        """To the next or previous word without a head, round the end of the treebank if need be."""
        space, document = self.workspace, self.workspace.document
        here = document.index, space.word or (0 if step > 0 else float("inf"))
        treeless = document.history.without_tree()
        after, before = treeless[treeless > document.index], treeless[treeless < document.index]
        others = np.concatenate([after, before])[::step]
        for turn, index in enumerate(map(int, chain([document.index], others, [document.index]))):
            words = sorted(undecided(document, index), reverse=step < 0)
            if onward := [word for word in words if turn or step * word > step * here[1]]:
                space.go_to(index, onward[0])
                return
        space.notified.emit(Notice("Every word has its head.", "note"))

    def _take_from_version(self, which: int, word: int, linked: bool) -> bool:
        space, document, view = self.workspace, self.workspace.document, self.workspace.view
        assert view
        version, annotations = document.versions[which], document.annotations(view.index)
        chosen, other, now = annotations[which], annotations[1 - which], document.history.now(view.index)
        if chosen is None or (source := arcs_in(chosen)).heads[word] == NO_HEAD:
            space.notified.emit(Notice(f"{version.name} has no arc to this word.", "note"))
            return False
        if not self.editor.representation().is_ud:
            return self.editor.take_arcs(
                word, linked, lambda shown: _tree_in(version, view.index, shown) or source
            )
        tree, words = arcs_in(now), [word]
        if linked:
            headless = [each for each in tree.words if tree.heads[each] == NO_HEAD]
            words = arcs.linked_words(
                arcs.take(tree, arcs_in(other), headless) if other else tree, source, word
            )
        tags_only = Field.HEAD not in undecided(document, view.index).get(word, [Field.HEAD])
        try:
            tree = tree if tags_only else checked(tree, arcs.take(tree, source, words), view.sentence)
        except Cycle as refusal:
            self.editor.refuse(
                word, str(refusal), ("Take the Linked Arcs", partial(self.take, which, word, True))
            )
            return False
        for each in words:
            now = taken_from(chosen, now, each, other)
        title = f"Take {quoted(view.sentence, word)} from {version.name}"
        return self.editor.apply(title, {view.index: with_arcs(now, tree)}, word)
