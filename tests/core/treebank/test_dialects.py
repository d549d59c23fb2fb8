import conllu as reference
import numpy as np
import pytest

from core.errors import FileError
from core.representations import convert, to_ud
from core.treebank import Column, Field, read_text, read_treebank, to_bytes
from tests.core.representations.cases import named
from tests.core.treebank.test_reading import SAMPLE

CLEAN = read_treebank(SAMPLE)
TEN = " ".join(field.name for field in Field)


def in_columns(names, declared=True):
    """The sample. A column of its own holds the number of the line."""
    lines = [f"# global.columns = {names}"] if declared else []
    for number, line in enumerate(SAMPLE.read_text(encoding="utf-8").split("\n")):
        fields = dict(zip(TEN.split(), line.split("\t"), strict=False))
        if fields["ID"].isdigit() or (declared and "ID" in names and "FORM" in fields):
            lines.append("\t".join(fields.get(name, str(number)) for name in names.split()))
        elif not line or (declared and line.startswith("#")):
            lines.append(line)
    return "\n".join(lines)


X8 = TEN.removesuffix(" DEPS MISC")
CASES = {
    "x-10": (f"{X8} PHEAD PDEPREL", False),
    "x-8": (X8, False),
    "standard": (TEN, True),
    "extra": (f"{TEN} PARSEME:MWE", True),
    "ten-others": (f"A:B {X8} C:D", True),
    "reordered": ("DEPREL A:B HEAD UPOS FORM ID", True),
    "no-ids": ("FORM UPOS HEAD DEPREL", True),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\t\n"])
@pytest.mark.parametrize(("names", "declared"), CASES.values(), ids=CASES)
def test_each_column_is_its_field_and_comes_back_after_a_transform(names, declared, line_end):
    text = in_columns(names, declared).replace("\n", line_end).encode()
    treebank = read_text(text)
    assert not treebank.problems and list(treebank.trees) == list(CLEAN.trees)
    for field in Field:
        expected = CLEAN.column(field).strings()
        there = field.name in names.split() or field == Field.ID
        assert treebank.column(field).strings() == (expected if there else ["_"] * len(expected))
    transformed = to_bytes(convert(treebank, named("cophead_f")))
    assert transformed.startswith(b"# global.columns") == declared
    assert list(read_text(transformed).trees) == list(convert(CLEAN, named("cophead_f")).trees)
    assert to_bytes(to_ud(read_text(transformed))) == text


def test_a_selection_keeps_its_own_columns_and_names_them():
    text = in_columns("ID FORM A:B HEAD DEPREL")
    written = reference.parse(to_bytes(read_text(text).select(np.array([5, 0, 2]))).decode())
    assert [list(sentence) for sentence in written] == [list(reference.parse(text)[n]) for n in (5, 0, 2)]


@pytest.mark.parametrize(("names", "declared"), [("ID FORM A:B", True), (TEN[: TEN.index(" HEAD")], False)])
def test_columns_are_added_for_a_parse(names, declared):
    text = in_columns(names, declared)
    treebank = read_text(text)
    assert len(treebank.problems) == len(CLEAN) and all(
        each.unfinished for each in treebank.problems.values()
    )
    assert to_bytes(treebank).decode() == text
    written = to_bytes(treebank.with_trees(CLEAN.trees))
    assert list(read_text(written).trees) == list(CLEAN.trees)
    if declared:
        assert written.startswith(f"# global.columns = {TEN} A:B\n# sent_id".encode())
        assert reference.parse(written.decode())[3][0]["a:b"] == reference.parse(text)[3][0]["a:b"]


def test_emptying_deps_leaves_the_projective_heads():
    text = in_columns(*CASES["x-10"])
    no_graph = Column.of(["_"] * CLEAN.word_count)
    assert to_bytes(read_text(text).with_columns({Field.DEPS: no_graph})).decode() == text


def test_files_of_several_dialects_are_written_with_all_their_columns(tmp_path):
    (tmp_path / "1.conllu").write_text("1\ta\t_\t_\t_\t_\t0\troot\t_\tM=1\n")
    (tmp_path / "2.conllup").write_text("# global.columns = FORM A:B\n# sent_id = 2\n#\tx\n")
    (tmp_path / "3.conll").write_text("1\tc\t_\t_\t_\t_\t0\troot\t0\tROOT\n")
    assert to_bytes(read_treebank(tmp_path)).decode() == (
        f"# global.columns = {TEN} A:B PHEAD PDEPREL\n"
        "1\ta\t_\t_\t_\t_\t0\troot\t_\tM=1\t_\t_\t_\n\n"
        "# sent_id = 2\n1\t#\t_\t_\t_\t_\t_\t_\t_\t_\tx\t_\t_\n\n"
        "1\tc\t_\t_\t_\t_\t0\troot\t_\t_\t_\t0\tROOT\n\n"
    )


def test_a_line_is_measured_against_the_columns_of_its_file():
    text = f"# global.columns = A:B {TEN}\n1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
    treebank = read_text(text)
    assert "text:2: The line has 10 columns; a word in this file needs 11" in str(treebank.errors()[0])
    assert to_bytes(treebank).decode() == text


def test_a_line_that_starts_with_a_control_character_keeps_the_others_in_step():
    text = in_columns(*CASES["extra"]).replace("# sent_id", "\v sent_id", 1).encode()
    assert to_bytes(read_text(text)) == text


def test_one_short_line_does_not_make_a_file_conll_x():
    treebank = read_text(SAMPLE.read_bytes().replace(b"\tnsubj\t_\t_", b"\tnsubj", 1))
    assert list(treebank.problems) == [0] and "8 columns" in treebank.problems[0].cause


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# global.columns = ID FORM FORM\n", "text:1: .*each once"),
        ("# global.columns =\n", "text:1: .*must name"),
        ("# global.columns = FORM\na\n\n# global.columns = LEMMA\nb\n", "text:4: The columns change"),
    ],
)
def test_unusable_columns_are_refused(text, message):
    with pytest.raises(FileError, match=message):
        read_text(text)
