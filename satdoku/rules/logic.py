"""Rules that are made of other rules: alternatives, sets of clues, and copies of a pattern."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from reprlib import repr as brief
from typing import Annotated

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group, Rule, validate_rules
from satdoku.rules.clue import Clue, in_range
from satdoku.rules.fields import Cell, Cells, Numbers
from satdoku.rules.layers import Layer, OnLayer
from satdoku.rules.machines import Regex

# Far more than a setter needs, and well within Python's limit on recursion.
DEEPEST = 32


def as_rules(value: object) -> tuple[Rule, ...]:
    if not isinstance(value, list | tuple) or not all(isinstance(each, Rule) for each in value):
        raise InputError(f"{brief(value)} is not a list of rules")
    if any(isinstance(each, Layer) for each in value):
        raise InputError("a layer belongs to the whole puzzle, and cannot stand inside a rule")
    if _depth(value) >= DEEPEST:
        raise InputError(f"rules may nest at most {DEEPEST} deep")
    return tuple(value)


def _depth(rules: Sequence[Rule]) -> int:
    inner = (rule.rule if isinstance(rule, OnLayer) else rule for rule in rules)
    return max((1 + _depth(rule.rules) for rule in inner if isinstance(rule, Composite)), default=0)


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

    def meaning(self, geometry: Geometry) -> str:
        return f"{self.cell} holds {' or '.join(map(str, self.digits)) or 'no digit'}."


@dataclass(frozen=True)
class Composite(Clue):
    rules: Annotated[Sequence[Rule], as_rules]

    def parts(self, geometry: Geometry) -> Sequence[Rule]:
        return self.rules

    @property
    def has_formula(self) -> bool:
        return any(rule.has_formula for rule in self.rules)

    def is_weighted(self, geometry: Geometry) -> bool:
        if self.has_formula:
            return any(rule.is_weighted(geometry) for rule in self.rules)
        return super().is_weighted(geometry)

    def unrolled_steps(self, geometry: Geometry) -> int:
        return sum(rule.unrolled_steps(geometry) for rule in self.parts(geometry))

    def validate(self, geometry: Geometry) -> None:
        super().validate(geometry)
        validate_rules(self.parts(geometry), geometry)

    def at(self, geometry: Geometry) -> Group:
        return tuple(dict.fromkeys(c for rule in self.parts(geometry) for c in rule.at(geometry)))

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

    def meaning(self, geometry: Geometry) -> str:
        choices = "; ".join(_in_words(rule, geometry) for rule in self.rules)
        return f"One or more of these hold: {choices or 'there are none'}."


def _in_words(rule: Rule, geometry: Geometry) -> str:
    if isinstance(rule, Composite):
        parts = (_in_words(part, geometry) for part in rule.parts(geometry))
        return f"({(' or ' if isinstance(rule, Or) else ' and ').join(parts) or 'no clue'})"
    text = rule.describe()
    cells = list(rule.named_cells()) if isinstance(rule, Clue) else []
    if isinstance(rule, Regex):
        text += f", {rule.pattern},"
    return text if set(cells) <= set(text.split()) else f"{text} on {' '.join(cells)}"


def _as_conditions(rule: Rule, geometry: Geometry) -> list[Condition]:
    groups = [Condition(group, _all_differ) for group in rule.groups(geometry)]
    return [*groups, *rule.conditions(geometry)]


def _all_differ(digits: Sequence[int]) -> bool:
    return len(set(digits)) == len(digits)


MOST_COPIES = 100_000


@dataclass(frozen=True)
class Replicate(And):
    """The rules hold when moved from the origin to each of the targets."""

    name = "replicate"
    targets: Cells
    origin: Cell = "r1c1"

    def parts(self, geometry: Geometry) -> Sequence[Rule]:
        top, left = geometry.position(geometry.parse(self.origin))
        moves = [
            partial(_moved_cell, geometry, row - top, column - left)
            for row, column in map(geometry.position, geometry.parse_all(self.targets))
        ]
        return [moved(rule, move) for move in moves for rule in self.rules]

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if clue_count(self) > MOST_COPIES:
            yield f"it makes more than {MOST_COPIES:,} clues"
        # A copy that cannot be made is a fault of this rule, and must bear its name.
        self.parts(geometry)

    def describe(self) -> str:
        return f"the copies of {self._first()}"


def clue_count(rule: Rule) -> int:
    rule = rule.rule if isinstance(rule, OnLayer) else rule
    count = sum(map(clue_count, rule.rules)) + 1 if isinstance(rule, Composite) else 1
    return count * len(rule.targets) if isinstance(rule, Replicate) else count


def _moved_cell(geometry: Geometry, down: int, right: int, name: str) -> str:
    for cell in geometry.moves_from(geometry.parse(name), [(down, right)]):
        return geometry.name(cell)
    raise InputError(f"a copy of {name} falls outside the grid")


def moved(rule: Rule, move: Callable[[str], str]) -> Rule:
    if isinstance(rule, Replicate):
        return replace(rule, targets=list(map(move, rule.targets)))
    if isinstance(rule, Composite):
        return replace(rule, rules=[moved(each, move) for each in rule.rules])
    if isinstance(rule, OnLayer):
        return replace(rule, rule=moved(rule.rule, move))
    if not isinstance(rule, Clue) or not any(rule.named_cells()):
        raise InputError(f"{rule.describe()} names no cell, so it cannot be moved")
    return rule.renamed(move)
