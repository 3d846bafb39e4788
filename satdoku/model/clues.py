"""A puzzle's clues: the rules that are not its houses."""

from collections import Counter
from collections.abc import Iterable

from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule

_HOUSES = ("rows", "columns", "boxes", "subgrid")


def clue_indexes(puzzle: Puzzle) -> list[int]:
    """Their places among the rules."""
    return [at for at, rule in enumerate(puzzle.rules) if rule.name not in _HOUSES]


def cells_of(rule: Rule, geometry: Geometry) -> tuple[int, ...]:
    """Where a clue stands. Empty for a rule about the whole grid."""
    if rule.name in ("outside", "little-killer"):
        return tuple(getattr(rule, "at")(geometry))  # noqa: B009 (no import of the rules)
    names: Iterable[str] = () if rule.name == "no-dots" else getattr(rule, "named_cells", tuple)()
    return geometry.parse_all(names)


def clue_names(puzzle: Puzzle) -> dict[int, str]:
    """By their places among the rules. Those that would share a name also give their cells."""
    geometry = puzzle.geometry
    names = {at: puzzle.rules[at].describe() for at in clue_indexes(puzzle)}
    uses = Counter(names.values())
    for at, name in names.items():
        if uses[name] > 1 and (cells := cells_of(puzzle.rules[at], geometry)):
            names[at] = f"{name} ({' '.join(map(geometry.name, cells))})"
    return names
