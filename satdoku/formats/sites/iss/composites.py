"""The rules of one ISS constraint, which may hold others."""

from collections.abc import Iterable, Iterator
from functools import partial

from satdoku.errors import InputError
from satdoku.formats.sites.draft import naming
from satdoku.formats.sites.iss import clues, machines, regions
from satdoku.formats.sites.iss.arguments import Setting, cell_of, cells_of, integer, set_bits
from satdoku.formats.sites.iss.items import COMPOSITES, Item, in_force
from satdoku.formats.sites.iss.layout import Layout
from satdoku.rules.base import Rule
from satdoku.rules.logic import MOST_COPIES, And, Or, Replicate, clue_count, moved

READERS = clues.READERS | machines.READERS | regions.READERS


def rules_of(item: Item, setting: Setting) -> list[Rule]:
    own = setting._replace(doubt=lambda why: setting.doubt(f"{item}, which {why}"))
    with naming(str(item)):
        if item.type == "SearchPriority":
            # No rule, but it must not swallow one that has lost its dot.
            integer("".join(item.arguments[:1]))
            cells_of(item.arguments[1:], setting.geometry)
            return []
        if item.type in COMPOSITES:
            found = list(_composite(item, own))
        elif item.type in READERS:
            found = list(READERS[item.type](item.arguments, own))
        else:
            raise InputError("it is about the whole puzzle, and cannot stand inside another")
        if not found and item.type != "Given":
            own.doubt("rules nothing out")
        for rule in found:
            rule.validate(setting.geometry)
    return found


def _composite(item: Item, setting: Setting) -> Iterable[Rule]:
    if len(item.arguments) > (2 if item.type == "Replicate" else 0):
        raise InputError("it has too many arguments")
    if item.type == "Or":
        return [Or([_alternative(child, setting) for child in item.children])]
    children = in_force(item.children, lambda text: setting.doubt(f"holds {text}"))
    parts = [rule for child in children for rule in rules_of(child, setting)]
    if item.type == "Replicate":
        bits, origin, *_ = *item.arguments, "", ""
        return _copies(parts, bits, origin, setting)
    return [And(parts)] if len(parts) > 1 else parts


def _alternative(item: Item, setting: Setting) -> Rule:
    parts = rules_of(item, setting)
    if not parts and item.type not in COMPOSITES:
        # ISS takes some of these for always true, and others for no alternative at all.
        raise InputError(f"{item}: an alternative must rule something out")
    return parts[0] if len(parts) == 1 else And(parts)


def _copies(parts: list[Rule], bits: str, name: str, setting: Setting) -> Iterator[Rule]:
    layout, origin = setting.layout, cell_of(name or "R1C1", setting.geometry)
    prefix, (top, left) = layout.place(origin)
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
    places = (layout.place(target)[1] for target in targets)
    moves = [partial(_move, layout, prefix, row - top, column - left) for row, column in places]
    yield And([moved(part, move) for move in moves for part in parts])


def _move(layout: Layout, prefix: str, down: int, right: int, name: str) -> str:
    if layout.place(name)[0] != prefix or (target := layout.moved(name, down, right)) is None:
        raise InputError(f"a copy of {name} falls outside the cells {prefix}")
    return target
