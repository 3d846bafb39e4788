"""From the puzzle's own values, which lowerings speak of, to the digits that encoders number."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Auxiliary,
    Clause,
    Count,
    DigitSet,
    Every,
    Fact,
    Guarded,
    Holds,
    Linear,
    Not,
    Primitive,
    Relation,
    Somewhere,
)


@dataclass(frozen=True)
class _Shifted:
    """Unlike a closure, it keeps equal relations equal, so that they share a variable."""

    allows: Callable[[int, int], bool]
    offset: int

    def __call__(self, one: int, other: int) -> bool:
        return self.allows(one + self.offset, other + self.offset)


def renumbered(part: Primitive | Fact, offset: int) -> Any:
    """The same primitive or fact, with each value `offset` lower."""

    def digits(values: Collection[int]) -> list[int]:
        return [value - offset for value in values]

    def each(facts: Sequence[Fact]) -> list[Fact]:
        return [renumbered(fact, offset) for fact in facts]

    match part:
        case AllDifferent() | Auxiliary():
            return part
        case Holds(cell, values):
            return Holds(cell, digits(values))
        case Somewhere(cells, value):
            return Somewhere(cells, value - offset)
        case Relation(first, second, allows):
            return Relation(first, second, _Shifted(allows, offset))
        case Every(facts) | Clause(facts):
            return type(part)(each(facts))
        case Not(fact):
            return Not(renumbered(fact, offset))
        case Linear():
            total = part.total - offset * sum(part.terms().values())
            return part._replace(total=total, guard=each(part.guard))
        case Count():
            return part._replace(facts=each(part.facts), guard=each(part.guard))
        case Automaton(step=step):
            return part._replace(step=lambda state, digit: step(state, digit + offset))
        case DigitSet(cells, sets):
            return DigitSet(cells, list(map(digits, sets)))
        case Guarded(guard, primitive):
            return Guarded(each(guard), renumbered(primitive, offset))
        case _:
            assert_never(part)
