"""Collecting the clauses of one formula."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from satdoku.plugins import Clause, Cnf, Geometry, Puzzle, digits_of
from satdoku_encoders.clauses.cells import FALSE, TRUE, CellLiterals, by_digit
from satdoku_encoders.clauses.facts import ClauseBuilder
from satdoku_encoders.cnf.at_most_one import FEWEST_NATIVE, NATIVE, SCHEMES, name_helpers
from satdoku_encoders.cnf.distinct_sums import CellTotals

_CONSTANTS = frozenset([TRUE, FALSE])
GIVENS = "the givens and candidates"


@lru_cache(maxsize=1024)
def _digits(mask: int) -> tuple[int, ...]:
    return tuple(digits_of(mask))


def _without_constants(clauses: Sequence[Clause]) -> Sequence[Clause]:
    if _CONSTANTS.isdisjoint(chain.from_iterable(clauses)):
        return clauses
    return [
        clause if FALSE not in clause else [literal for literal in clause if literal != FALSE]
        for clause in clauses
        if TRUE not in clause
    ]


class CnfBuilder(ClauseBuilder):
    """Subclasses choose how a cell's digit is represented."""

    def __init__(self, geometry: Geometry, scheme: str, sums: str) -> None:
        super().__init__(geometry)
        self.sums = sums
        self.variables = 0
        self.clauses: list[Clause] = []
        self.rule_spans: dict[int, range] = {}
        self._definitions: list[Clause] = []
        self.at_most: list[tuple[Clause, int]] = []
        self._scheme = scheme
        self.amounts = CellTotals(self)
        self._definition_origins: list[str] = []

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def credit(self, origin: str) -> None:
        """Tell the legend, if any, where all that was added since the last call comes from."""
        if legend := self.legend:
            for origins, added, said in (
                (legend.origins, self.clauses, origin),
                (legend.at_most_origins, self.at_most, origin),
                (self._definition_origins, self._definitions, f"definitions for {origin}"),
            ):
                origins += [said] * (len(added) - len(origins))

    def add(self, literals: Iterable[int]) -> None:
        if _CONSTANTS.isdisjoint(clause := [*literals]):
            self.clauses.append(clause)
        elif TRUE not in clause:
            self.clauses.append([literal for literal in clause if literal != FALSE])

    def add_all(self, clauses: Sequence[Clause]) -> None:
        self.clauses += _without_constants(clauses)

    def define(self, clauses: Sequence[Clause]) -> None:
        self._definitions += _without_constants(clauses)

    def at_most_one(self, literals: Sequence[int]) -> None:
        if TRUE in literals:
            others = list(literals)
            others.remove(TRUE)
            for literal in others:
                self.add([-literal])
            return
        if FALSE in literals:
            literals = [literal for literal in literals if literal != FALSE]
        self._at_most_one_unknown(literals)

    def _at_most_one_unknown(self, literals: Sequence[int]) -> None:
        if self._scheme == NATIVE and len(literals) >= FEWEST_NATIVE:
            self.at_most.append((literals, 1))
        elif len(literals) == 2 and self._scheme == NATIVE:
            self.clauses.append((-literals[0], -literals[1]))
        elif len(literals) > 1:
            scheme = SCHEMES["pairwise" if self._scheme == NATIVE else self._scheme]
            clauses, top = scheme(literals, self.variables)
            if self.legend:
                name_helpers(self.legend, literals, clauses, range(self.variables + 1, top + 1))
            self.variables = top
            self.clauses += clauses

    def exactly_one(self, literals: Sequence[int]) -> None:
        if _CONSTANTS.isdisjoint(literals):
            self.clauses.append(literals)
            self._at_most_one_unknown(literals)
        # Most groups of a well-filled grid are settled by a given, and need nothing.
        elif len(literals) > 1 or literals[0] == FALSE:
            self.add(literals)
            self.at_most_one(literals)

    def formula(self) -> Cnf:
        self.credit("sums that follow from the rules together")
        if self.legend:
            self.legend.origins += self._definition_origins
        self.clauses += self._definitions
        return Cnf(self.variables, self.clauses, self.at_most, self.rule_spans)


class DirectBuilder(CnfBuilder):
    """A variable for each digit in each cell."""

    def __init__(self, geometry: Geometry, scheme: str, sums: str, full_houses: bool) -> None:
        super().__init__(geometry, scheme, sums)
        self.table: CellLiterals = []
        # Whether it is also said that a house holds every digit.
        self._full_houses = full_houses

    def allocate_all(self) -> None:
        cells, digits = self.geometry.cells, self.geometry.digits
        self.table = [{digit: cell * len(digits) + digit for digit in digits} for cell in cells]
        self.variables = len(cells) * len(digits)

    def allocate_open(self, givens: bytes, domains: Sequence[int]) -> None:
        numbers = count(self.variables + 1)
        self.table = [
            {given: TRUE} if given and domain else dict(zip(_digits(domain), numbers, strict=False))
            for given, domain in zip(givens, domains, strict=True)
        ]
        self.variables = next(numbers) - 1

    def fill_cells(self, one_digit_only: bool) -> None:
        for cell, literals in enumerate(self.table):
            if self.legend:
                for digit, literal in literals.items():
                    self.legend.name(literal, self.legend.holding(cell, digit))
            (self.exactly_one if one_digit_only else self.add)(list(literals.values()))
            if self.legend:
                self.credit(f"cell {self.geometry.name(cell)}")

    def state_givens(self, puzzle: Puzzle) -> None:
        """As unit clauses, candidate restrictions included."""
        for cell, digit in enumerate(puzzle.givens):
            if digit:
                self.add([self.literal(cell, digit)])
        for cell, allowed in enumerate(puzzle.candidates or ()):
            for digit in digits_of(allowed ^ self.geometry.full_mask):
                self.add([-self.literal(cell, digit)])
        self.credit(GIVENS)

    def literal(self, cell: int, digit: int) -> int:
        return self.table[cell].get(digit, FALSE)

    def choices(self, cell: int) -> dict[int, int]:
        return self.table[cell]

    def all_different(self, cells: Sequence[int]) -> None:
        is_house = self._full_houses and self.is_house(cells)
        constrain = self.exactly_one if is_house else self.at_most_one
        for places in by_digit(self.table, cells, self.geometry):
            constrain(places)
