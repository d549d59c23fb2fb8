"""Running in the test's own process, which saves starting several for each test."""

import gc

import pytest
from click.testing import CliRunner

from core.cli import treebench
from core.experiments.pools import Report
from core.jobs.child import Failure
from core.progress import SILENT


class InlinePool:
    """Does the real work, one unit at a time."""

    def __init__(self):
        self.started, self.failing, self.report = [], set(), None

    def has_room(self, unit):
        return self.report is None

    def start(self, unit, data):
        self.started.append(unit.name)
        if unit.name in self.failing:
            self.report = Report(unit, "failed", Failure("It broke."))
        else:
            self.report = Report(unit, "done", unit.task(data, progress=SILENT))

    def wait(self):
        report, self.report = self.report, None
        return report

    def close(self):
        pass


@pytest.fixture
def inline(monkeypatch):
    pool = InlinePool()
    for package in ("downstream", "experiments"):
        monkeypatch.setattr(f"core.{package}.run.LocalPool", lambda jobs=None: pool)
    return pool


@pytest.fixture
def rare_collections():
    """As commands have them, which saves much time on a real corpus."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def command(inline, rare_collections):
    """The command line. It must succeed unless `fails`."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(treebench, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.stderr
        return result

    return run
