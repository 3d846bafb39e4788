"""Finding and running the lowering of each rule."""

from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from satdoku.plugins import Box, Geometry, Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.lowering.registry import lower_rule, primitives_of
from satdoku_encoders.lowering.renumbering import renumbered
from satdoku_encoders.primitives import AllDifferent, Primitive

# The primitives of each rule, in the order of the puzzle's rules.
Lowered = list[list[Primitive]]


def _primitives(rule: Rule, geometry: Geometry) -> list[Primitive]:
    if type(rule) not in lower_rule.registry:
        # Loaded only now, so that classic puzzles do not pay for it.
        from satdoku_encoders.lowering import (  # noqa: F401
            counts,
            lines,
            logic,
            machines,
            marks,
            outside,
            regions,
            sums,
            whole_grid,
        )
    return primitives_of(rule, geometry)


def split_houses(puzzle: Puzzle) -> tuple[Box | None, Puzzle]:
    """The box shape and the puzzle without its rows, columns and boxes, if all are houses."""
    box, geometry = puzzle.box, puzzle.geometry
    if box is None or Rows() not in puzzle.rules or Columns() not in puzzle.rules:
        return None, puzzle
    lengths = {geometry.rows, geometry.columns, box.rows * box.columns}
    if geometry.holes or lengths != {geometry.digit_count}:
        return None, puzzle
    houses, rest = (Rows(), Columns(), Boxes(*box)), replace(puzzle)
    # Made anew without them, it would have other boxes for its formulas, or none.
    object.__setattr__(rest, "rules", tuple(rule for rule in puzzle.rules if rule not in houses))
    return box, rest


def lower(puzzle: Puzzle) -> Lowered:
    """In `geometry.digits`, whatever the puzzle's values are."""
    with ExitStack() as stack:
        if any(rule.has_formula for rule in puzzle.rules):
            from satdoku_encoders.lowering.formulas.rules import one_puzzle

            stack.enter_context(one_puzzle())
        lowered = [_primitives(rule, puzzle.geometry) for rule in puzzle.rules]
    if offset := puzzle.geometry.offset:
        return [[renumbered(primitive, offset) for primitive in clue] for clue in lowered]
    return lowered


def outside_clue(rule: Rule, geometry: Geometry) -> tuple[str, tuple[int, ...], int] | None:
    """Its kind, its cells from the nearest on, and its value."""
    from satdoku.rules.outside import Outside

    return (rule.kind, rule.at(geometry), rule.value) if type(rule) is Outside else None


class Rank(NamedTuple):
    side: str
    line: int
    rank: int
    may_tie: bool
    # The cells of every line, by the side from which it is read and its number.
    readings: dict[tuple[str, int], tuple[int, ...]]


def rank_clue(rule: Rule, geometry: Geometry) -> Rank | None:
    from satdoku.rules.outside import FullRank, readings

    if type(rule) is not FullRank:
        return None
    return Rank(rule.side, rule.line, rule.rank, rule.may_tie, readings(geometry))


def distinct_groups(lowered: Lowered) -> list[AllDifferent]:
    return [each for clue in lowered for each in clue if isinstance(each, AllDifferent)]
