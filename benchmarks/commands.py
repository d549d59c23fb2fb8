"""The commands that convert, count, score, search and draw, as whole processes."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import click

from benchmarks import peers
from benchmarks.data import FUNCTION_HEADS, PHRASES, REPRESENTATIONS, Data, Role, sentences_in
from benchmarks.processes import TREEBENCH, Command, Run, apart, medians, run
from benchmarks.results import TWICE, Figure, Row, Target

TWENTY_TIMES = Target(faster=20)


class Race:
    """Commands of ours and of peers, timed in turns. A peer's command of None is not run."""

    def __init__(self, data: Data, ours: Mapping[str, Command], theirs: Mapping[str, Command | None]) -> None:
        self.ours = ours
        self.peers = {} if data.role is Role.BASE else theirs
        commands: dict[str, Command] = {name: [*TREEBENCH, *words] for name, words in ours.items()}
        commands |= {name: command for name, command in self.peers.items() if command}
        self.runs = dict(zip(commands, medians(list(commands.values()), data.folder), strict=True))

    def row(self, feature: str, target: Target = TWICE, peer: str = "", suffix: str = "") -> Row:
        """Beside all the peers, or the one named."""
        names = [name for name in self.peers if peer in ("", name)]
        figures = {name: Figure.of(self.runs[name]) if name in self.runs else None for name in names}
        return Row(feature + suffix, Figure.of(self.runs[feature]), target if names else Target(), figures)

    def rows(self, target: Target = TWICE) -> Iterator[Row]:
        return (self.row(feature, target) for feature in self.ours)


def help_text(data: Data) -> Iterator[Row]:
    if data.role is Role.SMALL:
        race = Race(data, {"`--help`": ["--help"]}, {"udapi": [*peers.UDAPY, "--help"]})
        yield from race.rows(Target(within=0.15))


def converting(data: Data) -> Iterator[Row]:
    """The peers only read the file and write it again."""
    ours: dict[str, Command] = {}
    for title, name in (("function heads", FUNCTION_HEADS), ("phrases", PHRASES))[: 1 + data.in_depth]:
        converted = data.folder / f"transformed-{name}.conllu"
        ours[f"`transform`, {title}"] = ["transform", data.gold, "-r", name, "-o", converted]
        ours[f"`invert`, {title}"] = ["invert", converted, "-o", "out.conllu"]
    copy = data.gold, data.folder / "out.conllu"
    theirs = {
        "udapi": peers.udapi_copy(*copy),
        "conllu": peers.conllu_copy(*copy) if data.slow_work else None,
    }
    yield from Race(data, ours, theirs).rows(Target(faster=2, leaner=1) if data.role is Role.MAIN else TWICE)
    if data.role is Role.MAIN:
        yield _slowest_conversion(data)


def _slowest_conversion(data: Data) -> Row:
    def transform(name: str) -> Command:
        return [*TREEBENCH, "transform", data.gold, "-r", name, "-o", data.folder / "out.conllu"]

    plain = Figure(medians([transform("casehead_f")])[0].seconds)
    seconds, name = max((run(*transform(name)).seconds, name) for name in apart(_phrase_conversions))
    feature = "`transform`, the slowest of the 16 phrase conversions"
    return Row(feature, Figure(seconds), Target(at_most=5), {"`casehead_f`": plain}, name)


def _phrase_conversions() -> list[str]:
    from core.workspace.statistics import GROUPS

    return GROUPS["The 16 phrase conversions"]


def counting(data: Data) -> Iterator[Row]:
    if data.in_depth:
        theirs = {"udapi": peers.udapi_value(peers.STATISTICS, data.gold)}
        yield from Race(data, {"`stats`": ["stats", data.gold]}, theirs).rows()


def scoring(data: Data) -> Iterator[Row]:
    """The peers score the parse in UD, and know nothing of inversion or blame."""
    gold, parse = data.gold, data.parse("ud")
    names = list(REPRESENTATIONS.items())[: 3 if data.in_depth else 2]
    scores = {f"`eval`, {title}": ["eval", gold, data.parse(name), "--json"] for title, name in names}
    agreement = {"`agree`": ["agree", gold, parse]} if data.in_depth else {}
    if data.in_depth:
        agreement["`agree`, shuffled and a tenth missing"] = ["agree", gold, data.shuffled]
    theirs = {"udapi": peers.udapi_scores(gold, parse), "udeval": _udeval(data, parse)}
    race = Race(data, scores | agreement, theirs)
    _check_las(race.runs["`eval`, ud"], race.runs.get("udeval"))
    for feature in scores:
        yield race.row(feature, TWENTY_TIMES, "udeval")
        if race.peers:
            yield race.row(feature, TWICE, "udapi", ", beside udapi")
    yield from (race.row(feature, TWICE, "udapi") for feature in agreement)

    if data.in_depth:
        ours = {"`eval`, aligned": ["eval", gold, data.retokenised, "--json"]}
        race = Race(data, ours, {"udeval": _udeval(data, data.retokenised)})
        _check_las(race.runs["`eval`, aligned"], race.runs.get("udeval"))
        yield from race.rows(TWENTY_TIMES)


def _udeval(data: Data, parse: Path) -> Command | None:
    return [*peers.UDEVAL, data.gold, parse] if data.slow_work else None


def _check_las(ours: Run, theirs: Run | None) -> None:
    if theirs:
        las = f"{json.loads(ours.output)['scores']['las']:.2f}"
        if f"LAS F1 Score: {las}" not in theirs.output:
            raise click.ClickException(f"eval gives LAS {las}, but udeval says:\n{theirs.output}")


def searching(data: Data) -> Iterator[Row]:
    for title, (request, count) in list(peers.REQUESTS.items())[: 3 if data.role is Role.MAIN else 1]:
        ours = {f"`search`, {title}": ["search", data.gold, request, "--count"]}
        race = Race(data, ours, {"udapi": peers.udapi_value(count, data.gold)})
        if len(counts := {int(each.output) for each in race.runs.values()}) > 1:
            raise click.ClickException(f"The counts differ for {request}: {sorted(counts)}")
        yield from race.rows()


def rendering(data: Data) -> Iterator[Row]:
    """udapi writes TikZ only, which is the least work."""
    sent_id = apart(_middle_id, data.gold)
    suffixes = ["tex", "svg", "pdf", "png"][: 4 if data.role is Role.MAIN else 1 + data.in_depth]
    render = ["render", data.gold, "--id", sent_id, "-o"]
    ours = {f"`render` to .{suffix}": [*render, f"figure.{suffix}"] for suffix in suffixes}
    yield from Race(data, ours, {"udapi": peers.udapi_tikz(data.gold, re.escape(sent_id))}).rows()


def _middle_id(path: Path) -> str:
    sentences = sentences_in(path)
    return re.findall(r"# sent_id = (.*)", sentences[len(sentences) // 2])[0]
