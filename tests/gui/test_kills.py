"""The window, its children or all of them are killed in the middle of their work."""

import json
import os
import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from core.editing.history import History
from core.editing.recovery import recover
from core.leftovers import clear_leftovers
from core.parsers.model_file import load_model
from core.treebank import Field, read_treebank
from core.workspace.files import SAMPLE
from core.workspace.workspace_file import read_workspace
from tests.conftest import ROOT
from tests.mishaps import survivors


def prepare(folder, text, files):
    (folder / "gold").mkdir(parents=True)
    (folder / "temporary").mkdir()
    for number in range(files):
        (folder / "gold" / f"{number}.conllu").write_bytes(text)
    (folder / "parsed.conllu").write_bytes(text * files)


def drafts(folder):
    return [*folder.glob(".treebench-*"), *folder.glob("gold/.treebench-*")]


def kill_during(work, victims, folder, name, chance, latest, seconds=10):
    """Once a file is being written, or else after `seconds`. Returns which it was.

    `latest` has the lemmas that each sentence may have now.
    """
    command = [sys.executable, "-m", "tests.gui.annotator", folder, name, work]
    environment = os.environ | {"TMPDIR": str(folder / "temporary")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=environment, text=True, **pipes) as window:
        said = []

        def hear(wanted):
            for line in window.stdout:
                said.append(json.loads(line))
                if said[-1][0] in wanted:
                    break

        try:
            for _ in range(chance.randint(1, 2) if work != "train" else 1):
                hear(["working"])
            family = psutil.Process(window.pid).children(recursive=True)
            deadline = time.monotonic() + seconds
            while not (writing := bool(drafts(folder))) and time.monotonic() < deadline:
                pass
            family = (
                [*family, *psutil.Process(window.pid).children(recursive=True)]
                if work in ("model", "train")
                else family
            )
            if victims != "children":
                window.kill()
            for child in family if victims != "window" else ():
                with suppress(psutil.Error):
                    child.kill()
            if victims == "children":
                hear(["error", "worked"])
                for _ in range(2):
                    hear(["worked"])
                assert window.poll() is None
                family = psutil.Process(window.pid).children(recursive=True)
        finally:
            window.kill()
        assert not survivors(family)
        hear([])
        assert "Traceback" not in (errors := window.stderr.read()), errors
    for kind, *words in said:
        assert "Unexpected" not in str(words)
        if kind in ("editing", "edited"):
            latest[words[0]] = {words[1]} | (latest.get(words[0], set()) if kind == "editing" else set())
    if victims != "window":
        clear_leftovers()  # as the next start does
    assert not drafts(folder) and not list((folder / "temporary").glob("*treebench*"))
    return writing


def check_files(folder, latest):
    gold, parsed = read_treebank(folder / "gold"), read_treebank(folder / "parsed.conllu")
    assert gold.joined_forms() == parsed.joined_forms() and not gold.trees.differs_from(parsed.trees).any()
    recovered, history = recover(gold, ""), History(gold)
    history.do("", recovered.edits)
    assert latest and not (recovered.homeless or recovered.faults)
    assert all(history.now(index)[0][Field.LEMMA] in lemmas for index, lemmas in latest.items())
    if (path := folder / "export.conllu").exists():
        assert read_treebank(path).joined_forms() == gold.joined_forms()
    if (path := folder / "work.treebench").exists():
        assert read_workspace(path).parses
    if (path := folder / "saved.model").exists():
        assert load_model(path).parser == "builtin"


def test_a_kill_damages_no_file_loses_no_edit_and_leaves_nothing_behind(home, tmp_path):
    chance, latest, folder = random.Random(1), {}, tmp_path / "work"
    prepare(folder, SAMPLE.read_bytes(), 3)
    for name, (work, victims) in enumerate([("save", "all"), ("export", "window")]):
        assert kill_during(work, victims, folder, str(name), chance, latest)
        check_files(folder, latest)
