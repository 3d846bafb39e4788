"""A variant's rules on a grid that is turned or mirrored, where that is shown to keep them.

No rule is trusted to survive. Its plain test is tabulated before and after, and the tables must
be equal. A test that is too large for that equals nothing.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Condition, Rule
from satdoku.rules.clue import Clue
from satdoku.rules.fields import Setting, as_layout

# For all of one rule's conditions together.
_MOST_ENTRIES = 200_000


def turns(geometry: Geometry) -> Iterator[NDArray[np.intp]]:
    """For each turn or reflection that keeps the grid's shape, the cell that comes to each cell."""
    places = np.array([[-1 if cell is None else cell for cell in row] for row in geometry.places])
    for side, quarters in product((places, places.T), range(4)):
        if np.array_equal((turned := np.rot90(side, quarters)) < 0, places < 0):
            yield np.array([*turned[turned >= 0], *geometry.cells[len(geometry.grid_cells) :]])


def turned_rules(
    puzzle: Puzzle, sources: NDArray[np.intp], is_reversed: bool
) -> tuple[tuple[Rule, ...], Hashable] | None:
    """The moved rules, and all that they demand. `is_reversed` also swaps low digits for high."""
    geometry, moved = puzzle.geometry, sources.argsort().tolist()
    values = geometry.values[::-1] if is_reversed else geometry.values
    rules, demands = list(puzzle.rules), set[Hashable]()
    is_still = not is_reversed and moved == list(geometry.cells)
    for at, rule in enumerate(rules):
        wanted = _demands(rule, geometry, moved, values)
        demands |= wanted
        if isinstance(rule, Clue) and not (rule.is_house or is_still):
            guesses = _guesses(rule, geometry, moved)
            rules[at] = next((x for x in guesses if _demands(x, geometry) == wanted), rule)
            if rules[at] is rule:
                return None
    # The rest stay where they are, and may stand in for each other, as rows do for columns.
    fixed = [rule for rule, old in zip(rules, puzzle.rules, strict=True) if rule is old]
    before = {each for rule in fixed for each in _demands(rule, geometry, moved, values)}
    after = {each for rule in fixed for each in _demands(rule, geometry)}
    return (tuple(rules), frozenset(demands)) if is_still or before == after else None


def _guesses(clue: Clue, geometry: Geometry, moved: list[int]) -> Iterator[Clue]:
    """The clue on its new cells. A side, a direction or a line's number may change as well."""
    choices: dict[str, list[Any]] = {}
    for field in fields(clue):
        value, kind = getattr(clue, field.name), getattr(field.type, "__metadata__", [None])[0]
        if kind is as_layout:
            layout = np.array(value)
            is_cell = np.array([cell is not None for row in geometry.places for cell in row])
            layout[is_cell] = layout[is_cell][np.argsort(moved[: is_cell.sum()])]
            choices[field.name] = [tuple(layout.tolist())]
        elif field.type is Setting:
            choices[field.name] = [value, geometry.rows + 1 - value, geometry.columns + 1 - value]
        elif hasattr(kind, "choices"):
            choices[field.name] = [value, *vars(kind)["choices"]]
    renamed = clue.renamed(lambda name: geometry.name(moved[geometry.parse(name)]))
    cells = {moved[cell] for cell in clue.at(geometry)}
    for chosen in product(*map(dict.fromkeys, choices.values())):
        with suppress(InputError):
            guess = replace(renamed, **dict(zip(choices, chosen, strict=True)))
            guess.validate(geometry)
            if set(guess.at(geometry)) == cells:
                yield guess


def _demands(
    rule: Rule, geometry: Geometry, moved: Sequence[int] = (), values: Sequence[int] = ()
) -> set[Hashable]:
    moved, values = moved or geometry.cells, values or geometry.values
    groups = (frozenset(moved[cell] for cell in group) for group in rule.groups(geometry))
    tests = list(rule.conditions(geometry))
    return {*groups, *(_table(each, moved, values, _MOST_ENTRIES // len(tests)) for each in tests)}


def _table(
    condition: Condition, moved: Sequence[int], values: Sequence[int], most: int
) -> Hashable:
    """Its cells, the prefixes that have one gist, and the answer for each way to end."""
    cells, accepts, gist = [moved[x] for x in condition.cells], condition.accepts, condition.gist
    if gist is None:
        if len(values) ** len(places := sorted(set(cells))) > most:
            return object()
        order, ways = list(map(places.index, cells)), product(values, repeat=len(places))
        return tuple(places), bytes(bool(accepts([way[at] for at in order])) for way in ways)
    prefixes, steps = [[value] for value in values], []
    for _ in cells[1:]:
        firsts: dict[Hashable, int] = {}
        gists = enumerate(map(gist, prefixes))
        steps.append(tuple(-1 if x is None else firsts.setdefault(x, at) for at, x in gists))
        if len(firsts) * len(values) > most:
            return object()
        prefixes = [[*prefixes[at], value] for at in firsts.values() for value in values]
    answers = bytes(bool(accepts(each)) for each in prefixes)
    return tuple(sorted(cells) if condition.any_order else cells), tuple(steps), answers
