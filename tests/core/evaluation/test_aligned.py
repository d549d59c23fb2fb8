import io
import json
from random import Random

import pytest
from udtools import udeval

from core.errors import FileError
from core.evaluation.aligned import aligned_summary
from core.evaluation.scores import Scoring
from core.representations import Catalogue, convert
from core.treebank import read_text, read_treebank, write_treebank
from core.treebank.pairing import pair
from tests.trees import conllu
from tests.versions import two_tokenisations, written

UD = Catalogue().representation("ud", "ud2")


def official(*texts):
    files = (udeval.load_conllu(io.StringIO(text), "text", {"multiple_roots_okay": True}) for text in texts)
    return udeval.evaluate(*files)


def summary_of(gold, parsed, representation=UD, **scoring):
    return aligned_summary(gold, pair(gold, parsed), representation, Scoring(**scoring))


def test_scores_are_the_official_ones_under_any_tokenisation():
    retokenised = 0
    for seed in range(400):
        texts = two_tokenisations(Random(seed))
        gold, parsed = map(read_text, texts)
        expected, found = official(*texts), summary_of(gold, parsed)
        for key in ("las", "uas", "clas"):
            assert (found["scores"][key] or 0) == pytest.approx(100 * expected[key.upper()].f1), (seed, key)
        assert (pair(gold, parsed).links >= 0).sum() == expected["Words"].correct, seed
        assert found["within"] == found["scores"]
        retokenised += found["retokenised"] is not None
    assert retokenised > 300


@pytest.fixture(scope="module")
def czech(data):
    folder = data / "ud-test-cases" / "eval"
    return next(folder.glob("*gold*")), next(folder.glob("*udpipe*"))


def test_the_official_test_case(czech, treebench):
    result = json.loads(treebench("eval", *czech, "--json").stdout)
    assert [round(result["scores"][key], 2) for key in ("uas", "las", "clas")] == [92.27, 89.10, 87.80]
    assert result["complete"] and result["blamed_sentences"] + result["retokenised"]["sentences"] == 1000
    assert sum(result["blame"].values()) + result["retokenised"]["words"] == result["words"] == 18609


def test_another_representation_is_inverted_over_its_own_words(czech, treebench, tmp_path):
    representation = Catalogue().representation("casehead_f+cophead_f", "ud2")
    gold, parsed = (convert(read_treebank(path), representation) for path in czech)
    write_treebank(parsed, tmp_path / "parsed.conllu")
    text = treebench("eval", czech[0], tmp_path / "parsed.conllu").stdout
    assert "Blame covers the 956 sentences tokenised alike" in text
    rows = {
        line.split()[0]: line.split()[-4:] for line in text.splitlines() if line.startswith(("Wi", "Inv"))
    }
    assert [rows["Inverted"][column] for column in (0, 1, 3)] == ["89.10", "92.27", "87.80"]
    as_if_ud = summary_of(gold, parsed)  # heads need no knowledge of the labels
    assert rows["Within"][1] == f"{as_if_ud['scores']['uas']:.2f}" != rows["Inverted"][1]


def test_without_punctuation_gold_says_what_it_is_wherever_it_can():
    gold = read_text(conllu("Go/VERB/0/root !!/PUNCT/1/punct ?/PUNCT/1/punct"))
    parsed = read_text(conllu("Go/PUNCT/0/root !/PUNCT/1/punct !/X/1/dep ?/X/2/dep"))
    assert summary_of(gold, parsed)["scores"]["las"] == pytest.approx(200 / 7)
    assert summary_of(gold, parsed, punctuation=False)["scores"]["las"] == pytest.approx(200 / 3)


def test_an_endless_chain_of_multiword_tokens_is_refused():
    def chain(*lengths):
        rows = []
        for place, length in enumerate(lengths):
            rows.append(f"{2 * place + 1}-{2 * place + 2}\t{'a' * length}" + "\t_" * 8)
            rows += [f"{2 * place + word}\tw{length}\t_\tX\t_\t_\t0\tdep\t_\t_" for word in (1, 2)]
        return read_text("\n".join(rows))

    with pytest.raises(FileError, match="over 500 words"):
        pair(chain(*[2] * 400), chain(1, *[2] * 399, 1))


def test_a_cut_off_parse_never_looks_like_a_full_score(treebench, tmp_path):
    gold, parsed = tmp_path / "gold.conllu", tmp_path / "parsed.conllu"
    gold.write_text(written("s1: one two", "s2: three four", "s3: five six", "s4: seven eight"))
    parsed.write_text(written("s1: one two", "s2: three four #_", "s3: five"))
    text = treebench("eval", gold, parsed)
    for stream in (text.stdout, text.stderr):
        assert "Partial score: it covers 1 of 4 gold sentences" in stream
        assert (
            "2 sentences found only in gold, 1 found only in the parse and 1 unfinished in the parse"
            in stream
        )
    assert "In its place, parsed.conllu:10 has nothing as word 2, not “six”" in text.stdout
    result = json.loads(treebench("eval", gold, parsed, "--json").stdout)
    assert (result["complete"], result["words"], result["unfinished"]) == (False, 2, {"gold": 0, "parsed": 1})
    assert [(gap["sent_id"], gap["line"]) for gap in result["left_out"]["gold"]] == [("s3", 10), ("s4", 14)]

    parsed.write_text(written("s1: one two #_"))
    assert "nothing to score" in treebench("eval", gold, parsed, fails=True).stderr
    assert "cannot be used as gold" in treebench("eval", parsed, gold, fails=True).stderr
