import pytest

from tests.https_server import serve_mirror


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEBENCH_HOME", str(tmp_path / "home"))
    with serve_mirror(monkeypatch) as pages:
        yield pages
