"""The commands that train parsers, run them and combine them, as whole processes."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.commands import Race
from benchmarks.data import PHRASES, REPRESENTATIONS, SAMPLE, Data, Role
from benchmarks.processes import TREEBENCH, apart, run
from benchmarks.results import Figure, Row, Target

WORDS_IN_A_SECOND = 200_000


def compilation(folder: Path) -> Row:
    """With an empty cache. Everything after it finds the compiled code."""
    first = run(*TREEBENCH, "train", SAMPLE, "-o", folder / "first.model")
    return Row("First `train`, with compilation", Figure.of(first), Target(within=30), data="sample")


def training_and_parsing(data: Data) -> Iterator[Row]:
    """Each parser learns from the whole file, and parses it."""
    learn = parse = None
    if data.slow_work and peers.malt_jar() and shutil.which("java"):
        apart(peers.write_for_malt, data.folder / "gold.conll", data.gold)
        learn = peers.malt("-m", "learn", "-i", "gold.conll")
        parse = peers.malt("-m", "parse", "-i", "gold.conll", "-o", "out.conll")
    ours = {"`train`": ["train", data.gold, "-o", "whole.model"]}
    if data.role is Role.MAIN:
        ours["`train`, accurate"] = ["train", data.gold, "--preset", "accurate", "-o", "other.model"]
        ours["`train`, hundreds of labels"] = ["train", data.gold, "-r", PHRASES, "-o", "other.model"]
    race = Race(data, ours, {"MaltParser": learn})
    yield race.row("`train`", Target(faster=10, leaner=2 if data.role is Role.MAIN else None))
    if data.role is Role.MAIN:
        yield race.row("`train`, accurate", Target(faster=1, leaner=1))
        plain, many = (Figure(race.runs[name].seconds) for name in ("`train`", "`train`, hundreds of labels"))
        yield Row("`train`, hundreds of labels", many, Target(at_most=2), {"in `ud`": plain})

    ours = {"`parse`": ["parse", "whole.model", data.gold, "-o", "out.conllu"]}
    yield from Race(data, ours, {"MaltParser": parse}).rows()
    if data.role is Role.MAIN:
        seconds = apart(_time_loaded_parser, data.folder / "whole.model", data.gold)
        yield Row(f"Parsing {WORDS_IN_A_SECOND:,} words, once loaded", Figure(seconds), Target(within=1))


def _time_loaded_parser(model_path: Path, path: Path) -> float:
    """Decoding the columns is part of the time."""
    from core.parsers.model import parse
    from core.parsers.model_file import load_model
    from core.treebank import read_treebank

    model, treebank = load_model(model_path), read_treebank(path)
    parse(model, read_treebank(SAMPLE))
    started = time.perf_counter()
    parse(model, treebank)
    return (time.perf_counter() - started) * WORDS_IN_A_SECOND / treebank.word_count


def voting(data: Data) -> Iterator[Row]:
    if data.in_depth:
        parses = map(data.parse, REPRESENTATIONS.values())
        yield from Race(data, {"`vote` among three": ["vote", *parses, "-o", "out.conllu"]}, {}).rows()


def suspecting(data: Data) -> Iterator[Row]:
    if data.in_depth and data.slow_work:
        yield from Race(data, {"`suspect`": ["suspect", data.gold]}, {}).rows()
    elif data.in_depth:
        yield Row("`suspect`", None)
