import csv

import pytest

from core.errors import TreebenchError
from core.releases.catalogue import catalogue, find, search
from core.releases.licence import licence_of


def test_it_states_the_published_facts(data):
    with (data / "ud-treebanks.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.reader(stream, delimiter="\t"))[1:]
    for entry, row in zip(catalogue(), rows, strict=True):
        former = ",".join(f"UD_{name}:{last}" for name, last in entry.formerly.items())
        facts = [entry.repository, entry.language, entry.prefix, entry.first, entry.last, former or "_"]
        assert [*facts, ",".join(entry.train) or "_"] == row[:7]
        assert entry.text == (row[7] != "no")


def test_every_name_past_or_present_finds_its_treebank():
    for entry in catalogue():
        for name in (entry.name, entry.prefix, *(f"UD_{name}" for name in entry.formerly)):
            assert find(name) is entry, name


@pytest.mark.parametrize("name", ["UD_English-EWT", "english ewt", "EN_EWT", " eng ewt "])
def test_names_as_people_type_them(name):
    assert find(name).name == "English-EWT"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Latvian", "Latvian-Cairo, Latvian-LVTB"),
        ("ewt", "English-EWT, Estonian-EWT"),
        ("lv", "Latvian-Cairo, Latvian-LVTB"),
        ("Englsh-EWT", "Did you mean English-EWT"),
        ("../../x9", "no treebank"),
    ],
)
def test_a_name_that_settles_nothing_gets_advice(name, message):
    with pytest.raises(TreebenchError, match=message):
        find(name)


def test_search_knows_former_names():
    assert [entry.name for entry in search("swiss germ")] == ["Alemannic-UZH"]
    assert len(search("")) == len(catalogue())


def test_releases():
    gum = find("English-GUMReddit")
    assert gum.releases[-5:] == ["2.10", "2.9", "2.8", "2.7", "2.6"]
    assert [gum.release(typed) for typed in (None, "r2.9", "v2.10", "2.19")] == [
        "2.18",
        "2.9",
        "2.10",
        "2.19",
    ]
    for wrong in ("2.5", "1.9", "2", "../3.0", "latest"):
        with pytest.raises(TreebenchError, match="has no release"):
            gum.release(wrong)


@pytest.mark.parametrize(
    ("name", "release", "prefix"),
    [
        ("Hungarian-Szeged", "2.1", "hu"),
        ("Hungarian-Szeged", "2.2", "hu_szeged"),
        ("Czech-PDTC", "1.4", "cs"),
        ("Czech-PDTC", "2.15", "cs_pdt"),
        ("Czech-PDTC", "2.16", "cs_pdtc"),
        ("Portuguese-GSD", "2.0", "pt_br"),
        ("English-LinES", "1.3", "en_lines"),
    ],
)
def test_a_release_keeps_the_prefix_of_its_time(name, release, prefix):
    assert find(name).prefixes(release)[0] == prefix


@pytest.mark.parametrize(
    ("text", "name", "non_commercial"),
    [
        ("Released under CC BY-NC-SA 3.0.", "CC BY-NC-SA 3.0", True),
        ("See http://creativecommons.org/licenses/by/4.0/legalcode", "CC BY 4.0", False),
        ("Attribution-NonCommercial-NoDerivs 3.0 Unported", "CC BY-NC-ND 3.0", True),
        ("GPL 2\nThis is allowed only for noncommercial distribution", "GPL 2", False),
        ("Our terms\nFor non-commercial research.", "Our terms", True),
    ],
)
def test_licences(text, name, non_commercial):
    assert licence_of(text)[:2] == (name, non_commercial)


def test_real_licences(data):
    ewt, gum = (data / name for name in ("ewt-2.16/LICENSE.txt", "en-layers/LICENSE-GUM.txt"))
    assert licence_of(ewt.read_text("utf-8"))[:2] == ("CC BY-SA 4.0", False)
    assert licence_of(gum.read_text("utf-8"))[:2] == ("CC BY-NC-SA 4.0", True)
