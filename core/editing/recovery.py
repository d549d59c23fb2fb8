"""Laying what the journal holds over a treebank that has just been read. This runs in a child process."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core.editing.annotation import Annotation, annotation_of, arcs_in, differences, with_arcs, with_values
from core.editing.arcs import cycle_through
from core.editing.journal import Journal, Unsaved
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place, locate, place_of
from core.errors import FileError
from core.treebank import Treebank


class Recovered(NamedTuple):
    edits: dict[int, Annotation]  # by sentence
    found: list[Unsaved]  # what they were made from
    conflicts: list[int]  # the sentences in which an edit overrides a change to the file
    homeless: list[Unsaved]  # their sentences are no longer there
    marks: dict[int, ReviewMark]
    stray_marks: list[ReviewMark]  # likewise
    fault: str  # why the journal could not be used


def recover(
    treebank: Treebank, asker: str, more_marks: Sequence[ReviewMark] = (), more_edits: Sequence[Unsaved] = ()
) -> Recovered:
    """`more_marks` and `more_edits` are known from elsewhere: a workspace file, or the window itself."""
    files = [file.resolve() for file in treebank.files or [Path(treebank.name)]]
    with closing(Journal()) as journal:
        try:
            unsaved, marks, fault = journal.edits(files, asker), journal.marks(files), ""
        except FileError as error:
            unsaved, marks, fault = [], [], str(error)
        unsaved = list({(each.place, each.owner): each for each in (*unsaved, *more_edits)}.values())
        result = Recovered({}, [], [], [], {}, [], fault)
        for each, index in zip(unsaved, locate(treebank, [each.place for each in unsaved]), strict=True):
            if index is None:
                result.homeless.append(each)
                continue
            present = result.edits.get(index) or annotation_of(treebank[index])
            result.edits[index], conflict = merged(each.before, each.after, present)
            result.found.append(each)
            result.conflicts.extend([index] * conflict)
        moved = _place_marks(treebank, sorted([*marks, *more_marks], key=lambda mark: mark.time), result)
        if not fault and (moved or more_marks):
            try:
                journal.replace_marks(moved, result.marks.values())
            except FileError as error:
                return result._replace(fault=str(error))
    return result


def merged(before: Annotation, ours: Annotation, theirs: Annotation) -> tuple[Annotation, bool]:
    """Our changes on top of theirs, and whether any of theirs had to give way."""
    our_changes, their_changes = differences(before, ours), differences(before, theirs)
    conflict = any(their_changes.get(key, value) != value for key, value in our_changes.items())
    result = with_values(theirs, our_changes)
    tree = arcs_in(result)
    if their_changes and any(cycle_through(tree, word) for word, _ in our_changes):
        return with_arcs(result, arcs_in(ours)), True
    return result, conflict


def _place_marks(treebank: Treebank, marks: list[ReviewMark], result: Recovered) -> list[Place]:
    """Returns the old places of those that have moved."""
    moved = []
    for mark, index in zip(marks, locate(treebank, [mark.place for mark in marks]), strict=True):
        if index is not None:
            result.marks[index] = mark._replace(place=place_of(treebank, index))
            moved += [mark.place] * (mark.place != result.marks[index].place)
        elif (mark.note or mark.status is not Status.NONE) and mark not in result.stray_marks:
            result.stray_marks.append(mark)
    return moved
