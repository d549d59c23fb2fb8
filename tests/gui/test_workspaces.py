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
from core.workspace.parse import Setup
from core.workspace.workspace_file import read_workspace

STORED = Path(__file__).with_name("stored-1")


def check_restored(user):
    space, document = user.space, user.space.document
    assert (document.title, document.index, space.word) == ("gold.conllu", 1, 2)
    assert [parse.title for parse in document.parses] == ["parsed · ud", "trained · ud"]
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


def test_a_damaged_workspace_gives_a_message(tmp_path):
    chance, path, whole = (
        random.Random(1),
        tmp_path / "damaged.treebench",
        (STORED / "work.treebench").read_bytes(),
    )
    with zipfile.ZipFile(STORED / "work.treebench") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    refused = 0
    for turn in range(600):
        description = place = json.loads(members["workspace.json"])
        while True:
            key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (place[key] and isinstance(place[key], dict | list) and chance.random() < 0.8):
                break
            place = place[key]
        place[key] = chance.choice([None, -1, 2, 1e300, "", "\0", "\ud800", [], [[]], {}, {"a": {}}, True])
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in (members | {"workspace.json": json.dumps(description)}).items():
                archive.writestr(name, content)
        if turn % 3 == 0:
            spot = chance.randrange(len(whole))
            path.write_bytes(whole[:spot] + chance.randbytes(2) + whole[spot + chance.choice([2, 2, 500]) :])
        try:
            read_workspace(path)
        except FileError:
            refused += 1
    assert refused > 300


def test_a_newer_workspace_asks_for_an_update(tmp_path):
    with zipfile.ZipFile(tmp_path / "new.treebench", "w") as archive:
        archive.writestr("workspace.json", '{"format": "treebench-workspace", "version": 2}')
    with pytest.raises(FileError, match="update treebench"):
        read_workspace(tmp_path / "new.treebench")
