import json
import random
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from core.drawing.look import Look
from core.editing.marks import Status
from core.errors import FileError
from core.workspace import workspace_file
from core.workspace.parse import Setup
from core.workspace.workspace_file import read_workspace
from tests.mishaps import damaged, with_odd_value

STORED = Path(__file__).with_name("stored-1")


def check_restored(user):
    space, document = user.space, user.space.document
    assert (document.title, document.index, space.word) == ("gold.conllu", 1, 2)
    assert [parse.title for parse in document.parses] == ["parsed · UD", "trained · UD"]
    assert document.parse is document.parses[1] and document.parse.model == Setup(
        settings=(("preset", "fast"),), seed=3
    )
    assert document.parse.review.summary["scores"]["las"] == 75
    assert (space.representation.name, space.scoring.subtypes, space.look.lemma) == ("cophead_f", True, True)
    assert {index: mark[1:3] for index, mark in document.marks.items()} == {
        0: (Status.REVIEWED, ""),
        1: (Status.DOUBTFUL, "ā?"),
    }
    assert user.window.bench.listing.order == "Longest" and not user.banner


def test_a_workspace_keeps_everything_and_can_be_moved(user, new_user, tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "before", ignore=shutil.ignore_patterns("*.treebench"))
    user.open(folder / "gold.conllu", folder / "parsed.conllu")
    bench, space = user.window.bench, user.space
    setup = Setup(settings=(("preset", "fast"),), seed=3)
    space.add_parse(replace(space.document.parse, name="trained", path=None, model=setup))
    space.set_switches({"cophead": "cophead_f"})
    space.set_scoring(space.scoring._replace(subtypes=True))
    space.set_look(Look(lemma=True))
    bench.listing.set_order("Longest")
    user.press("V")
    space.go_to(1, 2)
    user.press("Q")
    bench.keeper.mark(note="ā?")
    bench.returning.save_workspace(folder / "work.treebench")
    user.settle()
    user.window.close()

    other = new_user()
    other.window.bench.returning.open_workspace(folder.rename(tmp_path / "after") / "work.treebench")
    other.settle()
    check_restored(other)


def test_a_workspace_of_format_1_opens(user):
    user.window.bench.returning.open_workspace(STORED / "work.treebench")
    user.settle()
    check_restored(user)


def stored_members():
    with zipfile.ZipFile(STORED / "work.treebench") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def damaged_workspaces(folder, turns):
    chance, members = random.Random(1), stored_members()
    path = shutil.copytree(STORED, folder / "copy") / "work.treebench"
    whole, description = path.read_bytes(), json.loads(members["workspace.json"])
    plausible = [
        "gold.conllu",
        ["parsed.conllu"] * 2,
        "work.treebench",
        "pml",
        "ud1",
        "proj",
        "utf-16",
        "malt",
        0,
        1,
    ]
    for turn in range(turns):
        if turn % 4 == 0:
            path.write_bytes(damaged(whole, chance))
        elif turn % 8 == 1:
            write_zip(path, members | {"parses/2.conllu": damaged(members["parses/2.conllu"], chance)})
        else:
            odd = with_odd_value(description, chance, plausible * 2)
            write_zip(path, members | {"workspace.json": json.dumps(odd)})
        yield path


def test_a_damaged_workspace_opens_or_gives_a_message(user, tmp_path, turns=80):
    bench, refused, notices = user.window.bench, 0, []
    user.space.notified.subscribe(notices.append)
    for path in damaged_workspaces(tmp_path, turns):
        try:
            read_workspace(path)
        except FileError:
            refused += 1
        else:
            bench.returning.open_workspace(path)
            user.settle()
            if user.space.document.ready:
                bench.editor.mark(Status.REVIEWED)
                bench.returning.save_workspace(path.with_name("again.treebench"))
                user.settle()
    assert turns / 2 < refused < turns
    assert not [notice.details for notice in notices if "Traceback" in notice.details]


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_JSON_BYTES", "MAX_PARSES"])
def test_a_workspace_past_a_limit_is_neither_read_nor_written(tmp_path, monkeypatch, limit):
    snapshot = read_workspace(STORED / "work.treebench")
    monkeypatch.setattr(workspace_file, limit, 1)
    with pytest.raises(FileError, match="over the limit"):
        read_workspace(STORED / "work.treebench")
    with pytest.raises(FileError, match="over the limit"):
        workspace_file.write_workspace(snapshot, tmp_path / "work.treebench")


def test_a_position_of_true_is_no_number(tmp_path):
    description = json.loads(stored_members()["workspace.json"]) | {"sentence": True}
    write_zip(
        path := tmp_path / "a.treebench", stored_members() | {"workspace.json": json.dumps(description)}
    )
    with pytest.raises(FileError, match="damaged"):
        read_workspace(path)


def test_a_newer_workspace_asks_for_an_update(tmp_path):
    write_zip(
        tmp_path / "new.treebench", {"workspace.json": '{"format": "treebench-workspace", "version": 2}'}
    )
    with pytest.raises(FileError, match="update treebench"):
        read_workspace(tmp_path / "new.treebench")
