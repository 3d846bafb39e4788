"""A hint: the digit that is easiest to reach, with only the steps that it rests on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import inf

from satdoku.explain.boards import board_of, cells_of
from satdoku.explain.candidates import Deduction, Move
from satdoku.explain.passes import Impossible, moves
from satdoku.explain.rating import GRADES, SHORTEST_CHAIN, least_rating, rating_of_move
from satdoku.explain.techniques import FAMILIES, Technique
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.explanation import SOLVER
from satdoku.model.progress import writable_cells
from satdoku.rules.base import Unit
from satdoku.wording import listing

# After the first digit is in reach, so many more eliminations of its grade may show an easier one.
_FURTHER_STEPS = 100
_MOST_DIGITS_TRIED = 8


def hint_moves(
    grid: Worksheet, techniques: Mapping[str, Technique], focus: int | None
) -> Iterator[Move]:
    """As `moves`, up to the first digit. If none is reached, they are all that were found."""
    start, taken = grid.masks.copy(), list[Move]()
    grid.wanted = {
        cell for cell in writable_cells(grid.puzzle) if not grid.digits[cell]
    } or grid.wanted
    try:
        goals = _explore(grid, techniques, taken)
    except (Impossible, TimeoutError):
        grid.reset(start)
        yield from taken
        raise
    if goals:
        plans = _plans(grid, start, taken, goals)
        taken = min(
            plans, key=lambda plan: (plan[-1].deduction.cells[0] != focus, _effort(grid, plan))
        )
    grid.reset(start)
    if goals and taken[-1].technique == SOLVER:
        # A solver needs no help, and which of the steps did help it cannot be told.
        taken = [Move(SOLVER, next(techniques[SOLVER](grid)))]
    if goals:
        grid.passes = len(taken)
    yield from taken


def _explore(
    grid: Worksheet, techniques: Mapping[str, Technique], taken: list[Move]
) -> list[tuple[int, Move]]:
    """Eliminates, and places nothing. Each digit in reach, after how many of `taken` it came."""
    singles = {name: each for name, each in techniques.items() if name in FAMILIES["singles"]}
    others = {name: each for name, each in techniques.items() if name not in singles}
    goals: dict[object, tuple[int, Move]] = {}

    def take(move: Move | None) -> None:
        if move is not None:
            taken.append(move)
            grid.apply(move.deduction)
        for name, technique in singles.items():
            for single in technique(grid):
                if single.cells[0] in grid.wanted:
                    goals.setdefault(
                        (*single.place, *single.units), (len(taken), Move(name, single))
                    )

    # With no technique, this only looks for a contradiction.
    list(moves(grid, {}))
    take(None)
    if goals:
        return list(goals.values())
    for move in moves(grid, others):
        if move.deduction.place:
            return [(0, move)]
        take(move)
        if goals:
            break
    else:
        return []
    list(moves(grid, {}))
    hardest = max(map(rating_of_move, taken))
    ceiling = min(start for start in (*GRADES.values(), inf) if start > hardest)
    further = (
        Move(name, deduction)
        for name, technique in [*others.items()] * 2
        if taken[1:] and least_rating(name) < min(ceiling, SHORTEST_CHAIN)
        for deduction in technique(grid)
    )
    with suppress(TimeoutError):
        for move in islice(further, _FURTHER_STEPS):
            if not move.deduction.remove or 0 in grid.masks:
                break
            if rating_of_move(move) < ceiling:
                take(move)
    return list(goals.values())


def _plans(
    grid: Worksheet, start: Sequence[int], taken: list[Move], goals: list[tuple[int, Move]]
) -> list[list[Move]]:
    """For the most promising goals, the moves that lead to each."""
    traced = sorted((_traced(taken[:count], goal) for count, goal in goals), key=len)
    if not taken:
        return traced
    plans = [_pruned(grid, start, plan) for plan in traced[:_MOST_DIGITS_TRIED]]
    # A clue may seem to rest on much, and yet do all by itself.
    direct = (_replayed(grid, start, plan[-2:]) for plan in traced[_MOST_DIGITS_TRIED:])
    return plans + list(filter(None, direct))


def _traced(taken: Sequence[Move], goal: Move) -> list[Move]:
    """The goal, after the moves that removed something that it needs gone, and so on."""
    plan, wanted = [goal], list(goal.deduction.needs)
    for move in reversed(taken):
        remove = move.deduction.remove
        if any(board >> cell & mask >> d - 1 & 1 for cell, d in remove for board, mask in wanted):
            plan.append(move)
            wanted += move.deduction.needs
    return plan[::-1]


def _pruned(grid: Worksheet, start: Sequence[int], plan: list[Move]) -> list[Move]:
    """A clue may need only some of what its cells have lost, so each move is tried without."""
    for spare in sorted(plan[-2::-1], key=rating_of_move, reverse=True):
        if _replayed(grid, start, fewer := [move for move in plan if move is not spare]):
            plan = fewer
    replayed = _replayed(grid, start, plan)
    assert replayed is not None
    return replayed


def _replayed(grid: Worksheet, start: Sequence[int], plan: Sequence[Move]) -> list[Move] | None:
    """The moves as they are with no others before them. None unless the last one follows."""
    grid.reset(start)
    done: list[Move] = []
    for move in plan:
        deduction: Deduction | None = move.deduction
        if move.deduction.again is not None:
            deduction = next(iter(move.deduction.again()), None)
        elif any(
            grid.masks[cell] & mask
            for board, mask in move.deduction.needs
            for cell in cells_of(board)
            if not grid.digits[cell]
        ):
            deduction = None
        if deduction is not None and move is plan[-1]:
            return [*done, move]
        if deduction is not None and deduction.remove:
            grid.apply(deduction)
            done.append(Move(move.technique, deduction))
    return None


def _effort(grid: Worksheet, plan: Sequence[Move]) -> tuple[float, bool, int, int]:
    """One step of a grade weighs as much as several of the grade below.

    Of singles, the last cell of a house is the easiest, and then a hidden one, soonest in a box.
    """
    *steps, (_, single) = plan
    house = _place_of(grid, single)
    left = len(grid.open_in(house)) if house else len(grid.masks)
    kind = 2 if not single.units else 1 if single.units[0].kind in ("row", "column") else 0
    return sum(rating_of_move(move) ** 3 for move in steps), left > 1, kind, left


def _place_of(grid: Worksheet, deduction: Deduction) -> Unit | None:
    """Its own unit, or else the fullest house of its first cell."""
    around = (unit for cell in deduction.cells[:1] for unit in grid.units_of[cell])
    houses = [unit for unit in around if len(unit.cells) == grid.geometry.digit_count]
    return min(deduction.units or houses, key=lambda unit: len(grid.open_in(unit)), default=None)


def where_to_look(grid: Worksheet, move: Move) -> tuple[str, list[int]]:
    """In words and as cells, in the grid as it is before the move."""
    deduction = move.deduction
    digits = {node.digit for nodes in (deduction.nodes, *deduction.sets) for node in nodes}
    if move.technique in ("xy-wing", "w-wing", "xy-chain"):
        return "the cells with two candidates", cells_of(grid.with_candidates(2))
    if len(digits) == 1:
        (digit,) = digits
        return f"where {grid.symbol(digit)} can go", cells_of(grid.places[digit])
    if deduction.rules and not (deduction.units or deduction.chain or deduction.place):
        return deduction.rules[0].describe(), sorted(deduction.cells)
    if units := deduction.units or list(filter(None, [_place_of(grid, deduction)])):
        area = board_of({cell for unit in units for cell in unit.cells})
        return listing(unit.name for unit in units), cells_of(area)
    return grid.names(deduction.cells), list(deduction.cells)
