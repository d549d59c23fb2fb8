import io
import tarfile

import pytest

from core.downstream.annotations import Entity, Mention
from core.downstream.corpus import Part
from core.downstream.entities.gazetteer import read_gazetteer
from core.downstream.readers import corefud
from core.downstream.readers.folder import Data, available_tasks, load_corpora
from core.errors import TreebenchError
from core.treebank import read_text
from tests.trees import conllu


def load(folder, task, **options):
    return load_corpora(Data(folder, **options), [task])[task]


def change(path, old, new, count=1):
    text = path.read_text("utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new, count).encode())


def test_plainly_named_files_are_recognised(toy):
    assert available_tasks(toy) == ["ner", "frames", "coref"]
    assert load(toy, "ner").test.entities[0] == [Entity(1, 1, "PER"), Entity(5, 5, "LOC")]
    [give] = load(toy, "frames").test.frames[1]
    assert (give.target, give.name) == (2, "give.01")
    assert give.elements == (("ARG0", 1, (1,)), ("ARG2", 3, (3,)), ("ARG1", 4, (4, 5, 6)))
    assert load(toy, "coref").test.passages[0] == ((0, 1), ((Mention(0, 1, 1, 1), Mention(1, 1, 1, 1)),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them_read_alike(toy, encoding):
    tasks = available_tasks(toy)
    clean = load_corpora(Data(toy), tasks)
    for path in toy.iterdir():
        path.write_bytes(path.read_text("utf-8").rstrip().replace("\n", "\r\n").encode(encoding))
    for task, corpus in load_corpora(Data(toy), tasks).items():
        for layer in ("entities", "frames", "passages"):
            assert getattr(corpus.train, layer) == getattr(clean[task].train, layer)


@pytest.mark.parametrize("separator", ["\t", " ", " X I-NP "])
def test_a_word_and_its_tag_are_enough(toy, separator):
    clean = load(toy, "ner").test.entities
    rows = [line.split("\t") for line in (toy / "test.iob2").read_text().split("\n") if line[:1] != "#"]
    lines = [separator.join(["-DOCSTART-", "O"]), "", *(separator.join(row[1:3]) for row in rows)]
    (toy / "test.iob2").write_text("\n".join(lines))
    assert load(toy, "ner").test.entities == clean


def test_the_join_says_what_it_left_out_and_why(toy):
    change(toy / "test.iob2", "gave", "lent")
    change(toy / "test.iob2", "test3-0", "unknown")
    change(toy / "test.iob2", "test5-0", "test4-1")
    corpus = load(toy, "ner")
    report = corpus.reports[1]
    assert report.left_out == {"whose words differ from the tree's": 1, "with no tree": 1, "given twice": 1}
    assert report.joined == len(corpus.test.entities) == 13
    assert "(first: test.iob2:11)" in str(report)


def test_propositions_can_bring_their_own_trees(toy):
    clean = load(toy, "frames").test.frames
    for path in toy.iterdir():
        if not path.name.startswith("up-"):
            path.unlink()
    assert load(toy, "frames").test.frames == clean


def test_trees_can_lie_in_another_folder(toy, tmp_path):
    layers = tmp_path / "layers"
    layers.mkdir()
    for split in ("train", "test"):
        (toy / f"{split}.iob2").rename(layers / f"{split}.iob2")
    with pytest.raises(TreebenchError, match="no trees for the train part"):
        load(layers, "ner")
    assert len(load(layers, "ner", treebank=toy).test.entities) == 16


@pytest.mark.parametrize(
    ("task", "file", "old", "new", "message"),
    [
        ("ner", "test.iob2", "B-LOC", "S-LOC", r"test.iob2:7: “S-LOC” in column 3 is no IOB2 tag"),
        ("ner", "test.iob2", "has\tO\t-\t-", "has", r"test.iob2:4: The line has 2 columns"),
        ("ner", "test.conllu", "\t3\taux", "\t9\taux", r"test.conllu:4: .*--skip-broken"),
        ("frames", "up-test.conllu", "move.01", "_", r"up-test.conllu:3: There are more columns of roles"),
        ("coref", "coref-test.conllu", "(2-place)", "(2-place", r"conllu:3: .*entity 2 does not close"),
        ("coref", "coref-test.conllu", "(2-place)", "2)", r"Word 5 closes a mention of entity 2"),
    ],
)
def test_bad_input_is_named_with_its_line(toy, task, file, old, new, message):
    change(toy / file, old, new)
    with pytest.raises(TreebenchError, match=message):
        load(toy, task)


def test_broken_trees_can_be_left_out(toy):
    change(toy / "test.conllu", "\t3\taux", "\t9\taux")
    assert load(toy, "ner", skip_broken=True).reports[1].left_out == {"with a broken tree": 1}


def test_unclear_folders_are_refused(toy, tmp_path):
    with pytest.raises(TreebenchError, match="Nothing here is annotated for ner; it needs IOB2"):
        load(tmp_path, "ner")
    (toy / "dev.conllu").write_text("")
    with pytest.raises(TreebenchError, match=r"dev\.conllu: It has no lines of CoNLL-U"):
        load(toy, "ner")
    (toy / "dev.conllu").unlink()
    (toy / "old-test.iob2").write_text("")
    with pytest.raises(TreebenchError, match=r"Both old-test\.iob2 and test\.iob2"):
        load(toy, "ner")


def test_nested_brackets_close_the_latest_mention_and_are_scored_by_their_head():
    rows = conllu("his/PRON/2/nmod own/NOUN/4/nsubj self/NOUN/2/nmod knows/VERB/0/root him/PRON/4/obj")
    brackets = ["(e1-x(e2-x)", "(e1-x", "e1)e1)", "", "(e2-x)"]
    lines = [row[:-1] + f"Entity={own}" for row, own in zip(rows.strip().split("\n"), brackets, strict=True)]
    part = Part(read_text("\n".join(lines)))
    corefud.add_chains(part)
    # Both mentions of e1 have the head "own", so that only a singleton is left of it.
    assert part.passages[0].chains == ((Mention(0, 1, 1, 1), Mention(0, 5, 5, 5)),)


def test_fullstack_chain_columns_are_counted_from_the_headers(tmp_path):
    sentence = conllu("Old/ADJ/2/amod Ann/PROPN/3/nsubj likes/VERB/0/root herself/PRON/3/obj")
    (tmp_path / "lv-test.conllu").write_text(f"# sent_id = a-d1-p1s1\n{sentence}")
    cells = {"Old": "*->1-1", "Ann": "*->1-1|*->2-1", "likes": "_", "herself": "*->1-2"}
    rows = [f"1-{n}\t0-1\t{form}\tx\ty\t{cell}\t*[1]\t" for n, (form, cell) in enumerate(cells.items(), 1)]
    text = "\n".join(["#T_SP=POS|fine|coarse", "#T_CH=Link|relation|type", "", "#Text=…", *rows]).encode()
    with tarfile.open(tmp_path / "coref.tar.xz", "w:xz") as archive:
        member = tarfile.TarInfo("Coreferences/data/d1-p1.tsv")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text))
    assert load(tmp_path, "coref").test.passages[0].chains == ((Mention(0, 1, 2, 2), Mention(0, 4, 4, 4)),)
    (tmp_path / "coref.tar.xz").write_bytes(b"no archive")
    with pytest.raises(TreebenchError, match="damaged"):
        load(tmp_path, "coref")


def test_a_gazetteer_takes_the_longest_name(tmp_path):
    path = tmp_path / "names.tsv"
    path.write_text('# mine\nNew York\tLOC\n"New York Times"\tORG\ta paper\n\n')
    tags = read_gazetteer(path).tags(["", "new", "york", "times", "in", "new", "york", "new"])
    assert tags == ["B-ORG", "I-ORG", "I-ORG", "O", "B-LOC", "I-LOC", "O"]
    path.write_text("New York,LOC\n")
    with pytest.raises(TreebenchError, match=r"names\.tsv:1: Write a name, one tab"):
        read_gazetteer(path)
    path.write_text("LOC\tRiga\nLOC\tOslo\n")
    with pytest.raises(TreebenchError, match="names in its first column"):
        read_gazetteer(path)


def test_the_english_layers_find_their_treebank(data, rare_collections):
    corpora = load_corpora(Data(data / "en-layers"), ["ner", "frames", "coref"])
    assert [report.joined for report in corpora["ner"].reports] == [1998, 2074]
    assert sum(map(len, corpora["ner"].train.entities.values())) == 966
    assert sum(report.left_out["marked as unannotated"] for report in corpora["frames"].reports) == 43
    assert len(corpora["coref"].test.passages) == 30
    assert all("ewt-2.16" in corpus.parser_training.name for corpus in corpora.values())
