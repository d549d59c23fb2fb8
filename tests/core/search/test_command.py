import csv
import json
import random
import re
from pathlib import Path

import pytest

from core.evaluation.evaluation import evaluate
from core.representations import Catalogue, convert
from core.search import Corpus, RequestError, export, export_groups, group_by, search
from core.treebank import Trees, read_text, read_treebank, write_treebank
from tests.trees import conllu, with_mistakes
from tests.versions import written

SAMPLE = Path(__file__).parents[3] / "resources" / "sample" / "sample.conllu"
GOLD = conllu(
    "Ann/PROPN/2/nsubj saw/VERB/0/root Bo/PROPN/2/obj in/ADP/5/case Riga/PROPN/2/obl",
    "=1+1/SYM/3/nsubj is/AUX/3/cop easy/ADJ/0/root",
)
PARSED = GOLD.replace("2\tobl", "3\tnmod")


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.conllu").write_text("# sent_id = one\n" + GOLD, "utf-8")
    return tmp_path / "gold.conllu"


def test_count_list_json_and_groups(treebench, gold):
    request = "pattern { e: H -[nsubj]-> D }"
    assert treebench("search", gold, request, "--count").stdout == "2\n"
    lines = treebench("search", gold, request).stdout.splitlines()
    assert lines[0] == "1\tone\tH=2:saw D=1:Ann e=nsubj\t[Ann saw] Bo in Riga"
    found = json.loads(treebench("search", gold, request, "--json").stdout)
    assert (found["count"], found["matches"][1]["nodes"]["H"]) == (2, {"id": 3, "form": "easy"})
    table = treebench("search", gold, request, "--by", "H.upos", "--by", "e.length").stdout
    assert table.split() == ["H.upos", "e.length", "matches", "ADJ", "2", "1", "VERB", "1", "1"]


def test_a_folder_names_the_file_of_each_hit_and_is_not_overwritten(treebench, tmp_path):
    (folder := tmp_path / "work").mkdir()
    (folder / "a.conllu").write_text(GOLD, "utf-8")
    (folder / "b.conllu").write_text(conllu("Rīga/PROPN/0/root"), "cp1257")
    request = folder, "pattern { W [form=/R.ga/] }", "--encoding", "cp1257"
    treebench("search", *request, "-o", tmp_path / "found.csv")
    with (tmp_path / "found.csv").open(encoding="utf-8-sig") as table:
        rows = [(Path(row["file"]).name, row["match"]) for row in csv.DictReader(table)]
    assert rows == [("a.conllu", "Riga"), ("b.conllu", "Rīga")]
    assert "may not replace" in treebench("search", *request, "-o", folder / "a.conllu", fails=True).stderr


def test_a_wrong_request_gets_a_caret(treebench, gold):
    result = treebench("search", gold, "pattern { W [upos=] }", fails=True)
    assert result.stderr.splitlines()[-2:] == ["  pattern { W [upos=] }", " " * 20 + "^"]


def test_broken_sentences_stop_it_or_keep_their_place(treebench, gold):
    gold.write_text(GOLD.replace("2\tobl", "9\tobl"), "utf-8")
    assert "gold.conllu:5" in treebench("search", gold, "easy", fails=True).stderr
    assert treebench("search", gold, "easy", "--skip-broken").stdout.startswith("2\t")


def test_a_representation_is_searched_and_exported(treebench, gold, tmp_path):
    output = tmp_path / "found.conllu.gz"
    request = "pattern { H [upos=AUX]; H -[nsubj]-> D }"
    assert treebench("search", gold, request, "-r", "cophead_f", "--count", "-o", output).stdout == "1\n"
    assert [sentence.text for sentence in read_treebank(output)] == ["=1+1 is easy"]
    assert treebench("search", output, request, "--count").stdout == "1\n"
    assert treebench("search", output, request, "--count", "-r", "ud").stdout == "0\n"
    with pytest.raises(RequestError, match="only in ud"):
        search(Corpus(read_treebank(output)), "pattern { H -[E:nsubj]-> D }")
    assert ".csv" in treebench("search", gold, request, "-o", tmp_path / "found.xlsx", fails=True).stderr


def test_obl_parsed_as_nmod(treebench, gold, tmp_path):
    (tmp_path / "parsed.conllu").write_text(PARSED, "utf-8")
    request = "pattern { H -[obl]-> D; * -[P:nmod]-> D; D [differs=both, blame=parser] }"
    arguments = ["search", gold, request, "--against", tmp_path / "parsed.conllu"]
    assert "D=5:Riga" in treebench(*arguments).stdout
    assert (
        "D=4:in"
        in treebench(
            *arguments[:2], request.replace(", blame=parser", ""), *arguments[3:], "-r", "casehead_f"
        ).stdout
    )


def test_what_a_parse_lacks_is_named(treebench, tmp_path):
    gold, parsed = tmp_path / "gold.conllu", tmp_path / "parsed.conllu"
    gold.write_text(written("s1: Ann left", "s2: we cannot go", "s3: Bo stayed"), "utf-8")
    parsed.write_text(written("s1: Ann left", "s2: we can not go", "s9: quite another text"), "utf-8")
    arguments = ["search", gold, "pattern { H -[parsed=yes]-> D; H [upos] }", "--count", "--against"]
    result = treebench(*arguments, parsed)
    assert result.stdout == "1\n"
    for part in (
        "in 1 of 3 sentences",
        "found only in gold",
        "1 sentence tokenised differently",
        "Bo stayed",
    ):
        assert part in result.stderr
    assert treebench(*arguments, gold).stderr == ""


def test_confusions_are_a_grouping():
    corpus = Corpus(read_text(GOLD), read_text(PARSED).trees)
    matches = search(corpus, "pattern { g: H -> D; p: G$ -[parsed=yes]-> D; g.label <> p.label }")
    assert group_by(corpus, matches, ["g.label", "p.label"]).groups == [(("obl", "P:nmod"), 1)]


def test_blame_and_causes_are_those_of_the_evaluation(treebench, tmp_path):
    sample, rng = read_treebank(SAMPLE), random.Random(1)
    representation = Catalogue().representation("cophead_f+casehead_f", sample.source)
    converted = convert(sample, representation)
    trees = Trees.of(with_mistakes(tree, rng, converted.trees.labels.values) for tree in converted.trees)
    write_treebank(converted.with_trees(trees), tmp_path / "parsed.conllu")
    expected = evaluate(sample, trees, representation).summary()
    assert expected["blame"]["introduced"] > 0
    for test, key, counts in [("blame", "blame", "blame"), ("blame=introduced", "cause", "causes")]:
        request = ["search", SAMPLE, f"pattern {{ W [{test}] }}", "--by", f"W.{key}", "--json"]
        groups = json.loads(treebench(*request, "--against", tmp_path / "parsed.conllu").stdout)["groups"]
        found = {group["values"][0]: group["count"] for group in groups}
        assert found == {name: count for name, count in expected[counts].items() if count}


@pytest.mark.parametrize(("name", "delimiter"), [("found.csv", ","), ("found.TSV", "\t")])
def test_tables_hold_no_formula(tmp_path, name, delimiter):
    def rows():
        with (tmp_path / name).open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream, delimiter=delimiter))

    corpus = Corpus(read_text(GOLD))
    matches = search(corpus, "pattern { e: H -[cop]-> D; H -[nsubj]-> S }")
    groups = group_by(corpus, matches, ["S.form", "e.delta"])
    export(corpus, matches, tmp_path / name, groups)
    (row,) = rows()
    assert [row[key] for key in ("sentence", "match", "S.form", "H.id", "e.label", "by e.delta")] == [
        *["2", "'=1+1 is easy", "'=1+1", "3", "cop", "-1"]
    ]
    export_groups(groups, tmp_path / name)
    assert rows() == [{"S.form": "'=1+1", "e.delta": "-1", "matches": "1"}]


def test_counts_agree_with_udapi_on_a_real_treebank(data):
    from udapi.core.document import Document

    from core.treebank import to_bytes

    treebank = read_treebank(next((data / "ewt-2.16").glob("*dev.conllu*")))
    corpus, document = Corpus(treebank), Document()
    document.from_conllu_string(to_bytes(treebank).decode())
    words, trees = list(document.nodes), list(document.trees)
    expected = {
        "pattern { V [upos=VERB]; N [Number=Plur]; V ->> N }": sum(
            n.feats["Number"] == "Plur" for v in words if v.upos == "VERB" for n in v.descendants
        ),
        "pattern { H -[enhanced=yes]-> D }": sum(len(n.deps) for t in trees for n in t.descendants_and_empty),
        "global { is_not_projective }": sum(any(n.is_nonprojective() for n in t.descendants) for t in trees),
        "Don't": sum(
            token.form.lower() in ("don't", "don’t") for t in trees for token in t.token_descendants
        ),
    }
    assert {request: search(corpus, request).count for request in expected} == expected


def test_the_requests_in_the_manual_are_valid():
    manual = (SAMPLE.parents[2] / "docs" / "search.md").read_text("utf-8")
    requests = re.findall(r"[`'](pattern \{ [^…\n]+? \})[`']", manual)
    assert len(requests) > 5
    corpus = Corpus.with_parse(
        read_text(GOLD), ud := Catalogue().representation("ud", "ud2"), read_text(PARSED).trees, ud
    )
    list(corpus.warming_up())
    assert sum(search(corpus, request).count for request in requests) > 0
