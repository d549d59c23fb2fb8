"""Runs procedures side by side, and keeps the result of every unit of work as a file.

A *procedure* is a generator. It yields a list of units and gets back, for each, its file or, if it failed,
None. Since a unit whose file exists is answered at once, running a procedure again resumes it.
"""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from core.experiments.pools import Pool, Unit
from core.experiments.storage import write_inside
from core.progress import Progress

T = TypeVar("T")
Procedure = Generator[list[Unit], list[Path | None], T]


def all_of(units: list[Unit]) -> Procedure[list[Path | None]]:
    return (yield units)


@dataclass
class _Waiting:
    procedure: Procedure[Any]
    units: list[Unit]
    missing: set[str]
    result: Any = None


class Scheduler:
    def __init__(self, folder: Path, pool: Pool) -> None:
        self.folder, self.pool = folder, pool
        self.failures: dict[str, str] = {}  # by the unit's name; a failed unit is not tried again in this run
        self._queue: deque[Unit] = deque()
        self._warned: set[str] = set()  # every cell would say the same of the same data
        self._begun: dict[str, float] = {}  # queued or running: the share that is done

    def run(
        self,
        procedures: Sequence[Procedure[T]],
        data: object,
        progress: Progress,
        on_result: Callable[[], None] = lambda: None,
        share_done: Callable[[], float] | None = None,
    ) -> list[T]:
        """What the procedures return. `share_done` is for those whose number of units is not known ahead."""
        states = [_Waiting(procedure, [], set()) for procedure in procedures]
        for state in states:
            self._advance(state, None)
        total, finished = len(self._begun), 0
        running: dict[str, str] = {}
        while self._begun:
            while self._queue and self.pool.has_room(self._queue[0]):
                unit = self._queue.popleft()
                running[unit.name] = unit.title
                self.pool.start(unit, data)
            done = share_done() if share_done else (finished + sum(self._begun.values())) / total
            progress.update(min(done, 1), next(iter(running.values())))
            unit, kind, value = self.pool.wait()
            if kind == "update":
                self._begun[unit.name] = value or self._begun[unit.name]
            elif kind == "warn" and value not in self._warned:
                self._warned.add(value)
                progress.warn(value)
            elif kind in ("done", "failed"):
                del self._begun[unit.name], running[unit.name]
                finished += 1
                self._record(unit, kind, value, progress)
                for state in states:
                    if unit.name in state.missing:
                        state.missing.remove(unit.name)
                        if not state.missing:
                            self._advance(state, self._files(state.units))
                on_result()
        return [state.result for state in states]

    def _record(self, unit: Unit, kind: str, value: Any, progress: Progress) -> None:
        if kind == "done":
            write_inside(self.folder, unit.name, value)
            progress.log(f"{unit.title}: done")
        else:
            self.failures[unit.name] = value.message
            progress.log(value.details or f"{unit.title}: failed")
            progress.warn(f"{unit.title} failed: {value.message}")

    def _files(self, units: list[Unit]) -> list[Path | None]:
        return [None if unit.name in self.failures else self.folder / unit.name for unit in units]

    def _advance(self, state: _Waiting, answer: Any) -> None:
        """Run the procedure until it asks for something that is not there yet, or ends."""
        while not state.missing:
            try:
                state.units = state.procedure.send(answer)
            except StopIteration as stop:
                state.result = stop.value
                return
            answer = self._files(state.units)
            for unit, file in zip(state.units, answer, strict=True):
                if file and not file.exists():
                    state.missing.add(unit.name)
                    if unit.name not in self._begun:
                        self._begun[unit.name] = 0.0
                        self._queue.append(unit)
