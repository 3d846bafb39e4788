"""The encodings for CP-SAT."""

from itertools import chain

from satdoku.plugins import Encoding, Kind, Puzzle, Size, UsageError
from satdoku_encoders.clauses.cells import DirectEncoding
from satdoku_encoders.cp_model import BooleanBuilder, ChannelBuilder, CpBuilder, add_primitive
from satdoku_encoders.estimates import cp_sizes, is_blank, total
from satdoku_encoders.lowering.dispatch import distinct_groups, lower


class AllDiffEncoder:
    kind = Kind.CP
    reusable = False
    any_geometry = True
    summary = "An integer for each cell, and all-different on each house"
    _builder = CpBuilder

    def __init__(self, name: str) -> None:
        if ":" in name:
            raise UsageError(f"the encoding {name.partition(':')[0]} takes no parameter")
        self.name = name

    def encode(self, puzzle: Puzzle) -> Encoding:
        builder = self._builder(puzzle)
        for primitive in chain.from_iterable(lower(puzzle)):
            add_primitive(builder, primitive)
        return DirectEncoding(builder.model, builder.table, puzzle.geometry)

    def estimate(self, puzzle: Puzzle) -> Size:
        lowered = lower(puzzle)
        groups = distinct_groups(lowered)
        plain = Size(len(puzzle.givens), len(groups), sum(len(group.cells) for group in groups))
        clues = cp_sizes(lowered, puzzle.geometry.digit_count)
        return total([(1, self._cell_size(puzzle, plain)), *clues])

    def exact_sizes(self, puzzle: Puzzle) -> dict[str, Size] | None:
        return {"CP constraints": self.estimate(puzzle)} if is_blank(puzzle) else None

    def _cell_size(self, puzzle: Puzzle, plain: Size) -> Size:
        """The size of the cells and their groups, from what it is under `alldiff`."""
        return plain


class ChannelEncoder(AllDiffEncoder):
    summary = "alldiff, linked to an integer for the place of each digit in each house"
    _builder = ChannelBuilder

    def _cell_size(self, puzzle: Puzzle, plain: Size) -> Size:
        return Size(plain.variables + plain.literals, 3 * plain.clauses, 4 * plain.literals)


class BooleanEncoder(AllDiffEncoder):
    summary = "A Boolean for each digit in each cell, under exactly-one constraints"
    _builder = BooleanBuilder

    def _cell_size(self, puzzle: Puzzle, plain: Size) -> Size:
        booleans = sum(domain.bit_count() for domain in puzzle.domains())
        return Size(
            booleans,
            plain.variables + plain.clauses * puzzle.geometry.digit_count,
            booleans + booleans * plain.literals // plain.variables,
        )
