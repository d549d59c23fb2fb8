import json
import os
import subprocess
import sys

from core.evaluation.scores import Scoring
from core.parsers.builtin import compile_kernels
from core.progress import SILENT
from core.representations import Catalogue
from core.tour.training import train
from core.treebank import read_treebank
from core.workspace.files import SAMPLE
from resources import RESOURCES

HEADS = """
from core.parsers.model import parse, train
from core.representations import Catalogue
from core.tour.training import SMALL_PARSER
from core.treebank import read_treebank
import numpy as np
sample = read_treebank("resources/sample/sample.conllu").select(np.arange(6))
model = train(sample, Catalogue().representation("ud", "ud2"), settings=SMALL_PARSER)
print(parse(model, sample).trees.heads.tolist())
"""


def test_once_compiled_every_sentence_is_parsed():
    compile_kernels()
    gold = read_treebank(SAMPLE)
    trained = train(gold, Catalogue().representation("cophead_f", gold.source), Scoring(), SILENT)
    assert trained.parse.trees.present.all() and f"On {len(gold)} unseen sentences" in trained.caption


def test_uncompiled_kernels_learn_what_compiled_ones_do():
    def heads(switch):
        environment = os.environ | {"NUMBA_DISABLE_JIT": switch}
        command = [sys.executable, "-W", "error::RuntimeWarning", "-c", HEADS]
        return json.loads(subprocess.check_output(command, cwd=RESOURCES.parent, env=environment))

    assert heads("1") == heads("0")
