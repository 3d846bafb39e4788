"""Finding givens and clues that cannot hold together. This runs in a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satdoku.engine.reuse import encode, open_solver, solution_of
from satdoku.errors import BackendError
from satdoku.model.geometry import cell_name, digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Cnf
from satdoku.plugins.protocols import Encoding, Solver, Unsat
from satdoku.plugins.registry import Pair
from satdoku.rules.houses import Boxes, Columns, Rows


class Culprit(NamedTuple):
    name: str
    # The cell, if it is a given.
    given: int | None = None


def shrinking_conflicts(puzzle: Puzzle, pair: Pair) -> Iterator[list[Culprit]]:
    """Ever smaller sets that have no solution under the houses. The last one is minimal."""
    blank = Puzzle(puzzle.size, bytes(len(puzzle.givens)), puzzle.rules)
    encoding = encode(pair.encoder.load(), blank)
    formula, culprits = _with_selectors(puzzle, encoding)
    with open_solver(pair.backend.load(), formula) as solver:
        untried = _core(solver, encoding, list(culprits))
        if untried is None:
            raise BackendError("the checks disagree: the search for a conflict found a solution")
        needed: list[int] = []
        while True:
            members = {*needed, *untried}
            yield [culprit for selector, culprit in culprits.items() if selector in members]
            while untried:
                suspect = untried.pop()
                core = _core(solver, encoding, needed + untried)
                if core is not None:
                    untried = [selector for selector in core if selector not in needed]
                    break
                needed.append(suspect)
            else:
                return


def _core(solver: Solver, encoding: Encoding, selectors: Sequence[int]) -> list[int] | None:
    answer = solver.solve(selectors)
    if solution_of(encoding, answer) is not None:
        return None
    assert isinstance(answer, Unsat)
    core = set(selectors if answer.core is None else answer.core)
    return [selector for selector in selectors if selector in core]


def _with_selectors(puzzle: Puzzle, encoding: Encoding) -> tuple[Cnf, dict[int, Culprit]]:
    """The formula with each clue, given and cell's candidates behind a literal of its own."""
    formula, size = encoding.formula, puzzle.size
    assert isinstance(formula, Cnf)
    clauses = list(formula.clauses)
    culprits: dict[int, Culprit] = {}

    def select(culprit: Culprit) -> int:
        selector = formula.variables + len(culprits) + 1
        culprits[selector] = culprit
        return selector

    def holds(cell: int, digit: int) -> Sequence[int]:
        return encoding.literals(cell, digit) or ()

    for index, rule in enumerate(puzzle.rules):
        if not isinstance(rule, Rows | Columns | Boxes):
            selector = select(Culprit(rule.describe()))
            for position in formula.rule_spans[index]:
                clauses[position] = [*clauses[position], -selector]
    for cell, allowed in enumerate(puzzle.candidates or ()):
        if barred := allowed ^ (1 << size) - 1:
            selector = select(Culprit(f"the candidates of {cell_name(cell, size)}"))
            clauses += [[-selector, -holds(cell, digit)[0]] for digit in digits_of(barred)]
    for cell, digit in enumerate(puzzle.givens):
        if digit:
            clauses.append([-select(Culprit(cell_name(cell, size), cell)), *holds(cell, digit)])
    return replace(formula, variables=formula.variables + len(culprits), clauses=clauses), culprits
