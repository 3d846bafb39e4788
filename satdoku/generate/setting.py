"""Setting clues of chosen kinds on a full grid, with few givens. This runs in a worker."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, product, zip_longest
from math import inf
from random import Random
from typing import NamedTuple, TypeVar

from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.generate.grading import reach_of
from satdoku.generate.pieces import Digger, Piece, blanked
from satdoku.generate.recipe import Recipe
from satdoku.model.clues import units_in
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.clue import Clue
from satdoku.rules.sketch import Sketch

T = TypeVar("T")

# Conflicts for a question at its first asking.
_FIRST_BUDGET = 4000
# For each step of patience: conflicts in all for undecided questions, and exchanges of clues.
_CONFLICTS, _SWAPS = 12_000, 20
_MOST_PATIENCE, _CLAUSES_FOR_ONE_STEP = 8, 70_000


def _patience(recipe: Recipe, puzzle: Puzzle) -> int:
    """More of it gives fewer givens. A small formula affords more, since its steps are quick."""
    clauses = recipe.pair.encoder.load().estimate(puzzle).clauses
    return min(max(_CLAUSES_FOR_ONE_STEP // max(clauses, 1), 1), _MOST_PATIENCE)


def _room_of(clue: Rule, geometry: Geometry) -> frozenset[complex]:
    """The points that its drawing covers. A cell's centre is at 2 * row + 2j * column."""

    def centres(cells: Iterable[int]) -> list[complex]:
        return [2 * complex(*geometry.position(c)) for c in cells if c in geometry.grid_cells]

    if not (points := centres(clue.at(geometry))):
        return frozenset()
    match clue.drawn:
        case "between":
            return frozenset([sum(points) / len(points)])
        case "before":
            # On a single cell it would be a given in disguise.
            return frozenset(2 * points[0] - second for second in points[1:2])
        case "around":
            return frozenset(point + step for point in points for step in (0, 1, -1, 1j, -1j))
        case "under":
            # Off the lattice, it meets only its like.
            return frozenset(point + 0.1 for point in points)
    path = centres(geometry.parse_all(clue.path())) if isinstance(clue, Clue) else []
    steps = [(a, b) for a, b in pairwise(path or points) if abs(b - a) < 3]
    if steps and not path:
        # A cage has its inner edges too, and the corner with its number.
        steps += [(a, b) for a, b in product(points, points) if b - a in (2, 2j)]
        points.append(centres([min(clue.at(geometry))])[0] - 1 - 1j)
    return frozenset([*points, *((one + other) / 2 for one, other in steps)])


class _Offer(NamedTuple):
    clue: Rule
    # Its place among the recipe's kinds.
    kind: int
    room: frozenset[complex]
    # The rival solutions that break it.
    refutes: set[bytes]


def _offers(recipe: Recipe, solution: bytes, random: Random) -> list[_Offer]:
    """The kinds take turns, and each offers its larger clues sooner."""
    frame, geometry = recipe.frame, recipe.frame.geometry
    boxes = (u for u in units_in(geometry, frame.rules)[0] if u.kind in ("box", "region"))
    regions = {geometry.name(cell): box.name for box in boxes for cell in box.cells}
    sketch, lists = Sketch(geometry, solution, random, regions), []
    taken = frozenset[complex]().union(*(_room_of(rule, geometry) for rule in frame.rules))
    for at, (_, kind, fields) in enumerate(recipe.clues):
        clues = filter(sketch.obeys, dict.fromkeys(kind.proposals(sketch, **fields)))
        offers = [_Offer(clue, at, _room_of(clue, geometry), set()) for clue in clues]
        offers = [each for each in offers if each.room and each.room.isdisjoint(taken)]
        lists.append(sorted(offers, key=lambda each: random.expovariate(len(each.room) ** 3)))
    return _by_turns(lists) if all(lists) else []


def _by_turns(lists: Iterable[list[T]]) -> list[T]:
    return [each for turn in zip_longest(*lists) for each in turn if each is not None]


def _packed(offers: Iterable[_Offer]) -> list[_Offer]:
    laid, taken = [], set[complex]()
    for offer in offers:
        if taken.isdisjoint(offer.room):
            laid.append(offer)
            taken |= offer.room
    return laid


def _swapped(laid: list[_Offer], offers: list[_Offer], rivals: list[bytes]) -> list[_Offer] | None:
    """Another layout of the same kinds that refutes all the rivals, and so the newest too."""
    for offer in (each for each in offers if rivals[-1] in each.refutes):
        kept = _packed([offer, *laid])
        loose = set(rivals).difference(*(each.refutes for each in kept))
        trial = _packed([*kept, *(each for each in offers if each.refutes & loose), *offers])
        has_kinds = {each.kind for each in laid} <= {each.kind for each in trial}
        if has_kinds and not loose.difference(*(each.refutes for each in trial)):
            return trial
    return None


def _pinned(
    recipe: Recipe, solution: bytes, offers: list[_Offer], random: Random
) -> tuple[Puzzle, list[_Offer]]:
    """A proper puzzle. Each rival solution is met with other clues, or failing that a given."""
    start, laid, rivals = recipe.frame, _packed(offers), list[bytes]()
    swaps = _SWAPS * _patience(recipe, start.with_rules(*(each.clue for each in laid)))
    while True:
        puzzle = start.with_rules(*(each.clue for each in laid))
        with LiveSolver.load(puzzle, recipe.pair) as solver:
            solver.forbid(solution, puzzle.givens)
            try:
                rival = solver.solve((), _FIRST_BUDGET)
            except LimitError:
                start = _with_givens(start, solution, start.givens, random, start.size // 3 + 1)
                continue
        if rival is None:
            return puzzle, laid
        rivals = [*(grid for grid in rivals if _agrees(grid, start.givens)), rival]
        for offer in offers:
            if not offer.clue.holds(rival, puzzle.geometry):
                offer.refutes.add(rival)
        if swaps and (swapped := _swapped(laid, offers, rivals)):
            laid, swaps = swapped, swaps - 1
        else:
            start = _with_givens(start, solution, rival, random)


def _agrees(grid: bytes, givens: bytes) -> bool:
    return all(given in (0, digit) for given, digit in zip(givens, grid, strict=True))


def _with_givens(
    puzzle: Puzzle, solution: bytes, other: bytes, random: Random, most: int = 1
) -> Puzzle:
    """With some digits of the solution that the other grid lacks."""
    lacking = [cell for cell, digit in enumerate(solution) if other[cell] != digit]
    givens = bytearray(puzzle.givens)
    for cell in random.choices(lacking, k=most) if lacking else ():
        givens[cell] = solution[cell]
    return replace(puzzle, givens=bytes(givens))


def set_clues(recipe: Recipe, solution: bytes, random: Random) -> Puzzle | None:
    """None if this grid does not give a puzzle that needs every kind, or has the grade."""
    if not (offers := _offers(recipe, solution, random)):
        return None
    puzzle, laid = _pinned(recipe, solution, offers, random)
    grade = None if recipe.minimal else recipe.grade
    while grade and (cells := reach_of(puzzle, grade).open_cells):
        puzzle = _with_givens(puzzle, solution, blanked(solution, [tuple(cells)]), random)
    # Small clues and those of the commonest kind go first, so that each kind is left with some.
    laid.sort(key=lambda each: -len(each.room))
    kinds = [[each.clue for each in laid if each.kind == at] for at in range(len(recipe.clues))]
    puzzle = _dug(recipe._replace(grade=grade), puzzle, solution, _by_turns(kinds)[::-1], random)
    has_kinds = not any(set(puzzle.rules).isdisjoint(own) for own in kinds)
    has_grade = recipe.grade is None or reach_of(puzzle, recipe.grade).has_grade
    return puzzle if has_kinds and has_grade else None


def _dug(
    recipe: Recipe, puzzle: Puzzle, solution: bytes, order: list[Rule], random: Random
) -> Puzzle:
    """With nothing to spare. Givens go first, unless that makes the questions too hard."""

    def givens() -> list[Piece]:
        added = [at for at, own in enumerate(recipe.frame.givens) if puzzle.givens[at] != own]
        return [Piece((cell,)) for cell in random.sample(added, len(added))]

    # Of very many clues most can go, and several at once is quicker.
    size, is_hard, most = puzzle.size, False, _CONFLICTS * _patience(recipe, puzzle)
    if starts := range(0, len(order) - 4 * size, size):
        lots = [Piece(clues=tuple(order[at : at + size])) for at in starts]
        digger = Digger(puzzle, solution, recipe.pair, givens() + lots, recipe.grade)
        *_, puzzle = digger.sweep(_FIRST_BUDGET)
    for _ in range(size):
        clues = [Piece(clues=(clue,)) for clue in order if clue in puzzle.rules]
        pieces = clues + givens() if is_hard else givens() + clues
        digger = Digger(puzzle, solution, recipe.pair, pieces, recipe.grade)
        for _ in digger.dig((_FIRST_BUDGET, most)):
            if sum(spent for spent in digger.pieces.values() if spent < inf) >= most:
                break
        if digger.is_minimal:
            return digger.puzzle
        puzzle = _with_givens(digger.puzzle, solution, digger.puzzle.givens, random, size)
        is_hard = True
    raise LimitError("a puzzle with nothing to spare is too hard to decide; try a smaller grid")
