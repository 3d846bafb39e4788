"""Setting clues of chosen kinds on a full grid, with few givens. This runs in a worker."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, pairwise, product, zip_longest
from random import Random
from typing import NamedTuple

from satdoku.engine.live import LiveSolver
from satdoku.errors import LimitError
from satdoku.generate.grading import reach_of
from satdoku.generate.pieces import Digger, Piece
from satdoku.generate.recipe import Recipe
from satdoku.model.clues import units_in
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.clue import Clue
from satdoku.rules.sketch import Sketch

_BUDGETS = (2000, 10_000, 50_000)
_MOST_SWAPS = 40


def room_of(clue: Rule, geometry: Geometry) -> frozenset[complex]:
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
    if isinstance(clue, Clue) and clue.path():
        steps = list(pairwise(centres(geometry.parse_all(clue.path()))))
    else:
        steps = [(a, b) for a, b in product(points, points) if b - a in (2, 2j)]
        # The corner in which a cage has its number.
        points += [centres([min(clue.at(geometry))])[0] - 1 - 1j] if steps else []
    return frozenset([*points, *((one + other) / 2 for one, other in steps)])


class _Offer(NamedTuple):
    clue: Rule
    # Its place among the recipe's kinds.
    kind: int
    room: frozenset[complex]
    # The numbers of the rival solutions that break it.
    refutes: set[int]


def _offers(recipe: Recipe, solution: bytes, random: Random) -> list[_Offer]:
    """The kinds take turns, and each offers its larger clues sooner."""
    frame, geometry = recipe.frame, recipe.frame.geometry
    boxes = (u for u in units_in(geometry, frame.rules)[0] if u.kind in ("box", "region"))
    regions = {geometry.name(cell): box.name for box in boxes for cell in box.cells}
    sketch, lists = Sketch(geometry, solution, random, regions), []
    taken = frozenset[complex]().union(*(room_of(rule, geometry) for rule in frame.rules))
    for at, (_, kind, fields) in enumerate(recipe.clues):
        clues = filter(sketch.obeys, dict.fromkeys(kind.proposals(sketch, **fields)))
        offers = [_Offer(clue, at, room_of(clue, geometry), set()) for clue in clues]
        offers = [each for each in offers if each.room and each.room.isdisjoint(taken)]
        lists.append(sorted(offers, key=lambda each: -len(each.room) * random.uniform(0.5, 1)))
    return list(filter(None, chain(*zip_longest(*lists)))) if all(lists) else []


def _packed(offers: Iterable[_Offer]) -> list[_Offer]:
    laid, taken = [], set[complex]()
    for offer in offers:
        if taken.isdisjoint(offer.room):
            laid.append(offer)
            taken |= offer.room
    return laid


def _swapped(laid: list[_Offer], offers: list[_Offer], rivals: set[int]) -> list[_Offer] | None:
    """Another layout that refutes all the rivals, the newest of which this one lets pass."""
    newest, kinds = max(rivals), {each.kind for each in laid}
    for offer in (each for each in offers if newest in each.refutes):
        kept = _packed([offer, *laid])
        loose = rivals.difference(*(each.refutes for each in kept))
        trial = _packed([*kept, *(each for each in offers if each.refutes & loose), *offers])
        if not loose.difference(*(each.refutes for each in trial)) and kinds <= {
            each.kind for each in trial
        }:
            return trial
    return None


def _pinned(
    recipe: Recipe, solution: bytes, offers: list[_Offer], random: Random
) -> tuple[Puzzle, list[_Offer]]:
    """A proper puzzle. Each rival solution is met with other clues, or failing that a given."""
    frame, geometry, laid = recipe.frame, recipe.frame.geometry, _packed(offers)
    givens, rivals = bytearray(frame.givens), list[bytes]()
    while True:
        puzzle = replace(frame, givens=bytes(givens)).with_rules(*(each.clue for each in laid))
        with LiveSolver.load(puzzle, recipe.pair) as solver:
            solver.forbid(solution, puzzle.givens)
            try:
                if (rival := solver.solve((), _BUDGETS[0])) is None:
                    return puzzle, laid
            except LimitError:
                # It differs in every open cell, so any of them may be given.
                rival = None
        if rival is not None and len(rivals) < _MOST_SWAPS:
            for offer in offers:
                if not offer.clue.holds(rival, geometry):
                    offer.refutes.add(len(rivals))
            rivals.append(rival)
            alive = {at for at, grid in enumerate(rivals) if _agrees(grid, givens)}
            if swapped := _swapped(laid, offers, alive):
                laid = swapped
                continue
        differing = [c for c in geometry.cells if (rival or givens)[c] != solution[c]]
        cell = random.choice(differing)
        givens[cell] = solution[cell]


def _agrees(grid: bytes, givens: Sequence[int]) -> bool:
    return all(given in (0, digit) for given, digit in zip(givens, grid, strict=True))


def set_clues(recipe: Recipe, solution: bytes, random: Random) -> Puzzle | None:
    if not (offers := _offers(recipe, solution, random)):
        return None
    puzzle, laid = _pinned(recipe, solution, offers, random)
    while recipe.grade and (cells := reach_of(puzzle, recipe.grade).open_cells):
        cell = random.choice(sorted(cells))
        givens = puzzle.givens[:cell] + solution[cell : cell + 1] + puzzle.givens[cell + 1 :]
        puzzle = replace(puzzle, givens=givens)
    added = [at for at, own in enumerate(recipe.frame.givens) if puzzle.givens[at] != own]
    random.shuffle(added)
    # The commonest kind loses its clues first, so that each kind is left with some.
    laid.sort(key=lambda each: len(each.room))
    kinds = [[each.clue for each in laid if each.kind == at] for at in range(len(recipe.clues))]
    clues = [*filter(None, chain(*zip_longest(*map(reversed, kinds))))][::-1]
    pieces = [*(Piece((cell,)) for cell in added), *(Piece(clues=(clue,)) for clue in clues)]
    digger = Digger(puzzle, solution, recipe.pair, pieces, recipe.grade)
    deque(digger.dig(_BUDGETS), 0)
    puzzle = digger.puzzle
    if not digger.is_minimal or any({*own}.isdisjoint(puzzle.rules) for own in kinds):
        return None
    return puzzle if recipe.grade is None or reach_of(puzzle, recipe.grade).has_grade else None
