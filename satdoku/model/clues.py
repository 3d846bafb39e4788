"""A puzzle's clues, which are the rules that are not its houses, and its named groups."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule, Unit


def clue_indexes(puzzle: Puzzle) -> list[int]:
    """Their places among the rules."""
    return [at for at, rule in enumerate(puzzle.rules) if not rule.is_house]


def in_clues(puzzle: Puzzle) -> Puzzle:
    """With each rule that states several clues, as a formula for each row does, taken apart."""
    clues = tuple(clue for rule in puzzle.rules for clue in rule.single_clues(puzzle.geometry))
    return puzzle if len(clues) == len(puzzle.rules) else replace(puzzle, rules=clues)


def clue_names(puzzle: Puzzle) -> dict[int, str]:
    """By their places among the rules. Those that would share a name also give their cells."""
    geometry = puzzle.geometry
    names = {at: puzzle.rules[at].describe() for at in clue_indexes(puzzle)}
    uses = Counter(names.values())
    for at, name in names.items():
        if uses[name] > 1 and (cells := puzzle.rules[at].at(geometry)):
            names[at] = f"{name} ({' '.join(map(geometry.name, cells))})"
    return names


@lru_cache(maxsize=8)
def units_in(geometry: Geometry, rules: tuple[Rule, ...]) -> tuple[list[Unit], list[list[Unit]]]:
    """All the units, and those of each cell."""
    units = [unit for rule in rules for unit in rule.units(geometry)]
    units_of: list[list[Unit]] = [[] for _ in geometry.cells]
    for unit in units:
        for cell in unit.cells:
            units_of[cell].append(unit)
    return units, units_of


def clashes(puzzle: Puzzle) -> dict[tuple[int, int], Unit]:
    """Each pair of equal givens that must differ, in reading order, with a unit they share."""
    found: dict[tuple[int, int], Unit] = {}
    for unit in units_in(puzzle.geometry, puzzle.rules)[0]:
        holders: dict[int, list[int]] = {}
        for cell in sorted(unit.cells):
            if digit := puzzle.givens[cell]:
                for earlier in holders.setdefault(digit, []):
                    found.setdefault((earlier, cell), unit)
                holders[digit].append(cell)
    return dict(sorted(found.items()))
