"""Taking givens out of a full grid. This runs in a worker."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from math import inf
from random import Random
from typing import NamedTuple

from satdoku.engine.defaults import BULK_SEARCH, PRESOLVE
from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.lab.bulk_digging import Orbit, dig_together
from satdoku.lab.full_grids import random_grid
from satdoku.model.geometry import Box, digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.plugins import Batch, BulkSolver
from satdoku.plugins.registry import Pair
from satdoku.reference.candidates import CandidateGrid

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


@cache
def orbits(size: int, symmetry: str) -> tuple[Orbit, ...]:
    found = set()
    for cell in range(size * size):
        place, members = divmod(cell, size), set()
        for _ in range(4):
            place = SYMMETRIES[symmetry](*place, size - 1)
            members.add(place[0] * size + place[1])
        found.add(tuple(sorted(members)))
    return tuple(sorted(found))


def make_puzzles(recipe: Recipe, seed: int, numbers: range, in_bulk: bool) -> Iterator[bytes]:
    """Each puzzle depends only on the recipe, the seed and its number."""
    randoms = [Random(f"{seed}/{number}") for number in numbers]
    for group in [randoms] if in_bulk else ([each] for each in randoms):
        yield from _make_together(recipe, group, BULK_SEARCH.load() if in_bulk else None)


def suits_bulk(recipe: Recipe) -> bool:
    """Under a conflict budget, which givens stay depends on the solver."""
    digs = recipe.kind != "ambiguous" or recipe.givens is None
    return digs and _conflict_budget(recipe) is None and recipe.blank.box == Box(3, 3)


def _make_together(recipe: Recipe, randoms: list[Random], bulk: BulkSolver | None) -> list[bytes]:
    made: dict[Random, bytes] = {}
    for _ in range(_ATTEMPTS):
        waiting = [random for random in randoms if random not in made]
        solutions, orders = zip(*(_draw(recipe, random) for random in waiting), strict=True)
        dug = dig_together(bulk, recipe.blank, solutions, orders) if bulk else [None] * len(orders)
        for random, solution, order, minimal in zip(waiting, solutions, orders, dug, strict=True):
            if (givens := _attempt(recipe, random, solution, order, minimal)) is not None:
                made[random] = givens
        if len(made) == len(randoms):
            return [made[random] for random in randoms]
    raise LimitError(f"none of {_ATTEMPTS} grids gave such a puzzle; try another number of givens")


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


def _draw(recipe: Recipe, random: Random) -> tuple[bytes, list[Orbit]]:
    """A full grid, and the order in which its givens are tried."""
    box = recipe.blank.box
    assert box is not None
    solution = random_grid(box, random)
    order = list(orbits(recipe.blank.size, recipe.symmetry))
    random.shuffle(order)
    return solution, order


def _attempt(
    recipe: Recipe, random: Random, solution: bytes, order: list[Orbit], dug: bytes | None
) -> bytes | None:
    """`dug` is what `_dig` would give, if that is known."""
    if recipe.fill is not None:
        return _without(solution, _within(order, round(len(solution) * (1 - recipe.fill))))
    if recipe.kind == "ambiguous" and recipe.givens is not None:
        givens = _without(solution, _within(order, len(solution) - recipe.givens))
        made = givens if _is_ambiguous(recipe, givens, solution) else None
    elif recipe.kind == "impossible":
        one_fewer = recipe._replace(givens=recipe.givens and recipe.givens - 1)
        made = _spoil(recipe, dug or _dig(one_fewer, solution, order), solution, random)
    else:
        made = dug or _dig(recipe, solution, order)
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
