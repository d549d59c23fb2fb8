import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Tests never touch the user's own folders. Compiled code is kept between runs.
os.environ["TREEBENCH_HOME"] = str(ROOT / ".pytest_cache" / "home")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that it does not run alone at the end."""
    items.sort(key=lambda item: item.path.name != "test_monkey.py")


def absent(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """The folder of real treebanks."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        absent("the real treebanks in ../shared/data are absent")
    return folder


@pytest.fixture(scope="session")
def malt_jar():
    """The real MaltParser, also named in TREEBENCH_MALT_JAR."""
    jar = os.environ.get("TREEBENCH_MALT_JAR") or next((ROOT / ".malt").glob("maltparser-*.jar"), None)
    if not jar or not shutil.which("java"):
        absent("Java or MaltParser is absent; scripts/fetch_malt.py gets the jar")
    os.environ["TREEBENCH_MALT_JAR"] = str(jar)
    return Path(jar)


@pytest.fixture(scope="session")
def treebench():
    """Runs the command line as a process. It must succeed unless `fails`, and never shows a traceback."""

    def run(*arguments, fails=False, env=None):
        command = [sys.executable, ROOT / "main.py", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", env=env)
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode != 0) == fails, result.stderr
        return result

    return run
