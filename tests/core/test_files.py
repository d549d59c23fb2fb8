import gzip
import os
import subprocess
import sys

import pytest

from core.errors import FileError
from core.files import read_toml, write_atomically, write_file
from tests.conftest import ROOT


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "gold.conllu"
    path.write_bytes(b"old")
    with pytest.raises(FileError, match="No space"), write_atomically(path) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "private", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    write_file(link, b"new")
    assert link.is_symlink() and path.read_bytes() == b"new" and path.stat().st_mode & 0o777 == 0o600


def test_a_write_keeps_the_group(tmp_path):
    (path := tmp_path / "shared").touch()
    groups = set(os.getgroups()) - {path.stat().st_gid} if os.getuid() else {4321}
    if not groups:
        pytest.skip("this user is in only one group")
    os.chown(path, -1, group := min(groups))
    write_file(path, b"new")
    assert path.stat().st_gid == group


def test_a_packed_file_does_not_carry_the_name_of_its_draft(tmp_path):
    write_file(path := tmp_path / "a.conllu.gz", b"text")
    assert b"treebench" not in path.read_bytes() and gzip.decompress(path.read_bytes()) == b"text"


def test_the_draft_of_a_killed_command_goes_with_the_next_write_but_not_before(tmp_path):
    program = (
        "import sys; from pathlib import Path; from core.files import write_atomically\n"
        "with write_atomically(Path(sys.argv[1])): print(flush=True); input()"
    )
    (folder := tmp_path / "theirs").mkdir()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, folder / "a"], cwd=ROOT, **pipes) as writer:
        writer.stdout.readline()
        write_file(tmp_path / "b", b"")
        assert list(folder.iterdir())
        writer.kill()
    write_file(tmp_path / "b", b"")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("text", ["{}=1", "[{}]", "x = {{ y = 1, {} = 1 }}"])
def test_a_toml_key_of_thousands_of_parts_is_refused(tmp_path, text):
    (path := tmp_path / "a.toml").write_text(text.format(".".join(["a", '"b"', " 'c' "] * 1000)))
    with pytest.raises(FileError, match="limit of 32 parts"):
        read_toml(path)
