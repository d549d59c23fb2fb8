import json

import pytest

from core.cli.comparing import LARGE_FILE_BYTES
from core.cli.second_core import MANY_WORDS
from core.evaluation.evaluation import evaluate
from core.representations import Catalogue, convert
from core.treebank import read_text, to_bytes
from core.treebank.pairing import trees_over
from core.workspace.files import SAMPLE

COPIES = 45  # enough for a command to share the work with a second process


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "gold.conllu"
    path.write_bytes(SAMPLE.read_bytes() * COPIES)
    return path


def test_a_large_file_scores_as_in_one_process(treebench, gold, tmp_path):
    text = (SAMPLE.parent / "parses" / "builtin-cophead_f.conllu").read_bytes()
    (tmp_path / "parsed.conllu").write_bytes(text * COPIES)
    whole, parsed = read_text(gold.read_bytes()), read_text(text * COPIES)
    assert whole.word_count > MANY_WORDS and gold.stat().st_size > LARGE_FILE_BYTES
    expected = evaluate(
        whole, trees_over(whole, parsed), Catalogue().representation("cophead_f", "ud2")
    ).summary()
    found = json.loads(treebench("eval", gold, tmp_path / "parsed.conllu", "--json").stdout)
    assert expected["blame"]["introduced"] and {key: found[key] for key in expected} == expected


def test_a_large_file_converts_as_in_one_process_and_back(treebench, gold, tmp_path):
    name, converted, back = "cophead_f+coordDEFAULT", tmp_path / "converted.conllu", tmp_path / "back.conllu"
    treebench("transform", gold, "-r", name, "-o", converted)
    treebench("invert", converted, "-o", back)
    expected = convert(read_text(gold.read_bytes()), Catalogue().representation(name, "ud2"))
    assert converted.read_bytes() == to_bytes(expected) != gold.read_bytes()
    assert back.read_bytes() == gold.read_bytes()


def test_an_error_in_the_second_process_is_told_like_any_other(treebench, gold, tmp_path):
    (tmp_path / "parsed.conllu").write_bytes(b"\n1\tcaf\xe9\t")
    assert (
        "parsed.conllu:2: Byte 0xE9" in treebench("eval", gold, tmp_path / "parsed.conllu", fails=True).stderr
    )
