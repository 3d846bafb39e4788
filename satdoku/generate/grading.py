"""Bringing a new puzzle to a grade, by the steps that `explain` would take."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from satdoku.explain.passes import moves, worksheet
from satdoku.explain.rating import GRADES, grade_of, least_rating, rating_of, rating_of_move
from satdoku.explain.techniques import TECHNIQUES
from satdoku.generate.recipe import Orbit
from satdoku.model.puzzle import Puzzle


class Reach(NamedTuple):
    # What is open when a step above the grade is first needed.
    open_cells: set[int]
    has_grade: bool


def ceiling_of(grade: str) -> float:
    return min((start for start in GRADES.values() if start > GRADES[grade]), default=inf)


def reach_of(puzzle: Puzzle, grade: str) -> Reach:
    """How far the grade's techniques get. For the highest grade, the puzzle must be proper."""
    ceiling = ceiling_of(grade)
    allowed = {name: each for name, each in TECHNIQUES.items() if least_rating(name) < ceiling}
    grid, taken = worksheet(puzzle, allowed, inf), []
    for move in moves(grid, allowed):
        rating = rating_of_move(move)
        if rating >= ceiling or (ceiling == inf and rating >= GRADES[grade]):
            break
        grid.apply(move.deduction)
        taken.append(move)
    cells = {cell for cell, digit in enumerate(grid.digits) if not digit}
    if ceiling == inf:
        return Reach(set(), bool(cells))
    return Reach(cells, not cells and grade_of(rating_of(puzzle, taken)) == grade)


def eased(puzzle: Puzzle, solution: bytes, order: Sequence[Orbit], grade: str) -> Puzzle | None:
    """The puzzle with givens put back until it is no harder than the grade; None if easier."""

    def with_orbit(puzzle: Puzzle, orbit: Orbit, is_given: bool) -> Puzzle:
        givens = bytearray(puzzle.givens)
        for cell in orbit:
            givens[cell] = solution[cell] if is_given else 0
        return replace(puzzle, givens=bytes(givens))

    added = []
    while (reach := reach_of(puzzle, grade)).open_cells:
        added.append(next(each for each in order[::-1] if reach.open_cells.intersection(each)))
        puzzle = with_orbit(puzzle, added[-1], True)
    # The later ones may have made an earlier one needless.
    for orbit in added[:-1]:
        thinner = with_orbit(puzzle, orbit, False)
        if not (its_reach := reach_of(thinner, grade)).open_cells:
            puzzle, reach = thinner, its_reach
    return puzzle if reach.has_grade else None
