"""Finding givens and clues that cannot hold together. This runs in a worker."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from satdoku.contracts import Cnf
from satdoku.contracts.registry import Pair
from satdoku.engine.live import LiveSolver, encode
from satdoku.errors import BackendError, LimitError
from satdoku.model.clues import clue_indexes
from satdoku.model.diagnosis import Culprit
from satdoku.model.geometry import digits_of
from satdoku.model.progress import Progress
from satdoku.model.puzzle import Puzzle


def _with_clue_selectors(puzzle: Puzzle, pair: Pair) -> tuple[LiveSolver, dict[int, Culprit]]:
    """The blank grid, in which each clue holds only while its selector is assumed."""
    blank = replace(puzzle, givens=bytes(len(puzzle.givens)), candidates=None)
    encoding = encode(pair.encoder.load(), blank)
    formula = encoding.formula
    assert isinstance(formula, Cnf)
    clues = {index: formula.rule_spans[index] for index in clue_indexes(puzzle)}
    of_clues = set(chain(*clues.values()))
    fixed = [clause for at, clause in enumerate(formula.clauses) if at not in of_clues]
    solver = LiveSolver(pair.backend.load(), encoding, replace(formula, clauses=fixed))
    return solver, {
        solver.switch(*(formula.clauses[at] for at in span)): Culprit(
            puzzle.rules[index].describe(), rule=index
        )
        for index, span in clues.items()
    }


def shrinking_conflicts(puzzle: Puzzle, pair: Pair) -> Iterator[list[Culprit]]:
    """Ever smaller sets that have no solution under the houses. The last one is minimal."""
    solver, culprits = _with_clue_selectors(puzzle, pair)
    with solver:
        culprits |= _cell_selectors(puzzle, solver)
        for selectors in _shrinking_cores(solver, list(culprits)):
            yield [culprits[selector] for selector in selectors]


def needed_clues(position: Puzzle, pair: Pair, conflicts: int) -> tuple[list[int], bool]:
    """Clues that leave this position no solution, and whether none of them is needless.

    The search stops at the first question that takes more than so many conflicts.
    """
    solver, culprits = _with_clue_selectors(position, pair)
    needed, is_minimal = list(culprits), True
    with solver:
        for selector, _ in _cell_selectors(position, solver):
            solver.require(selector)
        try:
            for core in _shrinking_cores(solver, needed, conflicts):
                needed = core
        except LimitError:
            is_minimal = False
    rules = (culprits[selector].rule for selector in needed)
    return [rule for rule in rules if rule is not None], is_minimal


def conflicting_entries(clues: Puzzle, progress: Progress, pair: Pair) -> list[int]:
    """Cells whose digits or pencil marks no solution has together, none of them needless."""
    solver, rules = _with_clue_selectors(clues, pair)
    with solver:
        for selector in [*rules, *dict(_cell_selectors(clues, solver))]:
            solver.require(selector)
        written = replace(clues, givens=progress.digits, candidates=progress.marks)
        entries = dict(_cell_selectors(written, solver))
        *_, core = _shrinking_cores(solver, list(entries))
    return sorted(cell for selector in core for cell in entries[selector].cells(clues))


def _cell_selectors(puzzle: Puzzle, solver: LiveSolver) -> Iterator[tuple[int, Culprit]]:
    """A selector for each cell's candidates, and for each given."""
    geometry = puzzle.geometry
    for cell, allowed in enumerate(puzzle.candidates or ()):
        if barred := allowed ^ geometry.masks[cell]:
            selector = solver.switch(*([-solver.holds(cell, each)] for each in digits_of(barred)))
            yield selector, Culprit(f"the candidates of {geometry.name(cell)}", candidates=cell)
    for cell, digit in enumerate(puzzle.givens):
        if digit:
            yield solver.switch([solver.holds(cell, digit)]), Culprit(geometry.name(cell), cell)


def _shrinking_cores(
    solver: LiveSolver, selectors: list[int], conflicts: int | None = None
) -> Iterator[list[int]]:
    if solver.solve(selectors, conflicts) is not None:
        raise BackendError("the checks disagree: the search for a conflict found a solution")
    needed: list[int] = []
    untried = sorted(solver.core().intersection(selectors))
    yield untried.copy()
    while untried:
        suspect = untried.pop()
        if solver.solve(needed + untried, conflicts) is None:
            untried = sorted(solver.core().intersection(untried))
            yield sorted(needed + untried)
        else:
            needed.append(suspect)
