"""A line that matches a regular expression."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from reprlib import repr as brief
from typing import Annotated, Any

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition
from satdoku.rules.clue import CellClue
from satdoku.rules.machines.patterns import (
    Alternation,
    Concatenation,
    Pattern,
    Repetition,
    parse_pattern,
)

# What is left to match: () or (pattern, how many of its parts or rounds are done, what follows).
_Rest = tuple[Any, ...]


def _as_pattern(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{brief(value)} is not text")
    return "".join(value.split())


@dataclass(frozen=True)
class Regex(CellClue):
    """The digits of the whole line match a regular expression."""

    name = "regex"
    may_revisit = True
    pattern: Annotated[str, _as_pattern]

    def parsed(self, geometry: Geometry) -> Pattern:
        return parse_pattern(self.pattern, geometry.values)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        whole = _opened(frozenset([(self.parsed(geometry), 0, ())]))

        def rests(digits: Sequence[int]) -> frozenset[_Rest]:
            return reduce(_after, digits, whole)

        cells = self.at(geometry)
        yield Condition(cells, lambda d: () in rests(d), lambda d: rests(d) or None)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from super().faults(geometry)
        self.parsed(geometry)

    def describe(self) -> str:
        return f"the regular expression from {self.first}"


@lru_cache(maxsize=4096)
def _after(rests: frozenset[_Rest], digit: int) -> frozenset[_Rest]:
    return _opened(frozenset(rest[2] for rest in rests if rest and digit in rest[0]))


@lru_cache(maxsize=64)
def _opened(rests: frozenset[_Rest]) -> frozenset[_Rest]:
    """The same rests, each rewritten until it is empty or starts with a set of digits."""
    seen = set(rests)
    pending = list(seen)
    while pending:
        if rest := pending.pop():
            fresh = set(_rewritten(*rest)) - seen
            seen |= fresh
            pending += fresh
    return frozenset(rest for rest in seen if not rest or isinstance(rest[0], frozenset))


def _rewritten(pattern: Pattern, done: int, then: _Rest) -> Iterator[_Rest]:
    match pattern:
        case Alternation(parts):
            yield from ((part, 0, then) for part in parts)
        case Concatenation(parts):
            yield (parts[done], 0, (pattern, done + 1, then)) if done < len(parts) else then
        case Repetition(part, least, most):
            if done >= least:
                yield then
            if done != most:
                yield part, 0, (pattern, min(done + 1, least if most is None else most), then)
