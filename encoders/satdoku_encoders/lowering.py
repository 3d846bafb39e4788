"""Rules to primitives."""

from collections.abc import Iterable
from functools import singledispatch
from typing import NamedTuple

from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.primitives import AllDifferent, Primitive


class Lowered(NamedTuple):
    """Primitives with the clue that they came from."""

    rule: Rule
    primitives: list[Primitive]


@singledispatch
def lower_rule(rule: Rule, size: int) -> Iterable[Primitive]:
    raise UsageError(f"the rule {type(rule).__name__} has no lowering")


@lower_rule.register
def _houses(rule: Rows | Columns | Boxes, size: int) -> Iterable[Primitive]:
    return map(AllDifferent, rule.groups(size))


def lower(puzzle: Puzzle) -> list[Lowered]:
    return [Lowered(rule, list(lower_rule(rule, puzzle.size))) for rule in puzzle.rules]


def distinct_groups(lowered: Iterable[Lowered]) -> list[AllDifferent]:
    return [each for clue in lowered for each in clue.primitives if isinstance(each, AllDifferent)]
