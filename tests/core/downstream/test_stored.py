"""Files of format version 1. Never make them again: every later release must open them.

They are also damaged at random; FUZZ_ROUNDS makes a longer run.
"""

import os
import shutil
import tarfile
from pathlib import Path

from core.downstream.coreference.language import read_language
from core.downstream.entities.gazetteer import read_gazetteer
from core.downstream.readers.folder import Data, load_corpora
from core.downstream.run import resume_study
from core.downstream.stored import StudyFolder, open_results, outcome_file
from core.downstream.tables import tables
from core.downstream.tasks import MEASURES, TASKS, System
from core.progress import SILENT
from core.workspace.downstream_findings import compare_systems
from core.workspace.downstream_sentences import AnsweredSentence
from resources import RESOURCES
from tests.core.downstream.conftest import STORED, write_corpus
from tests.core.experiments.damage import refusals
from tests.trees import conllu

RESULTS = STORED.with_name("stored-results-1.json")
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "12")))
PAIR = [System("ud", "gold"), System("casehead_f", "parsed")]


def show_answers(folder, measure):
    compared = compare_systems(folder, measure, PAIR, SILENT)
    sentences = [AnsweredSentence(compared, row, measure, PAIR) for row in range(len(compared.sentences))]
    return [(own.title(0), own.words(0), own.panes(0)) for own in sentences]


def test_a_study_and_its_results_open_whole():
    results = open_results(STORED)
    assert tables(results) == tables(open_results(RESULTS))
    assert (len(results.rows), results.notices, len(tables(results))) == (15, [], len(MEASURES))
    assert all(len(show_answers(STORED, measure)) == 16 for measure in MEASURES)


def test_a_study_of_the_command_line_resumes_from_its_folder_alone(tmp_path, inline):
    folder = shutil.copytree(STORED, tmp_path / "study")
    write_corpus(folder / "toy")
    remade = [outcome_file("coref", PAIR[1]), outcome_file("ner", PAIR[0])]
    (folder / remade[0]).unlink()
    (folder / remade[1]).write_bytes(b"half")
    assert any("damaged" in notice for notice in open_results(folder).notices)
    resumed = resume_study(folder)
    assert sorted(inline.started) == remade
    assert [row.f1 for row in resumed.rows] == [row.f1 for row in open_results(STORED).rows]


def test_damaged_results_are_shown_or_refused(tmp_path):
    def use(path):
        results = open_results(path)
        return results.title, results.join_reports(), tables(results)

    assert 0 < refusals([Path(shutil.copy(RESULTS, tmp_path))], use, SEEDS) < len(SEEDS)


def test_damaged_studies_are_shown_or_refused(tmp_path):
    def use(path):
        tables(open_results(folder))
        for measure in TASKS.get(path.parent.name, TASKS["frames"]).measures:
            show_answers(folder, measure)
        for study in StudyFolder(folder).studies_to_resume():
            study.check()

    folder = shutil.copytree(STORED, tmp_path / "study")
    for path in [*folder.glob("*/parsed_ud.*"), *folder.glob("*/gold_casehead_f.*"), *folder.glob("*/none*")]:
        path.unlink()  # fewer systems to resample
    assert 0 < refusals([*folder.glob("study.json"), *folder.glob("*/*")], use, SEEDS) < len(SEEDS)


def test_damaged_annotations_and_lists_are_read_or_refused(toy):
    def use(path):
        if path.parent == toy:
            return load_corpora(Data(toy, skip_broken=True), list(TASKS))
        return (read_gazetteer if path == names else read_language)(path)

    names = toy.with_name("names.tsv")
    names.write_text("Ann\tPER\nNew York\tLOC\n")
    language = Path(shutil.copy(RESOURCES / "downstream" / "languages" / "en.toml", toy.parent))
    assert 0 < refusals([*toy.glob("*test*"), names, language], use, SEEDS) < len(SEEDS)


def test_damaged_fullstack_layers_are_read_or_refused(tmp_path):
    words = [("Ann", "B-person", "_\t_\tAgent", "*->1-1"), ("likes", "O", "Y\tLike\t_", "_")]
    words.append(("herself", "O", "_\t_\tTheme", "*->1-2"))
    layers = {
        "NamedEntities/d1-p1.conll2003": "{n}\t{0}\t_\t_\t_\t_\t{1}\tO",
        "FrameNet/like.conll2009": "{n}\t{0}" + "\t_" * 7 + "\t{2}",
        "Coreferences/d1-p1.tsv": "1-{n}\t0-1\t{0}\t{3}\t*[1]",
    }
    opening = "# sent_id = a-d1-p1s1\n"
    for name, line in layers.items():
        (tmp_path / name).parent.mkdir()
        rows = "\n".join(line.format(*word, n=n) for n, word in enumerate(words, 1))
        (tmp_path / name).write_text(f"#T_CH=Link|relation|type\n{opening}{rows}\n")
    (tmp_path / "test.conllu").write_text(opening + conllu("Ann/X/2/nsubj likes/X/0/root herself/X/2/obj"))
    with tarfile.open(tmp_path / "ner.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "NamedEntities", "NamedEntities")

    def use(_):
        return [corpus.test for corpus in load_corpora(Data(tmp_path), list(TASKS)).values()]

    named, framed, chained = use(None)
    assert named.entities[0] and framed.frames[0] and chained.passages[0].chains
    files = [*tmp_path.glob("*.*"), *tmp_path.glob("[FC]*/*")]
    assert 0 < refusals(files, use, SEEDS) < len(SEEDS)
