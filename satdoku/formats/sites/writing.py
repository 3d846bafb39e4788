"""What the writers of links share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import dist

from satdoku.errors import InputError
from satdoku.formats.sites.draft import split_by_region
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.houses import Boxes
from satdoku.rules.layouts import Jigsaw
from satdoku.rules.logic import And, Given, Or
from satdoku.rules.marks import Extreme, NoDots
from satdoku.rules.sums import EqualSums
from satdoku.variants import RULES

Pairs = set[tuple[int, int]]


class Unwritable(Exception):
    """Its text is what the target has no place for."""

    @classmethod
    def rules(cls, rules: Iterable[Rule]) -> "Unwritable":
        *names, last = dict.fromkeys(rule.describe() for rule in rules)
        if len(names) > 5:
            names, last = names[:5], f"{len(names) - 4} more clues"
        return cls(f"{', '.join(names)} and {last}" if names else last)


def without_formulas(puzzle: Puzzle) -> Puzzle:
    """For a target whose own solver would work on what is left without them."""
    if own := [rule for rule in puzzle.rules if rule.has_formula]:
        raise Unwritable.rules(own)
    return puzzle


def require_understood(written: Puzzle) -> Puzzle:
    """What we have written, as read back. A clue that we would doubt in a link is not written."""
    if written.reading.unread:
        raise Unwritable(written.reading.unread[0])
    return written


def is_built_in(rule: Rule) -> bool:
    """A subclass may mean something else than its parent."""
    return type(rule) in RULES


def flattened(rules: Iterable[Rule], geometry: Geometry) -> Iterator[Rule]:
    for rule in rules:
        is_all = isinstance(rule, And) or (isinstance(rule, Or) and len(rule.rules) == 1)
        if is_all and isinstance(rule, And | Or) and is_built_in(rule):
            yield from flattened(rule.parts(geometry), geometry)
        else:
            yield rule


def bare_groups(rule: Rule, geometry: Geometry) -> Sequence[Group] | None:
    """None if the rule says more than where digits differ."""
    return None if any(rule.conditions(geometry)) else rule.groups(geometry)


def split_regions(puzzle: Puzzle) -> tuple[list[Group], list[Rule]]:
    """The groups of the first rule that lays out regions, and all the other rules."""
    rules = list(flattened(puzzle.rules, puzzle.geometry))
    layout = next((rule for kind in (Boxes, Jigsaw) for rule in rules if type(rule) is kind), None)
    regions = [] if layout is None else list(layout.groups(puzzle.geometry))
    return regions, [rule for rule in rules if rule != layout]


def allowed_values(puzzle: Puzzle, rules: Iterable[Rule]) -> list[set[int]]:
    """What each cell's given, its candidates and the rules of the type `given` leave."""
    allowed = [set(puzzle.geometry.values_of(mask)) for mask in puzzle.domains()]
    for rule in rules:
        if type(rule) is Given:
            allowed[puzzle.geometry.parse(rule.cell)] &= set(rule.digits)
    return allowed


def is_square(cells: Iterable[str], geometry: Geometry) -> bool:
    ordered = sorted(geometry.parse_all(cells))
    if len(ordered) != 4 or ordered[-1] not in geometry.grid_cells:
        return False
    return ordered == geometry.moves_from(ordered[0], product((0, 1), (0, 1)))


def is_edge(cells: Sequence[str], geometry: Geometry) -> bool:
    one, other = sorted(geometry.parse_all(cells))
    return other in geometry.grid_cells and other in geometry.neighbours(one)


def nearest(cells: Sequence[str], to: str, geometry: Geometry) -> str:
    places = {name: geometry.position(geometry.parse(name)) for name in (*cells, to)}
    return min(cells, key=lambda name: dist(places[name], places[to]))


def region_line(rule: EqualSums, regions: Sequence[Group], geometry: Geometry) -> list[str] | None:
    """The line that the regions cut into just these parts, if there is one."""
    line = list(chain(*rule.parts))
    try:
        parts = split_by_region(line, regions, geometry)
    except InputError:
        return None
    is_plain = len(set(line)) == len(line) > 1
    return line if is_plain and parts == list(map(list, rule.parts)) else None


def changed_negatives(puzzle: Puzzle, read_back: Puzzle) -> list[Rule]:
    """The rules about unmarked neighbours that the target's own exemptions have changed."""
    rules = [r for r in flattened(puzzle.rules, puzzle.geometry) if isinstance(r, NoDots | Extreme)]
    if not rules:
        return []
    ours, theirs = _allowed_on_edges(puzzle), _allowed_on_edges(read_back)
    changed = {cell for edge in ours if ours[edge] != theirs[edge] for cell in edge}
    is_changed = changed.intersection
    conditions = ((rule, rule.conditions(puzzle.geometry)) for rule in rules)
    blamed: list[Rule] = [r for r, own in conditions if any(is_changed(c.cells) for c in own)]
    return (blamed or [*rules]) if changed else []


def _allowed_on_edges(puzzle: Puzzle) -> dict[tuple[int, ...], Pairs]:
    geometry = puzzle.geometry
    edges = ((a, b) for a in geometry.grid_cells for b in geometry.neighbours(a) if a < b)
    allowed: dict[tuple[int, ...], Pairs] = {
        edge: {(a, b) for a in geometry.values for b in geometry.values} for edge in edges
    }
    for rule in puzzle.rules:
        for group in rule.groups(geometry):
            for edge in filter(allowed.__contains__, product(group, group)):
                allowed[edge] -= {(value, value) for value in geometry.values}
        for cells, accepts, *_ in rule.conditions(geometry):
            if (ends := tuple(sorted(cells))) in allowed:
                step = 1 if ends == cells else -1
                allowed[ends] = {pair for pair in allowed[ends] if accepts(pair[::step])}
    return allowed
