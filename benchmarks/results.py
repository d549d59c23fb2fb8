"""Figures beside their peers' and their targets, and the table that they make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.processes import Run, verdict

COLUMNS = ["Feature", "Data", "treebench", "Beside", "Ratio", "Target", "Verdict"]


class Figure(NamedTuple):
    seconds: float | None = None
    megabytes: float | None = None

    @classmethod
    def of(cls, run: Run) -> "Figure":
        return cls(run.seconds, run.megabytes)

    def __str__(self) -> str:
        parts = [] if self.seconds is None else [duration(self.seconds)]
        return ", ".join(parts + ([] if self.megabytes is None else [f"{self.megabytes:,.0f} MB"]))


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms" if seconds < 0.1 else f"{seconds:.{2 if seconds < 10 else 1}f} s"


class Target(NamedTuple):
    faster: float | None = None  # times the fastest peer's speed
    leaner: float | None = None  # its memory over ours
    within: float | None = None  # seconds
    at_most: float | None = None  # times another figure of ours, in time and in memory

    def __str__(self) -> str:
        parts = [
            self.faster and f"{self.faster:g}× as fast",
            self.leaner and ("no more memory" if self.leaner == 1 else f"1/{self.leaner:g} of the memory"),
            self.within and (f"{1000 * self.within:g} ms" if self.within < 1 else f"{self.within:g} s"),
            self.at_most and f"at most {self.at_most:g}×",
        ]
        return ", ".join(part for part in parts if part)


TWICE = Target(faster=2)
GROWTH = Target(at_most=12)


@dataclass
class Row:
    feature: str
    figure: Figure | None  # None: not run
    target: Target = field(default_factory=Target)
    peers: Mapping[str, Figure | None] = field(default_factory=dict)
    note: str = ""
    data: str = ""
    failed: bool = False

    def ratios(self) -> list[float | None]:
        """Of time and of memory: how many times better than the fastest peer, or under `at_most`, larger."""
        peer = min(filter(None, self.peers.values()), key=lambda each: each.seconds or 0, default=Figure())
        return [
            (ours / theirs if self.target.at_most else theirs / ours) if ours and theirs else None
            for ours, theirs in zip(self.figure or Figure(), peer, strict=True)
        ]

    def verdict(self) -> str:
        if self.figure is None:
            return "FAILED" if self.failed else "not run"
        (time, memory), target, met = self.ratios(), self.target, []
        if target.within and self.figure.seconds is not None:
            met.append(self.figure.seconds <= target.within)
        if target.at_most:
            met += [ratio <= target.at_most for ratio in (time, memory) if ratio]
        for least, ratio in ((target.faster, time), (target.leaner, memory)):
            if least and ratio:
                met.append(ratio >= least)
        return verdict(all(met)) if met else "peer not run" if any(target) else ""

    def cells(self) -> list[str]:
        time, memory = self.ratios()
        shows_memory = self.target.leaner or self.target.at_most or not time
        ratios = [time and f"{time:.1f}×", shows_memory and memory and f"{memory:.1f}× in memory"]
        return [
            self.feature,
            self.data,
            str(self.figure or "") + f" ({self.note})" * bool(self.note),
            "; ".join(f"{name} {figure or 'not run'}" for name, figure in self.peers.items()),
            ", ".join(ratio for ratio in ratios if ratio),
            str(self.target),
            self.verdict(),
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "feature": self.feature,
            "data": self.data,
            **(self.figure or Figure())._asdict(),
            "note": self.note,
            "peers": {name: figure and figure._asdict() for name, figure in self.peers.items()},
            "ratios": Figure(*self.ratios())._asdict(),
            "target": {name: value for name, value in self.target._asdict().items() if value},
            "verdict": self.verdict(),
        }


def with_growth(rows: Sequence[Row], smaller: str, larger: str) -> Iterator[Row]:
    """The rows on the smaller data give way to how much each figure grows from there to the larger."""
    before = {row.feature: row.figure for row in rows if row.data == smaller}
    compared = {row.feature for row in rows if row.data == larger and row.figure}
    for row in rows:
        if row.data != smaller or (row.feature not in compared and (row.figure or row.failed)):
            yield row
        if row.data == larger and row.figure and before.get(row.feature):
            is_frame = row.target.within and not row.target.faster  # it has one limit at any size
            if not is_frame:
                yield Row(
                    row.feature, row.figure, GROWTH, {f"at {smaller}": before[row.feature]}, "", "growth"
                )


def markdown(rows: Sequence[Row]) -> str:
    """A feature's rows stand together, under one name."""
    lines = [COLUMNS, ["---"] * len(COLUMNS)]
    for feature in dict.fromkeys(row.feature for row in rows):
        for place, row in enumerate(row for row in rows if row.feature == feature):
            _, *cells, word = row.cells()
            lines.append(["" if place else feature, *cells, f"**{word}**" if word.isupper() else word])
    return "\n".join(f"| {' | '.join(cell.replace('|', '/') for cell in cells)} |" for cells in lines)
