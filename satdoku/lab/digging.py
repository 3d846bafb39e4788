"""Taking givens out of a full grid. This runs in a worker."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

from satdoku.engine.defaults import PRESOLVE
from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.lab.full_grids import random_grid
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.plugins import Batch
from satdoku.plugins.registry import Pair
from satdoku.reference.candidates import CandidateGrid

Orbit = tuple[int, ...]

# Where a cell goes, given its row, its column and the last index.
_Move = Callable[[int, int, int], tuple[int, int]]
SYMMETRIES: dict[str, _Move] = {
    "none": lambda row, column, last: (row, column),
    "rotational": lambda row, column, last: (last - row, last - column),
    "quarter": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}
KINDS = ("proper", "ambiguous", "impossible")

_ATTEMPTS = 1000
# Larger grids are thinned only as far as deduction can fill them again.
_LARGEST_SEARCHED = 25


class Recipe(NamedTuple):
    blank: Puzzle
    symmetry: str
    minimal: bool
    givens: int | None
    fill: float | None
    kind: str
    pair: Pair


def orbits(size: int, symmetry: str) -> list[Orbit]:
    found = set()
    for cell in range(size * size):
        place, members = divmod(cell, size), set()
        for _ in range(4):
            place = SYMMETRIES[symmetry](*place, size - 1)
            members.add(place[0] * size + place[1])
        found.add(tuple(sorted(members)))
    return sorted(found)


def make_puzzles(recipe: Recipe, seed: int, numbers: range) -> Iterator[bytes]:
    """Each puzzle depends only on the recipe, the seed and its number."""
    for number in numbers:
        random = Random(f"{seed}/{number}")
        attempts = (_attempt(recipe, random) for _ in range(_ATTEMPTS))
        givens = next((each for each in attempts if each is not None), None)
        if givens is None:
            raise LimitError(
                f"none of {_ATTEMPTS} grids gave such a puzzle; try another number of givens"
            )
        yield givens


def _without(grid: bytes, removed: Iterable[Orbit]) -> bytes:
    cells = bytearray(grid)
    for orbit in removed:
        for cell in orbit:
            cells[cell] = 0
    return bytes(cells)


def _within(order: Iterable[Orbit], spare: int) -> Iterator[Orbit]:
    for orbit in order:
        if len(orbit) <= spare:
            spare -= len(orbit)
            yield orbit


def _attempt(recipe: Recipe, random: Random) -> bytes | None:
    box = recipe.blank.box
    assert box is not None
    solution = random_grid(box, random)
    order = orbits(recipe.blank.size, recipe.symmetry)
    random.shuffle(order)
    if recipe.fill is not None:
        return _without(solution, _within(order, round(len(solution) * (1 - recipe.fill))))
    if recipe.kind == "ambiguous" and recipe.givens is not None:
        givens = _without(solution, _within(order, len(solution) - recipe.givens))
        made = givens if _is_ambiguous(recipe, givens, solution) else None
    elif recipe.kind == "impossible":
        one_fewer = recipe._replace(givens=recipe.givens and recipe.givens - 1)
        made = _spoil(recipe, _dig(one_fewer, solution, order), solution, random)
    else:
        made = _dig(recipe, solution, order)
        made = _loosen(recipe, made, solution, order) if recipe.kind == "ambiguous" else made
    return made if made and recipe.givens in (None, len(made) - made.count(0)) else None


def _is_ambiguous(recipe: Recipe, givens: bytes, solution: bytes) -> bool:
    with LiveSolver.load(replace(recipe.blank, givens=givens), recipe.pair) as solver:
        return solver.other_solution(solution, givens) is not None


def _conflict_budget(recipe: Recipe) -> int | None:
    """A given stays if showing that it can go takes more. Large grids get hard very suddenly."""
    if recipe.minimal:
        return None
    return 20 if recipe.blank.size > 16 and recipe.givens is None else 300


def _dig(recipe: Recipe, solution: bytes, order: list[Orbit]) -> bytes:
    """Remove each orbit in turn, unless that lets in a second solution."""
    spare = len(solution) - (0 if recipe.minimal else recipe.givens or 0)
    givens = solution
    if recipe.blank.size > _LARGEST_SEARCHED:
        givens = _dig_by_deduction(recipe.blank, solution, list(_within(order, spare)))
        if recipe.givens is None and not recipe.minimal:
            return givens
    spare -= givens.count(0)
    kept = [orbit for orbit in order if givens[orbit[0]]]
    if not spare:
        return givens
    conflicts = _conflict_budget(recipe)
    with LiveSolver.load(recipe.blank, recipe.pair) as solver:
        stated = {cell: solver.holds(cell, solution[cell]) for orbit in kept for cell in orbit}
        for orbit in kept:
            if len(orbit) > spare:
                continue
            differs = solver.switch([-stated[cell] for cell in orbit])
            others = [literal for cell, literal in stated.items() if cell not in orbit]
            try:
                forced = solver.solve([differs, *others], conflicts) is None
            except LimitError:
                forced = False
            solver.retire(differs)
            if forced:
                spare -= len(orbit)
                for cell in orbit:
                    del stated[cell]
    return bytes(digit if cell in stated else 0 for cell, digit in enumerate(solution))


def _dig_by_deduction(blank: Puzzle, solution: bytes, order: list[Orbit]) -> bytes:
    def too_many(count: int) -> bool:
        thinned = replace(blank, givens=_without(solution, order[:count]))
        return bool(PRESOLVE.load().search(Batch.of(thinned), None, inf).narrowed)

    return _without(solution, order[: bisect_left(range(len(order) + 1), True, key=too_many) - 1])


def _loosen(recipe: Recipe, givens: bytes, solution: bytes, order: list[Orbit]) -> bytes:
    """Remove more, until a second solution appears."""
    kept = [orbit for orbit in order if givens[orbit[0]]]
    while not _is_ambiguous(recipe, givens, solution):
        givens = _without(givens, [kept.pop()])
    return givens


def _spoil(recipe: Recipe, givens: bytes, solution: bytes, random: Random) -> bytes | None:
    """Add one wrong given that clashes with nothing."""
    sheet = CandidateGrid(replace(recipe.blank, givens=givens))
    wrong = [
        (cell, digit)
        for cell, mask in enumerate(sheet.masks)
        for digit in digits_of(mask)
        if digit != solution[cell]
    ]
    if not wrong:
        return None
    cell, digit = random.choice(wrong)
    return givens[:cell] + bytes([digit]) + givens[cell + 1 :]
