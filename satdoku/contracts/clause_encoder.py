"""The short way to write an encoder: clauses over a variable for each digit in each cell."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from numbers import Integral
from traceback import extract_tb

from satdoku.contracts.formula import Clause, Cnf, Kind, Size
from satdoku.contracts.protocols import Encoding, decode_cells
from satdoku.errors import BackendError, SatdokuError, UsageError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle


class Variables:
    """The variables of one puzzle's formula. Cells count from 0 and digits from 1."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.cells, self.digits = puzzle.geometry.cells, puzzle.geometry.digits
        # The groups of different digits that have a cell for every digit.
        self.houses = [group for group in _groups(puzzle) if len(group) == len(self.digits)]
        self._count = len(self.cells) * len(self.digits)

    def holds(self, cell: int, digit: int) -> int:
        """The variable that is true if the cell holds the digit."""
        if cell not in self.cells or digit not in self.digits:
            raise BackendError(
                f"there is no variable for cell {cell!r} and digit {digit!r}: cells are "
                f"0 to {self.cells[-1]}, and digits 1 to {self.digits[-1]}"
            )
        return int(cell) * len(self.digits) + int(digit)

    def new(self) -> int:
        """An auxiliary variable."""
        self._count += 1
        return self._count


def _groups(puzzle: Puzzle) -> list[tuple[int, ...]]:
    return [group for rule in puzzle.rules for group in rule.groups(puzzle.geometry)]


class ClauseEncoder(ABC):
    """Subclasses state that each cell has one digit, and that none repeats in a house.

    Givens, candidates and groups other than houses are added for them. Other rules are refused.
    """

    name = ""
    summary = "Clauses over a variable for each digit in each cell"
    kind = Kind.CNF
    # A subclass may set it, unless its clauses depend on the givens.
    reusable = False
    any_geometry = True

    def __init__(self, name: str = "") -> None:
        self.name = name or self.name or type(self).__name__

    @abstractmethod
    def clauses(self, variables: Variables, /) -> Iterable[Iterable[int]]: ...

    def estimate(self, puzzle: Puzzle) -> Size:
        """A guess, for the memory check: three binary clauses for each variable of a group."""
        digits = puzzle.geometry.digit_count
        places = digits * (len(puzzle.givens) + sum(map(len, _groups(puzzle))))
        return Size(len(puzzle.givens) * digits, 3 * places, 6 * places)

    def encode(self, puzzle: Puzzle) -> Encoding:
        for rule in puzzle.rules:
            if any(True for _ in rule.conditions(puzzle.geometry)):
                raise UsageError(f"the encoding {self.name} cannot state {rule.describe()}")
        variables = Variables(puzzle)
        try:
            clauses = [self._checked(clause, variables) for clause in self.clauses(variables)]
        except (SatdokuError, MemoryError):
            raise
        except Exception as error:
            # The traceback stays behind in the worker.
            place = extract_tb(error.__traceback__)[-1]
            raise BackendError(f"line {place.lineno}, in {place.name}: {error!r}") from error
        clauses += _the_rest(variables)
        return _ClauseEncoding(Cnf(variables._count, clauses), variables)

    def _checked(self, clause: Iterable[int], variables: Variables) -> Clause:
        if not isinstance(clause, Iterable):
            raise BackendError(f"{self.name} gave {clause!r} where a list of literals belongs")
        literals = list(clause)
        for at, literal in enumerate(literals):
            if type(literal) is not int and isinstance(literal, Integral):
                literal = literals[at] = int(literal)
            if type(literal) is not int or not 0 < abs(literal) <= variables._count:
                raise BackendError(
                    f"{self.name} gave the literal {literal!r}, which is from neither "
                    "holds() nor new()"
                )
        return literals


def _the_rest(variables: Variables) -> Iterator[Clause]:
    puzzle, holds = variables.puzzle, variables.holds
    for group in _groups(puzzle):
        for one, other in combinations(group if len(group) != len(variables.digits) else (), 2):
            yield from ([-holds(one, digit), -holds(other, digit)] for digit in variables.digits)
    yield from ([holds(cell, given)] for cell, given in enumerate(puzzle.givens) if given)
    for cell, allowed in enumerate(puzzle.candidates or ()):
        ruled_out = digits_of(allowed ^ puzzle.geometry.full_mask)
        yield from ([-holds(cell, digit)] for digit in ruled_out)


class _ClauseEncoding:
    def __init__(self, formula: Cnf, variables: Variables) -> None:
        self.formula = formula
        self._cells = [
            {digit: (variables.holds(cell, digit),) for digit in variables.digits}
            for cell in variables.cells
        ]

    def literals(self, cell: int, digit: int) -> Sequence[int] | None:
        return self._cells[cell].get(digit)

    def decode(self, model: Sequence[int]) -> bytes:
        return decode_cells(self._cells, model)
