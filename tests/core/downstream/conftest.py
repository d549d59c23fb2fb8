"""A small made-up corpus with all three layers, in the plainly named files that a user would have."""

import random
from pathlib import Path

import pytest

from tests.core.experiments.in_process import command, inline, rare_collections  # noqa: F401 (fixtures)

# Made by: treebench downstream ner frames coref --data toy -r ud -r casehead_f, with all three kinds of trees
STORED = Path(__file__).with_name("stored-1")

PEOPLE = {"Ann": "she", "Eva": "she", "Mary": "she", "Bob": "he", "Tom": "he", "Carl": "he"}
GENDERS = {"she": "Fem", "he": "Masc"}
PLACES = ["Riga", "Oslo", "Paris", "Rome"]
THINGS = ["maps", "books", "apples"]


def _document(generator):
    """Rows of form, UPOS, FEATS, head, label, entity tag, sense, role and coreference bracket."""
    one, other = generator.sample(list(PEOPLE), 2)
    place, pronoun = generator.choice(PLACES), PEOPLE[one]
    feats, other_feats = (f"Gender={GENDERS[PEOPLE[name]]}|Number=Sing" for name in (one, other))
    first, second = generator.sample(THINGS, 2)
    return [
        [
            (one, "PROPN", feats, 3, "nsubj", "B-PER", "_", "ARG0", "(1-person)"),
            ("has", "AUX", "_", 3, "aux", "O", "_", "_", ""),
            ("moved", "VERB", "_", 0, "root", "O", "move.01", "V", ""),
            ("to", "ADP", "_", 5, "case", "O", "_", "_", ""),
            (place, "PROPN", "Number=Sing", 3, "obl", "B-LOC", "_", "ARG2", "(2-place)"),
            (".", "PUNCT", "_", 3, "punct", "O", "_", "_", ""),
        ],
        [
            (pronoun, "PRON", f"{feats}|PronType=Prs", 2, "nsubj", "O", "_", "ARG0", "(1-person)"),
            ("gave", "VERB", "_", 0, "root", "O", "give.01", "V", ""),
            (other, "PROPN", other_feats, 2, "iobj", "B-PER", "_", "ARG2", "(3-person)"),
            (first, "NOUN", "Number=Plur", 2, "obj", "O", "_", "ARG1", ""),
            ("and", "CCONJ", "_", 6, "cc", "O", "_", "_", ""),
            (second, "NOUN", "Number=Plur", 4, "conj", "O", "_", "_", ""),
            (".", "PUNCT", "_", 2, "punct", "O", "_", "_", ""),
        ],
    ]


def write_corpus(folder):
    folder.mkdir(exist_ok=True)
    generator = random.Random(1)
    for split, documents in {"train": 30, "test": 8}.items():
        files = {
            f"{split}.conllu": [],
            f"{split}.iob2": [],
            f"up-{split}.conllu": [],
            f"coref-{split}.conllu": [],
        }
        for document in range(documents):
            for number, sentence in enumerate(_document(generator)):
                opening = [f"# newdoc id = {split}{document}"] * (number == 0)
                trees, tags, propositions, chains = lines = [
                    [*opening, f"# sent_id = {split}{document}-{number}"] for _ in files
                ]
                for word, (form, upos, feats, head, label, tag, sense, role, bracket) in enumerate(
                    sentence, 1
                ):
                    row = f"{word}\t{form}\t{form.lower()}\t{upos}\t_\t{feats}\t{head}\t{label}\t_"
                    trees.append(f"{row}\t_")
                    tags.append(f"{word}\t{form}\t{tag}\t-\t-")
                    propositions.append(f"{row}\t_\t{sense}\t{role}")
                    chains.append(f"{row}\t{f'Entity={bracket}' if bracket else '_'}")
                for content, own in zip(files.values(), lines, strict=True):
                    content += [*own, ""]
        for name, content in files.items():
            (folder / name).write_bytes("\n".join([*content, ""]).encode())
    return folder


@pytest.fixture
def toy(tmp_path):
    """To change."""
    return write_corpus(tmp_path / "toy")


@pytest.fixture(scope="session")
def shared_toy(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("data") / "toy")
