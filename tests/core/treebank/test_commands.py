"""Whatever file arrives, through the command line."""

import json

import click
import pytest
from click.testing import CliRunner

from core.cli import treebench as commands
from core.treebank import read_text, read_treebank
from tests.core.treebank.test_dialects import CASES, in_columns
from tests.core.treebank.test_reading import CLEAN, SAMPLE, SAVED
from tests.trees import conllu

VARIANTS = {
    **SAVED,
    "no-comments": b"".join(line for line in CLEAN.splitlines(True) if not line.startswith(b"#")),
    "spaced-forms": CLEAN.replace(b"\tLisbon\t", b"\tLis bon\t"),
    **{name: in_columns(*case).encode() for name, case in CASES.items()},
}


def run(*arguments, fails=False):
    result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.stderr
    return result


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_gives_the_results_of_the_clean_file(tmp_path, name):
    path, transformed = tmp_path / "a.conllu", tmp_path / "b.conllu"
    path.write_bytes(VARIANTS[name])
    assert run("stats", path, "--json").stdout == run("stats", SAMPLE, "--json").stdout
    run("transform", path, "-r", "cophead_f", "-o", transformed)
    assert json.loads(run("eval", path, transformed, "--json").stdout)["scores"]["las"] == 100
    back = run("invert", transformed).stdout_bytes
    assert list(read_text(back).trees) == list(read_treebank(SAMPLE).trees)
    assert back.count(b"\r\n") == (back.count(b"\n") if name in ("crlf", "cr-crlf", "utf-16") else 0)


def test_a_folder_in_an_old_encoding_is_one_treebank(tmp_path):
    text = CLEAN.decode().replace("Lisbon", "Rīga")
    for number, sentence in enumerate(text.split("\n\n")):
        (tmp_path / f"{number}.conllu").write_bytes(sentence.encode("cp1257"))
    named = run("transform", tmp_path, "-r", "ud", "--encoding", "cp1257")
    assert named.stdout_bytes.decode() == text
    assert "0.conllu:2: Byte 0xEE" in run("stats", tmp_path, fails=True).stderr
    assert "not a known encoding" in run("stats", tmp_path, "--encoding", "baltic", fails=True).stderr
    run("eval", tmp_path, tmp_path, "--encoding", "cp1257")
    run("experiment", "--train", tmp_path, "-r", "ud", "--estimate", "--encoding", "cp1257")
    refused = run("train", tmp_path, "-o", tmp_path / "3.conllu", fails=True)
    assert "may not replace an input" in refused.stderr


def test_commands_that_read_treebanks_take_an_encoding():
    context = click.Context(commands)
    for name in set(commands.list_commands(context)) - {"completion", "desktop", "get", "report"}:
        options = [option.name for option in commands.get_command(context, name).params]
        assert options.count("encoding") == 1, name


def test_unfinished_sentences_are_no_gold(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(conllu("a/X/_/_", "b/X/_/_"))
    for command in (["train", path, "-o", tmp_path / "model"], ["stats", path, "--skip-broken"]):
        assert "“treebench parse” can fill in the heads" in run(*command, fails=True).stderr
    path.write_text(conllu("a/X/0/root", "b/X/0/root c/X/_/_", "d/X/_/_", "e/X/1/dep"))
    told = run("stats", path, fails=True).stderr
    assert "a.conllu:4: Word 2 has no head yet. It can be parsed, but not used as gold" in told
    assert "1 unfinished and 1 broken" in told
    assert json.loads(run("stats", path, "--skip-broken", "--json").stdout)["sentences"] == 1
