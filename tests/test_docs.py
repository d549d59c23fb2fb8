"""The manual's commands run as they are shown, on the sample, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from core.cli import treebench as command_line
from core.workspace.files import SAMPLE
from gui import entry

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SENTENCES = 60
# These need the network, or minutes on the real treebanks, so only their options are checked.
PAGES_OF_STUDIES = ("replication.md", "downstream.md", "downstream-results.md")
TOO_LONG = re.compile(r"^get (?!--list)|--minutes ")


def commands_in(page):
    """Each without its first word. Variables that the block sets are filled in."""
    commands, variables = [], {}
    for block in re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        for line in block.replace("\\\n", " ").splitlines():
            words = shlex.split(re.sub(r"\$(\w+)", lambda name: variables[name[1]], line), comments=True)
            if len(words) == 1 and "=" in words[0]:
                variables.update([words[0].split("=", 1)])
            elif words[:1] == ["treebench"]:
                commands.append(words[1:])
    return commands


@pytest.fixture
def folder(tmp_path, monkeypatch):
    def beginning(path):
        return "\n\n".join([*path.read_text(encoding="utf-8").split("\n\n")[:SENTENCES], ""])

    gold, parsed = beginning(SAMPLE), beginning(SAMPLE.parent / "parses" / "builtin-cophead_f.conllu")
    for names, text in (
        ("gold train dev test text all treebank ann/1", gold),
        ("parsed a b c bob/1", parsed),
    ):
        for name in names.split():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / f"{name}.conllu").write_text(text, encoding="utf-8")
    (tmp_path / "test.conllu").write_text("\n\n".join(gold.split("\n\n")[SENTENCES // 2 :]), encoding="utf-8")
    (tmp_path / "train.conllu").write_text(
        "\n\n".join(gold.split("\n\n")[: SENTENCES // 2]), encoding="utf-8"
    )
    shutil.copy(ROOT / "tests/core/parsers/stored-1/builtin.model", tmp_path / "cophead.model")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if commands_in(page)], ids=lambda page: page.name)
def test_the_commands_run(page, folder, qapp, request):
    windows = []
    gui = SimpleNamespace(
        **vars(entry) | {"open_window": lambda *arguments, **options: windows.append(arguments)}
    )
    for words in commands_in(page):
        if page.name in PAGES_OF_STUDIES or TOO_LONG.search(" ".join(words)):
            command = command_line.get_command(None, words[0])
            command.make_parser(click.Context(command)).parse_args(words[1:])
            continue
        if "malt" in words:
            request.getfixturevalue("malt_jar")
        result = CliRunner().invoke(command_line, words, obj=gui, catch_exceptions=False)
        assert result.exit_code == 0, (words, result.output)
        assert (folder / words[words.index("-o") + 1]).exists() if "-o" in words else result.output or windows


def test_every_command_and_page_is_in_the_manual():
    reference, readme = (
        (ROOT / name).read_text(encoding="utf-8") for name in ("docs/command-line.md", "README.md")
    )
    assert [name for name in command_line.list_commands(None) if f"`{name}" not in reference] == []
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_benchmarks_that_are_named_exist():
    named = {
        name
        for page in PAGES
        for name in re.findall(r"-m benchmarks\.(\w+)", page.read_text(encoding="utf-8"))
    }
    assert {
        name for name in named if '__main__"' not in (ROOT / "benchmarks" / f"{name}.py").read_text()
    } == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for name, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                name
            )
