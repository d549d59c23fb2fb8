"""From PML to a Treebank: the words as CoNLL-U text, with each hybrid tree in a comment beside them."""

from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

import numpy as np

from core.errors import FileError
from core.representations.hybrid.pml_rules import convert_written
from core.representations.hybrid.tree import Choices
from core.treebank import limits
from core.treebank.header import HYBRID_TREE_KEY, Header
from core.treebank.origin import Origin, stamp_of
from core.treebank.pml.documents import Document, Layers, tree_files
from core.treebank.pml.elements import WrittenTree
from core.treebank.pml.sentences import BrokenSentence, Word, read_sentence
from core.treebank.problem import Problem
from core.treebank.reading import read_text
from core.treebank.treebank import Treebank


def read_pml(files: list[Path], name: str) -> Treebank:
    """Documents, each by any of its files. The trees are the all-default conversion."""
    blocks: list[str] = []
    lines: list[int] = []
    problems: dict[int, Problem] = {}
    origins: list[Origin] = []
    origin_of: list[int] = []
    layers = Layers()
    for file in tree_files(files):
        origins.append(Origin(str(file), file, stamp_of(file)))
        document = Document(file, ".a")
        for number, xml in enumerate(document.sentences(), 1):
            identifier = " ".join(xml.get("id", f"{file.stem}-{number}").split())
            try:
                block = _as_conllu(*read_sentence(xml, document, layers))
            except BrokenSentence as broken:
                block = "unreadable\n"  # keeps the sentence's place
                problems[len(blocks)] = Problem(broken.line, broken.cause, words_readable=False)
                if len(problems) > limits.MAX_BROKEN:
                    raise FileError(file, broken.line, limits.too_many_broken(broken.cause)) from broken
            blocks.append(f"# sent_id = {identifier}\n{block}\n")
            lines.append(xml.sourceline)
            origin_of.append(len(origins) - 1)
    return replace(
        read_text("".join(blocks), name),
        origins=tuple(origins),
        origin_of=np.array(origin_of, np.int32),
        lines=np.array(lines, np.int32),
        problems=problems,
        header=Header(Choices().name, "pml", has_phrases=True),
        source="pml",
    )


def _as_conllu(words: list[Word], written: WrittenTree) -> str:
    stored = written.as_comment_value()
    heads, labels = convert_written(written.root, Choices())[0]
    lines = [
        "# text = " + "".join(word.form + " " * word.space_after for word in words).rstrip(),
        # Writing leaves the tree out, so this is what tells two annotations of one text apart.
        f"# pml_checksum = {blake2b(stored.encode(), digest_size=8).hexdigest()}",
        f"# {HYBRID_TREE_KEY} = {stored}",
    ]
    for number, (form, lemma, tag, space_after) in enumerate(words, 1):
        misc = "_" if space_after else "SpaceAfter=No"
        lines.append(
            f"{number}\t{form}\t{lemma}\t{tag[0]}\t{tag}\t_\t{heads[number]}\t{labels[number]}\t_\t{misc}"
        )
    return "\n".join(lines) + "\n"
