"""Applying the techniques, simplest first."""

from collections.abc import Iterator, Mapping

from satdoku.explain.candidates import Move, written
from satdoku.explain.rating import (
    GRADES,
    SHORTEST_CHAIN,
    grade_of,
    least_rating,
    rating_of,
    rating_of_move,
)
from satdoku.explain.techniques import FAMILIES, TECHNIQUES, Technique
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.clues import clashes
from satdoku.model.puzzle import Puzzle

# Up to this many digits a pass ends at its first elimination, so that no needless ones are shown.
# On larger grids, starting again after each would take too long.
_LARGEST_STEPWISE = 16


class Impossible(Exception):
    """Its message is the contradiction, in a sentence."""


def worksheet(puzzle: Puzzle, techniques: Mapping[str, Technique], deadline: float) -> Worksheet:
    grid = Worksheet(puzzle, deadline)
    grid.chosen = techniques.keys()
    grid.skips_none = all(a == b for a, b in zip(techniques, TECHNIQUES, strict=False))
    grid.takes_all = techniques.keys().isdisjoint(FAMILIES["singles"])
    return grid


def moves(
    grid: Worksheet, techniques: Mapping[str, Technique], focus: int | None = None
) -> Iterator[Move]:
    """A pass applies the simplest technique that finds anything. The caller updates the grid."""
    for (one, other), unit in clashes(grid.puzzle).items():
        symbol = grid.symbol(grid.digits[one])
        raise Impossible(f"{grid.names([one, other])} are both {symbol}, in {unit.name}.")
    is_large = grid.geometry.digit_count > _LARGEST_STEPWISE
    while True:
        if contradiction := grid.contradiction():
            raise Impossible(contradiction)
        if 0 not in grid.digits:
            return
        grid.check_time()
        if focus is not None and (direct := _single_for(focus, grid, techniques)):
            grid.passes += 1
            yield direct
            continue
        for name, technique in techniques.items():
            used = False
            for deduction in technique(grid):
                if not (deduction.place or deduction.remove):
                    raise Impossible(written(deduction.sentence))
                if not used:
                    used, grid.passes = True, grid.passes + 1
                move = Move(deduction.shape or name, deduction)
                goes_on = grid.takes_all or (is_large and least_rating(name) < SHORTEST_CHAIN)
                if deduction.remove and not goes_on:
                    yield _or_shorter_chain(move, grid, techniques)
                    break
                yield move
                grid.check_time()
                if focus is not None and grid.masks[focus].bit_count() == 1:
                    break
            if used:
                break
        else:
            return


def grade_alone(puzzle: Puzzle, deadline: float) -> str:
    """Of a unique puzzle. One step of the highest grade settles it, which spares the slowest."""
    grid, taken = worksheet(puzzle, TECHNIQUES, deadline), []
    *_, highest = GRADES
    for move in moves(grid, TECHNIQUES):
        if rating_of_move(move) >= GRADES[highest]:
            break
        grid.apply(move.deduction)
        taken.append(move)
    return highest if 0 in grid.digits else grade_of(rating_of(puzzle, taken))


def _or_shorter_chain(move: Move, grid: Worksheet, techniques: Mapping[str, Technique]) -> Move:
    """In a variant a forcing chain may be far shorter than a named one, as through a clue."""
    is_named_chain = least_rating(move.technique) == SHORTEST_CHAIN and move.technique != "chain"
    is_long = is_named_chain and rating_of_move(move) > SHORTEST_CHAIN
    if is_long and not grid.puzzle.is_classic and "chain" in techniques:
        forcing = (Move("chain", each) for each in techniques["chain"](grid))
        move = min([move, *forcing], key=rating_of_move)
    if move.technique == "chain":
        grid.longest_chain = max(grid.longest_chain, move.deduction.length)
    return move


def _single_for(cell: int, grid: Worksheet, techniques: Mapping[str, Technique]) -> Move | None:
    """The single that settles the cell asked about, which goes before any other step."""
    found = None
    for name in FAMILIES["singles"]:
        for deduction in techniques[name](grid) if name in techniques else ():
            if found is None and deduction.place[0][0] == cell:
                found = Move(name, deduction)
    # The singles that were passed over are still to be placed.
    grid.touched = (1 << len(grid.units)) - 1
    return found
