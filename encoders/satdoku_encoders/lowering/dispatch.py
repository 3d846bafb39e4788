"""Finding and running the lowering of each rule."""

from collections.abc import Iterator
from dataclasses import replace

from satdoku.plugins import Box, Geometry, Puzzle, UsageError
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.lowering.renumbering import renumbered
from satdoku_encoders.primitives import AllDifferent, Fact, Guarded, Holds, Not, Primitive, Relation

# The primitives of each rule, in the order of the puzzle's rules.
Lowered = list[list[Primitive]]


def _primitives(rule: Rule, geometry: Geometry) -> list[Primitive]:
    if type(rule) not in lower_rule.registry:
        # Loaded only now, so that classic puzzles do not pay for it.
        from satdoku_encoders.lowering import counts, lines, marks, outside, sums  # noqa: F401
    for kind in type(rule).__mro__:
        if "lower_on" in vars(kind):
            return _checked(rule, list(vars(kind)["lower_on"](rule, geometry)), geometry)
        if kind in lower_rule.registry:
            return list(lower_rule(rule, geometry))
        # A subclass that changes the test must not borrow its parent's lowering.
        if "groups_on" in vars(kind) or "conditions_on" in vars(kind):
            break
    return list(lower_rule.dispatch(Rule)(rule, geometry))


def split_houses(puzzle: Puzzle) -> tuple[Box | None, Puzzle]:
    """The box shape and the puzzle without its rows, columns and boxes, if all are houses."""
    box, geometry = puzzle.box, puzzle.geometry
    if box is None or Rows() not in puzzle.rules or Columns() not in puzzle.rules:
        return None, puzzle
    lengths = {geometry.rows, geometry.columns, box.rows * box.columns}
    if geometry.holes or lengths != {geometry.digit_count}:
        return None, puzzle
    houses = (Rows(), Columns(), Boxes(*box))
    return box, replace(puzzle, rules=tuple(rule for rule in puzzle.rules if rule not in houses))


def _checked(rule: Rule, primitives: list[Primitive], geometry: Geometry) -> list[Primitive]:
    for primitive in primitives:
        if not isinstance(primitive, Primitive):
            raise UsageError(f"the lowering of {rule.describe()} gave {primitive!r}, no primitive")
        for cell in _cells_of(primitive):
            if cell not in geometry.cells:
                raise UsageError(f"the lowering of {rule.describe()} names a cell {cell!r}")
    return primitives


def _cells_of(part: Primitive | Fact) -> Iterator[int]:
    if isinstance(part, Holds):
        yield part.cell
    elif isinstance(part, Relation):
        yield from (part.first, part.second)
    elif isinstance(part, Not | Guarded):
        yield from _cells_of(part[-1])
    yield from getattr(part, "cells", ())
    for fact in (*getattr(part, "facts", ()), *getattr(part, "guard", ())):
        yield from _cells_of(fact)


def lower(puzzle: Puzzle) -> Lowered:
    """In `geometry.digits`, whatever the puzzle's values are."""
    lowered = [_primitives(rule, puzzle.geometry) for rule in puzzle.rules]
    if offset := puzzle.geometry.offset:
        return [[renumbered(primitive, offset) for primitive in clue] for clue in lowered]
    return lowered


def distinct_groups(lowered: Lowered) -> list[AllDifferent]:
    return [each for clue in lowered for each in clue if isinstance(each, AllDifferent)]
