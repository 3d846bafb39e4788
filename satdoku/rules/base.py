"""What every rule is: groups of distinct cells, and conditions on digits."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, final

from satdoku.model.geometry import Geometry
from satdoku.rules.adapter import add_missing_forms

Group = tuple[int, ...]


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

    def shifted(self, offset: int) -> "Condition":
        """The same condition, for one who counts each value `offset` lower."""
        cells, accepts, gist, any_order, linear = self

        def shift(test: Callable[[Sequence[int]], Any]) -> Callable[[Sequence[int]], Any]:
            return lambda digits: test([digit + offset for digit in digits])

        if linear is not None:
            linear = linear[0], linear[1] - offset * sum(linear[0])
        return Condition(cells, shift(accepts), gist and shift(gist), any_order, linear)


class Rule:
    """Subclasses are frozen dataclasses. The first line of the docstring is their summary.

    A subclass defines `groups_on(geometry)` or `groups(size)`, and is given the other. So too
    for the rest. satdoku itself calls the forms that take a geometry.
    """

    name: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        add_missing_forms(cls)

    def groups_on(self, geometry: Geometry) -> Sequence[Group]:
        """The sets of cells in which this rule lets no digit repeat."""
        return ()

    def conditions_on(self, geometry: Geometry) -> Iterable[Condition]:
        """All that the rule demands beyond its groups."""
        return ()

    def validate_on(self, geometry: Geometry) -> None:
        """Raise InputError if the rule makes no sense on this grid."""

    def describe(self) -> str:
        """A phrase that lets a setter find the clue, such as "the cage of 12 at r1c1"."""
        return f"the {self.name}"

    @final
    def holds_on(self, cells: Sequence[int], geometry: Geometry) -> bool:
        """The plain test, on a full grid of `geometry.digits`, as `Grid.cells` holds them."""
        return all(
            len({cells[cell] for cell in group}) == len(group) for group in self.groups_on(geometry)
        ) and self.conditions_hold_on(cells, geometry)

    @final
    def conditions_hold_on(self, cells: Sequence[int], geometry: Geometry) -> bool:
        return all(
            condition.accepts([cells[cell] for cell in condition.cells])
            for condition in digit_conditions(self, geometry)
        )

    def groups(self, size: int) -> Sequence[Group]:
        return ()

    def conditions(self, size: int) -> Iterable[Condition]:
        return ()

    def validate(self, size: int) -> None:
        return

    @final
    def holds(self, cells: Sequence[int], size: int) -> bool:
        return self.holds_on(cells, Geometry.square(size))

    @final
    def conditions_hold(self, cells: Sequence[int], size: int) -> bool:
        return self.conditions_hold_on(cells, Geometry.square(size))


def digit_conditions(rule: Rule, geometry: Geometry) -> Iterable[Condition]:
    """The rule's conditions, to be given `geometry.digits` rather than values."""
    conditions, offset = rule.conditions_on(geometry), geometry.offset
    return (each.shifted(offset) for each in conditions) if offset else conditions
