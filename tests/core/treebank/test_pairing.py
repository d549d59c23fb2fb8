from random import Random

import numpy as np
import pytest

from core.errors import FileError
from core.treebank import read_text, read_treebank
from core.treebank.gaps import Why, find_gaps
from core.treebank.pairing import pair, trees_over
from tests.trees import conllu
from tests.versions import two_tokenisations, version, written

A, B, C, D, E = (f"the long sentence {letter}" for letter in "ABCDE")


def partners(ours, theirs):
    return pair(version(*ours), version(*theirs)).partners.tolist()


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        pytest.param([A, B, C], [C, A], [1, -1, 0], id="another order"),
        pytest.param([f"a: {A}", f"b: {B}"], [f"y: {B}", f"x: {A}"], [1, 0], id="other ids"),
        pytest.param([f"a: {A}", "b: Hi"], ["c: Hi", f"a: {A}"], [1, 0], id="by id, else by text"),
        pytest.param(["a: Thanks", f"b: {B}", "c: Thanks"], ["c: Thanks", f"b: {B}"], [-1, 1, 0], id="by id"),
        pytest.param(
            [f"1: {A}", f"2: {B}", f"3: {C}", "4: Thanks", f"5: {D}", "6: Thanks", f"7: {E}"],
            [f"1: {A}", f"2: {B}", f"3: {D}", "4: Thanks", f"5: {E}"],
            [0, 1, -1, -1, 2, 3, 4],
            id="running numbers",
        ),
        pytest.param(
            [f"1: {A}", "2: Thanks", f"1: {B}", "2: Thanks"],
            [f"1: {B}", "2: Thanks"],
            [-1, -1, 0, 1],
            id="files that each count from 1",
        ),
        pytest.param(
            [f"a: {A}", "b: Thanks", "c: Thanks"],
            [f"a: {A}", "z: Thanks"],
            [0, -1, -1],
            id="ids tell repeats apart",
        ),
        pytest.param(
            [A, "Thanks", B, "Thanks", C], [B, "Thanks", C], [-1, -1, 0, 1, 2], id="neighbours place repeats"
        ),
        pytest.param(
            [A, "Thanks", B, C], [C, D, "Thanks", E], [-1, -1, -1, 0], id="a chance meeting amid other text"
        ),
        pytest.param(
            [A, "Hi all", B, C, "Hi all #obj", D],
            [B, D, "Hi all", A],
            [3, -1, 0, -1, -1, 1],
            id="which of two?",
        ),
        pytest.param(
            [A, "Hi all", B, C, "Hi all", D], [B, D, "Hi all", A], [3, 2, 0, -1, -1, 1], id="either will do"
        ),
        pytest.param(
            [f"a: {A}", f"b: {B} #_", f"b: {B}", f"c: {C}"],
            [f"b: {B}", f"c: {C}", f"c: {C}"],
            [-1, -1, 0, 1],
            id="overlapping files",
        ),
        pytest.param([f"a: {A}", f"b: {B}"], [f"a: {A}", f"b: {C}"], [0, -1], id="one id, two texts"),
    ],
)
def test_sentences_find_their_own(ours, theirs, expected):
    assert partners(ours, theirs) == expected


def test_files_with_nothing_in_common_name_the_first_difference():
    gold = version("one two three", "four", name="gold")
    with pytest.raises(FileError, match="parsed:1: Sentence 1 has “tree” as word 4, where gold has “three”"):
        pair(gold, version("one t wo tree", name="parsed"))
    with pytest.raises(FileError, match="parsed: It has no readable sentence"):
        pair(gold, read_text("", "parsed"))


def test_an_unreadable_sentence_keeps_its_place():
    gold, broken = version("a", "b c"), read_text("1\ta\n\n" + conllu("b/X/2/dep c/X/0/root"))
    assert trees_over(gold, broken).heads.tolist() == [-1, 2, 0]
    ours, theirs = find_gaps(gold, pair(gold, broken))
    assert (ours, [gap.why for gap in theirs]) == ([], [Why.BROKEN])


def test_the_same_words_pair_without_their_multiword_tokens():
    gold = read_text(written(A) + "1-2\tdu" + "\t_" * 8 + "\n" + written("de le"))
    assert pair(gold, version("de le", A)).partners.tolist() == [1, 0]


def test_other_sentence_splits_are_found_in_part_of_a_file():
    gold = version(A, "one two", "three four five", B, "six seven", C, "eight nine", "ten")
    pairing = pair(gold, version("on e", "two three", "four five", B, C, "eightnine ten", "eleven"))
    assert pairing.stretches.tolist() == [[1, 3, 0, 3], [3, 4, 3, 4], [5, 6, 4, 5], [6, 8, 5, 6]]
    assert pairing.overlaps == {1: range(2), 2: range(1, 3), 6: range(5, 6), 7: range(5, 6)}


def test_whatever_is_paired_has_the_same_text_and_is_used_once():
    for seed in range(150):
        random = Random(seed)
        gold, parsed = (read_text(written(A) + text) for text in two_tokenisations(random))
        kept = [0, *random.sample(range(1, len(parsed)), random.randrange(len(parsed)))]
        parsed = parsed.select(np.array(sorted(kept) if seed % 2 else kept))
        pairing = pair(gold, parsed)
        for side, treebank, gaps in zip(
            pairing.sentences_in(), (gold, parsed), find_gaps(gold, pairing), strict=True
        ):
            assert sorted([*side, *(gap.sentence for gap in gaps)]) == list(range(len(treebank))), seed
        assert (
            gold.select(pairing.alike).joined_forms()
            == parsed.select(pairing.partners[pairing.alike]).joined_forms()
        )
        links = pairing.links[pairing.links >= 0]
        assert len(set(links)) == len(links)


@pytest.fixture(scope="module")
def english(data):
    return [read_treebank(next((data / "ewt-2.16").glob(f"*{part}*"))) for part in ("dev", "test")]


def test_a_real_subset_is_paired_rightly_with_or_without_ids(english):
    dev = english[0]
    chosen = np.array(Random(1).sample(range(len(dev)), 1200))
    assert (pair(dev, dev.select(chosen)).partners[chosen] == np.arange(1200)).all()

    bare = read_text(dev.text.tobytes().replace(b"# sent_id", b"# no_name"))
    for order in (chosen, np.sort(chosen)):
        pairing = pair(bare, bare.select(order))
        assert len(pairing.alike) > 1190
        found = pairing.trees_over(bare).select(pairing.alike)
        assert found.differs_from(bare.trees.select(pairing.alike)).mean() < 0.0005


def test_parts_of_one_corpus_have_nothing_in_common(english):
    with pytest.raises(FileError, match="no more than chance explains"):
        pair(*english)
