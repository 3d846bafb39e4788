"""What every rule is: groups of distinct cells, and conditions on digits."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, final

from satdoku.model.geometry import Geometry, as_geometry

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
    """Subclasses are frozen dataclasses. The first line of the docstring is their summary."""

    name: ClassVar[str]

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        """The sets of cells in which this rule lets no digit repeat."""
        return ()

    def conditions(self, geometry: Geometry) -> Iterable[Condition]:
        """All that the rule demands beyond its groups."""
        return ()

    def validate(self, geometry: Geometry) -> None:
        """Raise InputError if the rule makes no sense on this grid."""

    def describe(self) -> str:
        """A phrase that lets a setter find the clue, such as "the cage of 12 at r1c1"."""
        return f"the {self.name}"

    def meaning(self, geometry: Geometry) -> str:
        """One sentence that says what the rule demands, but not where it stands or how it looks."""
        return (type(self).__doc__ or "").strip().partition("\n")[0]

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


def digit_conditions(rule: Rule, geometry: Geometry) -> Iterable[Condition]:
    """The rule's conditions, to be given `geometry.digits` rather than values."""
    conditions, offset = rule.conditions(geometry), geometry.offset
    return (each.shifted(offset) for each in conditions) if offset else conditions
