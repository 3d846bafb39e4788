"""What the built-in variant rules share: checked fields, named cells and common conditions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import pairwise
from operator import mul
from typing import Any, ClassVar, Self

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group, Rule
from satdoku.rules.fields import Cells, as_cell, as_cell_lists, as_cells


def _find_checkers(kind: Any) -> dict[str, Callable[[object], object]]:
    annotated = (each for each in fields(kind) if hasattr(each.type, "__metadata__"))
    return {each.name: vars(each.type)["__metadata__"][0] for each in annotated}


_checkers: Callable[[type], dict[str, Callable[[object], object]]] = cache(_find_checkers)


@dataclass(frozen=True)
class Clue(Rule):
    """A rule whose fields are of the kinds in `fields`."""

    def __post_init__(self) -> None:
        for field, checker in _checkers(type(self)).items():
            try:
                object.__setattr__(self, field, checker(getattr(self, field)))
            except InputError as error:
                raise InputError(f"{self.name}, {field}: {error}") from None

    def named_cells(self) -> Iterator[str]:
        for field, checker in _checkers(type(self)).items():
            value = getattr(self, field)
            if checker is as_cell:
                yield value
            elif checker is as_cells:
                yield from value
            elif checker is as_cell_lists:
                yield from (name for names in value for name in names)

    def renamed(self, rename: Callable[[str], str]) -> Self:
        """The same clue on other cells."""
        changes: dict[str, Any] = {}
        for field, checker in _checkers(type(self)).items():
            value = getattr(self, field)
            if checker is as_cell:
                changes[field] = rename(value)
            elif checker is as_cells:
                changes[field] = list(map(rename, value))
            elif checker is as_cell_lists:
                changes[field] = [list(map(rename, names)) for names in value]
        return replace(self, **changes)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        """Why the clue makes no sense. One that merely cannot be met has no fault."""
        yield from ()

    def validate(self, geometry: Geometry) -> None:
        try:
            geometry.parse_all(self.named_cells())
            fault = next(self.faults(geometry), None)
        except InputError as error:
            fault = str(error)
        if fault:
            raise InputError(f"{self.describe()}: {fault}")


@dataclass(frozen=True)
class CellClue(Clue):
    """A clue on one list of cells."""

    fewest_cells: ClassVar[int] = 1
    # A line may cross itself; a cage may not hold a cell twice.
    may_revisit: ClassVar[bool] = False
    cells: Cells

    def at(self, geometry: Geometry) -> Group:
        return geometry.parse_all(self.cells)

    @property
    def first(self) -> str:
        return self.cells[0] if self.cells else "no cell"

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if len(self.cells) < self.fewest_cells:
            yield f"it needs {self.fewest_cells} or more cells"
        if not self.may_revisit:
            yield from repeats(self.cells)


@dataclass(frozen=True)
class DistinctClue(CellClue):
    """A clue on cells in which no digit repeats."""

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return (self.at(geometry),)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from too_large([self.at(geometry)], geometry)


def repeats(names: Iterable[str]) -> Iterator[str]:
    seen = set()
    for name in names:
        if name in seen:
            yield f"{name} is listed twice"
        seen.add(name)


def in_range(digits: Iterable[int], geometry: Geometry) -> Iterator[str]:
    strays = (digit for digit in digits if digit not in geometry.values)
    return (f"the digit {digit} is outside {geometry.span}" for digit in strays)


def too_large(groups: Iterable[Group], geometry: Geometry) -> Iterator[str]:
    for group in groups:
        if len(group) > geometry.digit_count:
            yield f"{len(group)} cells cannot hold different digits from {geometry.span}"


def least_total(geometry: Geometry) -> int:
    return 0 if 0 in geometry.values else 1


def gaps(cells: Group, geometry: Geometry) -> Iterator[str]:
    """For a straight line. Setters do not agree on whether it goes on beyond a hole."""
    for one, other in pairwise(map(geometry.position, cells)):
        if max(abs(one[0] - other[0]), abs(one[1] - other[1])) > 1:
            yield "its line crosses a hole"


def at_least(least: int, what: str, value: int | None) -> Iterator[str]:
    if value is not None and value < least:
        yield f"the {what} must be {least} or more"


def on_pairs(pairs: Iterable[tuple[int, int]], test: Callable[[int, int], bool]) -> list[Condition]:
    def accepts(digits: Sequence[int]) -> bool:
        return test(digits[0], digits[1])

    return [Condition(pair, accepts) for pair in pairs]


def weighted_total(cells: Group, weights: Sequence[int], total: int) -> Condition:
    def so_far(digits: Sequence[int]) -> int:
        return sum(map(mul, digits, weights))

    return Condition(cells, lambda digits: so_far(digits) == total, so_far, linear=(weights, total))


def equal_totals(one: Group, other: Group) -> Condition:
    return weighted_total(one + other, [1] * len(one) + [-1] * len(other), 0)


def on_digit_set(
    cells: Group,
    test: Callable[[Sequence[int]], bool],
    extensible: Callable[[Sequence[int]], bool] = lambda digits: True,
) -> Condition:
    """Different digits that pass a test to which their order is nothing."""

    def gist(digits: Sequence[int]) -> frozenset[int] | None:
        seen = frozenset(digits)
        return seen if len(seen) == len(digits) and extensible(digits) else None

    def accepts(digits: Sequence[int]) -> bool:
        return len(set(digits)) == len(digits) and test(digits)

    return Condition(cells, accepts, gist, any_order=True)
