import shutil
from pathlib import Path

import pytest

from core.experiments.plan import Plan, Setup
from resources import RESOURCES
from tests.core.experiments.in_process import command, inline, rare_collections  # noqa: F401 (fixtures)

# Made by: treebench experiment -r ud -r cophead_f -r casehead_p --seeds 2 --held-out 0.2 --train <the sample>
# It has format version 1. Never make it again: every later release must open it.
STORED = Path(__file__).with_name("stored-1")


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


@pytest.fixture
def plan():
    sample = str(RESOURCES / "sample" / "sample.conllu")
    setup = Setup("builtin", {"epochs": 1})
    return Plan(representations=("ud", "cophead_f"), parsers=(setup,), seeds=1, train=sample, held_out=0.2)
