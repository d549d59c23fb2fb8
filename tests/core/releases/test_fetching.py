import errno
import json
import os
import socket
from itertools import count

import pytest

from core.errors import TreebenchError
from core.progress import Progress
from core.releases.catalogue import find
from core.releases.fetching import MIRROR_VARIABLE, downloaded, folder_of, get

EWT = "UD_English-EWT/r2.18"
PARTS = "en_ewt-ud-train en_ewt-ud-dev en_ewt-ud-test"


def contents(name, release, progress=None):
    folder = get(find(name), release, progress or Progress())
    return {role: path.read_bytes() for role, [path] in folder.files.items()}


@pytest.fixture
def refusal(mirror, tmp_path):
    """The message of a download that must fail and leave nothing."""

    def attempt(name="en_ewt"):
        with pytest.raises(TreebenchError) as caught:
            contents(name, "2.18")
        assert not list(tmp_path.glob("home/data/treebanks/*/*"))
        return str(caught.value)

    return attempt


@pytest.mark.parametrize(
    ("name", "release", "files"),
    [
        ("English-EWT", "2.16", PARTS),
        ("English-EWT", "2.0", "en-ud-train en-ud-dev"),
        ("English-PUD", "2.18", "en_pud-ud-test"),
        ("Czech-PDTC", "2.15", "cs_pdt-ud-test"),
        ("Old_Occitan-CorAG", "2.16", "pro_corag-ud-test"),  # not the likeliest prefix
        ("Russian-Taiga", "2.5", "ru_taiga-ud-train ru_taiga-ud-test"),
    ],
)
def test_the_parts_that_exist_arrive_in_their_roles(mirror, name, release, files):
    mirror.publish(f"UD_{name}/r{release}", files)
    assert contents(name, release) == {
        file.rpartition("-")[2]: mirror.content(file) for file in files.split()
    }
    assert downloaded() == {f"UD_{name}": [release]}


def test_a_split_train_file_is_joined_and_no_part_may_be_missing(mirror, refusal):
    parts = [f"de_hdt-ud-train-{part}" for part in ("a-1", "a-2", "b-1", "b-2")]
    mirror.publish("UD_German-HDT/r2.18", " ".join([*parts[:3], "de_hdt-ud-test"]))
    assert "train-b-2.conllu: the server answered with status 404" in refusal("de_hdt")
    mirror.publish("UD_German-HDT/r2.18", parts[3])
    assert contents("de_hdt", "2.18")["train"] == mirror.content(*parts)


def test_an_older_split_is_joined_and_its_parts_are_named(mirror):
    parts, progress, warnings = [f"cs-ud-train-{part}" for part in "clmv"], Progress(), []
    progress.warn = warnings.append
    mirror.publish("UD_Czech-PDTC/r1.4", " ".join([*parts, "cs-ud-test"]))
    assert contents("cs_pdtc", "1.4", progress)["train"] == mirror.content(*parts)
    assert "c, l, m, v." in warnings[0]


def test_it_works_offline_afterwards_and_keeps_edits(mirror):
    mirror.publish(EWT, PARTS)
    get(find("en_ewt"), "2.18").files["dev"][0].write_bytes(b"edited")
    assert contents("en_ewt", "2.18")["dev"] == b"edited"
    mirror[f"/{EWT}/LICENSE.txt"] = (500, {}, b"")
    assert contents("en_ewt", "2.18")["dev"] == b"edited"


def test_files_that_appear_meanwhile_are_kept(mirror):
    mirror.publish(EWT, PARTS)
    folder = folder_of(find("en_ewt"), "2.18")

    def edit_elsewhere():
        folder.mkdir(parents=True)
        (folder / "en_ewt-ud-dev.conllu").write_bytes(b"edited")
        return mirror.content("train")

    mirror[f"/{EWT}/en_ewt-ud-train.conllu"] = edit_elsewhere
    found = contents("en_ewt", "2.18")
    assert (found["dev"], found["train"]) == (b"edited", mirror.content("train"))


@pytest.mark.parametrize(
    ("part", "page", "message"),
    [
        ("train", (200, {"Content-Length": 1000}, b"1\ta"), "cut off"),
        ("train", (200, {}, b"1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n"), "cut off"),
        ("dev", (500, {}, b""), "status 500"),
        ("dev", b"<html>Sign in</html>", "not CoNLL-U"),
        ("test", (404, {}, b""), "does not have it"),
    ],
)
def test_a_failure_leaves_nothing(mirror, refusal, part, page, message):
    mirror.publish(EWT, PARTS)
    mirror[f"/{EWT}/en_ewt-ud-{part}.conllu"] = page
    assert message in refusal()


def test_a_release_that_is_not_there(refusal):
    assert "has no treebank files" in refusal()


def test_no_network(refusal, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(MIRROR_VARIABLE, f"https://127.0.0.1:{deaf.getsockname()[1]}")
        assert "check the network" in refusal()


@pytest.mark.parametrize("files_that_fit", [1, 6])  # while downloading, and while filling the cache
def test_a_full_disk(mirror, refusal, monkeypatch, files_that_fit):
    mirror.publish(EWT, PARTS)
    written = count()

    def fsync(_):
        if next(written) >= files_that_fit:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in refusal()


def test_the_command(mirror, treebench):
    mirror.publish("UD_French-FTB/r2.11", "", b"CC BY-NC 4.0")
    mirror["/UD_French-FTB/r2.11/fr_ftb-ud-test.conllu"] = mirror.content("_", "_", ".")
    result = treebench("get", "french", "ftb", "--json")
    told = json.loads(result.stdout)
    assert (told["release"], told["licence"], list(told["files"])) == ("2.11", "CC BY-NC 4.0", ["test"])
    assert "non-commercial" in result.stderr and "words are left out" in result.stderr
    assert "downloaded: 2.11; no text" in treebench("get", "--list", "ftb").stdout
    assert "it has 2.11, 2.10" in treebench("get", "fr_ftb", "--release", "2.12", fails=True).stderr
