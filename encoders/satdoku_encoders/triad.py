"""An encoding in which unit propagation finds locked candidates."""

from collections.abc import Iterator

from satdoku.plugins import Kind, Puzzle, Size
from satdoku_encoders.cnf.at_most_one import NATIVE, scheme_size
from satdoku_encoders.cnf.builder import DirectBuilder
from satdoku_encoders.direct import DirectEncoder
from satdoku_encoders.estimates import Part, clause_of
from satdoku_encoders.lowering.dispatch import split_houses


class TriadEncoder(DirectEncoder):
    """A digit lies in exactly one intersection of each line, and of each box in each direction.

    Two cells of one horizontal intersection lie in different vertical ones of the same box,
    so the houses need no clauses of their own.
    """

    def _add_rules(self, builder: DirectBuilder, puzzle: Puzzle) -> None:
        box, rest = split_houses(puzzle)
        if box is not None:
            geometry = puzzle.geometry
            for line, (across, length) in (geometry.row, box), (geometry.column, box[::-1]):
                lines = [line(number) for number in range(geometry.digit_count)]
                by_digit = _add_triads(builder, lines, across, length)
                self._count_digits(builder, by_digit, length)
        super()._add_rules(builder, rest)
        if box is not None:
            # The triads belong to three rules at once, so no rule has a span of its own.
            builder.rule_spans.clear()

    def _count_digits(self, builder: DirectBuilder, by_digit: list[list[int]], length: int) -> None:
        """Given each digit's triads, of `length` cells, in one order."""

    def _rule_sizes(self, puzzle: Puzzle) -> Iterator[Part]:
        box, rest = split_houses(puzzle)
        for length in box or ():
            size = puzzle.geometry.digit_count
            yield "intersection: definition", size**3 // length, Size(1, length + 1, 3 * length + 1)
            yield "intersections: at least one", 2 * size**2, clause_of(length)
            yield "intersections: at most one", 2 * size**2, scheme_size(self.scheme, length)
        yield from super()._rule_sizes(rest)


class CountedEncoder(TriadEncoder):
    """An intersection holds exactly as many digits as it has cells, which halves the conflicts."""

    default_scheme = NATIVE

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.kind = Kind.NATIVE

    def _count_digits(self, builder: DirectBuilder, by_digit: list[list[int]], length: int) -> None:
        if 1 < length < (size := builder.geometry.digit_count):
            for present in zip(*by_digit, strict=True):
                absent = [-triad for triad in present]
                builder.at_most += (present, length), (absent, size - length)

    def _rule_sizes(self, puzzle: Puzzle) -> Iterator[Part]:
        yield from super()._rule_sizes(puzzle)
        for length in split_houses(puzzle)[0] or ():
            if 1 < length < (size := puzzle.geometry.digit_count):
                yield "intersection: number of digits", 2 * size**2 // length, clause_of(size)


def _add_triads(
    builder: DirectBuilder, lines: list[tuple[int, ...]], lines_per_box: int, length: int
) -> list[list[int]]:
    size, by_digit = len(lines), []
    for digit in builder.geometry.digits:
        triads = [
            [_any_holds(builder, line[at : at + length], digit) for at in range(0, size, length)]
            for line in lines
        ]
        for along_line in triads:
            builder.exactly_one(along_line)
        for first in range(0, size, lines_per_box):
            for within_box in zip(*triads[first : first + lines_per_box], strict=True):
                builder.exactly_one(within_box)
        by_digit.append([triad for along_line in triads for triad in along_line])
    return by_digit


def _any_holds(builder: DirectBuilder, cells: tuple[int, ...], digit: int) -> int:
    triad = builder.new_variable()
    places = [builder.literal(cell, digit) for cell in cells]
    builder.add([-triad, *places])
    for place in places:
        builder.add([-place, triad])
    return triad
