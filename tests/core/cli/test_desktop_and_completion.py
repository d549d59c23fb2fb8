import os
import shlex
import shutil
import subprocess
import sys
from configparser import ConfigParser

import pytest

from core import desktop_entry
from resources import RESOURCES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="for Linux desktops and bash")


def test_the_desktop_entry_starts_treebench_and_goes_again(treebench, tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    treebench("desktop", env=environment)
    entry = ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "treebench.desktop")
    *program, files = shlex.split(entry["Desktop Entry"]["Exec"])
    assert files == "%F" and b"workbench" in subprocess.check_output([*program, "--help"], cwd=tmp_path)
    assert [icon.stem for icon in tmp_path.rglob("*.svg")] == [entry["Desktop Entry"]["Icon"]]
    treebench("desktop", "--remove", env=environment)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_an_odd_path_is_escaped(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    entry = desktop_entry.install(['/a b/100%/$x"\\'])
    assert r'Exec="/a b/100%%/\\$x\\"\\\\" %F' in entry.read_text()


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is absent")
def test_bash_completes_commands_representations_and_files(tmp_path):
    program = tmp_path / "treebench"
    program.write_text(
        f'#!/bin/sh\nexec {shlex.join([sys.executable, str(RESOURCES.parent / "main.py")])} "$@"'
    )
    program.chmod(0o755)
    script = """
        eval "$(treebench completion bash)"
        compopt() { echo -n "$@"; }
        tab() {
            COMP_WORDS=(treebench "$@") COMP_CWORD=$# COMPREPLY=()
            _treebench_completion treebench
            echo "${COMPREPLY[*]}"
        }
        tab transf; tab train x -r cophead_f+co; tab en_ewt; tab transform ""
    """
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script], env=environment, text=True).splitlines() == [
        "transform",
        " ".join(f"cophead_f+coord{style}" for style in ("3_LEVEL", "DEFAULT", "ROW", "ROW_NO_CONJ")),
        "-o default",
        "-o default",
    ]
