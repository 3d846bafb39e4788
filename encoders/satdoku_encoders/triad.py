"""An encoding in which unit propagation finds locked candidates."""

from collections.abc import Iterator
from dataclasses import replace

from satdoku.engine.formula import Size
from satdoku.model.geometry import Box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku_encoders.at_most_one import scheme_size
from satdoku_encoders.cnf_builder import DirectBuilder
from satdoku_encoders.direct import DirectEncoder
from satdoku_encoders.sizes import clause_of


def _split_houses(puzzle: Puzzle) -> tuple[Box | None, Puzzle]:
    """The box shape, if triads can stand for the houses, and the puzzle with the other rules."""
    box = puzzle.box
    if box is None or Rows() not in puzzle.rules or Columns() not in puzzle.rules:
        return None, puzzle
    houses = (Rows(), Columns(), Boxes(*box))
    return box, replace(puzzle, rules=tuple(rule for rule in puzzle.rules if rule not in houses))


class TriadEncoder(DirectEncoder):
    """A digit lies in exactly one intersection of each line, and of each box in each direction.

    Two cells of one horizontal intersection lie in different vertical ones of the same box,
    so the houses need no clauses of their own.
    """

    def _add_rules(self, builder: DirectBuilder, puzzle: Puzzle) -> None:
        box, rest = _split_houses(puzzle)
        if box is not None:
            _add_triads(builder, Rows().groups(puzzle.size), box.rows, box.columns)
            _add_triads(builder, Columns().groups(puzzle.size), box.columns, box.rows)
        super()._add_rules(builder, rest)
        if box is not None:
            # The triads belong to three rules at once, so no rule has a span of its own.
            builder.rule_spans.clear()

    def _rule_sizes(self, puzzle: Puzzle) -> Iterator[tuple[int, Size]]:
        box, rest = _split_houses(puzzle)
        size = puzzle.size
        for length in box or ():
            yield size**3 // length, Size(1, length + 1, 3 * length + 1)
            yield 2 * size**2, clause_of(length)
            yield 2 * size**2, scheme_size(self.scheme, length)
        yield from super()._rule_sizes(rest)


def _add_triads(
    builder: DirectBuilder, lines: tuple[tuple[int, ...], ...], lines_per_box: int, length: int
) -> None:
    size = builder.size
    for digit in range(1, size + 1):
        triads = [
            [_any_holds(builder, line[at : at + length], digit) for at in range(0, size, length)]
            for line in lines
        ]
        for along_line in triads:
            builder.exactly_one(along_line)
        for first in range(0, size, lines_per_box):
            for within_box in zip(*triads[first : first + lines_per_box], strict=True):
                builder.exactly_one(within_box)


def _any_holds(builder: DirectBuilder, cells: tuple[int, ...], digit: int) -> int:
    triad = builder.new_variable()
    places = [builder.literal(cell, digit) for cell in cells]
    builder.add([-triad, *places])
    for place in places:
        builder.add([-place, triad])
    return triad
