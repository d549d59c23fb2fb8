"""Laying what the journal holds over a treebank that has just been read. This runs in a child process."""

from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from core.editing.annotation import (
    Annotation,
    annotation_of,
    arcs_in,
    differences,
    forms_of,
    with_arcs,
    with_values,
)
from core.editing.arcs import cycle_through
from core.editing.journal import Journal, StartedAnew, Unsaved
from core.editing.marks import ReviewMark, Status
from core.editing.places import Place, files_of, locate, places_of, renamings
from core.errors import FileError
from core.treebank import Treebank


class Recovered(NamedTuple):
    edits: dict[int, Annotation]  # by sentence
    found: list[Unsaved]  # what they were made from
    conflicts: list[int]  # the sentences in which an edit overrides a change to the file
    homeless: list[Unsaved]  # their sentences are no longer there
    renamed: dict[str, str]  # the edits of a file that is gone have been laid over another
    marks: dict[int, ReviewMark]
    stray_marks: list[ReviewMark]  # their sentences are no longer there
    faults: list[str]  # what was wrong with the journal


def recover(
    treebank: Treebank, asker: str, more_marks: Sequence[ReviewMark] = (), more_edits: Sequence[Unsaved] = ()
) -> Recovered:
    """`more_marks` and `more_edits` are known from elsewhere: a workspace file, or the window itself."""
    result = Recovered({}, [], [], [], {}, {}, [], [])
    with closing(Journal()) as journal:
        edits, marks = _look_up(journal, files_of(treebank), asker, result.faults)
        _place_edits(treebank, [*edits, *more_edits], more_edits, result)
        moved = _place_marks(treebank, [*marks, *more_marks], result)
        if not result.faults and (moved or more_marks):
            try:
                journal.replace_marks(moved, result.marks.values())
            except FileError as error:
                result.faults.append(f"Marks cannot be written down. {error}")
    return result


def _look_up(
    journal: Journal, files: list[str], asker: str, faults: list[str]
) -> tuple[list[Unsaved], list[ReviewMark]]:
    for _ in range(2):
        try:
            return journal.edits(asker), journal.marks(files)
        except StartedAnew as error:
            faults.append(f"Some earlier unsaved edits and marks may be missing. {error}")
        except FileError as error:
            faults.append(f"Earlier unsaved edits and marks cannot be looked up now. {error}")
            break
    return [], []


def _place_edits(treebank: Treebank, edits: list[Unsaved], own: Sequence[Unsaved], result: Recovered) -> None:
    """`edits` are to any files. The `own` ones were made to this treebank, even if their file is gone."""
    edits = list({(each.place[:3], each.owner): each for each in edits}.values())
    present_files = set(files_of(treebank))
    files = present_files | {each.place.file for each in own}
    renamed = renamings(treebank, (each.place for each in edits))
    edits = [each for each in edits if each.place.file in files or each.place.file in renamed]
    placed = list(
        zip(edits, locate(treebank, [_renamed(each.place, renamed) for each in edits]), strict=True)
    )
    for each, index in placed:  # the same words are not enough: that may be another annotator's file
        if each.place.file in renamed and (index is None or annotation_of(treebank[index]) != each.before):
            del renamed[each.place.file]
    result.renamed.update(renamed)
    for each, index in placed:
        there = each.place.file in present_files or each.place.file in renamed
        present = () if index is None else result.edits.get(index) or annotation_of(treebank[index])
        if there and index is not None and _fits(each.before, present):
            result.edits[index], conflict = merged(each.before, each.after, present)
            result.found.append(each)
            result.conflicts.extend([index] * conflict)
        elif each.place.file in files:
            result.homeless.append(each)


def _renamed(place: Place, renamed: dict[str, str]) -> Place:
    return place._replace(file=renamed.get(place.file, place.file))


def _fits(before: Annotation, present: Annotation) -> bool:
    """The words are the same, but for a corrected spelling."""
    return len(before) == len(present) and sum(map(str.__ne__, forms_of(before), forms_of(present))) <= 1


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
    latest = list({mark.place: mark for mark in sorted(marks, key=lambda mark: mark.time)}.values())
    latest.sort(key=lambda mark: mark.time)
    renamed = renamings(treebank, (mark.place for mark in latest))
    indices = locate(treebank, [_renamed(mark.place, renamed) for mark in latest])
    places, moved = places_of(treebank, (index for index in indices if index is not None)), []
    for mark, index in zip(latest, indices, strict=True):
        if index is not None:
            result.marks[index] = mark._replace(place=places[index])
            moved += [mark.place] * (mark.place != places[index])
        elif mark.note or mark.status is not Status.NONE:
            result.stray_marks.append(mark)
    return moved
