"""A tree of 1,000 levels is as deep as Python lets a function recurse."""

import json
from itertools import cycle

import pytest
from click.testing import CliRunner

from core.cli import treebench as command_line
from core.drawing.arrangement import Arrangement
from core.drawing.look import Look
from core.evaluation.review import review
from core.evaluation.scores import Scoring
from core.representations import Catalogue, convert, to_ud
from core.treebank import read_text, read_treebank, to_bytes
from core.workspace.files import SAMPLE
from gui import entry
from tests.trees import conllu

DEPTH = 1000
KINDS = ["VERB/ccomp", "NOUN/obl", "NOUN/nmod", "NOUN/conj", "VERB/acl", "ADJ/xcomp"]
LEAVES = ["SCONJ/mark", "ADP/case", "DET/det", "CCONJ/cc", "AUX/aux", "AUX/cop", "PUNCT/punct"]


def deep(slip=0):
    """A chain, and then function words on its last links. With `slip`, some words hang that much higher."""
    chain = [(word - 1, kind) for word, kind in zip(range(2, DEPTH + 1), cycle(KINDS))]
    leaves = [(DEPTH - 1 - n, kind) for n, kind in enumerate(LEAVES * 2)]
    words = ["w1/VERB/0/root"]
    for word, (head, kind) in enumerate(chain + leaves, 2):
        words.append(f"w{word}/" + kind.replace("/", f"/{head - slip * (word > DEPTH and word % 2)}/"))
    return conllu(" ".join(words))


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "parsed.conllu").write_text(deep(slip=1))
    (path := tmp_path / "gold.conllu").write_text(deep())
    return path


@pytest.fixture
def run(gold, monkeypatch, qapp):
    """In this process, which saves starting twenty others."""

    def run(command):
        result = CliRunner().invoke(command_line, command, obj=entry, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.chdir(gold.parent)
    few = read_treebank(SAMPLE)
    gold.with_name("train.conllu").write_text(deep() + "".join(few[index].raw for index in range(10)))
    return run


@pytest.mark.parametrize(
    "part", [choice.part for switch in Catalogue().switches for choice in switch.choices]
)
def test_every_representation(part):
    gold, parsed, representation = (
        read_text(deep()),
        read_text(deep(1)),
        Catalogue().representation(part, "ud2"),
    )
    back = to_ud(convert(gold, representation))
    assert not representation.exact or to_bytes(back) == to_bytes(gold)
    assert (
        90
        < review(gold, convert(parsed, representation).trees, representation, Scoring()).summary["scores"][
            "las"
        ]
        < 100
    )


def test_the_commands(run, gold):
    assert json.loads(run("stats gold.conllu --json"))["mean_depth"] > DEPTH / 2 - 1
    run("transform parsed.conllu -r casehead_f+cophead_p -o other.conllu")
    assert run("invert other.conllu") == deep(slip=1)
    assert json.loads(run("eval gold.conllu other.conllu --careful --json"))["scores"]["uas"] < 100
    assert json.loads(run("agree gold.conllu parsed.conllu --json"))
    assert json.loads(run("compare gold.conllu -r ud -r coordROW --json"))
    assert run("vote gold.conllu other.conllu gold.conllu") == deep()
    assert int(
        run("search gold.conllu 'pattern { A [form=w1]; B []; A ->> B }' --count")
    ) == DEPTH - 1 + 2 * len(LEAVES)
    for look, suffix in (("--top-down", "tex"), ("--phrases", "svg"), ("--enhanced", "pdf"), ("", "png")):
        run(f"render gold.conllu --sentence 1 --against other.conllu {look} -o figure.{suffix}")
        assert gold.with_name(f"figure.{suffix}").stat().st_size > 1000


@pytest.mark.parametrize("parser", ["builtin", "malt"])
def test_both_parsers(run, request, parser):
    if parser == "malt":
        request.getfixturevalue("malt_jar")
    run(f"train train.conllu -r cophead_f --parser {parser} -o deep.model")
    parsed = read_text(run("parse deep.model gold.conllu --invert"))
    assert parsed.word_count > DEPTH and not parsed.problems


def test_the_window(user, gold):
    bench, space, parsed = user.window.bench, user.space, gold.with_name("parsed.conllu")
    user.open(gold, parsed)
    space.set_switches({"cophead": "cophead_f"})
    for arrangement, look in (
        (Arrangement.OVERLAID, Look(enhanced=True, whole_graph=True, lemma=True, xpos=True, feats=True)),
        (Arrangement.STACKED, Look(top_down=True)),
    ):
        space.set_look(look)
        user.window.panes.arrange(arrangement)
        user.window.grab()
    user.press("H", "E", "H", "B", "0")
    assert space.word > DEPTH
    assert not bench.editor.attach(1, DEPTH) and "cycle" in user.banner
    assert bench.editor.make_root(DEPTH)
    bench.saver.save()
    bench.files.export_parse(exported := gold.with_name("exported.conllu"), inverted=True)
    user.settle()
    assert read_treebank(gold)[0].tree.heads[DEPTH] == 0 and exported.read_text() == deep(slip=1)

    bench.files.adjudicate(gold, parsed, gold.with_name("result.conllu"), None, lambda: None)
    user.settle()
    bench.adjudicator.take(1, DEPTH, linked=True)
    assert space.view.sentence.written_arcs().heads[DEPTH] == DEPTH - 1
