"""Things that happen while something else is under way. Nothing is heard from the worker until `settle`."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from queue import SimpleQueue

import pytest

from core.editing.journal import journal_path, this_process
from core.editing.marks import Status
from core.editing.recovery import recover
from core.representations import Catalogue, convert
from core.treebank import Field, read_text, read_treebank, write_treebank
from core.workspace.document import Document
from core.workspace.editor import Editor
from core.workspace.files import Files
from core.workspace.keeper import Keeper
from core.workspace.listing import Listing
from core.workspace.parse import Setup
from core.workspace.returning import Returning
from core.workspace.saver import Saver
from core.workspace.workspace import Workspace
from tests.trees import conllu

TEXT = conllu("a/X/0/root b/X/1/obj", "c/X/0/root d/X/1/obj")


class Desk:
    """The window's state, without the window."""

    def __init__(self):
        self.calls, self.told = SimpleQueue(), []
        self.space = space = Workspace(self.calls.put)
        self.keeper = Keeper(space)
        self.files, self.editor, self.saver = (part(space, self.keeper) for part in (Files, Editor, Saver))
        self.returning = Returning(self.files, Listing(space))
        space.notified.subscribe(lambda notice: notice.kind == "note" or self.told.append(notice.text))
        self.saver.name_wanted.subscribe(lambda reason, _: self.told.append(reason))
        self.saver.changed_on_disk.subscribe(lambda path, _: self.told.append(f"{path.name} has changed"))

    def settle(self):
        while not (self.space.worker.idle and self.calls.empty()):
            self.calls.get(timeout=60)()

    def open(self, *paths):
        self.files.open_gold(paths[0], paths[1:])
        self.settle()

    def edit(self, index, lemma):
        self.space.go_to(index)
        self.editor.set_fields(1, {Field.LEMMA: lemma})


@pytest.fixture(scope="module")
def shared_desk(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TREEBENCH_HOME", str(tmp_path_factory.mktemp("home")))
        yield (desk := Desk())
        desk.space.close()


@pytest.fixture
def desk(shared_desk):
    yield shared_desk
    shared_desk.settle()
    shared_desk.space.show_document(Document())
    shared_desk.keeper.journal.close()
    shared_desk.told.clear()
    shutil.rmtree(journal_path().parent, ignore_errors=True)


@pytest.fixture
def gold(desk, tmp_path):
    (path := tmp_path / "gold.conllu").write_text(TEXT)
    desk.open(path)
    desk.edit(0, "one")
    return path


def lemmas(path):
    return [sentence.field(1, Field.LEMMA) for sentence in read_treebank(path)]


def journalled(path):
    edits = recover(read_treebank(path), this_process()).edits
    return {index: annotation[0][Field.LEMMA] for index, annotation in edits.items()}


def kept_parses(path):
    with zipfile.ZipFile(path) as archive:
        return sorted(parse["name"] for parse in json.loads(archive.read("workspace.json"))["parses"])


@pytest.mark.parametrize("name", [None, "copy.conllu", "gold.conllu"])
def test_edits_and_undo_during_a_save_stay_unsaved_and_journalled(desk, gold, name):
    target = gold.with_name(name) if name else gold
    desk.saver.save_as(target) if name else desk.saver.save()
    desk.editor.undo()
    desk.edit(1, "two")
    desk.settle()
    assert lemmas(target) == ["one", "c"] and journalled(target) == {0: "a", 1: "two"}
    desk.saver.save()
    desk.settle()
    assert lemmas(target) == ["a", "two"] and not (journalled(target) or journalled(gold) or desk.told)


def test_nothing_is_unsaved_after_save_as_even_an_undo_that_cannot_be_redone(desk, gold):
    desk.saver.save()
    desk.settle()
    desk.editor.undo()
    desk.edit(1, "two")
    desk.saver.save_as(copy := gold.with_name("copy.conllu"))
    desk.settle()
    assert lemmas(copy) == ["a", "two"] and not desk.space.document.history.unsaved


def test_a_reload_during_save_as_reads_the_copy_and_keeps_later_edits(desk, gold):
    desk.saver.save_as(copy := gold.with_name("copy.conllu"))
    desk.returning.reload()
    desk.edit(1, "two")
    desk.keeper.mark(Status.DOUBTFUL)
    desk.settle()
    document = desk.space.document
    assert document.path == copy and list(document.history.unsaved) == list(document.marks) == [1]


def test_what_was_to_follow_a_save_is_not_done_to_the_next_treebank(desk, gold):
    (other := gold.with_name("other.conllu")).write_text(conllu("z/X/0/root"))
    desk.saver.save(lambda: desk.returning.save_workspace(gold.with_name("work.treebench")))
    desk.saver.save_as(gold.with_name("copy.conllu"))
    desk.editor.discard()
    desk.open(other)
    assert sorted(gold.parent.iterdir()) == [gold, other]


def test_closing_waits_for_an_export_and_stops_at_its_failure(desk, gold):
    desk.editor.undo()
    closed = []
    for path in (gold.with_name("export.conllu"), gold.parent / "absent" / "export.conllu"):
        desk.files.export_gold(path)
        assert desk.saver.busy
        desk.saver.save(lambda path=path: closed.append(path.exists()))
        desk.settle()
    assert closed == [True] and "Cannot write it" in desk.told[0] and not desk.saver.busy


def test_save_as_spares_the_files_that_are_in_use(desk, tmp_path):
    names = ("work/1", "work/2", "parsed", "ann/1", "bob")
    one, two, parsed, ann, bob = paths = [tmp_path / f"{name}.conllu" for name in names]
    for path in paths:
        path.parent.mkdir(exist_ok=True)
        path.write_text(TEXT)
    (link := tmp_path / "link.conllu").symlink_to(two)
    desk.open(one.parent, parsed)
    desk.edit(0, "one")
    desk.told.clear()
    for path in (one, link, parsed):
        desk.saver.save_as(path)
    desk.editor.discard()
    desk.files.adjudicate(ann.parent, bob, tmp_path / "result.conllu", None, lambda: None)
    desk.settle()
    desk.edit(0, "one")
    for path in (ann, ann.with_name("new.conllu"), bob):
        desk.saver.save_as(path)
    desk.settle()
    causes = ["treebank’s files"] * 2 + ["open parse"] + ["being adjudicated"] * 3
    assert all(cause in text for cause, text in zip(causes, desk.told, strict=True))
    assert all(path.read_text() == TEXT for path in paths)


def test_save_as_does_not_write_over_an_outside_change_but_restores_a_deleted_file(desk, gold):
    gold.write_text(TEXT * 2)
    desk.saver.save_as(gold)
    desk.settle()
    assert desk.told == ["gold.conllu has changed"] and gold.read_text() == TEXT * 2
    gold.unlink()
    desk.saver.save_as(gold)
    desk.settle()
    assert lemmas(gold) == ["one", "c"]


def test_a_file_with_no_exact_inverse_can_be_saved_as_a_copy_in_ud(desk, tmp_path):
    path, copy = tmp_path / "lifted.conllu", tmp_path / "copy.conllu"
    write_treebank(convert(read_text(TEXT), Catalogue().representation("proj", "ud2")), path)
    desk.open(path)
    assert not desk.space.document.declared.exact
    desk.saver.save_as(copy)
    desk.edit(0, "one")
    desk.saver.save()
    desk.settle()
    assert copy.read_text() == TEXT.replace("a\ta", "a\tone") and desk.space.document.declared.is_ud


def test_edits_and_marks_follow_a_file_that_is_renamed_in_its_folder(desk, gold):
    desk.editor.undo()
    desk.open(gold.parent)
    desk.edit(1, "two")
    desk.keeper.mark(note="why?")
    new = gold.rename(gold.with_name("new.conllu"))
    desk.returning.reload()
    desk.settle()
    desk.saver.save()
    desk.settle()
    assert lemmas(new) == ["a", "two"] and desk.space.document.marks[1].note == "why?"


def test_a_parse_that_is_unread_or_missing_stays_in_its_workspace(desk, gold):
    (parsed := gold.with_name("parsed.conllu")).write_text(TEXT)
    desk.files.open_parse(parsed)
    desk.saver.save()
    desk.settle()
    desk.space.add_parse(replace(desk.space.document.parse, name="trained", path=None, model=Setup()))
    desk.returning.save_workspace(work := gold.with_name("work.treebench"))
    desk.settle()
    parsed.unlink()
    desk.returning.open_workspace(work)
    while not desk.space.document.workspace_file or desk.space.document.parses:
        desk.calls.get(timeout=60)()
    for _ in ("while they are being read", "afterwards"):
        desk.returning.save_workspace(work)
        desk.settle()
        assert kept_parses(work) == ["parsed", "trained"]
    assert len(desk.told) == 1 and "stays in the workspace" in desk.told[0]
    gold.unlink()
    desk.returning.open_workspace(work)
    desk.settle()
    assert f"It needs {gold}" in desk.told[1]


def test_a_locked_journal_is_told_of_once_and_catches_up(desk, gold):
    with closing(sqlite3.connect(journal_path())) as other:
        other.execute("BEGIN EXCLUSIVE")
        desk.editor.undo()
        desk.edit(1, "two")
    desk.keeper.mark(Status.REVIEWED)
    desk.settle()
    assert journalled(gold) == {1: "two"} and len(desk.told) == 1 and "locked" in desk.told[0]


def test_a_journal_that_is_removed_is_written_anew(desk, gold):
    shutil.rmtree(journal_path().parent)
    desk.edit(1, "two")
    assert journalled(gold) == {0: "one", 1: "two"}
