"""Finding givens and clues that cannot hold together. This runs in a worker."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from satdoku.engine.formulas import encode
from satdoku.engine.live import LiveSolver
from satdoku.errors import BackendError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.plugins import Cnf
from satdoku.plugins.registry import Pair
from satdoku.rules.houses import Boxes, Columns, Rows


class Culprit(NamedTuple):
    name: str
    # The cell, if it is a given.
    given: int | None = None


def shrinking_conflicts(puzzle: Puzzle, pair: Pair) -> Iterator[list[Culprit]]:
    """Ever smaller sets that have no solution under the houses. The last one is minimal."""
    blank = replace(puzzle, givens=bytes(len(puzzle.givens)), candidates=None)
    encoding = encode(pair.encoder.load(), blank)
    formula = encoding.formula
    assert isinstance(formula, Cnf)
    clues = {
        index: formula.rule_spans[index]
        for index, rule in enumerate(puzzle.rules)
        if not isinstance(rule, Rows | Columns | Boxes)
    }
    of_clues = set(chain(*clues.values()))
    fixed = [clause for at, clause in enumerate(formula.clauses) if at not in of_clues]
    with LiveSolver(pair.backend.load(), encoding, replace(formula, clauses=fixed)) as solver:
        culprits = {
            solver.switch(*(formula.clauses[at] for at in span)): Culprit(
                puzzle.rules[index].describe()
            )
            for index, span in clues.items()
        }
        culprits |= _cell_selectors(puzzle, solver)
        for selectors in _shrinking_cores(solver, list(culprits)):
            yield [culprits[selector] for selector in selectors]


def _cell_selectors(puzzle: Puzzle, solver: LiveSolver) -> Iterator[tuple[int, Culprit]]:
    """A selector for each cell's candidates, and for each given."""
    geometry = puzzle.geometry
    for cell, allowed in enumerate(puzzle.candidates or ()):
        if barred := allowed ^ geometry.full_mask:
            selector = solver.switch(*([-solver.holds(cell, each)] for each in digits_of(barred)))
            yield selector, Culprit(f"the candidates of {geometry.name(cell)}")
    for cell, digit in enumerate(puzzle.givens):
        if digit:
            yield solver.switch([solver.holds(cell, digit)]), Culprit(geometry.name(cell), cell)


def _shrinking_cores(solver: LiveSolver, selectors: list[int]) -> Iterator[list[int]]:
    if solver.solve(selectors) is not None:
        raise BackendError("the checks disagree: the search for a conflict found a solution")
    needed: list[int] = []
    untried = sorted(solver.core().intersection(selectors))
    yield untried.copy()
    while untried:
        suspect = untried.pop()
        if solver.solve(needed + untried) is None:
            untried = sorted(solver.core().intersection(untried))
            yield sorted(needed + untried)
        else:
            needed.append(suspect)
