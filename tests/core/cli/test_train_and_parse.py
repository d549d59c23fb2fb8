import json
import re

from core.workspace.files import SAMPLE


def test_train_parse_and_evaluate(treebench, tmp_path):
    model, parsed, bare = tmp_path / "m ē.model", tmp_path / "parsed.conllu", tmp_path / "bare.conllu"
    treebench("train", SAMPLE, "-r", "cophead_f", "-o", model)
    assert "trained on 100.0%" in treebench("parse", model, SAMPLE, "-o", parsed).stderr
    assert parsed.read_text().startswith("# global.representation = cophead_f\n# global.source = ud2\n")
    result = treebench("eval", SAMPLE, parsed, "--json")
    assert json.loads(result.stdout)["seen_in_training"] == 100 and "inflates" in result.stderr
    assert treebench("parse", model, SAMPLE, "--invert").stdout == treebench("invert", parsed).stdout

    bare.write_text(re.sub(r"(?m)^(\d+(\t[^\t]*){5})(\t[^\t]*){3}", r"\1\t_\t_\t1:dep", SAMPLE.read_text()))
    assert treebench("parse", model, bare).stdout == parsed.read_text()


def test_bad_input_stops_with_its_place_and_writes_nothing(treebench, tmp_path):
    broken, out = tmp_path / "broken.conllu", tmp_path / "out"
    broken.write_text("1\tshort\n\n" + SAMPLE.read_text())
    for command in ("train", "transform"):
        assert "broken.conllu:1: " in treebench(command, broken, "-r", "ud", "-o", out, fails=True).stderr
    assert "not a treebench model" in treebench("parse", SAMPLE, SAMPLE, "-o", out, fails=True).stderr
    assert (
        "no setting “colour”"
        in treebench("train", SAMPLE, "--set", "colour=red", "-o", out, fails=True).stderr
    )
    assert not out.exists()
    result = treebench("transform", broken, "-r", "ud", "--skip-broken")
    assert result.stdout == SAMPLE.read_text() and "Left out sentence 1" in result.stderr


def test_an_output_never_replaces_an_input_that_it_does_not_hold(treebench, tmp_path):
    path, text = tmp_path / "gold.conllu", "# sent_id s1\n1\ta\t_\tX\t_\t_\t_\t_\t_\t_\n\n"
    path.write_text(text)
    for arguments in (
        ["transform", path, "-r", "ud", "--skip-broken"],
        ["parse", path, path],
        ["vote", tmp_path],
    ):
        assert "may not replace an input" in treebench(*arguments, "-o", path, fails=True).stderr
    assert path.read_text() == text
