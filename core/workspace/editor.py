"""The edits that a user can make to the sentence on show."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from core.editing import arcs
from core.editing.annotation import Annotation, arcs_in, with_arcs, with_values
from core.editing.carrying import Cycle, NoWayBack, changed_in, quoted
from core.editing.enhanced import with_fresh_deps
from core.editing.history import Edit
from core.editing.marks import Status
from core.editing.undecided import UNDECIDED_LABEL, with_agreed_heads
from core.editing.values import cleaned, standard_values
from core.representations import Representation
from core.treebank import NO_HEAD, Field, Tree, base
from core.wording import counted
from core.workspace.keeper import Keeper
from core.workspace.notice import Notice
from core.workspace.panes import shown_name
from core.workspace.workspace import Workspace

NO_PARSE = "There is no parse of these words to take arcs from."

# Given the tree as it is drawn in a representation, the edited one.
Operation = Callable[[Tree, Representation], Tree]


class Editor:
    """`within` is the representation that an edit is made in; by default, the one on show."""

    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        self.workspace, self.keeper = workspace, keeper

    def representation(self, within: Representation | None = None) -> Representation:
        """A sentence that is not yet a tree cannot be transformed, so it is edited in UD."""
        view = self.workspace.view
        return (within or self.workspace.representation) if view and view.gold else self.workspace.ud

    def tree(self, within: Representation | None = None) -> Tree:
        view = self.workspace.view
        assert view
        return view.gold_in(self.representation(within)) if view.gold else view.sentence.written_arcs()

    def with_agreed_heads(self, tree: Tree) -> Tree:
        document = self.workspace.document
        return with_agreed_heads(tree, document.annotations(document.index))

    def attach(self, word: int, head: int, within: Representation | None = None) -> bool:
        if head == 0:
            return self.make_root(word, within)

        def swap() -> bool:
            return self._edit_arcs("Swap", word, lambda tree, _: arcs.put_under(tree, word, head), within)

        return head != word and self._edit_arcs(
            "Reattach", word, lambda tree, _: arcs.attach(tree, word, head), within, ("Swap the Two", swap)
        )

    def relabel(self, word: int, typed: str, within: Representation | None = None) -> bool:
        label = cleaned(Field.DEPREL, typed)
        in_ud = not any(step.introduces(label) for step in self.representation(within).steps)
        standard = standard_values(Field.DEPREL, self.workspace.document.gold.source)

        def relabel(tree: Tree, _: Representation) -> Tree:
            return arcs.relabel(arcs.take(tree, self.with_agreed_heads(tree), [word]), word, label)

        done = self._edit_arcs("Relabel", word, relabel, within, None, in_ud)
        if done and standard and self.representation(within).is_ud and base(label) not in standard:
            self._note(f"“{base(label)}” is not one of UD’s relations.")
        return done

    def reverse(self, word: int, within: Representation | None = None) -> bool:
        if (head := self.tree(within).heads[word]) <= 0:
            self._note("The root has no arc to reverse." if head == 0 else "This word has no head yet.")
            return False
        return self._edit_arcs("Reverse", word, lambda tree, _: arcs.reverse(tree, word), within)

    def make_root(self, word: int, within: Representation | None = None) -> bool:
        return self._edit_arcs("Make root of", word, lambda tree, _: arcs.make_root(tree, word), within)

    def accept(self, word: int, linked: bool = False, within: Representation | None = None) -> bool:
        """The parser's arc to the word, and with `linked` those that go with it."""
        view = self.workspace.view
        if not (view and view.raw):
            self._note(NO_PARSE)
            return False

        return self.take_arcs(word, linked, view.parse_in, within)

    def take_arcs(
        self,
        word: int,
        linked: bool,
        source: Callable[[Representation], Tree],
        within: Representation | None = None,
    ) -> bool:
        """`source` gives the tree to take them from, in any representation."""

        def take(tree: Tree, representation: Representation) -> Tree:
            other = source(representation)
            return arcs.take(tree, other, arcs.linked_words(tree, other, word) if linked else [word])

        within, ud = self.representation(within), self.workspace.ud
        if take(self.tree(within), within) == self.tree(within) and take(self.tree(ud), ud) != self.tree(ud):
            offer = "Accept It in UD", partial(self.take_arcs, word, linked, source, ud)
            self.refuse(word, f"In {shown_name(within)} the two have the same arc. They differ in UD.", offer)
            return False
        instead = "Accept the Linked Arcs", partial(self.take_arcs, word, True, source, within)
        return self._edit_arcs(
            "Accept the arcs round" if linked else "Accept the arc to", word, take, within, instead
        )

    def set_fields(self, word: int, typed: Mapping[Field, str]) -> None:
        """Raises TreebenchError for a value that does not belong in its field."""
        view, history = self.workspace.view, self.workspace.document.history
        assert view
        now = history.now(view.index)
        values = {
            (word, field): cleaned(field, text)
            for field, text in typed.items()
            if text != now[word - 1][field]
        }
        edited, tree = with_values(now, values), arcs_in(now)
        tree = arcs.take(tree, self.with_agreed_heads(tree), [word])  # if only its tags were in dispute
        if values and tree.labels[word] != UNDECIDED_LABEL and not arcs.cycle_through(tree, word):
            edited = with_arcs(edited, tree)
        self.apply(f"Edit {quoted(view.sentence, word)}", {view.index: edited}, word)

    def accept_all(self) -> None:
        if not ((view := self.workspace.view) and view.raw):
            self._note(NO_PARSE)
            return
        whole = with_arcs(self.workspace.document.history.now(view.index), view.inverted)
        if not self.apply("Accept the whole parse", {view.index: whole}, self.workspace.word):
            self._note("The two trees are the same.")

    def mark(self, status: Status | None = None, note: str | None = None) -> None:
        """The sentence on show. The status that it has already is taken off."""
        document, old = self.workspace.document, self.keeper.mark_on_show()
        self.keeper.mark(Status.NONE if old and old.status is status else status, note)
        marks = document.index, old, self.keeper.mark_on_show()
        document.history.add(
            Edit(f"Mark sentence {document.index + 1:,}", {}, {}, self.workspace.word, marks)
        )
        self.workspace.marked.emit()

    def refresh_deps(self, stale: Mapping[int, list[int]] | None = None) -> None:
        """Of these words, by sentence; by default, of all that edits have left stale."""
        history = self.workspace.document.history
        fresh = {
            index: with_fresh_deps(history.as_opened(index), history.now(index), words)
            for index, words in (stale or history.stale).items()
        }
        self.apply(f"Update DEPS in {counted(len(fresh), 'sentence')}", fresh)

    def discard(self) -> None:
        history = self.workspace.document.history
        self.apply("Discard the unsaved edits", {index: history.on_disk(index) for index in history.unsaved})

    def apply(self, title: str, annotations: Mapping[int, Annotation], word: int = 0) -> bool:
        """Every edit comes this way."""
        edit = self.workspace.document.history.do(title, annotations, word)
        if edit:
            self._announce(edit, title)
        return edit is not None

    def undo(self) -> None:
        if (history := self.workspace.document.history).done:
            self._retrace(edit := history.undo(), 1, f"Undone: {edit.title}")

    def redo(self) -> None:
        if (history := self.workspace.document.history).undone:
            self._retrace(edit := history.redo(), 2, f"Redone: {edit.title}")

    def _retrace(self, edit: Edit, side: Literal[1, 2], text: str) -> None:
        if edit.marks is None:
            self._announce(edit, text)
            return
        mark = edit.marks[side]
        self.workspace.go_to(edit.marks[0], edit.word)
        self.keeper.mark(mark.status if mark else Status.NONE, mark.note if mark else "")
        self._note(text)

    def _edit_arcs(
        self,
        verb: str,
        word: int,
        operation: Operation,
        within: Representation | None,
        instead_of_cycle: tuple[str, Callable[[], object]] | None = None,
        works_in_ud: bool = True,
    ) -> bool:
        space, view, within = self.workspace, self.workspace.view, self.representation(within)
        assert view

        try:
            tree = changed_in(within, view.sentence, word, lambda tree: operation(tree, within))
        except Cycle as refusal:
            self.refuse(word, str(refusal), instead_of_cycle)
            return False
        except NoWayBack as refusal:
            retry = partial(self._edit_arcs, verb, word, operation, space.ud)
            offer = ("Do It in UD", retry) if works_in_ud else ("Show UD", partial(space.set_switches, {}))
            self.refuse(word, str(refusal), offer)
            return False
        now = space.document.history.now(view.index)
        if self.apply(f"{verb} {quoted(view.sentence, word)}", {view.index: with_arcs(now, tree)}, word):
            return True
        self._note("The tree has this arc already.")
        return False

    def refuse(self, word: int, reason: str, offer: tuple[str, Callable[[], object]] | None) -> None:
        space, view = self.workspace, self.workspace.view

        def take_offer() -> None:
            if offer and space.view is view:
                space.select(word)
                offer[1]()

        space.notified.emit(
            Notice(reason, "warning", offer and (offer[0], take_offer), until=lambda: space.view is not view)
        )

    def _announce(self, edit: Edit, text: str) -> None:
        space, history = self.workspace, self.workspace.document.history
        self.keeper.keep_edits(edit.after)
        index = space.document.index if len(edit.after) > 1 else next(iter(edit.after))
        space.take_edits(index, edit.word or space.word * (index == space.document.index))
        heads = arcs_in(history.now(index)).heads[1:] if index in edit.after else []
        if heads.count(0) > 1 and NO_HEAD not in heads:
            text += f"  ·  {heads.count(0)} roots"
        self._note(
            text + "  ·  DEPS is stale: see Problems" * (index in history.stale and len(edit.after) == 1)
        )

    def _note(self, text: str) -> None:
        self.workspace.notified.emit(Notice(text, "note"))
