"""Figures are read back by programs other than the ones that wrote them."""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.image import imread

from core.cli import treebench as command_line
from core.treebank import Field, Tree, read_treebank, write_treebank
from gui import entry
from resources import RESOURCES
from tests.conftest import absent
from tests.trees import conllu, treebank_of

SAMPLE = RESOURCES / "sample" / "sample.conllu"
PARSE = SAMPLE.parent / "parses" / "builtin-cophead_f.conllu"
COMPARISON = [SAMPLE, "--sentence", 23, "--against", PARSE, "--highlight", 4]
AWKWARD = ["<b>", "&", "5%", "a_b", "\\end{x}", "$", "{", "^^M", "~", "#1", "[x]", "|a|", "--", "]]>", "\\\\"]


def run(program, *arguments, folder=None):
    if not shutil.which(program):
        absent(f"{program} is absent; .ci/run names the packages to install")
    result = subprocess.run([program, *arguments], cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
    printed = result.stdout.decode(errors="replace")
    assert not result.returncode, printed[-2000:] + result.stderr.decode()
    return printed


def compiled(path, engine):
    packages = ["tikz-dependency.sty", "standalone.cls", "environ.sty", "lmodern.sty"]
    if not all(shutil.which("kpsewhich") and _has(each) for each in packages):
        absent("LaTeX with tikz-dependency is absent; .ci/run names the packages to install")
    run(engine, "-interaction=nonstopmode", "-halt-on-error", path.name, folder=path.parent)
    assert "Missing character" not in path.with_suffix(".log").read_text(errors="replace")
    return path.with_suffix(".pdf")


def _has(file):
    return not subprocess.run(["kpsewhich", file], capture_output=True).returncode


def words_in(pdf):
    """With the middle of each, from the left."""
    pattern = r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)".*?>(.*?)</word>'
    found = re.findall(pattern, run("pdftotext", "-bbox", pdf, "-"))
    words = [((float(left) + float(right)) / 2, float(top), text) for left, top, right, text in found]
    return [(x, y, ElementTree.fromstring(f"<a>{text}</a>").text) for x, y, text in sorted(words)]


def texts_in(svg):
    return [element.text for element in ElementTree.parse(svg).findall(".//{*}text")]


@pytest.fixture
def render(qapp, tmp_path):
    def render(name, *arguments, fails=False):
        words = ["render", *map(str, arguments), "-o", str(tmp_path / name)]
        result = CliRunner().invoke(command_line, words, obj=entry, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        render.said = result.output
        return tmp_path / name

    return render


@pytest.fixture
def awkward(tmp_path):
    forms = [*AWKWARD, "a\x07", "ģērbšana"]
    lines = [
        f"{n}\t{form}\t_\tX\t_\t_\t{n // 2}\t{form}\t{n // 3}:{form}\t_" for n, form in enumerate(forms, 1)
    ]
    (tmp_path / "awkward.conllu").write_text("\n".join(["# text = <&\x1b", *lines, "", ""]), "utf-8")
    return [tmp_path / "awkward.conllu", "--sentence", 1]


def test_it_needs_no_display_and_gives_the_same_bytes_each_time(treebench, render, tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    treebench("render", *COMPARISON, "-o", tmp_path / "one.svg", env=bare)
    assert render("other.svg", *COMPARISON).read_bytes() == (tmp_path / "one.svg").read_bytes()
    texts = texts_in(tmp_path / "one.svg")
    assert texts.count("children") == 4
    assert {"Gold, cophead_f", "Parsed, inverted to UD", "Introduced", "Forgiven", "Culprit"} <= set(texts)


def test_svg_and_pdf_look_like_the_png_in_other_renderers(render, tmp_path):
    arguments = [*COMPARISON, "--pane", 2]
    png = imread(render("qt.png", *arguments))[..., :3]
    height, width = map(str, png.shape[:2])
    run("rsvg-convert", "-w", width, "-h", height, render("a.svg", *arguments), "-o", tmp_path / "svg.png")
    run(
        "pdftoppm",
        "-png",
        "-singlefile",
        "-r",
        str(72 * 3 * 1.7),
        render("a.pdf", *arguments),
        tmp_path / "pdf",
    )

    def ink(picture):
        rows, columns = (side // 24 for side in png.shape[:2])
        blocks = picture[: rows * 24, : columns * 24, :3].reshape(rows, 24, columns, 24, 3)
        return 1 - blocks.mean(axis=(1, 3)).ravel()

    for name in ("svg.png", "pdf.png"):
        assert np.corrcoef(ink(png), ink(imread(tmp_path / name)))[0, 1] > 0.95, name
    assert "children" in run("pdftotext", tmp_path / "a.pdf", "-")


def test_black_and_white_has_no_colour_and_keeps_every_sign(render):
    colour, grey = (
        render(f"{len(more)}.svg", *COMPARISON, *more).read_text() for more in ([], ["--black-and-white"])
    )
    assert all(code[:2] == code[2:4] == code[4:] for code in re.findall(r"#(\w{6})", grey))
    assert re.sub(r"#\w{6}", "", colour) == re.sub(r"#\w{6}", "", grey) and colour != grey
    groups = ElementTree.fromstring(re.sub(r"#\w{6}", "", grey)).findall("{*}g")[-8:]
    signs = {b"".join(map(ElementTree.tostring, group[:-1])): group[-1].text for group in groups}
    assert len(signs) == 8 and {"Changed", "Culprit"} < set(signs.values())


def test_any_word_stays_text_in_svg(render, awkward, tmp_path):
    svg = render("a.svg", *awkward, "--enhanced", "--top-down")
    assert {*AWKWARD, "a<U+0007>", "ģērbšana"} <= set(texts_in(svg))
    run("rsvg-convert", svg, "-o", tmp_path / "a.png")


def test_any_word_stays_text_in_latex(render, awkward):
    document = render("a.tex", *awkward, "--enhanced", "--no-titles", "--no-legend")
    assert "pdflatex" in render.said
    words = words_in(compiled(document, "pdflatex"))
    assert all([text for *_, text in words].count(form) >= 2 for form in [*AWKWARD, "a<U+0007>"])


def test_pieces_compile_in_an_article_with_the_preamble_that_they_name(render, tmp_path):
    pieces = [
        render("a.tikz", *COMPARISON, "--pane", 2),
        render("b.tikz", *COMPARISON, "--top-down", "--pane", 4),
    ]
    preamble = re.findall(r"^%   (.*)", pieces[0].read_text("utf-8"), re.MULTILINE)
    body = [r"\begin{document}", r"\input{a.tikz}", "", r"\small\input{b.tikz}", r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n".join([r"\documentclass[12pt]{article}", *preamble, *body]))
    texts = [text for *_, text in words_in(compiled(tmp_path / "paper.tex", "pdflatex"))]
    assert texts.count("breakfast") == 3 and {"Culprit", "Introduced"} <= set(texts)


def test_arabic_runs_from_the_right_in_svg_and_latex(render, data, tmp_path):
    one = read_treebank(data / "pud" / "ar.conllu.xz").select(np.array([454]))
    write_treebank(one, tmp_path / "ar.conllu")
    arguments = [tmp_path / "ar.conllu", "--sentence", 1, "--no-titles", "--no-upos"]
    forms = one[0].fields(Field.FORM)[1:]
    elements = ElementTree.parse(render("ar.svg", *arguments)).findall(".//{*}text[@font-size='17']")
    assert [each.text for each in sorted(elements, key=lambda each: -float(each.get("x")))] == forms

    document = render("ar.tex", *arguments)
    assert "lualatex" in render.said and document.read_text("utf-8").startswith("% !TEX program = lualatex")
    if not (shutil.which("kpsewhich") and _has("luaotfload.sty") and run("fc-list", "Noto Sans Arabic")):
        absent("lualatex or the font Noto Sans Arabic is absent; .ci/run names the packages to install")
    texts = [text for *_, text in words_in(compiled(document, "lualatex"))]
    from_the_left = "".join(text for text in texts if not text.isascii() or text.isdigit())
    expected = "".join(form if form.isdigit() else form[::-1] for form in reversed(forms[:-1]))
    lam_alef = "\u0644\u0627"  # shaping makes one glyph of it, whose letters are read back in their own order
    assert lam_alef[::-1] in expected and from_the_left == expected.replace(lam_alef[::-1], lam_alef)


@pytest.mark.parametrize("name", ["deep.svg", "deep.pdf", "deep.tikz"])
def test_a_tree_a_thousand_levels_deep(render, tmp_path, name):
    write_treebank(treebank_of(Tree([0, *range(1000)], ["", *["dep"] * 1000])), tmp_path / "deep.conllu")
    figure = render(name, tmp_path / "deep.conllu", "--sentence", 1, "--top-down")
    text = run("pdftotext", figure, "-") if name.endswith("pdf") else figure.read_text()
    assert text.count("w1000") == 2 + name.endswith("svg")  # which has the sentence as its title
    assert ("lualatex" in render.said) == name.endswith("tikz")  # pdflatex runs out of memory


def test_a_sentence_by_its_id_and_a_file_in_another_representation(render, tmp_path):
    by_number = render("a.svg", SAMPLE, "--sentence", 23, "-r", "cophead_f").read_bytes()
    assert render("b.svg", SAMPLE, "--id", "sample-023", "-r", "cophead_f").read_bytes() == by_number
    CliRunner().invoke(
        command_line, ["transform", str(SAMPLE), "-r", "cophead_f", "-o", str(tmp_path / "cop.conllu")]
    )
    assert render("c.svg", tmp_path / "cop.conllu", "--sentence", 23).read_bytes() == by_number


def test_a_parse_that_does_not_say_what_it_is(render, tmp_path):
    (tmp_path / "bare.conllu").write_text(re.sub("# global.*\n", "", PARSE.read_text("utf-8")), "utf-8")
    arguments = [SAMPLE, "--sentence", 23, "--highlight", 4, "--against", tmp_path / "bare.conllu"]
    render("a.svg", *arguments, fails=True)
    assert "Pass -r" in render.said
    assert (
        render("a.svg", *arguments, "-r", "cophead_f").read_bytes()
        == render("b.svg", *COMPARISON).read_bytes()
    )


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("a.jpg", ["--sentence", 1], ".svg, .pdf"),
        ("a.svg", [], "--sentence or with --id"),
        ("a.svg", ["--sentence", 0], "x>=1"),
        ("a.svg", ["--sentence", 153], "last sentence, which is 152"),
        ("a.svg", ["--id", "sample-02"], "No sentence has"),
        ("a.svg", ["--sentence", 1, "--pane", 2], "last pane"),
        ("a.svg", ["--sentence", 1, "--highlight", 99], "last word"),
        ("absent/a.svg", ["--sentence", 1], "Cannot write"),
    ],
)
def test_a_wrong_request_writes_nothing(render, tmp_path, name, arguments, message):
    render(name, SAMPLE, *arguments, fails=True)
    assert message in render.said and not list(tmp_path.iterdir())


def test_only_the_sentence_asked_for_need_be_whole(render, tmp_path):
    write_treebank(
        treebank_of(Tree([0, 2, 1], ["", "a", "b"]), Tree([0, 0], ["", "root"])), tmp_path / "in.conllu"
    )
    render("a.svg", tmp_path / "in.conllu", "--sentence", 1, fails=True)
    assert "in.conllu:1:" in render.said
    assert "root" in texts_in(render("a.svg", tmp_path / "in.conllu", "--sentence", 2))


def test_a_parse_with_its_own_tokens_and_an_unfinished_tree_are_drawn(render, tmp_path):
    (tmp_path / "gold.conllu").write_text(
        conllu("can/AUX/3/aux not/PART/3/advmod go/VERB/0/root", "soon/ADV/_/_")
    )
    (tmp_path / "parsed.conllu").write_text(conllu("cannot/AUX/2/aux go/VERB/0/root", "soon/ADV/0/root"))
    arguments = [tmp_path / "gold.conllu", "--against", tmp_path / "parsed.conllu", "--top-down", "--lemma"]
    assert {"not", "cannot"} <= set(texts_in(render("a.svg", *arguments, "--sentence", 1, "--highlight", 3)))
    assert "Gold, unfinished" in texts_in(render("a.svg", *arguments, "--sentence", 2))
