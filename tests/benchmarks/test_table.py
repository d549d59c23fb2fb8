import pytest

from benchmarks.data import SAMPLE, mixed, sentences_in
from benchmarks.results import TWICE, Figure, Row, Target, markdown, with_growth
from core.treebank import read_text

PEERS = {"slow": Figure(9.0, 10), "fast": Figure(2.0, 100)}


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        (Row("a", Figure(1.0), TWICE, PEERS), "met"),
        (Row("a", Figure(1.1), TWICE, PEERS), "MISSED"),
        (Row("a", Figure(0.5, 51), Target(faster=2, leaner=2), PEERS), "MISSED"),
        (Row("a", Figure(0.5, 50), Target(faster=2, leaner=2), PEERS), "met"),
        (Row("a", Figure(0.017), Target(within=0.016)), "MISSED"),
        (Row("a", Figure(1.0), TWICE, {"slow": None}), "peer not run"),
        (Row("a", Figure(1.0)), ""),
        (Row("a", None, TWICE), "not run"),
        (Row("a", None, failed=True), "FAILED"),
    ],
)
def test_a_target_is_met_only_by_what_was_measured(row, verdict):
    assert row.verdict() == verdict


def test_growth_counts_time_and_memory():
    rows = [
        Row("a", Figure(1.0, 10), data="small"),
        Row("b", Figure(1.0, 10), data="small"),
        Row("a", Figure(12.0, 120), data="large"),
        Row("b", Figure(5.0, 130), data="large"),
    ]
    _, _, first, within, _, beyond = markdown(list(with_growth(rows, "small", "large"))).split("\n")
    assert first.startswith("| a | large | 12.0 s, 120 MB |")
    assert within.endswith("| 12.0×, 12.0× in memory | at most 12× | met |")
    assert beyond.endswith("| 5.0×, 13.0× in memory | at most 12× | **MISSED** |")


def test_a_mixed_treebank_has_the_size_asked_for_and_no_id_twice():
    treebank = read_text("\n\n".join(mixed(sentences_in(SAMPLE), 5000)))
    assert 5000 <= treebank.word_count < 5100 and not treebank.problems
    assert len(set(treebank.comments("sent_id"))) == len(treebank)
