"""The real MaltParser."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time

import numpy as np
import psutil
import pytest

from core.errors import ParserError
from core.parsers import malt
from core.parsers.interface import Learned
from core.parsers.malt import mco
from core.parsers.malt.conllx import read_trees, write_conllx
from core.parsers.model_file import load_model
from core.parsers.registry import complete_settings
from core.progress import SILENT, Progress
from core.treebank import Column, Field, Tree, read_text, read_treebank
from resources import RESOURCES
from tests.trees import conllu, is_tree, treebank_of

pytestmark = pytest.mark.usefixtures("malt_jar")

SAMPLE = RESOURCES / "sample" / "sample.conllu"
TRAIN = [sys.executable, RESOURCES.parent / "main.py", "train", SAMPLE, "--parser", "malt"]


def train(treebank, seed=1, progress=SILENT, **settings):
    return malt.train(treebank, complete_settings("malt", settings), seed, progress)


def parse(learned, treebank, progress=SILENT):
    return malt.parse(learned, treebank.with_trees(treebank.trees.blank()), progress).trees


def accuracy(learned, treebank):
    return 1 - parse(learned, treebank).differs_from(treebank.trees).mean()


def chain(labels):
    """One sentence of 1,000 words."""
    return treebank_of(Tree([0, *range(1000)], ["", *(f"l^{word % labels}" for word in range(1000))]))


@pytest.fixture(scope="module")
def small():
    return read_treebank(SAMPLE).select(np.arange(20))


@pytest.fixture(scope="module")
def learned(malt_jar, small):
    return train(small)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where job folders go."""
    folder = tmp_path / "pagaidu mape ā"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def test_it_learns_and_reports_progress(small, scratch, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    progress, shares, lines = Progress(), [], []
    progress.update, progress.log = lambda done, stage: shares.append(done), lines.append
    assert accuracy(train(small, progress=progress), small) > 0.95
    assert shares == sorted(shares) and shares[0] == 0 and 0.5 <= shares[-1] < 1
    assert any("Learning time" in line for line in lines)
    assert not list(scratch.iterdir())


def test_a_seed_decides_the_parse(small, learned):
    sample = read_treebank(SAMPLE).select(np.arange(60))
    first, again = (parse(train(small, seed=2), sample) for _ in range(2))
    assert not first.differs_from(again).any()
    assert first.differs_from(parse(learned, sample)).any()


def test_a_rebuilt_archive_parses_like_maltparsers_own(malt_jar, data, tmp_path):
    german = read_treebank(data / "pud" / "de.conllu.xz")
    crossing = np.flatnonzero([bool(tree.nonprojective_words()) for tree in german.trees])
    training, target = german.select(crossing[:20]), german.select(crossing[:40])
    chosen = {"pseudo_projective": "head+path", "covered_roots": "left", "labelling": "separate", "cost": 0.5}
    learned = train(training, postag="upos", allow_reduce=True, **chosen)
    labels = learned.data["labels"]
    write_conllx(tmp_path / "train", training, "upos", labels)
    write_conllx(tmp_path / "target", target, "upos")
    learn = "-m learn -i train -grl L0 -pp head+path -pcr left -gds T.TRANS;A.DEPREL -lo -s_4_-c_0.5 -ne true"
    for arguments in [learn, "-m parse -i target -o output"]:
        subprocess.run(["java", "-jar", malt_jar, "-c", "own", *arguments.split()], cwd=tmp_path, check=True)
    own = read_trees(tmp_path / "output", target.trees, labels)
    assert any(tree.nonprojective_words() for tree in own)
    assert not parse(learned, target).differs_from(own).any()


@pytest.mark.parametrize(
    ("settings", "restored"),
    [
        ({}, False),
        ({"pseudo_projective": "head", "algorithm": "covproj", "allow_root": False}, True),
        ({"algorithm": "stacklazy", "learner": "libsvm", "cost": 10}, True),
    ],
)
def test_crossing_arcs_with_odd_labels_and_forms(settings, restored):
    tree = Tree([0, 3, 0, 2, 1, 2], ["", "a~b|c%", "^top:x→y", "-grl", "x^y-z:↑", "#null#"])
    forms = Column.of(["#null#", "a b", "#", "x\u2028y", "😀"] * 10)
    treebank = treebank_of(*[tree] * 10).with_columns({Field.FORM: forms})
    parsed = parse(train(treebank, **settings), treebank)[0]
    assert parsed.arc(3) == tree.arc(3)
    assert (parsed == tree) == restored


def test_hundreds_of_labels_and_a_very_long_sentence():
    treebank = chain(labels=400)
    assert accuracy(train(treebank, features="InputColumn(FORM, Input[0])", cost=1), treebank) > 0.95


def test_huge_data_is_labelled_separately_with_a_warning(small, monkeypatch):
    monkeypatch.setattr(malt.options, "MOST_WORDS_TIMES_LABELS", small.word_count)
    progress, warnings = Progress(), []
    progress.warn = warnings.append
    assert "bdm1LA.liblinear.moo" in train(small, progress=progress).arrays
    assert "less accurate" in warnings[0]


@pytest.mark.parametrize("sentence", ["a/X/0/root", "a/X/3/x b/Y/0/root c/X/2/y"])
def test_a_model_that_knows_almost_nothing_still_ends_with_trees(small, sentence):
    assert all(map(is_tree, parse(train(read_text(conllu(sentence))), small)))


def test_leftover_words_are_attached_where_that_is_safe(learned, small):
    progress, lines = Progress(), []
    progress.log = lines.append
    parse(learned, small, progress)
    assert any("enforce_tree=true" in line for line in lines)


def test_the_command_line_with_awkward_paths(treebench, malt_jar, tmp_path):
    folder = tmp_path / "māja #1 100% sure!"
    jar = shutil.copytree(malt_jar.parent, folder) / malt_jar.name
    env = os.environ | {"TREEBENCH_MALT_JAR": str(jar), "TMPDIR": str(folder)}
    features, model = folder / "pazīmes.xml", folder / "modelis #1"
    chosen = ["InputColumn(POSTAG, Stack[0])", "InputColumn(POSTAG, Input[0])"]
    features.write_bytes(malt.features.to_xml(chosen))
    treebench(*TRAIN[2:], "--set", f"feature_file={features}", "-o", model, env=env)
    features.unlink()
    treebench("parse", model, SAMPLE, "-o", folder / "out.conllu", env=env)
    assert load_model(model).learned.data["settings"]["features"] == "; ".join(chosen)
    assert read_treebank(folder / "out.conllu").trees.differs_from(read_treebank(SAMPLE).trees).mean() < 0.6


def test_missing_tags_are_warned_of(learned, small):
    progress, warnings = Progress(), []
    progress.warn = warnings.append
    nothing = Column.of(["_"] * small.word_count)
    parse(learned, small.with_columns({Field.UPOS: nothing, Field.XPOS: nothing}), progress)
    assert "lacks" in warnings[0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"memory": 16}, "ran out of memory"),
        ({"memory": 4}, "in megabytes"),
        ({"cost": "nan"}, "positive number"),
        ({"features": "InputColumn(FORM, Left[0])"}, "position that this algorithm lacks"),
    ],
)
def test_a_failure_names_its_cause(scratch, settings, cause):
    with pytest.raises(ParserError, match=cause):
        train(chain(labels=1000), **settings)
    assert not list(scratch.iterdir())


def test_an_exception_ends_java(small, scratch):
    progress, running = Progress(), []

    def interrupt(done, stage):
        running.extend(child for child in psutil.Process().children() if "java" in child.name())
        raise RuntimeError

    progress.update = interrupt
    with pytest.raises(RuntimeError):
        train(small, progress=progress)
    assert running and not any(java.is_running() for java in running)
    assert not list(scratch.iterdir())


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, 9])
def test_a_signal_ends_java(scratch, tmp_path, number):
    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore them

    with subprocess.Popen([*TRAIN, "-o", tmp_path / "model"], preexec_fn=hear_interrupts) as command:
        while not any(scratch.glob(f"*/{mco.NAME}")):
            assert command.poll() is None
            time.sleep(0.01)
        (java,) = (child for child in psutil.Process(command.pid).children() if "java" in child.name())
        java.suspend()  # so that it cannot end by finishing
        command.send_signal(number)
        assert command.wait(20) != 0
    deadline = time.monotonic() + 20 * (number == 9)  # only then is it left to the watchdog
    while time.monotonic() < deadline and (is_alive(java) or list(scratch.iterdir())):
        time.sleep(0.01)
    assert not is_alive(java)
    assert not list(scratch.iterdir())


def with_part(learned, name, content):
    return Learned(learned.data, {**learned.arrays, name: np.frombuffer(content, np.uint8)})


def test_a_model_cannot_make_java_take_gigabytes(learned, small):
    content = learned.arrays["odm0.liblinear.map"].tobytes()
    capacity = content.index(b"xpw\x08") + 4  # of the hash table
    content = content[:capacity] + (2**27).to_bytes(4) + content[capacity + 4 :]
    with pytest.raises(ParserError, match="damaged"):
        parse(with_part(learned, "odm0.liblinear.map", content), small)


def test_java_refuses_foreign_objects_in_a_model(learned, small, monkeypatch):
    header, fields = bytes.fromhex("aced00057372000e"), bytes.fromhex("686a81014b59741903000078707708")
    model = with_part(learned, "odm0.liblinear.moo", header + b"java.util.Date" + fields + bytes(8) + b"x")
    with pytest.raises(ParserError, match="Java objects that are not MaltParser's"):
        parse(model, small)
    # The control: without the filter, Java does make the object.
    monkeypatch.setattr(mco, "SERIAL_FILTER", "*")
    with pytest.raises(ParserError, match=r"java\.util\.Date cannot be cast"):
        parse(model, small)


@pytest.mark.parametrize(
    "name",
    ["savedoptions.sop", "features.xml", "conllx.xml", "../odm0.liblinear.moo", "plugin/a.jar", "A.class"],
)
def test_a_model_cannot_bring_options_plugins_or_paths(learned, small, name):
    with pytest.raises(ParserError, match="no part of a MaltParser model"):
        parse(with_part(learned, name, b"0\tguide\tlearner\tclass java.util.Date\n"), small)


@pytest.mark.parametrize(
    "change",
    [
        {"feature_file": str(SAMPLE)},
        {"learner": "class java.util.Date"},
        {"cost": "1 -lx program"},
        {"lx": "program"},
        {"features": "<!DOCTYPE x>"},
        {"postag": "auto"},
    ],
)
def test_a_models_settings_are_checked_before_java_starts(learned, small, change, monkeypatch):
    monkeypatch.setattr(malt, "run_malt", lambda *_: pytest.fail("Java was started"))
    data = {**learned.data, "settings": learned.data["settings"] | change}
    with pytest.raises(ParserError):
        parse(Learned(data, learned.arrays), small)


def test_a_damaged_model_gives_a_message(learned, small):
    damaged = [with_part(learned, "odm0.liblinear.moo", b"\xac\xed"), Learned({}, {})]
    damaged += [
        Learned({**learned.data, "labels": labels}, learned.arrays) for labels in (["a\tb"], ["root"])
    ]
    for model in damaged:
        with pytest.raises(ParserError):
            parse(model, small)
