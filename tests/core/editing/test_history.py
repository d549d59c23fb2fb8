import gzip
import os
import pickle
import random
from contextlib import nullcontext

import pytest

from core.editing import arcs
from core.editing.annotation import annotation_of, with_arcs, with_values
from core.editing.history import History
from core.editing.recovery import merged
from core.editing.saving import ChangedOnDisk, changes_in, save, save_whole
from core.errors import FileError
from core.representations import Catalogue, as_gold, convert, declared_representation
from core.treebank import Field, read_text, read_treebank, to_bytes, write_treebank
from core.workspace.files import SAMPLE
from tests.trees import conllu

UD = Catalogue().representation("ud", "ud2")


def edit_at_random(history, chance):
    index = chance.randrange(min(40, len(history.original)))
    sentence = history.treebank[index]
    word, now = chance.randint(1, len(sentence)), history.now(index)
    if chance.random() < 0.5:
        return history.do("", {index: with_arcs(now, arcs.make_root(sentence.tree, word))})
    return history.do("", {index: with_values(now, {(word, Field.LEMMA): chance.choice(["é", "x y", "_"])})})


def test_a_revision_is_the_same_sentence_by_sentence_as_a_whole_and_saved(tmp_path):
    path, chance = tmp_path / "gold.conllu", random.Random(1)
    path.write_bytes(SAMPLE.read_bytes())
    history = History(read_treebank(path))
    for turn in range(200):
        if chance.random() < 0.3 and history.done:
            history.undo()
        else:
            edit_at_random(history, chance)
        if turn % 40 == 39:
            revision, unsaved = history.treebank, dict(history.unsaved)
            history.stamps.update(save(history.original, changes_in(history), UD, history.stamps).stamps)
            history.note_saved(unsaved)
            arrived, on_disk = pickle.loads(pickle.dumps(revision)), read_treebank(path)
            assert not history.unsaved and type(arrived) is type(on_disk)
            assert to_bytes(arrived) == to_bytes(revision) == path.read_bytes()
            assert list(revision.trees) == list(on_disk.trees)
            assert all(annotation_of(revision[index]) == annotation_of(on_disk[index]) for index in range(40))
    while history.done:
        history.undo()
    save(history.original, changes_in(history), UD, history.stamps)
    assert path.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("a.conllu", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("a.conllu", lambda text: text.replace("\n\n", "\n \n\n").rstrip().encode("utf-8-sig")),
        ("a.conllu.gz", lambda text: text.encode()),
    ],
)
def test_saving_changes_only_the_edited_field(tmp_path, name, encode):
    text, path = conllu("a/X/0/root b/X/1/dep", "ā/X/0/root c/X/1/obj"), tmp_path / name
    pack, unpack = (gzip.compress, gzip.decompress) if name.endswith("gz") else (bytes, bytes)
    path.write_bytes(pack(encode(text)))
    history = History(read_treebank(path))
    history.do("", {1: with_values(history.now(1), {(2, Field.DEPREL): "nsubj"})})
    assert save(history.original, changes_in(history), UD, history.stamps).error is None
    assert unpack(path.read_bytes()) == encode(text.replace("obj", "nsubj"))


def test_a_file_in_another_representation_is_saved_in_it(tmp_path):
    path, cophead = tmp_path / "a.conllu", Catalogue().representation("cophead_f", "ud2")
    text = conllu("Ann/PROPN/3/nsubj is/AUX/3/cop happy/ADJ/0/root")
    write_treebank(convert(read_text(text), cophead), path)
    read = read_treebank(path)
    history = History(as_gold(read))
    history.do("", {0: with_values(history.now(0), {(1, Field.DEPREL): "obl"})})
    save(history.original, changes_in(history), declared_representation(read), history.stamps)
    assert path.read_bytes() == to_bytes(convert(read_text(text.replace("nsubj", "obl")), cophead))


def test_no_file_is_written_if_one_has_changed(tmp_path):
    texts = {tmp_path / "a.conllu": conllu("a/X/0/root"), tmp_path / "b.conllu": conllu("b/X/0/root")}
    for path, text in texts.items():
        path.write_text(text)
    history = History(read_treebank(tmp_path))
    history.do("", {index: with_values(history.now(index), {(1, Field.UPOS): "NOUN"}) for index in (0, 1)})
    (tmp_path / "b.conllu").write_text(theirs := conllu("b/VERB/0/root"))
    with pytest.raises(ChangedOnDisk):
        save(history.original, changes_in(history), UD, history.stamps)
    assert [path.read_text() for path in texts] == [texts[tmp_path / "a.conllu"], theirs]


def test_merging_keeps_both_sides_and_never_makes_a_cycle():
    before, ours, theirs, other = (
        annotation_of(read_text(conllu(text))[0])
        for text in (
            "a/X/0/root b/X/1/dep c/X/1/dep",
            "a/X/0/root b/X/3/dep c/X/1/dep",
            "a/X/0/root b/X/1/dep c/X/2/dep",
            "a/X/0/root b/NOUN/1/dep c/X/1/dep",
        )
    )
    assert merged(before, ours, theirs) == (ours, True)
    assert merged(before, ours, other) == (with_values(ours, {(2, Field.UPOS): "NOUN"}), False)


@pytest.mark.parametrize(
    ("theirs", "refused"),
    [
        (("b/X/0/root", "a/X/0/root"), True),
        (("a/Y/0/root", "b/X/0/root"), True),
        (("a/X/0/root", "b/Y/0/root"), False),
    ],
)
def test_a_change_that_keeps_size_and_time_is_not_written_over(tmp_path, theirs, refused):
    (path := tmp_path / "a.conllu").write_text(conllu("a/X/0/root", "b/X/0/root"))
    history, status = History(read_treebank(path)), path.stat()
    history.do("", {0: with_values(history.now(0), {(1, Field.LEMMA): "é"})})
    path.write_text(conllu(*theirs))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(ChangedOnDisk) if refused else nullcontext():
        save(history.original, changes_in(history), UD, history.stamps)
    assert path.read_text() == conllu(*theirs).replace("\ta\ta\t", "\ta\té\t", not refused)


def test_a_change_made_while_the_draft_is_written_is_not_written_over(tmp_path, monkeypatch):
    (path := tmp_path / "a.conllu").write_text(conllu("a/X/0/root"))
    history = History(read_treebank(path))
    history.do("", {0: with_values(history.now(0), {(1, Field.LEMMA): "é"})})
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text("theirs"))
    assert isinstance(save(history.original, changes_in(history), UD, history.stamps).error, ChangedOnDisk)
    assert path.read_text() == "theirs"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", conllu("é/X/0/root b/X/1/{}")),
        ("utf-8", "1\ta\ta\tX\t_\t_\t0\troot\t0\troot\n2\tb\tb\tX\t_\t_\t1\t{}\t1\tp\n\n"),
        ("utf-8", "# global.columns = FORM DEPREL HEAD ID OWN\na\troot\t0\t1\t*\nb\t{}\t1\t2\t*\n\n"),
    ],
)
def test_other_encodings_and_columns_are_saved_again_and_again_through_a_link(tmp_path, encoding, text):
    (path := tmp_path / "a").write_text(text.format("obj"), encoding)
    (link := tmp_path / "link.conllu").symlink_to(path)
    history = History(read_treebank(link, encoding))
    for label in ("nsubj", "é", "obj"):
        history.do("", {0: with_values(history.now(0), {(2, Field.DEPREL): label})})
        history.stamps.update(save(history.original, changes_in(history), UD, history.stamps).stamps)
        history.note_saved(dict(history.unsaved))
        assert path.read_text(encoding) == text.format(label) and link.is_symlink()


def test_a_copy_is_refused_in_which_a_broken_sentence_would_get_words(tmp_path):
    (tmp_path / "a.conllu").write_text("# global.columns = ID FORM OWN\n1\ta\t*\n\n")
    (tmp_path / "b.conllu").write_text(conllu("b/X/0/root").replace("root", "ro\tot"))
    with pytest.raises(FileError, match=r"b.conllu:1: The line has 11 columns"):
        save_whole(read_treebank(tmp_path), UD, tmp_path / "copy")
    assert not (tmp_path / "copy").exists()
