"""The treebanks that are timed, and the parses of them. Each is made in a temporary folder on first use."""

import lzma
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.processes import ROOT, TREEBENCH, apart, run

FUNCTION_HEADS = "auxhead_f+casehead_f+cophead_f+markhead_f"
PHRASES = "coordDEFAULT+pmcDEFAULT+xpredDEFAULT"
REPRESENTATIONS = {"ud": "ud", "function heads": FUNCTION_HEADS, "phrases": PHRASES}  # by title

SAMPLE = ROOT / "resources/sample/sample.conllu"
MIXED = ["ewt-2.16/*", "en-layers/en_gum-ud-*", "lv-fullstack/lv-*", "pud/*"]  # 590,000 words of UD 2
TRAINING_SENTENCES = 1500  # for the parses that are scored

_WORD = re.compile(r"^[0-9]+\t", re.MULTILINE)


class Role(Enum):
    SMALL = auto()
    MAIN = auto()  # most targets are stated for it
    LANGUAGE = auto()  # nothing was tuned on it; the main features are timed
    BASE = auto()  # what growth is measured from, so no peer is run
    LARGE = auto()


SOURCES: dict[str, tuple[Role, str | int]] = {  # a file's name, or a number of words to mix
    "sample": (Role.SMALL, ""),
    "EWT": (Role.MAIN, "ewt-2.16/train"),
    "Latvian": (Role.LANGUAGE, "lv-fullstack/lv-train"),
    "German": (Role.LANGUAGE, "pud/de"),
    "Arabic": (Role.LANGUAGE, "pud/ar"),
    "Japanese": (Role.LANGUAGE, "pud/ja"),
    "200k": (Role.BASE, 200_000),
    "2M": (Role.LARGE, 2_000_000),
}


@dataclass
class Data:
    name: str
    treebanks: Path  # the folder of real ones
    folder: Path
    full: bool  # whether what takes many minutes is run too

    @property
    def role(self) -> Role:
        return SOURCES[self.name][0]

    @property
    def in_depth(self) -> bool:
        return self.role is not Role.LANGUAGE or self.full

    @property
    def slow_work(self) -> bool:
        return self.role not in (Role.BASE, Role.LARGE) or self.full

    @cached_property
    def gold(self) -> Path:
        return self._made("gold", _write_gold, self.treebanks, SOURCES[self.name][1])

    @cached_property
    def training(self) -> Path:
        return self._made("training", _write_training, self.gold)

    @cached_property
    def retokenised(self) -> Path:
        """The parse in UD, with other words in every sentence."""
        return self._made("retokenised", _write_retokenised, self.parse("ud"))

    @cached_property
    def shuffled(self) -> Path:
        """The parse in UD, in another order and with a tenth missing."""
        return self._made("shuffled", _write_shuffled, self.parse("ud"))

    def model(self, representation: str) -> Path:
        path = self.folder / f"{representation}.model"
        if not path.exists():
            run(*TREEBENCH, "train", self.training, "-r", representation, "-o", path)
        return path

    def parse(self, representation: str) -> Path:
        path = self.folder / f"{representation}.conllu"
        if not path.exists():
            run(*TREEBENCH, "parse", self.model(representation), self.gold, "-o", path)
        return path

    def _made(self, name: str, write: Callable[..., None], *arguments: object) -> Path:
        path = self.folder / f"{name}.conllu"
        apart(write, path, *arguments)
        return path


def sentences_in(path: Path) -> list[str]:
    content = path.read_bytes()
    return (lzma.decompress(content) if path.suffix == ".xz" else content).decode().strip().split("\n\n")


def write_sentences(path: Path, sentences: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.writelines(f"{sentence}\n\n" for sentence in sentences)


def _write_gold(path: Path, treebanks: Path, source: str | int) -> None:
    if isinstance(source, int):
        files = (file for pattern in MIXED for file in sorted(treebanks.glob(f"{pattern}.conllu.xz")))
        write_sentences(path, mixed([each for file in files for each in sentences_in(file)], source))
    else:
        write_sentences(path, sentences_in(treebanks / f"{source}.conllu.xz" if source else SAMPLE))


def mixed(pool: list[str], words: int) -> Iterator[str]:
    """The pool in random order, as often as it takes. A repeat has an id and a first word of its own."""
    for copy in count():
        for number, sentence in enumerate(Random(copy).sample(pool, len(pool))):
            if words <= 0:
                return
            words -= len(_WORD.findall(sentence))
            sentence = re.sub(r"^# (global\.|sent_id).*\n", "", sentence, flags=re.MULTILINE)
            sentence = re.sub(r"^1\t", f"1\t{copy or ''}", sentence, count=1, flags=re.MULTILINE)
            yield f"# sent_id = {copy}-{number}\n{sentence}"


def _write_training(path: Path, gold: Path) -> None:
    sentences = sentences_in(gold)
    write_sentences(path, Random(1).sample(sentences, min(len(sentences) // 2, TRAINING_SENTENCES)))


def _write_shuffled(path: Path, parse: Path) -> None:
    sentences = sentences_in(parse)
    write_sentences(path, Random(1).sample(sentences, len(sentences) * 9 // 10))


def _write_retokenised(path: Path, parse: Path) -> None:
    write_sentences(path, map(_retokenised, sentences_in(parse)))


def _retokenised(sentence: str) -> str:
    """Its last word becomes a multiword token with a second word, unless it is in one already."""
    rows = [line.split("\t") for line in sentence.split("\n") if not re.match(r"#|[0-9]+\.", line)]
    last = rows[-1]
    if not any(row[0].endswith(f"-{last[0]}") for row in rows):
        added = [str(int(last[0]) + 1), "x", "_", "X", "_", "_", last[0], "dep", "_", "_"]
        rows[-1:] = [[f"{last[0]}-{added[0]}", last[1], *"_" * 8], last, added]
    return "\n".join(map("\t".join, rows))
