import os
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from core.editing.annotation import annotation_of, with_values
from core.editing.history import History
from core.editing.journal import Journal, StartedAnew, Unsaved, journal_path, this_process
from core.editing.marks import ReviewMark, Status
from core.editing.places import locate, place_of, places_of
from core.editing.recovery import recover
from core.treebank import Field, read_text, read_treebank, to_bytes
from tests.mishaps import damaged
from tests.trees import conllu

STORED = Path(__file__).with_name("stored-1") / "journal-1.sqlite"
ENDED = "1 1"  # a process that is no more


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEBENCH_HOME", str(tmp_path / "home"))


def text_of(sentences):
    """From "1:ab c": a sentence with the ID 1 and the words a and b, and one with no ID and the word c."""
    texts = []
    for name, _, letters in (each.rpartition(":") for each in sentences.split()):
        words = (f"{letter}/X/{'1/dep' if n else '0/root'}" for n, letter in enumerate(letters))
        texts.append(f"# sent_id = {name}\n" * bool(name) + conllu(" ".join(words)))
    return "".join(texts)


def write(path, sentences):
    path.write_text(text_of(sentences))
    return read_treebank(path)


def leave_edit_and_mark(treebank, index, owner=ENDED):
    place, before = place_of(treebank, index), annotation_of(treebank[index])
    with closing(Journal()) as journal:
        journal.replace_edits(
            (), [Unsaved(place, before, with_values(before, {(1, Field.LEMMA): "ā"}), owner)]
        )
        journal.replace_marks((), [ReviewMark(place, Status.DOUBTFUL, "why?", 1.0)])


@pytest.mark.parametrize(
    ("before", "index", "after", "found"),
    [
        ("a t t b", 2, "x a t t b", 3),  # its twin is now on its line
        ("1:a 2:t 3:t 4:b", 2, "1:x 2:a 3:t 4:t 5:b", 3),  # and has its ID too
        ("a t b c t d", 4, "x y a t b c t d", 6),
        ("1:a 2:t 3:b 4:t", 3, "4:t 3:b 1:a 2:t", 0),
        ("a t b c t d", 1, "a b c t d", None),  # only its twin is left
        ("1:a 2:t 3:b 4:c 5:t 6:d", 1, "1:a 3:b 4:c 5:t 6:d", None),
        ("1:a 2:t 3:b 4:c", 1, "1:a 2:b 3:c", None),  # the next has taken its ID
        ("1:a 2:t 3:b", 1, "1:a 2:u 3:b", 1),  # respelled
        ("a t b", 1, "a u b", None),
    ],
)
def test_a_sentence_is_found_again_and_never_its_twin(before, index, after, found):
    assert locate(read_text(text_of(after)), [place_of(read_text(text_of(before)), index)]) == [found]


def test_every_sentence_is_found_among_thousands_of_twins():
    treebank = read_text(text_of("t " * 3000))
    assert locate(treebank, list(places_of(treebank, range(3000)).values())) == list(range(3000))


def test_an_edit_stays_in_its_own_of_two_overlapping_files(tmp_path):
    write(tmp_path / "a.conllu", "a b")
    write(tmp_path / "b.conllu", "a b")
    leave_edit_and_mark(read_treebank(tmp_path), 3)
    assert not recover(read_treebank(tmp_path / "a.conllu"), this_process()).edits
    write(tmp_path / "b.conllu", "x a b")
    recovered = recover(read_treebank(tmp_path), this_process())
    assert list(recovered.edits) == list(recovered.marks) == [4]


@pytest.mark.parametrize(("words", "kept"), [("cdE", True), ("cDE", False), ("cdef", False)])
def test_an_edit_outlives_a_corrected_spelling_and_a_note_any_change(tmp_path, words, kept):
    leave_edit_and_mark(write(tmp_path / "a.conllu", "1:a 2:cde 3:b"), 1)
    recovered = recover(write(tmp_path / "a.conllu", f"1:a 2:{words} 3:b"), this_process())
    assert recovered.marks[1].note == "why?" and len(recovered.homeless) == (not kept)
    assert not kept or [row[1:3] for row in recovered.edits[1]] == [("c", "ā"), ("d", "d"), ("E", "e")]


def test_edits_follow_a_renamed_file_but_not_into_another_annotation(tmp_path):
    old, new, other = (tmp_path / f"{name}.conllu" for name in ("old", "new", "other"))
    leave_edit_and_mark(write(old, "a b"), 1)
    other.write_text(old.read_text().replace("X", "NOUN"))
    old.rename(new)
    recovered = recover(read_treebank(other), this_process())
    assert not (recovered.edits or recovered.homeless or recovered.marks)
    recovered = recover(read_treebank(new), this_process())
    assert list(recovered.edits) == [1] and recovered.renamed == {str(old): str(new)}


def test_a_running_window_keeps_its_edits_even_if_the_clock_is_set(tmp_path):
    pid, start = map(int, this_process().split())
    leave_edit_and_mark(treebank := write(tmp_path / "a.conllu", "a b"), 1, f"{pid} {start + 2}")
    assert not recover(treebank, "2 2").edits


def stored_journal_for(path):
    """It has an edit and a mark for the second sentence of "1:a 2:bc", in a file named gold.conllu."""
    journal_path().parent.mkdir(parents=True)
    shutil.copyfile(STORED, journal_path())
    with closing(sqlite3.connect(journal_path())) as database, database:
        for table in ("edits", "marks"):
            database.execute(f"UPDATE {table} SET file = ?", [os.fsencode(path)])
    return write(path, "1:a 2:bc")


def test_a_journal_of_format_1_is_read(tmp_path):
    recovered = recover(stored_journal_for(tmp_path / "gold.conllu"), this_process())
    assert recovered.edits[1][0][Field.LEMMA] == "ā" and not recovered.faults
    assert recovered.marks[1][1:] == (Status.DOUBTFUL, "why?", 1.0)


@pytest.mark.parametrize(
    "damage", ["UPDATE edits SET after = '[[1]]'", "UPDATE edits SET owner = NULL", "PRAGMA user_version = 2"]
)
def test_what_is_sound_in_a_damaged_journal_is_kept(tmp_path, damage):
    treebank = stored_journal_for(tmp_path / "gold.conllu")
    with closing(sqlite3.connect(journal_path())) as database, database:
        database.execute(damage)
    recovered = recover(treebank, this_process())
    assert recovered.marks[1].note == "why?" and "It was damaged" in recovered.faults[0]
    assert list(journal_path().parent.glob("*damaged*")) and not recover(treebank, this_process()).faults


def test_no_damage_to_the_journal_puts_an_end_to_recovery(tmp_path, turns=40):
    treebank, chance, noticed = stored_journal_for(tmp_path / "gold.conllu"), random.Random(1), 0
    whole = journal_path().read_bytes()
    used = [spot for spot, byte in enumerate(whole) if byte]
    for turn in range(turns):
        shutil.rmtree(journal_path().parent)
        journal_path().parent.mkdir()
        content = bytearray(whole)
        content[chance.choice(used)] = chance.randrange(256)
        journal_path().write_bytes(content if turn % 4 else damaged(whole, chance))
        recovered = recover(treebank, this_process())
        noticed += bool(recovered.faults)
        history = History(treebank)
        history.do("", recovered.edits)
        assert read_text(to_bytes(history.treebank)).word_count == 3
        for _ in range(2):  # some damage shows only in writing, or only in reading after that
            with suppress(StartedAnew):
                leave_edit_and_mark(treebank, 0)
            recovered = recover(treebank, this_process())
        assert 0 in recovered.edits and not recovered.faults, turn
    assert noticed > turns / 4
