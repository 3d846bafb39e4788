"""What every rule is: groups of distinct cells, and conditions on digits."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, final

from satdoku.errors import InputError, UsageError
from satdoku.model.geometry import Geometry, as_geometry

if TYPE_CHECKING:
    from satdoku.rules.sketch import Sketch

MOST_STEPS = 400_000
TOO_MANY_STEPS = f"unrolled, a puzzle's formulas may take at most {MOST_STEPS:,} steps"

Group = tuple[int, ...]
# New values for some of a rule's fields.
Changes = dict[str, Any]
# What a setter may have meant: the clue's new number or else the change in words, and the change.
Slip = tuple[int | str, Changes]


class Condition(NamedTuple):
    """`accepts` is given the digits of `cells`, in that order, as the puzzle's own values.

    `gist`, if any, is given the first few digits and returns all that matters about them: two
    prefixes of one length and one gist must be accepted with the same endings. None means
    that no ending can help. It lets the reference solver narrow a long condition early.
    """

    cells: tuple[int, ...]
    accepts: Callable[[Sequence[int]], bool]
    gist: Callable[[Sequence[int]], Hashable] | None = None
    # Hints that speed the search up. `accepts` is true only of different digits, and in any order:
    any_order: bool = False
    # It is true only if the digits, times these weights, have this total:
    linear: tuple[Sequence[int], int] | None = None
    # About how many steps `accepts` takes, if that is far more than a look at each cell.
    cost: int = 0

    def shifted(self, offset: int) -> "Condition":
        """The same condition, for one who counts each value `offset` lower."""
        cells, accepts, gist, any_order, linear, cost = self

        def shift(test: Callable[[Sequence[int]], Any]) -> Callable[[Sequence[int]], Any]:
            return lambda digits: test([digit + offset for digit in digits])

        if linear is not None:
            linear = linear[0], linear[1] - offset * sum(linear[0])
        return Condition(cells, shift(accepts), gist and shift(gist), any_order, linear, cost)


class Unit(NamedTuple):
    """A group, with the name by which people know it."""

    name: str
    # "row", "column", "box" or a jigsaw's "region"; None for the group of another rule.
    kind: str | None
    cells: Group
    # The corner of the subgrid whose house it is.
    grid: str | None = None


class Rule:
    """Subclasses are frozen dataclasses. The first line of the docstring is their summary."""

    name: ClassVar[str]
    # It is part of the board, as rows are, and no clue that a setter would change.
    is_house: ClassVar[bool] = False
    # Its conditions only ask whether digits are equal, so relabelling the digits keeps them.
    ignores_values: ClassVar[bool] = False
    # Where it shows, as seen from the cells on which it stands. `generate` keeps that place free.
    drawn: ClassVar[Literal["on", "under", "around", "between", "before"]] = "on"

    @property
    def has_formula(self) -> bool:
        """Whether it needs the geometry to hold the puzzle's layers and houses."""
        return False

    def __init_subclass__(cls, **options: Any) -> None:
        # What a parent says of its own test may be untrue of a subclass's.
        super().__init_subclass__(**options)
        if not (hasattr(cls, "name") or cls.__module__.startswith("satdoku.")):
            cls.name = re.sub("(?<=[a-z])(?=[A-Z])", " ", cls.__name__).lower()
        cls.ignores_values = vars(cls).get("ignores_values", False)
        if "meaning" not in vars(cls) and vars(cls).keys() & {"groups", "conditions"}:
            cls.meaning = Rule.meaning  # type: ignore[method-assign]

    @classmethod
    def summary(cls) -> str:
        line = (cls.__doc__ or "").strip().partition("\n")[0]
        # A dataclass without a docstring is given its signature for one.
        return "" if line.startswith(f"{cls.__name__}(") else line

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        """The sets of cells in which this rule lets no digit repeat."""
        return ()

    def conditions(self, geometry: Geometry) -> Iterable[Condition]:
        """All that the rule demands beyond its groups."""
        return ()

    def validate(self, geometry: Geometry) -> None:
        """Raise InputError if the rule makes no sense on this grid."""

    def unrolled_steps(self, geometry: Geometry) -> int:
        """The size of its formulas once unrolled."""
        return 0

    def is_weighted(self, geometry: Geometry) -> bool:
        """Whether it may add up multiples of digits, whose totals can be very many."""
        sums = (each.linear for each in self.conditions(geometry))
        return any(abs(weight) > 1 for each in sums if each for weight in each[0])

    def single_clues(self, geometry: Geometry) -> Sequence["Rule"]:
        """The clues that it states at once, each of which a setter could drop by itself."""
        return (self,)

    def at(self, geometry: Geometry) -> Group:
        """The cells on which it stands. None at all for a rule about the whole grid."""
        return ()

    def describe(self) -> str:
        """A phrase that lets a setter find the clue, such as "the cage of 12 at r1c1"."""
        return f"the {self.name}"

    def meaning(self, geometry: Geometry) -> str:
        """One sentence that says what the rule demands, and nothing of how it looks."""
        return self.summary()

    def units(self, geometry: Geometry) -> list[Unit]:
        return [Unit(self.describe(), None, tuple(group)) for group in self.groups(geometry)]

    def slips(self, geometry: Geometry) -> Iterable[Slip]:
        """The ways in which it may have been mistyped. Those that make no sense are passed over."""
        return ()

    def placings(self, geometry: Geometry, rules: Sequence["Rule"]) -> Iterable[Changes]:
        """Where a small clue like it could join the rules. A number set here stands for any."""
        return ()

    @classmethod
    def proposals(cls, sketch: "Sketch", **fields: Any) -> Iterable["Rule"]:
        """Clues with these fields, for `generate`. It passes over those that are untrue."""
        return ()

    def displaces(self, other: "Rule", geometry: Geometry) -> bool:
        """Whether it takes the other's place, which it would otherwise contradict or hide."""
        return False

    def extra_cells(self, geometry: Geometry) -> list[str]:
        """The names of the extra cells that are its own, and come and go with it."""
        return []

    @final
    def holds(self, cells: Sequence[int], geometry: Geometry | int) -> bool:
        """The plain test, on a full grid of `geometry.digits`, as `Grid.cells` holds them."""
        geometry = as_geometry(geometry)
        return all(
            len({cells[cell] for cell in group}) == len(group) for group in self.groups(geometry)
        ) and self.conditions_hold(cells, geometry)

    @final
    def conditions_hold(self, cells: Sequence[int], geometry: Geometry) -> bool:
        return all(
            condition.accepts([cells[cell] for cell in condition.cells])
            for condition in digit_conditions(self, geometry)
        )


def validate_rules(rules: Iterable[Rule], geometry: Geometry) -> None:
    for _ in validated(rules, geometry):
        pass


def validated(rules: Iterable[Rule], geometry: Geometry) -> Iterator[Rule]:
    steps = 0
    for rule in rules:
        _require_interface(type(rule))  # type: ignore[arg-type]
        rule.validate(geometry)
        if rule.has_formula and (steps := steps + rule.unrolled_steps(geometry)) > MOST_STEPS:
            raise InputError(f"{rule.describe()}: {TOO_MANY_STEPS}")
        yield rule


@lru_cache(maxsize=256)
def _require_interface(kind: type[Rule]) -> None:
    """A test under a name that nothing calls would be ignored."""
    for stray in (name for name in dir(kind) if name.endswith("_on")):
        meant = "at" if stray == "cells_on" else stray.removesuffix("_on")
        if meant == "lower" or callable(getattr(kind, meant, None)):
            raise UsageError(f"the rule {kind.__name__} defines {stray}; rename it to {meant}")
    if kind.groups is Rule.groups and kind.conditions is Rule.conditions:
        raise UsageError(f"the rule {kind.__name__} states nothing; give it groups or conditions")


def digit_conditions(rule: Rule, geometry: Geometry) -> Iterable[Condition]:
    """The rule's conditions, to be given `geometry.digits` rather than values."""
    conditions, offset = rule.conditions(geometry), geometry.offset
    return (each.shifted(offset) for each in conditions) if offset else conditions
