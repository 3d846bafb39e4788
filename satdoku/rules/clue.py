"""What variant rules share: checked fields, named cells and common conditions."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import pairwise, product
from operator import mul
from typing import Any, ClassVar, Self

from satdoku.errors import InputError, UsageError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule, Slip
from satdoku.rules.fields import (
    Cells,
    as_cell,
    as_cell_lists,
    as_cells,
    as_number,
    as_optional_number,
    key_for,
)
from satdoku.rules.sketch import Sketch

MOST_NUMBERS = 50_000
_AROUND = tuple((y, x) for y, x in product((-1, 0, 1), repeat=2) if y or x)


def _find_checkers(kind: Any) -> dict[str, Callable[[object], object]]:
    annotated = (each for each in fields(kind) if hasattr(each.type, "__metadata__"))
    return {each.name: vars(each.type)["__metadata__"][0] for each in annotated}


_checkers: Callable[[type], dict[str, Callable[[object], object]]] = cache(_find_checkers)


@dataclass(frozen=True)
class Clue(Rule):
    """A rule whose fields are of the kinds in `fields`."""

    def __new__(cls, *arguments: Any, layer: str | None = None, **named: Any) -> Any:
        """With a `layer`, the clue comes wrapped, so that nothing takes it for one on digits."""
        if layer is None or any(each.name == "layer" for each in fields(cls)):
            return super().__new__(cls)
        from satdoku.rules.layers import OnLayer

        return OnLayer(cls(*arguments, **named), layer)

    def __post_init__(self) -> None:
        for field, checker in _checkers(type(self)).items():
            try:
                object.__setattr__(self, field, checker(getattr(self, field)))
            except InputError as error:
                key = next(key_for(each) for each in fields(self) if each.name == field)
                raise InputError(f"{self.name}, {key}: {error}") from None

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

    def at(self, geometry: Geometry) -> Group:
        return geometry.parse_all(self.named_cells())

    def numbers(self, geometry: Geometry) -> Sequence[int]:
        """The numbers that it could bear: by default, every total of its cells."""
        return range(geometry.values[-1] * (len(self.at(geometry)) or geometry.size) + 1)

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        for field, checker in _checkers(type(self)).items():
            if checker in (as_number, as_optional_number) and getattr(self, field) is not None:
                yield from ((each, {field: each}) for each in self.numbers(geometry)[:MOST_NUMBERS])

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        """Every choice of a cell and of a kind is tried."""
        names = list(map(sketch.geometry.name, sketch.geometry.grid_cells))
        choices = {
            field: names if checker is as_cell else vars(checker)["choices"]
            for field, checker in _checkers(cls).items()
            if field not in fields and (checker is as_cell or hasattr(checker, "choices"))
        }
        for chosen in product(*choices.values()):
            yield from cls._placed(sketch, fields | dict(zip(choices, chosen, strict=True)))

    @classmethod
    def _placed(cls, sketch: Sketch, fields: Changes) -> Iterable[Rule]:
        return filter(None, [cls._numbered(sketch, fields)])

    @classmethod
    def _numbered(cls, sketch: Sketch, fields: Changes) -> Rule | None:
        """The clue with these fields, and with a true number in each that is left open."""
        kinds = (as_number, as_optional_number)
        open_ = [key for key, kind in _checkers(cls).items() if kind in kinds and key not in fields]
        fields = fields | dict.fromkeys(open_, 1)
        try:
            model: Self = cls(**fields)
        except TypeError as error:
            raise UsageError(f"no {cls.name} can be proposed: {error}") from None
        if not (open_ and sketch.admits(model)):
            return model
        numbers = list(product(model.numbers(sketch.geometry), repeat=len(open_)))
        sketch.random.shuffle(numbers)
        clues = (replace(model, **dict(zip(open_, each, strict=True))) for each in numbers)
        return next(filter(sketch.obeys, clues), None)

    def path(self) -> Sequence[str]:
        """The cells that it joins, if it is a line."""
        return ()

    def spot(self, geometry: Geometry) -> Hashable:
        """Its place, if two clues of its type cannot share one."""
        return None

    def displaces(self, other: Rule, geometry: Geometry) -> bool:
        if not isinstance(other, Clue):
            return False
        is_alike = type(self) is type(other)
        ours, theirs = (set(map(frozenset, pairwise(each.path()))) for each in (self, other))
        if ours and theirs:
            # A shorter line of another type shows on top of the longer one.
            return theirs <= ours or (ours <= theirs and is_alike)
        spot = self.spot(geometry) if is_alike else None
        return spot is not None and spot == other.spot(geometry)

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

    @classmethod
    def _placed(cls, sketch: Sketch, fields: Changes) -> Iterable[Rule]:
        fewest = max(cls.fewest_cells, 2)
        return sketch.areas(lambda cells: cls._numbered(sketch, fields | {"cells": cells}), fewest)

    @property
    def first(self) -> str:
        return self.cells[0] if self.cells else "no cell"

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if len(self.cells) < self.fewest_cells:
            yield f"it needs {self.fewest_cells} or more cells"
        if not self.may_revisit:
            yield from repeats(self.cells)

    def describe(self) -> str:
        return f"the {self.name} at {self.first}"


@dataclass(frozen=True)
class DistinctClue(CellClue):
    """A clue on cells in which no digit repeats."""

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return (self.at(geometry),)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        yield from too_large([self.at(geometry)], geometry)


def names_from(name: str, moves: Iterable[tuple[int, int]], geometry: Geometry) -> list[str]:
    return list(map(geometry.name, geometry.moves_from(geometry.parse(name), moves)))


def runs(length: int, geometry: Geometry) -> Iterator[list[str]]:
    """Each two cells that share an edge, or longer straight run in any of the eight directions."""
    for name in map(geometry.name, geometry.grid_cells):
        for down, right in ((0, 1), (1, 0)) if length == 2 else _AROUND:
            moves = ((step * down, step * right) for step in range(length))
            if len(run := names_from(name, moves, geometry)) == length:
                yield run


def end_slips(clue: Clue, cells: Sequence[str], step: int, geometry: Geometry) -> Iterator[Slip]:
    """A line drawn a cell too long or too short: at its end, or with a step of -1 at its start."""
    *rest, end = cells[::step]
    yield f"leaving out {end}", {"cells": rest[::step]}
    for name in () if end in geometry.extras else names_from(end, _AROUND, geometry):
        if name not in clue.named_cells():
            yield f"going on from {end} to {name}", {"cells": [*rest, end, name][::step]}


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
