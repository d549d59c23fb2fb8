import csv
import io
import json
import pickle
from dataclasses import replace
from functools import partial

import pytest
from lxml import html

from core.chart_pictures import render_chart
from core.charts import ChartColours
from core.errors import FileError
from core.experiments.cells import Cell
from core.experiments.charts import DETAIL_CHARTS, OVERVIEW_CHARTS
from core.experiments.details import Selection, break_down, sentences_behind
from core.experiments.export import export, to_csv
from core.experiments.folder import Manifest
from core.experiments.formats import latex_tables
from core.experiments.pictures import render
from core.experiments.report import to_html
from core.experiments.results import Results
from core.experiments.stored import Experiment, open_results, shipped_results
from core.experiments.summary import summarise
from core.experiments.tables import conclusion, overview, tables
from core.progress import SILENT
from core.treebank import read_text, to_bytes

HOSTILE = "=1+1 <script>$x_{$ \\input{a} & 100%"


def count(folder, selection):
    return sum(len(hit.words) for hit in sentences_behind(folder, selection))


def test_a_folder_of_the_first_format_opens_without_its_data(stored):
    results = open_results(stored)
    assert [(row.representation, round(row.scores["las"], 2)) for row in results.rows] == [
        ("ud", 74.26),
        ("cophead_f", 70.86),
        ("casehead_p", 71.3),
    ]
    parse = read_text(to_bytes(Experiment(stored).parse(Cell("cophead_f", 0, 2))))
    assert parse.header.representation == "cophead_f"
    assert "pred" in parse.trees.labels.used_values()
    assert Results.from_json(json.loads(json.dumps(results.to_json()))) == results


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "update treebench"),
        ({"data": {}}, "damaged"),
        ({"searches": [{}]}, "damaged"),
        ({"plan": 1}, "damaged"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused(stored, change, message):
    path = stored / "experiment.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(FileError, match=message):
        open_results(stored)


def test_every_count_leads_to_that_many_words(stored):
    results = open_results(stored)
    row, select = results.rows[1], partial(Selection, "cophead_f", 0)
    assert row.blame["introduced"] > 0
    assert count(stored, select("errors")) == row.blame["parser"] + row.blame["introduced"]
    assert [count(stored, select(kind)) for kind in ("introduced", "forgiven")] == [
        row.blame["introduced"],
        row.blame["forgiven"],
    ]
    assert {cause: count(stored, select("cause", cause)) for cause in row.causes} == row.causes
    for view in results.views:
        hits = sentences_behind(stored, select(view))
        gain = 100 * sum(hit.gain for hit in hits) / (2 * results.data["test"]["words"])
        assert gain == pytest.approx(row.difference[view].value)
        assert all(hit.baseline == Cell("ud", 0, hit.cell.seed) for hit in hits)


def test_the_breakdown_adds_up_and_leads_to_its_words(stored):
    results, breakdown = open_results(stored), break_down(stored, "cophead_f")
    words = results.data["test"]["words"]
    for grouping, groups in breakdown.groups.items():
        assert sum(own.words * own.las for own in groups) / words == pytest.approx(
            results.rows[1].scores["las"]
        )
        assert sum(own.words * own.baseline_las for own in groups) / words == pytest.approx(
            results.rows[0].scores["las"]
        )
        group = groups[1]
        wrong = count(stored, Selection("cophead_f", 0, grouping, group.value))
        assert wrong == pytest.approx(2 * group.words * (1 - group.las / 100))
    assert sum(breakdown.confusions.values()) == pytest.approx(
        2 * words * (1 - results.rows[1].scores["la"] / 100)
    )
    pair = max(breakdown.confusions, key=breakdown.confusions.get)
    assert count(stored, Selection("cophead_f", 0, "confusion", *pair)) == breakdown.confusions[pair]


@pytest.mark.parametrize("name", [*OVERVIEW_CHARTS, *DETAIL_CHARTS])
def test_a_chart_has_marks_that_lie_apart_and_lead_to_sentences(stored, name):
    shown = open_results(stored) if name in OVERVIEW_CHARTS else break_down(stored, "cophead_f")
    chart = pickle.loads(pickle.dumps(partial((OVERVIEW_CHARTS | DETAIL_CHARTS)[name].draw, shown)))
    picture = render_chart(chart, 760, 520, 1, ChartColours(paper="#102030"), SILENT)
    assert picture.pixels[0, 0, :3].tolist() == [0x10, 0x20, 0x30]
    for (left, top, right, bottom), meaning in picture.marks:
        x, y = (left + right) / 2, (top + bottom) / 2
        assert 0 < x < 760 and 0 < y < 520
        assert [own for box, own in picture.marks if box[0] < x < box[2] and box[1] < y < box[3]] == [meaning]
    assert sentences_behind(stored, picture.marks[0][1].selection)


def test_results_with_no_cell_yet_can_be_shown(stored):
    empty = summarise(Manifest.load(stored), {}, {})
    assert "Only 0 of 6 cells" in overview(empty).caption
    assert conclusion(empty) == ""
    assert all(render(chart, empty, "svg") for chart in OVERVIEW_CHARTS.values())
    assert len(to_csv(empty).splitlines()) == 4
    assert "<img" not in to_html(empty)


def test_marks_need_several_seeds_unless_the_plan_follows_the_paper(stored):
    experiment = Experiment(stored)
    cells = dict(experiment.finished())
    for cell in [cell for cell in cells if cell.representation == "cophead_f"]:
        perfect = {view: counts._replace(arcs=counts.words) for view, counts in cells[cell].counts.items()}
        cells[cell] = cells[cell]._replace(counts=perfect)

    def verdict(**changes):
        manifest = replace(experiment.manifest, plan=replace(experiment.manifest.plan, **changes))
        return summarise(manifest, cells, {}).rows[1].difference["scores"]

    both = verdict()
    assert both.significant
    assert both.p == pytest.approx(2 * max(both.p_sentences, both.p_seeds))
    assert not verdict(seeds=1).significant
    assert verdict(seeds=1, correction="none").significant


def test_users_text_stays_text(stored):
    results, breakdown = open_results(stored), break_down(stored, "cophead_f")
    results.plan = replace(results.plan, title=HOSTILE)
    results.rows[1].representation, results.rows[1].failures = HOSTILE, [HOSTILE]
    page = html.fromstring(to_html(results).encode())
    assert page.findtext(".//h1") == HOSTILE
    assert not page.findall(".//script")
    assert all(link.startswith("data:") for *_, link, _ in page.iterlinks())
    line = list(csv.DictReader(io.StringIO(to_csv(results))))[1]
    assert line["representation"] == line["failures"] == f"'{HOSTILE}"
    assert (line["parser"], int(line["blame_parser"])) == ("builtin", results.rows[1].blame["parser"])
    assert float(line["inverted_low"]) < 0  # a number is not text, whatever it starts with
    assert r"\textless{}script\textgreater{}\$x\_\{\$ \textbackslash{}input\{a\} \& 100\% &" in latex_tables(
        tables(results)
    )
    assert render(DETAIL_CHARTS["confusion"], breakdown._replace(confusions={("$\\a$", "$^$"): 1}), "svg")


def test_every_caption_names_the_setting(stored):
    for table in tables(open_results(stored))[:-1]:  # the last is of gold trees alone
        assert all(
            part in table.caption for part in ("built-in", "gold tags", "no tuning", "2 seeds", "Holm")
        )


def test_exports_by_suffix(stored, tmp_path, command):
    starts = {
        "a.pdf": b"%PDF",
        "a.svg": b"<?xml",
        "a.tex": b"% Needs",
        "a.csv": b"\xef\xbb\xbfrep",
        "a.json": b"{",
    }
    command("report", stored, *(f"--output={tmp_path / name}" for name in starts))
    assert all((tmp_path / name).read_bytes().startswith(start) for name, start in starts.items())
    assert b"Holm" in (tmp_path / "a.svg").read_bytes()
    assert open_results(tmp_path / "a.json") == open_results(stored)
    with pytest.raises(FileError, match="ends in"):
        export(stored, tmp_path / "a.docx")


@pytest.mark.parametrize("path", shipped_results(), ids=lambda path: path.stem)
def test_shipped_results_are_complete(path):
    results = open_results(path)
    assert results.cells_done == results.cell_count
    assert any("Paper" in " ".join(table.header) for table in tables(results)) == bool(results.plan.paper)
