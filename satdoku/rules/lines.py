"""Lines that compare their digits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Rule, Slip
from satdoku.rules.clue import (
    CellClue,
    DistinctClue,
    at_least,
    end_slips,
    in_range,
    on_digit_set,
    on_pairs,
    runs,
)
from satdoku.rules.fields import Flag, NumberPairs, OptionalSetting, Setting
from satdoku.rules.sketch import Sketch


@dataclass(frozen=True)
class Line(CellClue):
    """A clue along a path."""

    fewest_cells = 2
    may_revisit = True

    def pairs(self, geometry: Geometry, all_pairs: bool = False) -> list[tuple[int, int]]:
        cells = self.at(geometry)
        return list(combinations(cells, 2) if all_pairs else pairwise(cells))

    def mirror_pairs(self, geometry: Geometry) -> list[tuple[int, int]]:
        cells = self.at(geometry)
        return [(cells[place], cells[-1 - place]) for place in range(len(cells) // 2)]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from (f"it steps from {a} to itself" for a, b in pairwise(self.cells) if a == b)

    def path(self) -> Sequence[str]:
        return self.cells

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        for step in 1, -1:
            yield from end_slips(self, self.cells, step, geometry)
        yield from super().slips(geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        return ({"cells": run} for length in (2, 3) for run in runs(length, geometry))

    @classmethod
    def _placed(cls, sketch: Sketch, fields: Changes) -> Iterable[Rule]:
        return sketch.lines(lambda cells: cls._numbered(sketch, fields | {"cells": cells}))

    def noun(self) -> str:
        return self.name

    def describe(self) -> str:
        return f"the {self.noun()} from {self.first}"


@dataclass(frozen=True)
class Thermometer(Line):
    """Digits rise from the first cell. On a slow one they never fall."""

    name = "thermometer"
    slow: Flag = False

    def conditions(self, geometry: Geometry) -> list[Condition]:
        return on_pairs(self.pairs(geometry), lambda a, b: a <= b if self.slow else a < b)

    def noun(self) -> str:
        return "slow thermometer" if self.slow else "thermometer"

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        yield "turning it round", {"cells": self.cells[::-1]}
        yield from super().slips(geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        return ({"cells": pair[::step]} for pair in runs(2, geometry) for step in (1, -1))

    def meaning(self, geometry: Geometry) -> str:
        return f"Digits {'never fall' if self.slow else 'rise'} from the bulb."


@dataclass(frozen=True)
class Palindrome(Line):
    """The line reads the same from both ends."""

    name = "palindrome"
    ignores_values = True

    def conditions(self, geometry: Geometry) -> list[Condition]:
        return on_pairs(self.mirror_pairs(geometry), lambda a, b: a == b)


@dataclass(frozen=True)
class Whisper(Line):
    """Successive digits differ by the gap or more. A gap of 2 on all pairs is a nabner line."""

    name = "whisper"
    gap: Setting = 5
    all_pairs: Flag = False

    def conditions(self, geometry: Geometry) -> list[Condition]:
        pairs = self.pairs(geometry, self.all_pairs)
        return on_pairs(pairs, lambda a, b: abs(a - b) >= self.gap)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(1, "gap", self.gap)

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        usual = {"gap": (sketch.geometry.digit_count + 1) // 2}
        return super().proposals(sketch, **usual | fields)

    def noun(self) -> str:
        return "nabner line" if self.all_pairs and self.gap == 2 else "whisper line"

    def meaning(self, geometry: Geometry) -> str:
        which = "Any two digits" if self.all_pairs else "Neighbours"
        return f"{which} on the line differ by {self.gap} or more."


@dataclass(frozen=True)
class PairTable(Line):
    """Successive digits, or all pairs of digits in line order, are among the allowed pairs."""

    name = "pair-table"
    allowed: NumberPairs
    all_pairs: Flag = False

    def conditions(self, geometry: Geometry) -> list[Condition]:
        allowed = set(self.allowed)
        return on_pairs(self.pairs(geometry, self.all_pairs), lambda a, b: (a, b) in allowed)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from in_range((digit for pair in self.allowed for digit in pair), geometry)

    def noun(self) -> str:
        return "line of allowed pairs"

    def meaning(self, geometry: Geometry) -> str:
        which = "Any two digits" if self.all_pairs else "Neighbours"
        pairs = " ".join(f"{one}-{other}" for one, other in self.allowed) or "nothing"
        return f"{which} on the line read, in order, {pairs}."


@dataclass(frozen=True)
class Renban(Line, DistinctClue):
    """The digits differ and form one run, in any order."""

    name = "renban"
    fewest_cells = 1
    may_revisit = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def close_enough(digits: Sequence[int]) -> bool:
            return max(digits) - min(digits) < len(self.cells)

        yield on_digit_set(self.at(geometry), close_enough, close_enough)

    def noun(self) -> str:
        return "renban line"


@dataclass(frozen=True)
class Between(Line):
    """Inner digits lie strictly between the ends, or (lockout) outside ends a gap apart."""

    name = "between"
    lockout: OptionalSetting = None

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        first, *inner, last = self.at(geometry)
        if (gap := self.lockout) is not None:
            yield from on_pairs([(first, last)], lambda a, b: abs(a - b) >= gap)
        for cell in inner:
            yield Condition((first, last, cell), self._placed_well)

    def _placed_well(self, digits: Sequence[int]) -> bool:
        low, high = sorted(digits[:2])
        return low < digits[2] < high if self.lockout is None else not low <= digits[2] <= high

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from at_least(0, "lockout gap", self.lockout)

    def noun(self) -> str:
        return "between line" if self.lockout is None else "lockout line"

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        return ({"cells": run} for run in runs(3, geometry))

    def meaning(self, geometry: Geometry) -> str:
        if self.lockout is None:
            return "Digits on the line lie strictly between those at its ends."
        return f"The ends differ by {self.lockout} or more, and the rest lie outside their range."


@dataclass(frozen=True)
class SequenceLine(Line):
    """Every step along the line changes the digit by the same amount, which may be 0."""

    name = "sequence-line"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        def last_two(digits: Sequence[int]) -> tuple[int, ...] | None:
            return tuple(digits[-2:]) if _evenly_spaced(digits) else None

        yield Condition(self.at(geometry), _evenly_spaced, last_two)

    def noun(self) -> str:
        return "sequence line"


def _evenly_spaced(digits: Sequence[int]) -> bool:
    return len({after - before for before, after in pairwise(digits)}) <= 1
