"""A candidate grid, with what the techniques keep from one step to the next."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from math import inf
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

from satdoku.explain.candidates import CandidateGrid
from satdoku.explain.techniques.constraints import Propagated, Restriction, Tabulated
from satdoku.explain.techniques.leftovers import Leftover, leftovers
from satdoku.model.puzzle import Puzzle
from satdoku.reference.conditions import Deduced
from satdoku.rules.base import Rule

# A clue with more cells, such as a rule about all neighbours, is taken in parts.
_MOST_CELLS_TOGETHER = 20


class _HasCells(Protocol):
    @property
    def cells(self) -> Sequence[int]: ...


T = TypeVar("T", bound=_HasCells)


class ClueConditions(NamedTuple):
    rule: Rule
    # Of its conditions, in `Narrower.all`.
    indexes: list[int]
    cells: list[int]


class Worksheet(CandidateGrid):
    def __init__(self, puzzle: Puzzle, deadline: float = inf) -> None:
        super().__init__(puzzle)
        self._deadline = deadline
        self._exhausted: dict[Hashable, dict[int, list[int]]] = {}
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

    def changed(self, technique: Hashable, subjects: Iterable[T]) -> Iterator[T]:
        """Skips those whose candidates are as they were when the technique last finished them."""
        exhausted, masks = self._exhausted.setdefault(technique, {}), self.masks
        for subject in subjects:
            own = [masks[cell] for cell in subject.cells]
            if exhausted.get(id(subject)) != own:
                self.check_time()
                yield subject
                exhausted[id(subject)] = own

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
