"""The results of `diagnose` and `candidates`."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from satdoku.model.clues import in_clues
from satdoku.model.explanation import Entry
from satdoku.model.progress import ReviewedResult
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, as_record


class Culprit(NamedTuple):
    """A part of a puzzle that a diagnosis names."""

    name: str
    # The cell, if it is a given.
    given: int | None = None
    # Its place among the rules of the puzzle `in_clues`, if it is a clue.
    rule: int | None = None
    # The cell, if it is that cell's candidates.
    candidates: int | None = None

    def cells(self, puzzle: Puzzle) -> tuple[int, ...]:
        if self.rule is not None:
            return in_clues(puzzle).rules[self.rule].at(puzzle.geometry)
        return tuple(cell for cell in (self.given, self.candidates) if cell is not None)


@dataclass(frozen=True, slots=True)
class ClueRepair:
    """A change to one clue that makes the puzzle unique."""

    clue: str
    change: str
    # The clue's new number, if that is the change.
    value: int | None
    # With the change made.
    puzzle: Puzzle = field(repr=False)
    # Where the clue stood.
    cells: tuple[int, ...] = field(default=(), repr=False)

    @property
    def sentence(self) -> str:
        return f"{self.clue}: {self.change} makes it unique"

    def record(self) -> dict[str, Any]:
        return as_record(self, "clue", "change", "value", "sentence")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One more given or clue, and how many solutions it leaves: at least so many, if not exact."""

    add: str
    cells: tuple[str, ...]
    count: int
    exact: bool
    # With the addition made.
    puzzle: Puzzle = field(repr=False)

    def record(self) -> dict[str, Any]:
        return as_record(self, "add", "cells", "count", "exact")


@dataclass(frozen=True, slots=True)
class Diagnosis(ReviewedResult):
    """Each part is empty where the status does not call for it."""

    # No solution: equal givens that must differ.
    clashes: tuple[tuple[str, str], ...] = ()
    # No solution: cells and clues that cannot hold together, none of them needless.
    conflict: tuple[str, ...] = ()
    # Several: each cell on which they differ, with every digit that it takes in one of them.
    open_values: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    # Several: givens that together make `solution` the only one, none of them needless.
    add: tuple[Entry, ...] = ()
    # None or several: every change of one given's digit that makes the puzzle unique.
    repairs: tuple[Entry, ...] = ()
    # Unique: the givens of which any one can be removed.
    redundant: tuple[str, ...] = ()
    # The parts that a limit cut short. What they list is true, but `conflict` and `add` may
    # be longer than they need be, and the others shorter than they should.
    incomplete: tuple[str, ...] = ()
    # Unique: the clues of which any one can be removed.
    redundant_clues: tuple[str, ...] = ()
    # No solution: changes to one clue that make the puzzle unique.
    clue_repairs: tuple[ClueRepair, ...] = ()
    # Several: single givens, and clues of the kinds in use, that leave the fewest solutions.
    suggestions: tuple[Suggestion, ...] = ()
    # What `clashes` and `conflict` name, or else `redundant_clues` and `redundant`.
    culprits: tuple[Culprit, ...] = field(default=(), repr=False)

    @property
    def open_cells(self) -> tuple[str, ...]:
        return tuple(self.open_values)

    def record(self) -> dict[str, Any]:
        found = "clashes", "conflict", "open_cells", "open_values", "add", "repairs", "redundant"
        of_clues = "redundant_clues", "clue_repairs", "suggestions"
        return Result.record(self) | as_record(self, *found, "incomplete", *of_clues, "progress")


@dataclass(frozen=True, slots=True)
class Candidates(Result):
    """For every cell, the values that it has in some checked solution."""

    candidates: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    # No solution has any other.
    complete: bool = False

    def record(self) -> dict[str, Any]:
        return Result.record(self) | as_record(self, "candidates", "complete")
