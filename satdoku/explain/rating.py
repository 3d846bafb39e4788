"""How hard a puzzle is, from the hardest step that it needs. docs/reasons.md has the scale."""

from collections.abc import Iterable
from math import log2

from satdoku.explain.candidates import Move
from satdoku.explain.techniques.singles import hidden_singles
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.explanation import SOLVER
from satdoku.model.puzzle import Puzzle

_BY_BOXES_ALONE, _BY_HIDDEN_SINGLES_ALONE = 1.0, 1.5
_RATINGS = {
    "naked-single": 2.0,
    "hidden-single": 2.0,
    "clue": 2.2,
    "combinations": 2.4,
    "locked-candidates": 2.6,
    "must-contain": 2.8,
    "naked-pair": 3.0,
    "hidden-pair": 3.1,
    "innies-outies": 3.2,
    "naked-triple": 3.4,
    "hidden-triple": 3.5,
    "naked-quad": 3.7,
    "hidden-quad": 3.8,
    "x-wing": 4.0,
    "swordfish": 4.1,
    "skyscraper": 4.1,
    "two-string-kite": 4.2,
    "jellyfish": 4.2,
    "xy-wing": 4.3,
    "xyz-wing": 4.4,
    "empty-rectangle": 4.5,
    "w-wing": 4.6,
    "finned-fish": 4.7,
    SOLVER: 10.0,
}
_FEW_LEFTOVERS, _MANY_LEFTOVERS = 3, 3.6
SHORTEST_CHAIN, _LONGEST_CHAIN = 5.0, 9.9
# Each with the rating at which it starts.
GRADES = {"easy": 0.0, "medium": 2.5, "hard": 3.4, "expert": 5.0, "extreme": 5.8}


def rating_of(puzzle: Puzzle, moves: Iterable[Move]) -> float:
    """The moves must fill the grid."""
    rating = max(map(rating_of_move, moves), default=0)
    if rating > _RATINGS["naked-single"]:
        return rating
    # People find hidden singles sooner than naked ones, and soonest in a box.
    grid = Worksheet(puzzle)
    if _is_filled_by_hidden_singles(grid, "box"):
        return _BY_BOXES_ALONE
    return _BY_HIDDEN_SINGLES_ALONE if _is_filled_by_hidden_singles(grid, None) else rating


def grade_of(rating: float) -> str:
    return [grade for grade, start in GRADES.items() if start <= rating][-1]


def least_rating(technique: str) -> float:
    return _RATINGS.get(technique, SHORTEST_CHAIN)


def rating_of_move(move: Move) -> float:
    technique, deduction = move
    if technique == "innies-outies" and len(deduction.cells) > _FEW_LEFTOVERS:
        return _MANY_LEFTOVERS
    if technique == "finned-fish":
        return round(_RATINGS[technique] + (deduction.length - 2) / 10, 1)
    if technique in _RATINGS:
        return _RATINGS[technique]
    doublings = max(0.0, log2(deduction.length / 4))
    return min(round(SHORTEST_CHAIN + 1.5 * doublings, 1), _LONGEST_CHAIN)


def _is_filled_by_hidden_singles(grid: Worksheet, kind: str | None) -> bool:
    before = -1
    while before != (before := grid.digits.count(0)):
        for deduction in hidden_singles(grid, kind):
            grid.apply(deduction)
    return not before
