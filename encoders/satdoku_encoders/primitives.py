"""The few kinds of constraint that every rule is lowered to, and every encoder implements.

A cell is its row-major index from 0.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple


class Holds(NamedTuple):
    """A fact: the cell holds one of the digits."""

    cell: int
    digits: Collection[int]


class Somewhere(NamedTuple):
    """A fact: one or more of the cells hold the digit."""

    cells: Sequence[int]
    digit: int


class Relation(NamedTuple):
    """A fact, and a primitive too: `allows` is true of the two cells' digits."""

    first: int
    second: int
    allows: Callable[[int, int], bool]


class Every(NamedTuple):
    """A fact: all of these are true."""

    facts: Sequence["Fact"]


class Not(NamedTuple):
    """A fact: this one is false."""

    fact: "Fact"


class Auxiliary:
    """A fact that the solver is free to choose. It is no part of a solution."""

    __slots__ = ()


Fact = Holds | Somewhere | Relation | Every | Not | Auxiliary


class AllDifferent(NamedTuple):
    cells: Sequence[int]


class Clause(NamedTuple):
    """At least one of the facts is true."""

    facts: Sequence[Fact]


class Linear(NamedTuple):
    """If every fact of `guard` is true, the digits, times their weights, add up to `total`."""

    cells: Sequence[int]
    total: int
    # All 1 if left out.
    weights: Sequence[int] = ()
    guard: Sequence[Fact] = ()
    # A promise that another primitive of the same rule keeps these digits different.
    distinct: bool = False

    def terms(self) -> dict[int, int]:
        """The weight of each cell, with a cell that is listed twice merged."""
        merged: dict[int, int] = {}
        for cell, weight in zip(self.cells, self.weights or [1] * len(self.cells), strict=True):
            merged[cell] = merged.get(cell, 0) + weight
        return {cell: weight for cell, weight in merged.items() if weight}


class Count(NamedTuple):
    """If every fact of `guard` is true, then `low` to `high` of the facts are."""

    facts: Sequence[Fact]
    low: int
    high: int
    guard: Sequence[Fact] = ()
    # What each true fact counts for. All 1 if left out.
    weights: Sequence[int] = ()


class Automaton(NamedTuple):
    """Reading the cells' digits leads from one of the start states to an accepted one.

    States are any hashable values but None, which `step` returns to reject a digit.
    """

    cells: Sequence[int]
    starts: Sequence[Any]
    step: Callable[[Any, int], Any]
    accepts: Callable[[Any], bool]
    # About how many states can be reached at one cell. Only size estimates use it.
    width: int = 32


class DigitSet(NamedTuple):
    """The cells hold the digits of one of the sets, in any order. Each set has a digit a cell."""

    cells: Sequence[int]
    sets: Sequence[Collection[int]]


class Guarded(NamedTuple):
    """The primitive applies only if every fact of `guard` is true."""

    guard: Sequence[Fact]
    primitive: "Primitive"


Primitive = AllDifferent | Clause | Relation | Linear | Count | Automaton | DigitSet | Guarded
