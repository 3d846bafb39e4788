"""A candidate grid, with what the techniques keep from one step to the next."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from math import inf
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from satdoku.explain.boards import board_of, cells_of
from satdoku.explain.candidates import CandidateGrid
from satdoku.explain.techniques.constraints import Propagated, Restriction, Tabulated
from satdoku.explain.techniques.leftovers import Leftover, leftovers
from satdoku.model.puzzle import Puzzle
from satdoku.reference.conditions import Deduced
from satdoku.rules.base import Rule, Unit

# A clue with more cells, such as a rule about all neighbours, is taken in parts.
_MOST_CELLS_TOGETHER = 20
# Of cells times digits. Beyond 36x36, a set of candidates is too long an integer to search with.
_MOST_CANDIDATES = 50_000
_MOST_CELLS_FOR_TEMPLATES = 81

T = TypeVar("T")


class ClueConditions(NamedTuple):
    rule: Rule
    # Of its conditions, in `Narrower.all`.
    indexes: list[int]
    cells: list[int]


class Worksheet(CandidateGrid):
    def __init__(self, puzzle: Puzzle, deadline: float = inf) -> None:
        super().__init__(puzzle)
        self._deadline = deadline
        # The techniques in use, and whether they are the simplest ones, with none left out.
        self.chosen: Container[str] = ()
        self.skips_none = False
        # With no singles in use, a pass takes all the patterns of a position before any is spoilt.
        self.takes_all = False
        self.passes = 0
        # The cells that are worth filling.
        self.wanted: Container[int] = self.geometry.cells
        self.is_small = len(self.masks) * self.geometry.digit_count <= _MOST_CANDIDATES
        # By technique: a bit for each unit that it has yet to look at; what it last finished.
        self._pending: dict[Hashable, int] = {}
        self._finished: dict[Hashable, dict[int, object]] = {}
        # How often `touched` has been moved to `_pending`.
        self._collections = 0
        self._houses = board_of(self.sight.houses)
        # What has been worked out, each with the candidates for which it holds.
        self.remembered: dict[Hashable, tuple[object, Any]] = {}
        self._satisfied: dict[int, list[int]] = {}
        self._parts: dict[int, list[tuple[Tabulated, list[Restriction]]]] = {}
        # Set once a solver has found two solutions.
        self.is_ambiguous = False
        # The longest chain that has been needed, and the assumptions that are known to fail.
        self.longest_chain = 0
        self.refuted: list[tuple[int, int]] = []

    def check_time(self) -> None:
        if monotonic() > self._deadline:
            raise TimeoutError

    def contradiction(self) -> str | None:
        masks, every_digit = self.masks, self.geometry.full_mask
        if 0 in masks:
            return f"{self.name(masks.index(0))} has no candidate left."
        # It runs at every pass, and nothing changes meanwhile, so it does without `changed`.
        due = self._due("contradiction") & self._houses
        self._pending["contradiction"] = 0
        for house in map(self.units.__getitem__, cells_of(due)):
            possible = 0
            for cell in house.cells:
                possible |= masks[cell]
            if possible != every_digit:
                missing = self.symbols(every_digit & ~possible, "or")
                return f"There is no place left for {missing} in {house.name}."
        return None

    def has_seen(self, complement: int, size: int) -> bool:
        """Whether the complement of a subset or a fish is the smaller, and so was tried before."""
        return self.skips_none and complement < size

    def _due(self, technique: Hashable) -> int:
        pending = self._pending
        if touched := self.touched:
            self.touched, self._collections = 0, self._collections + 1
            for key in pending:
                pending[key] |= touched
        return pending.setdefault(technique, (1 << len(self.units)) - 1)

    def changed(self, technique: Hashable, houses_only: bool = False) -> Iterator[tuple[Unit, int]]:
        """The units, with their boards, that have changed since the technique finished them."""
        pending, units, boards = self._pending, self.units, self.sight.boards
        due = self._due(technique)
        for at in cells_of(due & self._houses if houses_only else due):
            if not self.is_small:
                self.check_time()
            before = self._collections
            yield units[at], boards[at]
            if self._collections == before:
                pending[technique] &= ~(1 << at)

    def changed_digits(self, technique: Hashable) -> Iterator[int]:
        """For a technique on one digit: those that are worth a look, and have changed."""
        finished = self._finished.setdefault(technique, {})
        for digit, places in enumerate(self.places):
            if places and finished.get(digit) != places:
                self.check_time()
                if not self.of_digit(_has_no_idle_place, digit):
                    yield digit
                finished[digit] = places

    def changed_clues(self) -> Iterator[ClueConditions]:
        finished = self._finished.setdefault("clue", {})
        for at, clue in enumerate(self.clues):
            own = [self.masks[cell] for cell in clue.cells]
            if finished.get(at) != own:
                self.check_time()
                yield clue
                finished[at] = own

    def of_digit(self, work_out: Callable[["Worksheet", int], T], digit: int) -> T:
        """It is worked out again only once the digit's places have changed."""
        places, known = self.places[digit], self.remembered.get((work_out, digit))
        if known is None or known[0] != places:
            known = self.remembered[work_out, digit] = places, work_out(self, digit)
        return known[1]

    def of_position(self, work_out: Callable[["Worksheet"], T]) -> T:
        known = self.remembered.get(work_out)
        if known is None or known[0] != self.places:
            known = self.remembered[work_out] = self.places.copy(), work_out(self)
        return known[1]

    def supported(self, index: int, masks: list[int]) -> Deduced:
        """What one condition deduces by itself."""
        own = [masks[cell] for cell in self.conditions.all[index][1].cells]
        if self._satisfied.get(index) == own:
            return {}
        if (narrowed := self.conditions.supported(index, masks)) == {}:
            self._satisfied[index] = own
        return narrowed

    @cached_property
    def clues(self) -> list[ClueConditions]:
        found, conditions = [], self.conditions.all
        for _, group in groupby(range(len(conditions)), lambda index: id(conditions[index][0])):
            indexes = list(group)
            cells = dict.fromkeys(cell for index in indexes for cell in conditions[index][1].cells)
            found.append(ClueConditions(conditions[indexes[0]][0], indexes, list(cells)))
        return found

    @cached_property
    def _wholes(self) -> list[Tabulated | None]:
        return [
            self._together(clue.rule, clue.indexes)
            if 0 < len(clue.cells) <= _MOST_CELLS_TOGETHER
            else None
            for clue in self.clues
        ]

    def _together(self, rule: Rule, indexes: Iterable[int]) -> Tabulated:
        conditions = (self.conditions.all[index][1] for index in indexes)
        return Tabulated(self, [each for each in conditions if each.cells], [rule])

    def constraints(self) -> Iterator[Restriction]:
        """The clues with open cells, each in the largest pieces whose fillings can be listed."""
        for number, (clue, whole) in enumerate(zip(self.clues, self._wholes, strict=True)):
            self.check_time()
            if whole and 0 not in whole.read(self.digits):
                continue
            if whole and whole.prepare():
                yield whole
                continue
            if number not in self._parts:
                self._parts[number] = list(self._in_parts(clue, whole))
            for part, conditions in self._parts[number]:
                if 0 in part.read(self.digits):
                    self.check_time()
                    yield from [part] if part.prepare() else conditions

    def _in_parts(
        self, clue: ClueConditions, whole: Tabulated | None
    ) -> Iterator[tuple[Tabulated, list[Restriction]]]:
        on_same_cells: dict[frozenset[int], list[int]] = {}
        for index in clue.indexes:
            if cells := self.conditions.all[index][1].cells:
                on_same_cells.setdefault(frozenset(cells), []).append(index)
        for indexes in on_same_cells.values():
            part = (
                whole if whole and len(on_same_cells) == 1 else self._together(clue.rule, indexes)
            )
            yield part, [Propagated(self, index) for index in indexes]

    @cached_property
    def _leftovers(self) -> list[Leftover]:
        return leftovers(self)

    def leftovers(self, most_open: int) -> Iterator[Leftover]:
        """Those with the fewest open cells come first."""
        for leftover in sorted(self._leftovers, key=lambda each: each.open_count):
            self.check_time()
            if 0 < leftover.open_count <= most_open and leftover.prepare():
                yield leftover


def _has_no_idle_place(grid: Worksheet, digit: int) -> bool:
    """Whether each place is in a template: a way to put the digit in all the houses.

    If so, nothing about this digit alone removes it. On a large grid that takes too long to tell.
    """
    places, sees, boards = grid.places[digit], grid.sight.sees, grid.sight.boards
    houses = [own for house in grid.sight.houses if (own := boards[house] & places)]
    unused = places

    def template(chosen: int, left: int) -> int:
        for house in houses:
            if not house & chosen:
                options = house & left
                while options:
                    cell = (options & unused or options).bit_length() - 1
                    if whole := template(chosen | 1 << cell, left & ~sees[cell]):
                        return whole
                    options ^= 1 << cell
                return 0
        return chosen

    while unused and len(sees) <= _MOST_CELLS_FOR_TEMPLATES:
        first = unused.bit_length() - 1
        if not (found := template(1 << first, places & ~sees[first])):
            break
        unused &= ~found
    return not unused
