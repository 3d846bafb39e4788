"""The verdicts on many puzzles, with no object for each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku.engine.question import Finding, Outcome


class Group(NamedTuple):
    """Puzzles with the same outcome."""

    outcome: Outcome
    # Ascending.
    positions: NDArray[np.intp]
    # By puzzle, solution and cell.
    solutions: NDArray[np.uint8]


@dataclass(frozen=True)
class Findings:
    """Each position from 0 on is in one group. Going through it gives each puzzle's Finding."""

    groups: list[Group]

    @classmethod
    def joined(cls, parts: Iterable["Findings"]) -> "Findings":
        groups, start = [], 0
        for part in parts:
            groups += [each._replace(positions=each.positions + start) for each in part.groups]
            start += len(part)
        return cls(groups)

    def __len__(self) -> int:
        return sum(len(group.positions) for group in self.groups)

    def __iter__(self) -> Iterator[Finding]:
        findings: dict[int, Finding] = {}
        for outcome, positions, solutions in self.groups:
            grids = np.ascontiguousarray(solutions).view(f"V{solutions.shape[2]}")[:, :, 0].tolist()
            findings.update(
                zip(positions.tolist(), [(outcome, (*own,)) for own in grids], strict=True)
            )
        return map(findings.__getitem__, range(len(findings)))

    def part(self, start: int, stop: int) -> "Findings":
        groups = []
        for outcome, positions, solutions in self.groups:
            first, last = positions.searchsorted((start, stop))
            if first < last:
                groups.append(Group(outcome, positions[first:last] - start, solutions[first:last]))
        return Findings(groups)

    def keeping(self, solutions: int | None) -> "Findings":
        return Findings(
            [each._replace(solutions=each.solutions[:, :solutions]) for each in self.groups]
        )


class InOrder:
    """Holds back a chunk's findings until those before them are known."""

    def __init__(self, count: int) -> None:
        self._waiting: list[Group] = []
        # The one past the end is never known.
        self._is_known = np.zeros(count + 1, bool)
        self._next = 0

    def add(self, positions: NDArray[np.intp], findings: Findings) -> Findings:
        """`positions` ascend."""
        self._is_known[positions] = True
        self._waiting += [
            group._replace(positions=positions[group.positions]) for group in findings.groups
        ]
        start, stop = self._next, int(self._is_known.argmin())
        if start == stop:
            return Findings([])
        ready, self._next = Findings(self._waiting).part(start, stop), stop
        self._waiting = [group for group in self._waiting if group.positions[-1] >= stop]
        return ready
