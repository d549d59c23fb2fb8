import json
from functools import partial

import numpy as np
import pytest

from core.chart_pictures import render_chart
from core.charts import ON_WHITE
from core.downstream.chart import draw_las_against_tasks
from core.downstream.results import StudyResults
from core.downstream.stored import open_results, shipped_results
from core.downstream.summary import summarise
from core.downstream.tables import conclusion, tables
from core.downstream.tasks import NO_SYNTAX, System
from core.errors import FileError

SETTINGS = {"parser": "builtin", "seed": 1, "quick": False, "scored_on": "test"}
SETTINGS |= {"learner": "linear", "targets_from": ""}
TASK = {"corpus": "toy", "documents": 40, "jackknifed": True, "lists": "", "joins": []}
NOISE = np.random.default_rng(0).integers(-3, 4, (4, 40))


def results_of(**right):
    """Each system has that many of 20 entities right in each document."""
    outcomes = {}
    for las, (name, own) in enumerate(right.items(), 10):
        counts, arcs = ([[[n, 20, n, 20]] for n in each] for each in (own, [las] * len(own)))
        system = NO_SYNTAX if name == "none" else System(name, "parsed")
        parser = {} if name == "none" else dict.fromkeys(("las", "las_in_ud", "la"), arcs)
        outcomes["ner", system] = {"counts": {"entities": counts}, "parser": parser, "seconds": 1}
    return summarise({"settings": SETTINGS, "tasks": {"ner": TASK}, "systems": list(right)}, outcomes)


def test_a_steady_gain_wins_although_the_documents_vary_more():
    results = results_of(none=9 + NOISE[0], a=10 + NOISE[0], b=11 + NOISE[0], c=12 + NOISE[0])
    assert results.winner("entities", "parsed").representation == "c"
    assert results.rows[1].against_no_syntax["entities"][:3] == pytest.approx((5, 5, 5))
    assert results.rows[1].against_best["entities"].value == pytest.approx(-10)
    assert results.rank_correlation("entities")[0] == pytest.approx(1)
    assert "helps significantly in 3 of 3" in conclusion(results, "entities")


def test_no_winner_is_named_where_an_interval_includes_zero():
    results = results_of(a=10 + NOISE[0], b=10 + NOISE[1], c=5 + NOISE[2])
    [close] = [gap for row in results.rows[:2] for gap in row.against_best.values()]
    assert close.low < 0 < close.high and results.rows[2].against_best["entities"].significant
    assert results.winner("entities", "parsed") is None
    assert results.to_json()["winners"] == {"entities": {"parsed": None}}
    assert "no representation is significantly ahead" in conclusion(results, "entities")


def test_holm_s_correction_counts_the_representations():
    gain = np.array([1] * 5 + [0] * 35)
    alone = results_of(none=10 + NOISE[0], a=10 + NOISE[0] + gain)
    among = results_of(none=10 + NOISE[0], a=10 + NOISE[0] + gain, **dict.fromkeys("bcdefghi", 10 + NOISE[0]))
    one, other = (own.rows[1].against_no_syntax["entities"] for own in (alone, among))
    assert other.p == pytest.approx(9 * one.p)
    assert one.significant and not other.significant


def test_a_study_with_nothing_done_has_a_plain_title():
    assert results_of().title == "Named entities on toy"


def test_one_document_proves_nothing():
    assert results_of(a=[5], b=[15]).winner("entities", "parsed") is None


def test_results_survive_json_and_damage_is_named(tmp_path):
    results, path = results_of(none=9 + NOISE[0], a=10 + NOISE[1], b=10 + NOISE[2]), tmp_path / "results.json"
    path.write_text(json.dumps(results.to_json()))
    assert open_results(path) == results
    path.write_text(json.dumps(results.to_json()).replace('"f1"', '"f2"'))
    with pytest.raises(FileError, match="damaged"):
        open_results(path)


def test_the_chart_has_a_mark_for_each_parser():
    results = results_of(none=9 + NOISE[0], a=10 + NOISE[1], **{"$b": 10 + NOISE[2]})
    picture = render_chart(partial(draw_las_against_tasks, results), 600, 400, 1, ON_WHITE, None)
    (left, a), (right, b) = picture.marks
    assert (a.system.representation, b.system.representation) == ("a", "$b")
    assert left[0] < right[0]


def test_the_shipped_results_give_the_paper_s_tables_without_the_data():
    shipped = {path.stem: open_results(path) for path in shipped_results()}
    assert all(isinstance(results, StudyResults) and not results.notices for results in shipped.values())
    found = {table.title[:7]: table for table in tables(shipped["latvian"])}
    for title, printed in {
        "Table 2": "64.71",
        "Table 3": "80.88",
        "Table 4": "60.9",
        "Table 5": "53.4",
    }.items():
        assert len(found[title].rows) >= 17
        assert found[title].rows[0][-1].text == printed
