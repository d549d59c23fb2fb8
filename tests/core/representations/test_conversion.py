import lzma
import pickle
import sys
from itertools import groupby
from types import SimpleNamespace

import pytest

from core.representations import Catalogue, convert, to_ud, transform
from core.representations.recognition import UndeclaredRepresentation, representation_of
from core.treebank import Header, read_text, read_treebank, to_bytes
from resources import RESOURCES
from tests.core.representations.cases import SIXTEEN, named

SAMPLE = RESOURCES / "sample" / "sample.conllu"
ALL_FOUR = "auxhead_f+casehead_p+cophead_f+markhead_s"


def test_every_treebank_comes_back_byte_for_byte(data):
    """Each meets function heads and one of the sixteen, and each of the sixteen meets a treebank."""
    paths = [*sorted(data.glob("*/*.conllu.xz")), *sorted(data.glob("ud-test-cases/valid/*.conllu"))]
    assert len(paths) >= 16
    for number, path in enumerate(paths):
        original = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        treebank = read_text(original)
        if len(treebank.errors()) == len(treebank):  # a layer of other annotation, with no trees
            continue
        hybrid = SIXTEEN[number % 16]
        name = f"{hybrid}+{ALL_FOUR if hybrid.endswith('BASELEM') else 'casehead_f+markhead_p'}"
        written = to_bytes(convert(treebank, named(name, treebank.source)))
        assert b"\tdep:root" in written
        assert to_bytes(to_ud(read_text(written))) == original, (path, name)


@pytest.mark.parametrize("name", ["casehead_f", "cophead_p+coordROW", SIXTEEN[7]])
def test_whole_files_convert_as_their_sentences_do(data, name):
    treebank, representation = read_treebank(data / "ewt-2.16" / "test.conllu.xz"), named(name)
    trees, carriers = transform(treebank, representation)
    for sentence, tree in zip(treebank, trees, strict=True):
        within = carriers[sentence.first : sentence.first + len(sentence)] - sentence.first + 1
        assert representation.apply(sentence.tree, sentence) == (tree, [0, *within])


def test_a_converted_file_is_inverted_before_it_is_converted_again():
    treebank, target = read_treebank(SAMPLE), named("pmcDEFAULT+split_lemma")
    assert to_bytes(convert(convert(treebank, named(ALL_FOUR)), target)) == to_bytes(
        convert(treebank, target)
    )


@pytest.mark.parametrize("name", ["cophead_f", "coordDEFAULT+xpredDEFAULT", "proj", "split_flemma"])
def test_a_file_that_does_not_say_what_it_is_is_not_taken_for_ud(name):
    gold = read_treebank(SAMPLE)
    converted = convert(gold, named("casehead_s+proj" if name == "proj" else name))
    with pytest.raises(UndeclaredRepresentation) as caught:
        representation_of(gold.with_trees(converted.trees, Header()), None, Catalogue(), gold)
    assert named(name).name in named(caught.value.guess).name


def test_representations_reach_other_processes():
    representation = named("casehead_p+coordROW+split_tag+proj", "ud1")
    assert pickle.loads(pickle.dumps(representation)) == representation


def test_a_new_family_is_one_module_and_its_name(monkeypatch):
    from core.representations import catalogue, lifting
    from core.representations.step import Choice, OneSwitchFamily, Switch

    group = Catalogue().switches[0].group
    switch = Switch("new", group, "New", "", (Choice("newpart", "on", ""),), "")
    module = SimpleNamespace(FAMILY=OneSwitchFamily(switch, lambda part: lifting.Lifting()))
    monkeypatch.setitem(sys.modules, "core.representations.new", module)
    monkeypatch.setattr(catalogue, "FAMILY_MODULES", (*catalogue.FAMILY_MODULES, "new"))
    headings = [heading for heading, _ in groupby(each.group for each in Catalogue().switches)]
    assert len(headings) == len(set(headings))
    representation = Catalogue().representation("newpart+split_tag", "ud2")
    assert (representation.name, len(representation.steps)) == ("split_tag+newpart", 2)
