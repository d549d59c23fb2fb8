"""Measure the built-in parser's accuracy beside MaltParser's, through the command line.

python -m benchmarks.parsers DATA [PART]...

DATA holds ewt-1.4, ewt-2.16, lv-fullstack and pud. MaltParser's jar is named by TREEBENCH_MALT_JAR, or
lies where scripts/fetch_malt.py put it. Without a PART, all are run.
"""

import json
import lzma
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

from benchmarks.peers import malt_jar
from benchmarks.processes import TREEBENCH, run, verdict

MALT = ["--parser", "malt"]
PUD_TRAINING = 900


class Result(NamedTuple):
    las: float
    model_megabytes: float


@dataclass
class Bench:
    data: Path
    folder: Path
    held_out: str
    seeds: Sequence[int]

    def unpacked(self, name: str) -> Path:
        path = self.folder / f"{name.replace('/', '-')}.conllu"
        if not path.exists():
            path.write_bytes(lzma.decompress((self.data / f"{name}.conllu.xz").read_bytes()))
        return path

    def pair(self, prefix: str) -> tuple[Path, Path]:
        return self.unpacked(f"{prefix}train"), self.unpacked(prefix + self.held_out)

    def once(self, train: Path, test: Path, *options: object) -> Result:
        model, parsed = self.folder / "model", self.folder / "parsed.conllu"
        run(*TREEBENCH, "train", train, *options, "-o", model)
        run(*TREEBENCH, "parse", model, test, "-o", parsed)
        scores = json.loads(
            run(*TREEBENCH, "eval", test, parsed, "--no-punct", "--subtypes", "--json").output
        )
        return Result(scores["scores"]["las"], model.stat().st_size / 1e6)

    def over_seeds(self, train: Path, test: Path, *options: object) -> Result:
        runs = [self.once(train, test, *options, "--seed", seed) for seed in self.seeds]
        return Result(mean(each.las for each in runs), max(each.model_megabytes for each in runs))


def presets(bench: Bench) -> None:
    files = bench.pair("ewt-1.4/")
    print(f"EWT 1.4, MaltParser: LAS {bench.once(*files, *MALT).las:.2f}")
    for preset, least in [("fast", 85.5), ("accurate", 87.0)]:
        own = bench.over_seeds(*files, "--preset", preset)
        print(f"EWT 1.4, {preset}: LAS {own.las:.2f}; {least} {verdict(own.las >= least)}")
        print(f"  model of {own.model_megabytes:.1f} MB; under 30 {verdict(own.model_megabytes < 30)}")


def languages(bench: Bench) -> None:
    for name, prefix in [("EWT 2.16", "ewt-2.16/"), ("Latvian", "lv-fullstack/lv-")]:
        _compare(bench, name, *bench.pair(prefix), lead=2)


def small(bench: Bench) -> None:
    for language in ("de", "ar", "ja"):
        sentences = bench.unpacked(f"pud/{language}").read_bytes().strip().split(b"\n\n")
        # Tuning looks only at the training sentences.
        end = len(sentences) if bench.held_out == "test" else PUD_TRAINING
        train, test = bench.folder / "pud-train.conllu", bench.folder / "pud-test.conllu"
        train.write_bytes(b"\n\n".join(sentences[: end - 100]) + b"\n\n")
        test.write_bytes(b"\n\n".join(sentences[end - 100 : end]) + b"\n\n")
        _compare(bench, f"PUD {language}", train, test, lead=0)


def _compare(bench: Bench, name: str, train: Path, test: Path, lead: float) -> None:
    malt, own = bench.once(train, test, *MALT).las, bench.over_seeds(train, test).las
    print(f"{name}: LAS of MaltParser {malt:.2f}, of fast {own:.2f}; +{lead} {verdict(own - malt >= lead)}")


def tagger(bench: Bench) -> None:
    from core.treebank import Field, read_treebank

    train, test = bench.pair("ewt-2.16/")
    model, bare, parsed = (bench.folder / name for name in ("model", "bare.conllu", "parsed.conllu"))
    rows = [line.split("\t") for line in test.read_text("utf-8").split("\n")]
    lines = ("\t".join([*row[:2], *"_" * 8] if len(row) == 10 else row) for row in rows)
    bare.write_text("\n".join(lines), "utf-8")
    gold, shares = read_treebank(test).column(Field.UPOS), []
    for seed in bench.seeds:
        run(*TREEBENCH, "train", train, "--seed", seed, "-o", model)
        run(*TREEBENCH, "parse", model, bare, "-o", parsed)
        shares.append(100 * read_treebank(parsed).column(Field.UPOS).agrees_with(gold).mean())
    print(f"EWT 2.16 from bare forms: UPOS {mean(shares):.2f}; 94.0 {verdict(mean(shares) >= 94)}")


PARTS = {part.__name__: part for part in (presets, languages, small, tagger)}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--dev", is_flag=True, help="Score on dev data, for tuning.")
def main(data: Path, parts: tuple[str, ...], seeds: int, dev: bool) -> None:
    if jar := malt_jar():
        os.environ["TREEBENCH_MALT_JAR"] = str(jar)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TREEBENCH_HOME"] = folder
        bench = Bench(data, Path(folder), "dev" if dev else "test", range(1, seeds + 1))
        for name, part in PARTS.items():
            if name in parts or not parts:
                part(bench)


if __name__ == "__main__":
    main()
