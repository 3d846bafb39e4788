"""Taking givens out of a full grid. This runs in a worker."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

import numpy as np
from numpy.typing import NDArray

from satdoku.contracts import Batch, BulkSolver, Ending
from satdoku.contracts.bulk import rows_of
from satdoku.engine import bulk_calls
from satdoku.engine.defaults import BULK_SEARCH, PRESOLVE
from satdoku.engine.live import LiveSolver
from satdoku.engine.pipeline import judge
from satdoku.engine.tasks import Origin
from satdoku.errors import BackendError, LimitError
from satdoku.explain.candidates import CandidateGrid
from satdoku.generate.full_grids import latin_square, matched_rows, random_grid
from satdoku.generate.grading import eased, reach_of
from satdoku.generate.killers import killer
from satdoku.generate.pieces import Digger, Piece, blanked
from satdoku.generate.recipe import ATTEMPTS, Orbit, Recipe, orbits
from satdoku.generate.setting import set_clues
from satdoku.model.geometry import Box, digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

# Larger grids are thinned only as far as deduction can fill them again.
_LARGEST_SEARCHED = 25
_CONFLICTS = 300
# Grids that are tried for clues. Each takes seconds.
_SETTINGS = 40


def make_puzzles(recipe: Recipe, seed: int, numbers: range, in_bulk: bool) -> Iterator[Puzzle]:
    """The puzzles of these numbers. Each depends only on the recipe, the seed and its number."""
    randoms = [Random(f"{seed}/{number}") for number in numbers]
    for group in [randoms] if in_bulk else ([each] for each in randoms):
        yield from _make_together(recipe, group, BULK_SEARCH.load() if in_bulk else None)


def suits_bulk(recipe: Recipe) -> bool:
    """Whether the bulk search gives the same puzzles. Under a conflict budget it would not."""
    digs = recipe.kind != "ambiguous" or recipe.givens is None
    is_classic = recipe.has_blank_frame and recipe.frame.box == Box(3, 3)
    return digs and is_classic and _conflict_budget(recipe) is None


def _make_together(recipe: Recipe, randoms: list[Random], bulk: BulkSolver | None) -> list[Puzzle]:
    made: dict[Random, Puzzle] = {}
    attempts = _SETTINGS if recipe.clues and not recipe.is_killer else ATTEMPTS
    for _ in range(attempts):
        waiting = [random for random in randoms if random not in made]
        solutions, orders = zip(*(_draw(recipe, random) for random in waiting), strict=True)
        dug = _dig_together(bulk, recipe.frame, solutions, orders) if bulk else [None] * len(orders)
        for random, solution, order, minimal in zip(waiting, solutions, orders, dug, strict=True):
            if recipe.clues:
                puzzle = (killer if recipe.is_killer else set_clues)(recipe, solution, random)
            else:
                givens = _attempt(recipe, random, solution, order, minimal)
                puzzle = None if givens is None else _graded(recipe, givens, solution, order)
            if puzzle is not None:
                made[random] = puzzle
        if len(made) == len(randoms):
            return [made[random] for random in randoms]
    other = "symmetry" if recipe.is_killer else "variant" if recipe.clues else "number of givens"
    other = "grade" if recipe.grade else other
    raise LimitError(f"none of {attempts} grids gave such a puzzle; try another {other}")


def _graded(recipe: Recipe, givens: bytes, solution: bytes, order: list[Orbit]) -> Puzzle | None:
    puzzle = replace(recipe.frame, givens=givens)
    if recipe.grade is None:
        return puzzle
    if recipe.minimal or recipe.givens is not None:
        return puzzle if reach_of(puzzle, recipe.grade).has_grade else None
    return eased(puzzle, solution, order, recipe.grade)


def _within(order: Iterable[Orbit], spare: int) -> Iterator[Orbit]:
    for orbit in order:
        if len(orbit) <= spare:
            spare -= len(orbit)
            yield orbit


def _draw(recipe: Recipe, random: Random) -> tuple[bytes, list[Orbit]]:
    """A full grid, and the order in which its givens are tried."""
    frame, geometry = recipe.frame, recipe.frame.geometry
    if recipe.has_blank_frame:
        solution = random_grid(frame.box, random) if frame.box else latin_square(frame.size, random)
        order = list(orbits(geometry, recipe.symmetry))
        random.shuffle(order)
        if recipe.balanced:
            # The cells of each digit of another square meet every row and column once.
            turns = matched_rows(frame.size, random)
            order.sort(key=lambda orbit: turns[orbit[0]])
        return solution, order
    free = [
        tuple(c for c in own if not frame.givens[c]) for own in orbits(geometry, recipe.symmetry)
    ]
    random.shuffle(free)
    # Extra cells are tried first, so that they are seldom given.
    extras = [
        (cell,) for cell in geometry.cells[len(geometry.grid_cells) :] if not frame.givens[cell]
    ]
    return _random_solution(recipe, random), [*extras, *filter(None, free)]


def _random_solution(recipe: Recipe, random: Random) -> bytes:
    """The cells, in random order, each take a random digit of those that can be completed."""
    frame, domains = recipe.frame, recipe.frame.domains()
    with LiveSolver.load(frame, recipe.pair) as solver:
        if (solution := solver.solve()) is None:
            raise BackendError("the checks disagree: the frame has no solution")
        for cell in random.sample(frame.geometry.cells, len(domains)):
            digits = list(digits_of(domains[cell]))
            random.shuffle(digits)
            for digit in digits[: digits.index(solution[cell])]:
                with suppress(LimitError):
                    if other := solver.solve([solver.holds(cell, digit)], _CONFLICTS):
                        solution = other
                        break
            solver.require(solver.holds(cell, solution[cell]))
    return solution


def _attempt(
    recipe: Recipe, random: Random, solution: bytes, order: list[Orbit], dug: bytes | None
) -> bytes | None:
    """The givens of a puzzle from this grid, if it has one. `dug` is what `_dig` would give."""
    if recipe.fill is not None:
        return blanked(solution, _within(order, round(len(solution) * (1 - recipe.fill))))
    if recipe.kind == "ambiguous" and recipe.givens is not None:
        givens = blanked(solution, _within(order, len(solution) - recipe.givens))
        made = givens if _is_ambiguous(recipe, givens, solution) else None
    elif recipe.kind == "impossible":
        one_fewer = recipe._replace(givens=recipe.givens and recipe.givens - 1)
        made = _spoil(recipe, dug or _dig(one_fewer, solution, order), solution, random)
    else:
        made = dug or _dig(recipe, solution, order)
        made = _loosen(recipe, made, solution, order) if recipe.kind == "ambiguous" else made
    return made if made and recipe.givens in (None, len(made) - made.count(0)) else None


def _is_ambiguous(recipe: Recipe, givens: bytes, solution: bytes) -> bool:
    with LiveSolver.load(replace(recipe.frame, givens=givens), recipe.pair) as solver:
        return solver.other_solution(solution, givens) is not None


def _conflict_budget(recipe: Recipe) -> int | None:
    """The conflicts allowed for showing that a given can go. Large grids get hard suddenly."""
    if recipe.minimal:
        return None
    return 20 if recipe.frame.geometry.digit_count > 16 and recipe.givens is None else _CONFLICTS


def _dig(recipe: Recipe, solution: bytes, order: list[Orbit]) -> bytes:
    """Remove each orbit in turn, unless that lets in a second solution."""
    spare = len(solution) - (0 if recipe.minimal else recipe.givens or 0)
    givens = solution
    if recipe.frame.is_bare and recipe.frame.size > _LARGEST_SEARCHED:
        givens = _dig_by_deduction(recipe, solution, list(_within(order, spare)))
        if recipe.givens is None and not recipe.minimal:
            return givens
    spare -= givens.count(0)
    kept = [orbit for orbit in order if givens[orbit[0]]]
    if not spare:
        return givens
    digger = Digger(replace(recipe.frame, givens=givens), solution, recipe.pair, map(Piece, kept))
    deque(digger.sweep(_conflict_budget(recipe), spare), 0)
    return digger.puzzle.givens


def _dig_by_deduction(recipe: Recipe, solution: bytes, order: list[Orbit]) -> bytes:
    def too_many(count: int) -> bool:
        thinned = replace(recipe.frame, givens=blanked(solution, order[:count]))
        if thinned.is_classic:
            return bool(PRESOLVE.load().search(Batch.of(thinned), None, inf).narrowed)
        # The presolve needs boxes, so a short search stands in for it.
        with LiveSolver.load(thinned, recipe.pair) as solver, suppress(LimitError):
            solver.forbid(solution, thinned.givens)
            return solver.solve(conflicts=_CONFLICTS) is not None
        return True

    return blanked(solution, order[: bisect_left(range(len(order) + 1), True, key=too_many) - 1])


def _loosen(recipe: Recipe, givens: bytes, solution: bytes, order: list[Orbit]) -> bytes | None:
    """Remove more, until a second solution appears."""
    kept = [orbit for orbit in order if givens[orbit[0]]]
    while not _is_ambiguous(recipe, givens, solution):
        if not kept:
            return None
        givens = blanked(givens, [kept.pop()])
    return givens


def _spoil(recipe: Recipe, givens: bytes, solution: bytes, random: Random) -> bytes | None:
    """Add one wrong given that clashes with nothing."""
    sheet = CandidateGrid(replace(recipe.frame, givens=givens))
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


def _dig_together(
    solver: BulkSolver, blank: Puzzle, solutions: Sequence[bytes], orders: Sequence[list[Orbit]]
) -> list[bytes | None]:
    """`_dig` for many grids at once, with a bulk solver. None where it gave up."""
    givens = rows_of(solutions, blank.geometry).copy()
    turns = np.empty(givens.shape, np.intp)
    for own, order in zip(turns, orders, strict=True):
        cells = [cell for orbit in order for cell in orbit]
        own[cells] = [turn for turn, orbit in enumerate(order) for _ in orbit]
    digging = np.arange(len(givens))

    def batch_of(rows: NDArray[np.uint8]) -> Batch:
        return Batch(blank.geometry, blank.rules, rows, [None] * len(rows))

    for turn in range(len(orders[0])):
        fewer = (givens * (turns != turn))[digging]
        found = bulk_calls.search(solver, batch_of(fewer), 2, inf)
        ended = found.endings != Ending.OPEN
        digging, fewer = digging[ended], fewer[ended]
        if not len(digging):
            break
        found, origin = bulk_calls.without_open(found), Origin(None, solver.name)
        for like, positions, _ in judge(batch_of(fewer), found, origin).groups:
            if like.status is Status.UNIQUE:
                givens[digging[positions]] = fewer[positions]
            elif like.status is not Status.MULTIPLE:
                lost = f"a grid with fewer givens has no solution (backend {solver.name})"
                raise BackendError(like.error or lost)
    dug = {at: givens[at].tobytes() for at in digging.tolist()}
    return [dug.get(at) for at in range(len(givens))]
