"""An encoding in which unit propagation finds locked candidates."""

from collections.abc import Iterator

from satdoku.plugins import Box, Kind, Puzzle, Size, UsageError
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

    def _split(self, puzzle: Puzzle) -> tuple[Box | None, Puzzle]:
        if puzzle.is_latin:
            raise UsageError(f"the encoding {self.name} needs boxes, and a Latin square has none")
        return split_houses(puzzle)

    def _add_rules(self, builder: DirectBuilder, puzzle: Puzzle) -> None:
        box, rest = self._split(puzzle)
        if box is not None:
            geometry = puzzle.geometry
            for line, (across, length) in (geometry.row, box), (geometry.column, box[::-1]):
                lines = [line(number) for number in range(geometry.digit_count)]
                by_digit = _add_triads(builder, lines, across, length)
                self._count_digits(builder, by_digit, length)
                builder.credit("the number of digits in each intersection")
        super()._add_rules(builder, rest)
        if box is not None:
            # The triads belong to three rules at once, so no rule has a span of its own.
            builder.rule_spans.clear()

    def _count_digits(self, builder: DirectBuilder, by_digit: list[list[int]], length: int) -> None:
        """Given each digit's triads, of `length` cells, in one order."""

    def _rule_sizes(self, puzzle: Puzzle) -> Iterator[Part]:
        box, rest = self._split(puzzle)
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
        builder.credit("definitions for the intersections of boxes and lines")
        for number, along_line in enumerate(triads, 1):
            builder.exactly_one(along_line)
            if builder.legend:
                builder.credit(f"{'row' if 1 in lines[0] else 'column'} {number}")
        for first in range(0, size, lines_per_box):
            boxes = zip(*triads[first : first + lines_per_box], strict=True)
            for at, within_box in enumerate(boxes):
                builder.exactly_one(within_box)
                if builder.legend:
                    builder.credit(f"the box at {builder.geometry.name(lines[first][at * length])}")
        by_digit.append([triad for along_line in triads for triad in along_line])
    return by_digit


def _any_holds(builder: DirectBuilder, cells: tuple[int, ...], digit: int) -> int:
    triad = builder.new_variable()
    places = [builder.literal(cell, digit) for cell in cells]
    if builder.legend:
        builder.legend.name(triad, builder.legend.call("any", places))
    builder.add([-triad, *places])
    for place in places:
        builder.add([-place, triad])
    return triad
