import json
from pathlib import Path

from PySide6.QtCore import Qt

from core.evaluation.blame import Blame
from core.treebank import read_treebank, write_treebank
from core.workspace.files import SAMPLE
from core.workspace.voting import open_experiment_parses
from gui.dialogs.vote_dialog import VoteDialog
from tests.core.representations.test_careful import among_usual

EXPERIMENT = Path(__file__).parent.parent / "core" / "experiments" / "stored-1"


def test_everything_follows_the_careful_switch(user, treebench, tmp_path):
    written = "Ann/PROPN/4/nsubj is/VERB/4/cop in/ADP/4/case bed/NOUN/0/root"
    gold, parsed, careful = among_usual("cophead_f", written, "2/nsubj 0/root 4/case 2/obl")
    files = tmp_path / "gold.conllu", tmp_path / "parsed.conllu"
    write_treebank(gold, files[0])
    write_treebank(parsed.with_trees(parsed.trees, careful.header), files[1])
    user.open(*files)
    parse, scores = user.space.document.parse, user.window.docks.scores.figures
    plain, plain_trees = (
        parse.review.summary,
        [user.space.view_of(n).inverted for n in range(len(parse.trees))],
    )
    user.window.menus.parser.careful.trigger()
    user.settle()
    assert "careful inversion" in scores.toPlainText()
    printed = json.loads(treebench("eval", *files, "--careful", "--json").stdout)
    assert printed | parse.review.summary == printed and printed["blame"] != plain["blame"]

    views = [user.space.view_of(index) for index in range(len(parse.trees))]
    assert [blame for view in views for blame in view.blame[1:]] == list(map(Blame, parse.review.blame))
    user.window.bench.files.export_parse(tmp_path / "out.conllu", inverted=True)
    user.settle()
    assert (
        list(read_treebank(tmp_path / "out.conllu").trees) == [view.inverted for view in views] != plain_trees
    )

    user.window.menus.parser.careful.trigger()
    user.settle()
    assert parse.review.summary == plain and "careful" not in scores.toPlainText()


def test_a_vote_is_a_parse_like_any_other(user, treebench, tmp_path):
    user.open_sample()
    user.window.menus.parser.vote.trigger()
    dialog = user.dialog(VoteDialog)
    dialog.voters.item(0).setCheckState(Qt.CheckState.Unchecked)
    voters = dialog.chosen()
    user.click(dialog.accept_button)
    user.settle()
    parse = user.space.document.parse
    assert parse.title == "vote of 4 · UD" and parse.review.summary["scores"]["las"] > 50
    treebench("vote", *(voter.path for voter in voters), "-o", tmp_path / "out.conllu")
    assert not read_treebank(tmp_path / "out.conllu").trees.differs_from(parse.trees).any()


def test_an_experiments_parses_can_vote_on_its_own_words_only(user):
    user.open(SAMPLE)
    open_experiment_parses(user.space, EXPERIMENT)
    user.settle()
    parse = user.space.document.parses[0]
    assert "found only in gold" in parse.summary_of_gaps()
    assert 0 < parse.trees.present.sum() == len(user.space.document.gold) - len(parse.errors)

    user.open(EXPERIMENT / "test.conllu.gz")
    user.window.menus.parser.vote.trigger()
    dialog = user.dialog(VoteDialog)
    assert not dialog.accept_button.isEnabled()
    open_experiment_parses(user.space, EXPERIMENT)
    user.wait(dialog.accept_button.isEnabled)
    user.click(dialog.accept_button)
    user.settle()
    assert user.space.document.parse.title == "vote of 6 · UD"
