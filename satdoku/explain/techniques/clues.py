"""What one variant clue rules out: by itself, with the houses, and through the houses' totals."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from satdoku.explain.boards import board_of
from satdoku.explain.candidates import Deduction
from satdoku.explain.techniques.constraints import Masks, Restriction
from satdoku.explain.techniques.leftovers import Leftover
from satdoku.explain.techniques.worksheet import ClueConditions, Worksheet
from satdoku.model.geometry import digits_of
from satdoku.wording import capitalised, listing

_MOST_SETS_NAMED = 4
_MOST_OPEN_LEFTOVERS = 6

Removals = Sequence[tuple[int, int]]


def clues(grid: Worksheet) -> Iterator[Deduction]:
    for clue in grid.changed_clues():
        yield from _by_conditions(grid, clue)


def _by_conditions(grid: Worksheet, clue: ClueConditions) -> Iterator[Deduction]:
    masks, name = grid.masks.copy(), clue.rule.describe()
    used: dict[int, None] = {}
    narrowing = True
    while narrowing:
        narrowing = False
        for index in clue.indexes:
            grid.check_time()
            cells = dict.fromkeys(grid.conditions.all[index][1].cells)
            narrowed = grid.supported(index, masks)
            if narrowed is None:
                yield Deduction(list(used | cells), f"No digits that are left can satisfy {name}.")
                return
            for cell, mask in narrowed.items():
                masks[cell], narrowing = mask, True
                used |= cells
    if remove := [each for cell in sorted(used) for each in grid.removable([cell], ~masks[cell])]:
        yield grid.elimination(
            list(used),
            f"The digits must satisfy {name}",
            remove,
            needs=[(board_of(clue.cells), -1)],
            rules=[clue.rule],
            again=partial(_by_conditions, grid, clue),
        )


def combinations(grid: Worksheet) -> Iterator[Deduction]:
    for constraint in grid.constraints():
        yield from _deductions(grid, constraint, inside=True)


def must_contain(grid: Worksheet) -> Iterator[Deduction]:
    for constraint in grid.constraints():
        yield from _deductions(grid, constraint, inside=False)


def innies_outies(grid: Worksheet) -> Iterator[Deduction]:
    for leftover in grid.leftovers(_MOST_OPEN_LEFTOVERS):
        yield from _deductions(grid, leftover, inside=None)


def _deductions(
    grid: Worksheet, constraint: Restriction, inside: bool | None
) -> Iterator[Deduction]:
    """In the constraint's own cells, outside them, or either."""
    own = constraint.read(grid.masks)
    if (bans := constraint.bans(own)) is None:
        yield Deduction(constraint.cells, f"{capitalised(failure(constraint))}.")
    elif remove := sorted(
        {
            each
            for cell, mask in bans
            if inside in (None, cell in constraint.cells)
            for each in grid.removable([cell], mask)
        }
    ):
        yield deduction(grid, constraint, own, remove)._replace(
            needs=[(board_of(constraint.cells), -1)],
            units=constraint.houses if isinstance(constraint, Leftover) else (),
            again=lambda: _deductions(grid, constraint, inside) if constraint.widen() else (),
        )


def technique_of(constraint: Restriction, remove: Removals) -> str:
    if isinstance(constraint, Leftover):
        return "innies-outies"
    return "combinations" if all(c in constraint.cells for c, _ in remove) else "must-contain"


def failure(constraint: Restriction) -> str:
    if isinstance(constraint, Leftover):
        return f"{constraint.derivation()}, which no digits that are left can satisfy"
    return f"no digits that are left can satisfy {constraint.rules[0].describe()}"


def deduction(grid: Worksheet, constraint: Restriction, own: Masks, remove: Removals) -> Deduction:
    """Words for what the constraint removes when its cells have the candidates `own`."""
    needed = sorted({digit for cell, digit in remove if cell not in constraint.cells})
    contents = listing(_contained(grid, constraint, own, d) for d in needed) if needed else ""
    if isinstance(constraint, Leftover):
        reason = constraint.derivation() + (contents and f", which needs {contents}")
    else:
        name, sets = constraint.rules[0].describe(), _sets(grid, constraint, own)
        if contents:
            reason = f"{name} {sets and f'holds {sets}, and '}must contain {contents}"
        elif sets:
            reason = f"{name} can only hold {sets}"
        else:
            reason = f"the digits must satisfy {name} without repeating in a house"
    return grid.elimination(constraint.cells, capitalised(reason), remove, rules=constraint.rules)


def _contained(grid: Worksheet, constraint: Restriction, own: Masks, digit: int) -> str:
    holders = {*constraint.holders(own, 1 << digit - 1)} & {*grid.geometry.digit_cells}
    return f"{grid.symbol(digit)} (in {grid.names(sorted(holders), 'or')})"


def _sets(grid: Worksheet, constraint: Restriction, own: Masks) -> str:
    """Such as "{1 2 4} or {1 3 5}", if the clue's digits all differ and it has few such sets."""
    sets = list(islice(constraint.digit_sets(own), _MOST_SETS_NAMED + 1))
    if not 0 < len(sets) <= _MOST_SETS_NAMED:
        return ""
    spelled = (" ".join(map(grid.symbol, each)) for each in sorted(map(list, map(digits_of, sets))))
    return listing((f"{{{each}}}" for each in spelled), "or")
