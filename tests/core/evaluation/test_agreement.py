import json
from collections import Counter
from random import Random

import pytest
from sklearn.metrics import cohen_kappa_score

from core.evaluation.agreement import measure_agreement
from core.evaluation.scores import Scoring
from core.representations import Catalogue, convert
from core.treebank import Trees, base, read_text, read_treebank, to_bytes, write_treebank
from resources import RESOURCES
from tests.trees import LABELS, conllu, with_mistakes
from tests.versions import two_tokenisations, version, written

SAMPLE = RESOURCES / "sample" / "sample.conllu"
UD = Catalogue().representation("ud", "ud2")


@pytest.fixture(scope="module")
def annotations():
    a, random = read_treebank(SAMPLE), Random(1)
    return a, a.with_trees(Trees.of(with_mistakes(tree, random, LABELS[:16]) for tree in a.trees))


@pytest.mark.parametrize("subtypes", [False, True])
def test_figures_agree_with_their_definitions(annotations, subtypes):
    a, b = annotations
    result = measure_agreement(a, b, UD, Scoring(subtypes=subtypes))
    ours, theirs = ([*map(str if subtypes else base, each.trees.labels.strings())] for each in (a, b))
    heads = (a.trees.heads == b.trees.heads).tolist()
    summary = result.summary()
    assert summary["kappa"] == pytest.approx(cohen_kappa_score(ours, theirs))
    assert summary["head_agreement"] == pytest.approx(100 * sum(heads) / len(heads))
    arcs = sum(same and one == other for same, one, other in zip(heads, ours, theirs, strict=True))
    assert summary["labelled_agreement"] == pytest.approx(100 * arcs / len(heads))
    confused = Counter(pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1])
    assert {each[:2]: each.words for each in result.confusions()} == confused
    assert summary["confusions"][0]["words"] == max(confused.values())


def test_neither_side_is_gold():
    for seed in range(60):
        a, b = (read_text(written("the same") + text) for text in two_tokenisations(Random(seed)))
        there, back = measure_agreement(a, b, UD), measure_agreement(b, a, UD)
        for key in ("words", "head_agreement", "labelled_agreement", "kappa"):
            assert there.summary()[key] == back.summary()[key], seed
        assert sorted(there.confusions()) == sorted((b, a, words) for a, b, words in back.confusions())
        assert there.a.unaligned_words == a.word_count - len(there.same_head) == back.b.unaligned_words


def test_punctuation_is_what_either_side_tags_so():
    a = read_text(conllu("a/X/0/root +/PUNCT/1/punct -/SYM/1/dep"))
    b = read_text(conllu("a/X/0/root +/SYM/1/dep -/PUNCT/1/punct"))
    assert measure_agreement(a, b, UD, Scoring(punctuation=False)).summary()["words"] == 1


def test_kappa_is_absent_where_chance_explains_everything():
    assert measure_agreement(version("a b"), version("a b"), UD).kappa() is None


def test_files_in_any_representation_are_inverted_first(annotations, treebench, tmp_path):
    cases = Catalogue().representation("casehead_f", "ud2")
    other = tmp_path / "b.conllu"
    write_treebank(convert(annotations[1], cases), other)

    def agree(*options):
        return json.loads(treebench("agree", SAMPLE, other, "--json", *options).stdout)

    in_ud = measure_agreement(*annotations, UD).summary()
    assert agree() == in_ud
    other.write_bytes(to_bytes(convert(annotations[1], cases)).replace(b"# global.", b"# "))
    assert "Pass --from" in treebench("agree", SAMPLE, other, fails=True).stderr
    within = agree("--from", "casehead_f", "-r", "casehead_f")
    heads = [convert(each, cases).trees.heads for each in annotations]
    assert within["head_agreement"] == pytest.approx(100 * (heads[0] == heads[1]).mean())
    assert within["head_agreement"] != in_ud["head_agreement"]


def test_folders_that_partly_overlap(treebench, tmp_path):
    files = {
        "ann/1.conllu": written("s1: only for Ann", "s2: for both"),
        "ann/2.conllu": written("s3: not done yet #_", "s4: also for both #obj"),
        "bob/all.conllu": written(
            "s4: also for both #iobj", "s3: not done yet", "s2: for both", "s9: for Bob"
        ),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    text = treebench("agree", tmp_path / "ann", tmp_path / "bob").stdout
    assert "5 words in 2 sentences" in text and "obj / iobj" in text
    assert "1 sentence found only in A, 1 found only in B and 1 unfinished in A" in text
    assert "1.conllu:2: “only for Ann”" in text and "2.conllu:2: “not done yet”" in text
