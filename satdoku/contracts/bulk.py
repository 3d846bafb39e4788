"""What a bulk solver must provide: it searches many puzzles at once, without a formula.

NumPy is imported late, because a backend's worker has no use for it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Protocol, Self

from satdoku.errors import SatdokuError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Ending(IntEnum):
    """Why the search for a puzzle's solutions stopped."""

    # It has not, or it is left to the next solver.
    OPEN = 0
    # There are no more solutions. A search that was cut short must never say so.
    EXHAUSTED = 1
    # As many were found as were asked for.
    ENOUGH = 2
    LIMIT = 3
    FAILED = 4


EndedSearch = tuple[Ending, tuple[bytes, ...], SatdokuError | None]


def rows_of(grids: Sequence[bytes], geometry: Geometry) -> "NDArray[np.uint8]":
    import numpy as np

    return np.frombuffer(b"".join(grids), np.uint8).reshape(len(grids), len(geometry.cells))


@dataclass(frozen=True)
class Batch:
    """Puzzles that share their shape and rules. `givens` has a row for each."""

    geometry: Geometry
    rules: tuple[Rule, ...]
    givens: "NDArray[np.uint8]"
    candidates: Sequence[tuple[int, ...] | None]

    @classmethod
    def of(cls, *puzzles: Puzzle) -> Self:
        geometry, rules = puzzles[0].geometry, puzzles[0].rules
        givens = rows_of([puzzle.givens for puzzle in puzzles], geometry)
        return cls(geometry, rules, givens, [puzzle.candidates for puzzle in puzzles])

    def __len__(self) -> int:
        return len(self.givens)

    def puzzle(self, at: int) -> Puzzle:
        givens = self.givens[at].tobytes()
        return Puzzle(self.geometry, givens, self.rules, self.candidates[at])


@dataclass(frozen=True)
class Found:
    """A solver's word on a batch. Nothing in it has been checked."""

    # An Ending for each puzzle.
    endings: "NDArray[np.uint8]"
    # A row for each solution, and for each row the puzzle that it solves.
    grids: "NDArray[np.uint8]"
    owners: "NDArray[np.intp]"
    # The causes of LIMIT and FAILED.
    errors: Mapping[int, SatdokuError] = field(default_factory=dict)
    # OPEN puzzles with further givens or fewer candidates, and all of their solutions.
    narrowed: Mapping[int, Puzzle] = field(default_factory=dict)

    @classmethod
    def of(cls, geometry: Geometry, *searches: EndedSearch) -> Self:
        """From each puzzle's ending, solutions and error."""
        import numpy as np

        cells = len(geometry.cells)
        # A grid of the wrong size becomes a blank one, which fails the rule check.
        grids = [
            each if len(each) == cells else bytes(cells) for _, own, _ in searches for each in own
        ]
        return cls(
            np.array([ending for ending, _, _ in searches], np.uint8),
            rows_of(grids, geometry),
            np.repeat(np.arange(len(searches)), [len(own) for _, own, _ in searches]),
            {at: error for at, (_, _, error) in enumerate(searches) if error is not None},
        )


class BulkSolver(Protocol):
    name: str

    def accepts(self, batch: Batch) -> bool: ...

    def search(self, batch: Batch, limit: int | None, deadline: float) -> Found:
        """Look for `limit` solutions of each puzzle, or all, until `time.monotonic()` is late."""


class BulkCounter(BulkSolver, Protocol):
    """What the engine asks of the built-in bulk search besides."""

    # Why it cannot run here, if it cannot.
    obstacle: str | None

    def needs_compiling(self) -> bool:
        """Whether `search` and `count` would first wait for a compiler."""

    def start_compiling(self, only_to_keep: bool) -> Callable[[], None] | None:
        """In the background. With `only_to_keep`, not unless later runs can have the code.

        The call that it returns lets the compiler outlive this process, if that exits by itself.
        """

    def count(self, batch: Batch, limit: int | None, deadline: float) -> Iterator[Found]:
        """One puzzle's solutions, in pieces that are OPEN until the last. None if it declines."""
