"""Which ISS constraints are in force, and the rules of each, which may hold others."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from satdoku.errors import InputError
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.iss import clues
from satdoku.formats.sites.iss.arguments import Scope, integer, set_bits
from satdoku.formats.sites.iss.items import COMPOSITES, Item
from satdoku.formats.sites.iss.layout import CellGroups
from satdoku.formats.sites.iss.table import QUAD, TYPES
from satdoku.rules.base import Rule
from satdoku.rules.logic import MOST_COPIES, And, Or, Replicate, clue_count, moved

_TWO_ENDED = {name for name, row in TYPES.items() if row.read is clues.outside}


def in_force(items: Iterable[Item], doubt: Callable[[str], None]) -> list[Item]:
    """A later clue in the same place replaces the earlier one."""
    latest: dict[object, Item] = {}
    for clue in (clue for item in items for clue in _one_end_each(item)):
        if latest.get(place := place_of(clue), clue) != clue:
            doubt(f"{latest[place]}, which in ISS is replaced by {clue}")
        latest[place] = clue
    return list(latest.values())


def _one_end_each(item: Item) -> list[Item]:
    if item.type in _TWO_ENDED and len(item.arguments) == 3 and all(item.arguments):
        line, near, far = item.arguments
        return [Item(item.type, (line, near)), Item(item.type, (line, "", far))]
    return [item]


def place_of(clue: Item) -> object:
    match clue:
        # ISS tells the squares of Quads apart by their spelling, so r1c1 is not R1C1.
        case Item(kind, (name, *_)) if kind in (QUAD, "Var"):
            return clue.type, name
        case Item("RegionSize" | "FullRankTies"):
            return clue.type
        case Item("LittleKiller" | "Sandwich", (_, start)):
            return clue.type, start.upper()
        case Item(kind, (line, near, *_)) if kind in _TWO_ENDED and any(clue.arguments[1:]):
            return kind, line.upper(), bool(near)
    return clue


def rules_of(item: Item, scope: Scope) -> list[Rule]:
    own = scope._replace(doubt=lambda why: scope.doubt(f"{item}, which {why}"))
    with naming(str(item)):
        if item.type == "SearchPriority":
            # No rule, but it must not swallow one that has lost its dot.
            integer("".join(item.arguments[:1]))
            scope.cells_of(item.arguments[1:])
            return []
        if item.type in COMPOSITES:
            found = list(_composite(item, own))
        elif item.type in TYPES:
            read, template = TYPES[item.type]
            found = list(read(item.arguments, own._replace(rule=template)))
        else:
            raise InputError("it is about the whole puzzle, and cannot stand inside another")
        if not found and item.type != "Given":
            own.doubt("rules nothing out")
        for rule in found:
            rule.validate(scope.geometry)
    return found


def _composite(item: Item, scope: Scope) -> Iterable[Rule]:
    if len(item.arguments) > (2 if item.type == "Replicate" else 0):
        raise InputError("it has too many arguments")
    if item.type == "Or":
        return [Or([_alternative(child, scope) for child in item.children])]
    children = in_force(item.children, lambda text: scope.doubt(f"holds {text}"))
    parts = [rule for child in children for rule in rules_of(child, scope)]
    if item.type == "Replicate":
        bits, origin, *_ = *item.arguments, "", ""
        return _copies(parts, bits, origin, scope)
    return [And(parts)] if len(parts) > 1 else parts


def _alternative(item: Item, scope: Scope) -> Rule:
    parts = rules_of(item, scope)
    if not parts and item.type not in COMPOSITES:
        # ISS takes some of these for always true, and others for no alternative at all.
        raise InputError(f"{item}: an alternative must rule something out")
    return parts[0] if len(parts) == 1 else And(parts)


def _copies(parts: list[Rule], bits: str, name: str, scope: Scope) -> Iterator[Rule]:
    layout, origin = scope.layout, scope.cell_of(name or "R1C1")
    prefix, (top, left) = layout.places[origin]
    cells = layout.cells_of(prefix)
    following, offsets = cells[cells.index(origin) :], set_bits(bits)
    if offsets and offsets[-1] >= len(following):
        raise InputError(f"a target lies outside the cells that {origin} is one of")
    targets = [following[offset] for offset in offsets]
    if not parts or not targets:
        return
    whole = Replicate(parts, targets, origin)
    if not prefix:
        yield whole
        return
    if clue_count(whole) > MOST_COPIES:
        raise InputError(f"it makes more than {MOST_COPIES:,} clues")
    # A geometry gives extra cells no position, so these copies are made here.
    places = (layout.places[target][1] for target in targets)
    moves = [partial(_move, layout, prefix, row - top, column - left) for row, column in places]
    yield And([moved(part, move) for move in moves for part in parts])


def _move(layout: CellGroups, prefix: str, down: int, right: int, name: str) -> str:
    if layout.places[name][0] != prefix or (target := layout.moved(name, down, right)) is None:
        raise InputError(f"a copy of {name} falls outside the cells {prefix}")
    return target
