"""The encodings with a variable for each digit in each cell."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, count

from satdoku.plugins import Encoding, Kind, Puzzle, Size, UsageError
from satdoku_encoders.clauses.cells import DirectEncoding, narrowed_domains
from satdoku_encoders.cnf.at_most_one import NATIVE, SCHEMES, scheme_size
from satdoku_encoders.cnf.builder import DirectBuilder
from satdoku_encoders.cnf.distinct_sums import CellTotals
from satdoku_encoders.cnf.sums import SUM_WAYS, split_sums
from satdoku_encoders.cnf.translation import add_primitive, add_rules
from satdoku_encoders.estimates import (
    CELL_VARIABLES,
    ONE_DIGIT,
    ONE_PLACE,
    SOME_DIGIT,
    SOME_PLACE,
    Part,
    by_kind,
    clause_of,
    cnf_sizes,
    excluded_count,
    given_count,
    is_blank,
    total,
)
from satdoku_encoders.implied.sums import implied_sums
from satdoku_encoders.lowering.dispatch import distinct_groups, lower

_SUMMARIES = {
    "minimal": "Each cell has a digit, and no digit repeats in a house",
    "efficient": "minimal, and no cell has two digits",
    "extended": "efficient, and each house has every digit. Like its kin, it takes an at-most-one "
    f"scheme (:{' :'.join(SCHEMES)}) and a way to encode sums (:{' :'.join(SUM_WAYS)})",
    "native": "extended, with the solver's own at-most-one constraints",
    "optimized": "extended, without the variables and clauses that the givens settle",
    "linked": "optimized, narrowed by sums, with smaller sandwiches, skyscrapers and ranks",
    "triad": "Adds a variable for each digit in each box-line intersection",
    "counted": "triad, with native constraints that also count the digits of each intersection",
}


class DirectEncoder:
    """`minimal`, `efficient` and `extended`, each with an optional `:scheme` and `:sums`."""

    reusable = True
    any_geometry = True
    default_scheme = "pairwise"

    def __init__(self, name: str) -> None:
        stem, self.sums = split_sums(name)
        family, colon, scheme = stem.partition(":")
        self.name = name
        self.summary = _SUMMARIES[family]
        self.scheme = scheme if colon else self.default_scheme
        if self.scheme not in (*SCHEMES, NATIVE):
            raise UsageError(
                f"unknown at-most-one scheme {scheme!r}; choose from {', '.join(SCHEMES)}, "
                f"{NATIVE}, or for sums from {', '.join(SUM_WAYS)}"
            )
        self.kind = Kind.NATIVE if self.scheme == NATIVE else Kind.CNF
        self._redundant_in_cells = family != "minimal"
        self._redundant_in_houses = family not in ("minimal", "efficient")

    def _one_digit_only(self, puzzle: Puzzle) -> bool:
        # Only full rows leave a cell no room for a second digit.
        return self._redundant_in_cells or not puzzle.is_bare

    def encode(self, puzzle: Puzzle) -> Encoding:
        builder = DirectBuilder(puzzle.geometry, self.scheme, self.sums, self._redundant_in_houses)
        builder.allocate_all()
        builder.fill_cells(self._one_digit_only(puzzle))
        self._add_rules(builder, puzzle)
        builder.state_givens(puzzle)
        return DirectEncoding(builder.formula(), builder.table, puzzle.geometry)

    def _add_rules(self, builder: DirectBuilder, puzzle: Puzzle) -> None:
        add_rules(builder, puzzle.rules, lower(puzzle))

    def estimate(self, puzzle: Puzzle) -> Size:
        return total(part[1:] for part in (*self._cell_sizes(puzzle), *self._rule_sizes(puzzle)))

    def exact_sizes(self, puzzle: Puzzle) -> dict[str, Size] | None:
        parts = *self._cell_sizes(puzzle), *self._rule_sizes(puzzle)
        return by_kind(parts) if puzzle.is_bare else None

    def _cell_sizes(self, puzzle: Puzzle) -> Iterator[Part]:
        cells, digits = len(puzzle.givens), puzzle.geometry.digit_count
        yield CELL_VARIABLES, cells, Size(digits, 0, 0)
        yield "givens", given_count(puzzle) + excluded_count(puzzle), clause_of(1)
        yield SOME_DIGIT, cells, clause_of(digits)
        if self._one_digit_only(puzzle):
            yield ONE_DIGIT, cells, scheme_size(self.scheme, digits)

    def _rule_sizes(self, puzzle: Puzzle) -> Iterator[Part]:
        lowered, digits = lower(puzzle), puzzle.geometry.digit_count
        yield from (("clues", *each) for each in cnf_sizes(lowered, digits, self.sums))
        for group in distinct_groups(lowered):
            if self._redundant_in_houses and len(group.cells) == digits:
                yield SOME_PLACE, digits, clause_of(digits)
            yield ONE_PLACE, digits, scheme_size(self.scheme, len(group.cells))


class NativeEncoder(DirectEncoder):
    default_scheme = NATIVE


class OptimizedEncoder(DirectEncoder):
    reusable = False
    default_scheme = "auto"

    def encode(self, puzzle: Puzzle) -> Encoding:
        lowered = lower(puzzle)
        groups = distinct_groups(lowered)
        builder = DirectBuilder(puzzle.geometry, self.scheme, self.sums, full_houses=True)
        builder.allocate_open(puzzle.givens, narrowed_domains(puzzle, groups))
        builder.fill_cells(one_digit_only=True)
        builder.amounts = CellTotals(builder, (group.cells for group in groups))
        add_rules(builder, puzzle.rules, lowered)
        for linear in implied_sums(lowered, puzzle.geometry):
            add_primitive(builder, linear)
        return DirectEncoding(builder.formula(), builder.table, puzzle.geometry)

    def exact_sizes(self, puzzle: Puzzle) -> dict[str, Size] | None:
        return super().exact_sizes(puzzle) if is_blank(puzzle) else None

    def estimate(self, puzzle: Puzzle) -> Size:
        lowered = lower(puzzle)
        groups = distinct_groups(lowered)
        domains = narrowed_domains(puzzle, groups)
        widths = [
            0 if given else domain.bit_count()
            for given, domain in zip(puzzle.givens, domains, strict=True)
        ]
        # Givens shrink a clue's formula much as a smaller grid would.
        typical = max(-(-sum(widths) // len(widths)), 2)
        parts = [(sum(widths), Size(1, 0, 0)), *cnf_sizes(lowered, typical, self.sums)]
        exactly_ones, filled = Counter(filter(None, widths)), set(compress(count(), puzzle.givens))
        for (cells,) in groups:
            # As if the group's candidates were spread evenly over the digits that it lacks.
            if (lacking := puzzle.geometry.digit_count - len(filled.intersection(cells))) > 0:
                exactly_ones[-(-sum(map(widths.__getitem__, cells)) // lacking)] += lacking
        for width, times in exactly_ones.items():
            parts += (times, clause_of(width)), (times, scheme_size(self.scheme, width))
        return total(parts)
