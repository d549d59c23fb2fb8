import gzip
import random
from contextlib import suppress

import pytest

from core.errors import FileError, TreebenchError
from core.evaluation.review import review
from core.evaluation.scores import Scoring
from core.representations import Catalogue, convert, to_ud
from core.representations.rules import Rule, built_in_rules, read_rule
from core.representations.user_rules import keep_rule, user_catalogue
from core.treebank import read_beginning, read_text, to_bytes
from core.workspace.files import SAMPLE
from resources import RESOURCES
from tests.mishaps import damaged, with_odd_value

FILES = sorted((RESOURCES / "rules").glob("*.toml"))
PLAUSIBLE = [
    "det",
    "punct",
    "conj",
    ["nsubj", "case"],
    {"obj": "amod"},
    [{"form": []}],
    "a/X/0/root",
    "a/X/1/det",
    "{x}%s",
]


def use(rule, gold):
    catalogue = Catalogue().with_rules([rule.data | {"name": "ownhead"}])
    for strength in "spf":
        representation = catalogue.representation(f"ownhead_{strength}", "ud2")
        converted = read_text(to_bytes(convert(gold, representation)))
        assert not to_ud(converted).problems
        review(gold, gold.trees, representation, Scoring())


def test_a_damaged_rule_works_or_gives_a_message(tmp_path, turns=120):
    chance, gold, used = random.Random(1), read_beginning(SAMPLE, size=3000), 0
    for turn in range(turns):
        with suppress(TreebenchError):
            if turn % 2:
                (path := tmp_path / "rule.toml").write_bytes(
                    damaged(chance.choice(FILES).read_bytes(), chance)
                )
                rule = read_rule(path)
            else:  # as it comes inside a treebank, a model or a workspace
                rule = Rule.from_data(
                    with_odd_value(chance.choice(built_in_rules()).data, chance, PLAUSIBLE * 2)
                )
            use(rule, gold)
            used += 1
    assert turns / 10 < used < turns * 0.9


@pytest.mark.parametrize("text", ["a = " + "[" * 30_000, "a = " + "9" * 30_000, "#" * 70_000])
def test_a_rule_file_that_is_too_deep_or_too_long_is_refused(tmp_path, text):
    (path := tmp_path / "rule.toml").write_text(text)
    with pytest.raises(FileError):
        read_rule(path)


@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("a.toml", lambda text: text.encode("utf-16")),
        ("a.toml.gz", lambda text: gzip.compress(text.encode())),
    ],
)
def test_a_rule_that_was_loaded_is_there_the_next_time(tmp_path, monkeypatch, name, encode):
    monkeypatch.setenv("TREEBENCH_HOME", str(tmp_path))
    (path := tmp_path / name).write_bytes(encode('name = "ownhead"\r\n[promote]\r\nnummod = "counted"\r\n'))
    keep_rule(path, read_rule(path))
    assert user_catalogue().user_rules["ownhead"].promote == {"nummod": "counted"}
