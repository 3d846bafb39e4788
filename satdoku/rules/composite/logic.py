"""Alternatives, and clues that stand together as one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from reprlib import repr as brief
from typing import Annotated

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group, Rule
from satdoku.rules.clue import Clue, in_range
from satdoku.rules.fields import Cell, Numbers

# Far more than a setter needs, and well within Python's limit on recursion.
DEEPEST = 32


def as_rules(value: object) -> tuple[Rule, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(each, Rule) for each in value):
        raise InputError(f"{brief(value)} is not a list of rules")
    if _depth(value) >= DEEPEST:
        raise InputError(f"rules may nest at most {DEEPEST} deep")
    return tuple(value)


def _depth(rules: Sequence[Rule]) -> int:
    return max((1 + _depth(rule.rules) for rule in rules if isinstance(rule, Composite)), default=0)


@dataclass(frozen=True)
class Given(Clue):
    """The cell holds one of the digits. Unlike a puzzle's own givens, it can be an alternative."""

    name = "given"
    cell: Cell
    digits: Numbers

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        yield Condition((geometry.parse(self.cell),), lambda digits: digits[0] in self.digits)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        return in_range(self.digits, geometry)

    def describe(self) -> str:
        return f"the {' or '.join(map(str, self.digits)) or 'lack of any digit'} at {self.cell}"


@dataclass(frozen=True)
class Composite(Clue):
    rules: Annotated[Sequence[Rule], as_rules]

    def parts(self, geometry: Geometry) -> Sequence[Rule]:
        return self.rules

    def validate(self, geometry: Geometry) -> None:
        super().validate(geometry)
        for rule in self.parts(geometry):
            rule.validate(geometry)

    def _first(self) -> str:
        return self.rules[0].describe() if self.rules else "no clue"


@dataclass(frozen=True)
class And(Composite):
    """Every one of the rules holds."""

    name = "and"

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        return [group for rule in self.parts(geometry) for group in rule.groups(geometry)]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        for rule in self.parts(geometry):
            yield from rule.conditions(geometry)

    def describe(self) -> str:
        return f"the set of clues that starts with {self._first()}"


@dataclass(frozen=True)
class Or(Composite):
    """One or more of the rules hold."""

    name = "or"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        branches = [_as_conditions(rule, geometry) for rule in self.rules]
        cells = tuple(sorted({c for branch in branches for each in branch for c in each.cells}))

        def accepts(digits: Sequence[int]) -> bool:
            held: Callable[[int], int] = dict(zip(cells, digits, strict=True)).__getitem__
            return any(
                all(each.accepts(list(map(held, each.cells))) for each in branch)
                for branch in branches
            )

        yield Condition(cells, accepts)

    def describe(self) -> str:
        return f"the alternatives that start with {self._first()}"


def _as_conditions(rule: Rule, geometry: Geometry) -> list[Condition]:
    groups = [Condition(group, _all_differ) for group in rule.groups(geometry)]
    return [*groups, *rule.conditions(geometry)]


def _all_differ(digits: Sequence[int]) -> bool:
    return len(set(digits)) == len(digits)
