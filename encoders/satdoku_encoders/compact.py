"""The order and log encodings, in which several literals together spell a cell's digit."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from satdoku.plugins import (
    Cnf,
    Encoding,
    Geometry,
    Kind,
    Puzzle,
    Size,
    UsageError,
    decode_cells,
    digits_of,
)
from satdoku_encoders.clauses.cells import FALSE
from satdoku_encoders.cnf.builder import GIVENS, CnfBuilder
from satdoku_encoders.cnf.sums import SUM_WAYS, split_sums
from satdoku_encoders.cnf.translation import add_rules
from satdoku_encoders.estimates import (
    CELL_VARIABLES,
    ONE_PLACE,
    Part,
    by_kind,
    clause_of,
    cnf_sizes,
    excluded_count,
    given_count,
    is_blank,
    total,
)
from satdoku_encoders.lowering.dispatch import distinct_groups, lower

# For each cell, the literals that spell each digit.
Spellings = list[dict[int, tuple[int, ...]]]


class _SpelledBuilder(CnfBuilder):
    def __init__(self, geometry: Geometry, sums: str) -> None:
        super().__init__(geometry, "pairwise", sums)
        self.spellings: Spellings = []
        self._named: dict[tuple[int, int], int] = {}

    def denial(self, cell: int, digit: int) -> tuple[int, ...]:
        return tuple(-literal for literal in self.spellings[cell][digit])

    def literal(self, cell: int, digit: int) -> int:
        if digit not in self.geometry.digits:
            return FALSE
        if (cell, digit) not in self._named:
            name = self._named[cell, digit] = self.new_variable()
            if self.legend:
                self.legend.name(name, self.legend.holding(cell, digit))
            implied = [(-name, literal) for literal in self.spellings[cell][digit]]
            self.define([(name, *self.denial(cell, digit)), *implied])
        return self._named[cell, digit]

    def all_different(self, cells: Sequence[int]) -> None:
        for digit in self.geometry.digits:
            denials = [self.denial(cell, digit) for cell in cells]
            self.clauses += [one + other for one, other in combinations(denials, 2)]


@dataclass
class _SpelledEncoding:
    formula: Cnf
    spellings: Spellings

    def literals(self, cell: int, digit: int) -> Sequence[int]:
        return self.spellings[cell][digit]

    def decode(self, model: Sequence[int]) -> bytes:
        return decode_cells(self.spellings, model)


class _SpelledEncoder(ABC):
    kind = Kind.CNF
    reusable = True
    any_geometry = True
    summary: str

    def __init__(self, name: str) -> None:
        stem, self.sums = split_sums(name)
        if ":" in stem:
            raise UsageError(
                f"the encoding {name.partition(':')[0]} takes no parameter "
                f"but a way to encode sums: {', '.join(SUM_WAYS)}"
            )
        self.name = name

    @abstractmethod
    def _add_cell(self, builder: CnfBuilder) -> list[tuple[int, ...]]:
        """Add one cell's variables and clauses, and return the spelling of each digit."""

    @abstractmethod
    def _name(self, geometry: Geometry, cell: int, at: int) -> str:
        """That of one of the cell's variables, which count from 0."""

    def encode(self, puzzle: Puzzle) -> Encoding:
        builder = _SpelledBuilder(puzzle.geometry, self.sums)
        for cell in puzzle.geometry.cells:
            first = builder.variables + 1
            builder.spellings.append(dict(enumerate(self._add_cell(builder), 1)))
            if builder.legend:
                for at, variable in enumerate(range(first, builder.variables + 1)):
                    builder.legend.name(variable, self._name(puzzle.geometry, cell, at))
                builder.credit(f"cell {puzzle.geometry.name(cell)}")
        add_rules(builder, puzzle.rules, lower(puzzle))
        for spellings, digit in zip(builder.spellings, puzzle.givens, strict=True):
            for literal in spellings[digit] if digit else ():
                builder.add([literal])
        for cell, allowed in enumerate(puzzle.candidates or ()):
            for digit in digits_of(allowed ^ puzzle.geometry.full_mask):
                builder.add(builder.denial(cell, digit))
        builder.credit(GIVENS)
        return _SpelledEncoding(builder.formula(), builder.spellings)

    def estimate(self, puzzle: Puzzle) -> Size:
        return total(part[1:] for part in self._parts(puzzle))

    def exact_sizes(self, puzzle: Puzzle) -> dict[str, Size] | None:
        return by_kind(self._parts(puzzle)) if is_blank(puzzle) else None

    def _parts(self, puzzle: Puzzle) -> Iterator[Part]:
        one_cell = _SpelledBuilder(puzzle.geometry, self.sums)
        widths = [len(spelling) for spelling in self._add_cell(one_cell)]
        lowered = lower(puzzle)
        groups = distinct_groups(lowered)
        pairs = sum(len(group.cells) * (len(group.cells) - 1) // 2 for group in groups)
        cell = one_cell.formula().size()
        yield CELL_VARIABLES, len(puzzle.givens), Size(cell.variables, 0, 0)
        yield "cell: a valid code", len(puzzle.givens), cell._replace(variables=0)
        yield ONE_PLACE, pairs, Size(0, len(widths), 2 * sum(widths))
        yield "givens", given_count(puzzle) * max(widths), clause_of(1)
        yield "givens", excluded_count(puzzle), clause_of(max(widths))
        yield from (("clues", *each) for each in cnf_sizes(lowered, len(widths), self.sums))


class OrderEncoder(_SpelledEncoder):
    summary = 'A variable for each "this cell holds more than d"'

    def _name(self, geometry: Geometry, cell: int, at: int) -> str:
        return f"{geometry.name(cell)}>{geometry.value_for(at + 1, cell)}"

    def _add_cell(self, builder: CnfBuilder) -> list[tuple[int, ...]]:
        above = [builder.new_variable() for _ in builder.geometry.digits[1:]]
        for low, high in pairwise(above):
            builder.add([-high, low])
        bounds = pairwise([0, *above, 0])
        return [tuple(filter(None, (low, -high))) for low, high in bounds]


class LogEncoder(_SpelledEncoder):
    summary = "A variable for each bit of a cell's digit"

    def _name(self, geometry: Geometry, cell: int, at: int) -> str:
        return f"{geometry.name(cell)}.bit{at}"

    def _add_cell(self, builder: CnfBuilder) -> list[tuple[int, ...]]:
        count = builder.geometry.digit_count
        bits = [builder.new_variable() for _ in range((count - 1).bit_length())]
        codes = [
            tuple(bit if code >> place & 1 else -bit for place, bit in enumerate(bits))
            for code in range(1 << len(bits))
        ]
        for unused in codes[count:]:
            builder.add(-literal for literal in unused)
        return codes[:count]
