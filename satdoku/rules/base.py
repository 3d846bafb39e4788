"""What every rule is: groups of distinct cells, and conditions on digits."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import ClassVar, NamedTuple, final

Group = tuple[int, ...]


class Condition(NamedTuple):
    """`accepts` is given the digits of `cells`, in that order.

    `gist`, if any, is given the first few digits and returns all that matters about them: two
    beginnings of one length and one gist must be accepted with the same endings. None means
    that no ending can help. It lets the reference solver narrow a long condition early.
    """

    cells: tuple[int, ...]
    accepts: Callable[[Sequence[int]], bool]
    gist: Callable[[Sequence[int]], Hashable] | None = None
    # Hints that speed the search up. `accepts` is true only of different digits, and in any order:
    any_order: bool = False
    # It is true only if the digits, times these weights, have this total:
    linear: tuple[Sequence[int], int] | None = None


class Rule:
    """Subclasses are frozen dataclasses. The first line of the docstring is their summary."""

    name: ClassVar[str]

    def groups(self, size: int) -> Sequence[Group]:
        """The sets of cells in which this rule lets no digit repeat."""
        return ()

    def conditions(self, size: int) -> Iterable[Condition]:
        """All that the rule demands beyond its groups."""
        return ()

    def validate(self, size: int) -> None:
        """Raise InputError if the rule makes no sense on a grid of this size."""

    def describe(self) -> str:
        """A phrase that lets a setter find the clue, such as "the cage of 12 at r1c1"."""
        return f"the {self.name}"

    @final
    def holds(self, cells: Sequence[int], size: int) -> bool:
        """The plain test, on a full grid in row-major order."""
        return all(
            len({cells[cell] for cell in group}) == len(group) for group in self.groups(size)
        ) and self.conditions_hold(cells, size)

    @final
    def conditions_hold(self, cells: Sequence[int], size: int) -> bool:
        return all(
            condition.accepts([cells[cell] for cell in condition.cells])
            for condition in self.conditions(size)
        )
