"""Whole studies, as a user runs them."""

import gzip
import json
import shutil

import numpy as np
import pytest

from core.downstream.answers import open_answers
from core.downstream.coreference.language import language_of
from core.downstream.entities.gazetteer import Gazetteer
from core.downstream.entities.tagger import find_entities
from core.downstream.in_experiments import studies, study_folder
from core.downstream.outcomes import Systems, coreference_outcome, frames_outcome
from core.downstream.readers.folder import Data, load_corpora
from core.downstream.stored import DESCRIPTION, open_results, outcome_file
from core.downstream.summary import scores
from core.downstream.syntax import Syntax, parse_part
from core.downstream.tasks import NO_SYNTAX, System
from core.experiments import stored as experiments
from core.experiments.plan import Setup
from core.experiments.storage import held
from core.parsers import runs
from core.progress import SILENT
from core.representations import Catalogue
from core.workspace.downstream_findings import compare_systems

PRAGUE = "coordDEFAULT+pmcBASELEM+xpredBASELEM"
UD = Catalogue().representation("ud", "ud2")


def f1(outcome, measure):
    return scores(np.sum(outcome.counts[measure], axis=0))[2].mean()


@pytest.fixture(scope="module")
def study(treebench, shared_toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    arguments = ["downstream", "ner", "frames", "coref", "--data", shared_toy, "-r", "ud", "-r", PRAGUE]
    arguments += ["--trees", "none", "--trees", "gold", "--trees", "parsed", "--jobs", 1, "--no-cache"]
    return folder, arguments, treebench(*arguments, "-o", folder, "--json")


def test_the_json_has_a_row_for_each_system(study):
    rows = json.loads(study[2].stdout)["results"]
    systems = [("ud", "none"), ("ud", "gold"), (PRAGUE, "gold"), ("ud", "parsed"), (PRAGUE, "parsed")]
    assert [(row["representation"], row["trees"]) for row in rows] == systems * 3
    keys = [["entities"], ["targets", "elements", "pipeline"], ["predicted_mentions", "gold_mentions"]]
    for row, expected in zip(rows, (own for own in keys for _ in systems), strict=True):
        assert list(row["precision"]) == list(row["recall"]) == list(row["f1"]) == expected
        assert row["trees"] == "none" or min(row["f1"].values()) > 90
        assert ("las" in row["parser"]) == (row["trees"] == "parsed")
    assert "test.iob2: 16 sentences joined to toy/test.conllu; none left out." in study[2].stderr


def test_answers_lie_on_the_system_s_own_tree(study):
    answers = open_answers(study[0], "elements", System(PRAGUE, "parsed"))
    gold, predicted = answers.of(1)
    assert gold.frames[0].elements[2] == ("ARG1", 5, (4, 5, 6), (2, 5))
    assert predicted.frames[0].elements[2] == ("ARG1", 5, (5,), (2, 5))
    assert answers.treebank.trees[1].heads[4] == 5 and answers.errors(1) == 0
    assert open_answers(study[0], "entities", NO_SYNTAX).of(0)[0].entities == [(1, 1, "PER"), (5, 5, "LOC")]
    chains = open_answers(study[0], "gold_mentions", NO_SYNTAX)
    assert chains.of(3)[0].mentions == [(1, 1, 1)] and len(chains.gold_chains[1]) == 2


def test_only_different_answers_are_disagreements(study, tmp_path):
    folder, pair = (
        shutil.copytree(study[0], tmp_path / "copy"),
        (System("ud", "gold"), System(PRAGUE, "gold")),
    )

    def disagreements():
        found = compare_systems(folder, "elements", pair, SILENT)
        return [(found.sentences[row], found.errors[row].tolist()) for row in found.differing]

    assert disagreements() == []  # although the heads differ
    path = folder / outcome_file("frames", pair[1])
    outcome = json.loads(gzip.decompress(path.read_bytes()))
    outcome["answers"]["elements"]["predicted"][3][1][2][2][1] = 4  # the first conjunct alone
    path.write_bytes(gzip.compress(json.dumps(outcome).encode()))
    assert disagreements() == [(3, [0, 2])]


def test_resuming_makes_only_what_is_missing_or_damaged(study, command, tmp_path):
    folder = shutil.copytree(study[0], tmp_path / "copy")
    damaged, kept = (folder / outcome_file("coref", System(name, "parsed")) for name in ("ud", PRAGUE))
    damaged.write_bytes(b"half")
    written = kept.stat().st_mtime_ns
    printed = command(*study[1], "-o", folder, "--chart", tmp_path / "chart.svg").stdout
    assert kept.stat().st_mtime_ns == written
    assert [row.f1 for row in open_results(folder).rows] == [row.f1 for row in open_results(study[0]).rows]
    assert "Table 5. Frame elements" in printed and "<svg" in (tmp_path / "chart.svg").read_text("utf-8")
    assert "differs in: quick" in command(*study[1], "-o", folder, "--quick", fails=True).stderr


def test_a_study_runs_once_at_a_time(study, command, monkeypatch):
    monkeypatch.setattr("core.experiments.storage.LOCK_SECONDS", 0)
    with held(study[0], DESCRIPTION):
        assert "already running" in command(*study[1], "-o", study[0], fails=True).stderr


def test_a_quick_run_says_so_and_targets_can_come_from_other_trees(command, shared_toy, tmp_path):
    arguments = ["--data", shared_toy, "-r", PRAGUE, "--targets-from", "cophead_f", "--quick", "--jobs", 1]
    result = command("downstream", "frames", *arguments, "--learner", "trees", "-o", tmp_path, "--json")
    printed = json.loads(result.stdout)
    assert "not jackknifed" in result.stderr and not printed["tasks"]["frames"]["jackknifed"]
    assert printed["settings"]["targets_from"] == "cophead_f"
    assert len(list(tmp_path.glob("parses/*"))) == 4  # train and test, in both representations
    assert printed["results"][0]["f1"]["pipeline"] > 90


def test_tasks_are_an_axis_of_an_experiment(command, shared_toy, tmp_path):
    files = ["--train", shared_toy / "train.conllu", "--test", shared_toy / "test.conllu"]
    folder = tmp_path / "experiment"
    grid = ["-r", "ud", "-r", "casehead_f", "--seeds", 1]
    command("experiment", *files, *grid, "--task", "coref", "-o", folder)
    [results] = studies(experiments.open_results(folder).downstream)
    assert [row.system for row in results.rows] == [NO_SYNTAX, ("ud", "parsed"), ("casehead_f", "parsed")]
    assert open_results(study_folder(folder)) == results
    command("report", folder, "-o", tmp_path / "report.html", "-o", tmp_path / "rows.csv")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "Coreference, gold mentions" in report and "Does a better parse" in report
    assert "gold_mentions_f1" in (tmp_path / "rows.csv").read_text("utf-8")


def test_no_training_document_is_parsed_by_a_parser_that_saw_it(shared_toy, monkeypatch):
    corpus, real, overlaps = load_corpora(Data(shared_toy), ["ner"])["ner"], runs.train_and_parse, []

    def watched(training, target, *arguments, **options):
        known, new = ({s.comment("sent_id").partition("-")[0] for s in own} for own in (training, target))
        overlaps.append(known & new)
        return real(training, target, *arguments, **options)

    monkeypatch.setattr(runs, "train_and_parse", watched)
    output = parse_part(corpus, "train", UD, Setup(), 1, False, None, SILENT)
    assert overlaps == [set()] * 5 and output.trees.present.all()


def test_a_user_s_gazetteer_names_what_nothing_else_tells(toy):
    """The names are all new and stand in the same place, so only the list knows their type."""
    listed = []
    for split, numbers in {"train": range(60), "test": range(60, 80)}.items():
        names = [(f"Name{number:03}x", "ORG" if number * 7 % 5 < 2 else "PER") for number in numbers]
        (toy / f"{split}.conllu").write_text(
            "".join(f"1\t{name}\t_\tX\t_\t_\t0\troot\t_\t_\n\n" for name, _ in names)
        )
        (toy / f"{split}.iob2").write_text("".join(f"{name}\tB-{kind}\n\n" for name, kind in names))
        listed += [((name.lower(),), kind) for name, kind in names]
    corpus = load_corpora(Data(toy), ["ner"])["ner"]
    assert find_entities(corpus, None, Gazetteer(listed), True) == corpus.test.entities
    assert find_entities(corpus, None, None, True) != corpus.test.entities


def test_the_latvian_floors_hold_for_frames_and_coreference(data, rare_collections):
    """The entity tagger takes too long for this suite; benchmarks/downstream.py holds it to its floor."""
    corpora = load_corpora(Data(data / "lv-fullstack"), ["frames", "coref"])
    frames, coref = corpora.values()
    assert sum(map(len, frames.test.entities.values())) == 0  # no system sees another layer's test answers
    assert sum(map(len, frames.train.entities.values())) == 7549
    assert (len(coref.test.passages), sum(len(passage.chains) for passage in coref.test.passages)) == (
        391,
        598,
    )
    systems = Systems(language_of(coref.test))
    resolved = coreference_outcome(coref, Syntax(coref, UD), systems)
    assert f1(resolved, "predicted_mentions") > 43 and f1(resolved, "gold_mentions") > 74
    found = frames_outcome(frames, *[Syntax(frames, UD)] * 2, None, systems)
    gold = found.answers["elements"]["gold"]
    assert (len(gold), sum(len(frame.elements) for _, frame in gold)) == (775, 1397)
    assert f1(found, "targets") > 80 and f1(found, "elements") > 83
