"""The checked verdicts on many puzzles, as columns. A Result is made only on demand."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Ending, Found
from satdoku.engine.withholding import vetted
from satdoku.model.arrays import PuzzleArray
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result
from satdoku.model.trusted import trusted_constructor

_plain_result = trusted_constructor(Result)
_NO_PUZZLES = PuzzleArray(np.zeros((0, 81), np.uint8))


class Alike(NamedTuple):
    """Results that differ from `like` only in their puzzle, source, id and solutions."""

    like: Result
    # Ascending.
    positions: NDArray[np.intp]
    # By puzzle, solution and cell.
    solutions: NDArray[np.uint8]


@dataclass(frozen=True)
class Verdicts(Sequence[Result]):
    """Each position is in one group. Their puzzles join them in `results` or `on_array`."""

    groups: list[Alike]
    puzzles: PuzzleArray = _NO_PUZZLES
    # For each, the share of blanks that its answer fills rightly, where its `like` has one.
    cells_right: NDArray[np.float64] | None = None

    @classmethod
    def grouped(
        cls,
        found: Found,
        verdict: Callable[[int, Ending, int], Result],
        failed: Collection[int],
        agreed: list[int],
    ) -> "Verdicts":
        """`verdict` is asked once for each group: a position, its ending and its count."""
        counts = np.bincount(found.owners, minlength=len(found.endings))
        rows, starts = found.owners.argsort(kind="stable"), counts.cumsum() - counts
        counts[list(failed)] = 0
        kinds = (counts * len(Ending) + found.endings) * 2
        kinds[agreed] += 1
        # Each error and each limit has its own message.
        apart = [*failed, *np.flatnonzero(found.endings == Ending.LIMIT)]
        kinds[apart] = -1 - np.arange(len(apart))
        order, grids, groups = kinds.argsort(kind="stable"), np.ascontiguousarray(found.grids), []
        for positions in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
            at = int(positions[0])
            solutions = grids[rows[starts[positions][:, None] + np.arange(counts[at])]]
            like = verdict(at, Ending(found.endings[at]), int(counts[at]))
            groups.append(Alike(like, positions, solutions))
        return cls(groups)

    def placed(self, positions: NDArray[np.intp] | list[int]) -> "Verdicts":
        """The same verdicts at these positions, which ascend."""
        places = np.asarray(positions)
        return Verdicts([each._replace(positions=places[each.positions]) for each in self.groups])

    def part(self, start: int, stop: int) -> "Verdicts":
        groups = []
        for like, positions, solutions in self.groups:
            first, last = positions.searchsorted((start, stop))
            if first < last:
                groups.append(Alike(like, positions[first:last] - start, solutions[first:last]))
        return Verdicts(groups)

    def keeping(self, count: int | None) -> "Verdicts":
        """With no more than so many solutions of each puzzle."""
        return Verdicts(
            [each._replace(solutions=each.solutions[:, :count]) for each in self.groups]
        )

    def results(self, puzzles: Sequence[Puzzle]) -> list[Result]:
        results: list[Any] = [None] * len(puzzles)
        for like, positions, solutions in self.groups:
            grids = np.ascontiguousarray(solutions).view(f"V{solutions.shape[2]}")[:, :, 0].tolist()
            for at, own in zip(positions.tolist(), grids, strict=True):
                results[at] = _result(like, puzzles[at], own)
        return results

    def on_array(self, puzzles: PuzzleArray) -> "Verdicts":
        """Only each group's first result is made, and is its `like`."""
        groups = []
        for like, positions, solutions in self.keeping(2).groups:
            first = _result(like, puzzles.puzzle(int(positions[0])), [*map(bytes, solutions[0])])
            groups.append(Alike(first, positions, solutions))
        return Verdicts(groups, puzzles)

    def __len__(self) -> int:
        return sum(len(group.positions) for group in self.groups)

    def __iter__(self) -> Iterator[Result]:
        places = {
            position: (group, member)
            for group in self.groups
            for member, position in enumerate(group.positions.tolist())
        }
        return (self.result(*places[position]) for position in range(len(places)))

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return list(self)[at]
        position = range(len(self))[at]
        group = next(each for each in self.groups if position in each.positions)
        return self.result(group, int(group.positions.searchsorted(position)))

    def result(self, group: Alike, member: int) -> Result:
        puzzle = self.puzzles.puzzle(int(group.positions[member]))
        grids = (Grid(each.tobytes(), puzzle.geometry) for each in group.solutions[member])
        one, other, *_ = *grids, None, None
        own: dict[str, Any] = {"solution": one, "other_solution": other}
        if (shares := self.shares_of(group)) is not None:
            own["cells_right"] = float(shares[member])
        return replace(group.like, puzzle=puzzle, source=puzzle.source, id=puzzle.id, **own)

    def shares_of(self, group: Alike) -> NDArray[np.float64] | None:
        if self.cells_right is None or getattr(group.like, "cells_right", None) is None:
            return None
        return self.cells_right[group.positions]


def _result(like: Result, puzzle: Puzzle, grids: Sequence[bytes]) -> Result:
    geometry, reading, source, error = puzzle.geometry, puzzle.reading, puzzle.source, like.error
    result = _plain_result(
        like.status,
        puzzle,
        source,
        puzzle.id,
        Grid(grids[0], geometry) if grids else None,
        Grid(grids[1], geometry) if len(grids) > 1 else None,
        like.encoding,
        like.backend,
        like.checked,
        f"{source}: {error}" if error and source else error,
        reading.warnings + like.warnings,
        like.trouble,
    )
    if isinstance(like, CountResult):
        listed = (Grid(cells, geometry) for cells in grids[: like.count])
        solutions = None if like.solutions is None else tuple(listed)
        result = like.extending(result, count=like.count, exact=like.exact, solutions=solutions)
    return vetted(result) if reading.unread or reading.names else result


class InOrder:
    """Holds back a chunk's verdicts until those before them are known."""

    def __init__(self, size: int) -> None:
        # The one past the end is never known.
        self._is_known, self._next = np.zeros(size + 1, bool), 0
        self._waiting: list[Alike] = []

    def add(self, part: Verdicts) -> Iterator[Verdicts]:
        """The run of consecutive verdicts that this part completes, if any."""
        self._waiting += part.groups
        for group in part.groups:
            self._is_known[group.positions] = True
        start, self._next = self._next, int(self._is_known.argmin())
        if start < self._next:
            yield Verdicts(self._waiting).part(start, self._next)
            self._waiting = [each for each in self._waiting if each.positions[-1] >= self._next]
