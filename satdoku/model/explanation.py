"""The result of `explain`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from satdoku.model.grid import Grid
from satdoku.model.progress import ReviewedResult
from satdoku.model.result import Result, as_record

# A cell's name and a digit, such as ("r1c2", 9).
Entry = tuple[str, int]
# The last resort is no technique: a SAT solver takes that step.
SOLVER = "solver"
# Of an explanation's record. One without it is older, and has no `order`.
TRACE_VERSION = 1


@dataclass(frozen=True, slots=True)
class Step:
    technique: str
    cells: tuple[str, ...]
    place: tuple[Entry, ...]
    # What a placed digit rules out in the cells that see it is not listed.
    remove: tuple[Entry, ...]
    sentence: str
    # Of a chain: the assumption, what follows from it, and the contradiction. They hold only
    # under the assumption.
    chain: tuple["Step", ...] = ()
    # The variant clues that it uses.
    clues: tuple[str, ...] = ()
    # Of an alternating chain: its nodes in order. The links are strong and weak by turns.
    nodes: tuple[tuple[Entry, ...], ...] = ()
    # Of a fish: its body, and any fins. Of an ALS-XZ: the two sets.
    sets: tuple[tuple[Entry, ...], ...] = ()
    # In a hint: where to look, as a sentence and as cells.
    look: str = ""
    area: tuple[str, ...] = ()

    def record(self) -> dict[str, Any]:
        further = (
            key for key in ("chain", "clues", "nodes", "sets", "look", "area") if getattr(self, key)
        )
        return as_record(self, "technique", "cells", "place", "remove", "sentence", *further)


class Telling:
    """Steps that are put into words when they are first asked for. A rating needs none."""

    def __init__(
        self,
        techniques: Sequence[str] = (),
        steps: tuple[Step, ...] | Callable[[], tuple[Step, ...]] = (),
    ) -> None:
        self.techniques, self._steps = techniques, steps

    @property
    def steps(self) -> tuple[Step, ...]:
        if callable(self._steps):
            self._steps = self._steps()
        return self._steps

    def __reduce__(self) -> tuple[object, ...]:
        return Telling, (self.techniques, self.steps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Telling) and self.steps == other.steps


@dataclass(frozen=True, slots=True)
class Explanation(ReviewedResult):
    """The status is `unique` if the steps fill the grid and `none` if they meet a contradiction."""

    # The grid was filled, and no step needed a solver.
    finished: bool = False
    passes: int = 0
    telling: Telling = field(default_factory=Telling, repr=False)
    hardest: str | None = None
    # Why the steps end, in a sentence.
    conclusion: str | None = None
    # It was asked for a hint or for one cell, and has answered.
    stopped_early: bool = field(default=False, repr=False)
    # How far it got: the digits placed, and the candidates of each open cell.
    grid: Grid | None = field(default=None, repr=False)
    candidates: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    # It is stuck, and a solver has found several solutions.
    ambiguous: bool = False
    # From the hardest step. None unless the grid was filled.
    rating: float | None = None
    grade: str | None = None

    def __str__(self) -> str:
        sentences = [part.sentence for step in self.steps for part in (step, *step.chain)]
        return "\n".join([*sentences, *filter(None, [self.conclusion])]) or repr(self)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.telling.steps

    @property
    def order(self) -> tuple[str, ...]:
        """The cells that the steps fill, first to last."""
        return tuple(name for step in self.steps for name, _ in step.place)

    @property
    def solver_steps(self) -> int:
        return self.uses.get(SOLVER, 0)

    @property
    def uses(self) -> dict[str, int]:
        return dict(Counter(self.telling.techniques))

    def record(self) -> dict[str, Any]:
        keys = "finished", "passes", "steps", "uses", "hardest", "conclusion", "candidates"
        later = "rating", "grade", "solver_steps", "ambiguous", "progress", "order"
        return Result.record(self) | as_record(self, *keys, *later) | {"satdoku": TRACE_VERSION}
