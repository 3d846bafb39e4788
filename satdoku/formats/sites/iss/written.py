"""Each rule as ISS constraints: its own type where there is one, and else tables and machines."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from satdoku.formats.sites import writing
from satdoku.formats.sites.iss.arguments import KEY_ALPHABET
from satdoku.formats.sites.iss.automata import machine_for
from satdoku.formats.sites.iss.clues import diagonal_from
from satdoku.formats.sites.iss.items import Item
from satdoku.formats.sites.iss.layout import tiling_box
from satdoku.formats.sites.iss.machines import encoded, machine_code
from satdoku.model.geometry import Box, Geometry
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw
from satdoku.rules.lines import Between, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.logic import Or
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.marks import Dot, Flatmates, NoDots
from satdoku.rules.outside import FullRank, Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper

_DOTS = {("difference", 1): "WhiteDot", ("ratio", 2): "BlackDot", ("sum", 5): "V", ("sum", 10): "X"}
_OUTSIDE = {
    "x-sum": "XSum",
    "skyscraper": "Skyscraper",
    "hidden-skyscraper": "HiddenSkyscraper",
    "numbered-room": "NumberedRoom",
}
_ON_CELLS: dict[type[Rule], str] = {
    CountingCircles: "CountingCircles",
    CountDistinct: "CountDistinct",
    Palindrome: "Palindrome",
    Renban: "Renban",
    ValueIndexer: "ValueIndexing",
    Zipper: "Zipper",
}
_LARGEST_WEIGHT = 100


class Target(NamedTuple):
    geometry: Geometry
    # ISS's name for each cell.
    names: dict[str, str]
    is_raw: bool
    # The boxes that ISS will assume.
    box: Box | None
    region_size: int
    ranks_may_tie: bool

    def item(self, type: str, *arguments: object, cells: Iterable[str] = ()) -> Item:
        return item(type, *arguments, *(self.names.get(cell, cell) for cell in cells))

    def named(self, cells: Iterable[int]) -> list[str]:
        return list(map(self.geometry.name, cells))

    @property
    def has_full_lines(self) -> bool:
        geometry = self.geometry
        return not self.is_raw and geometry.rows == geometry.columns == geometry.digit_count


def item(type: str, *arguments: object) -> Item:
    return Item(type, tuple(map(str, arguments)))


def items_of(rule: Rule, target: Target, is_nested: bool = False) -> list[Item] | None:
    """None if ISS cannot hold it."""
    geometry = target.geometry
    if writing.is_built_in(rule):
        if isinstance(rule, Or):
            return _alternatives(rule, target)
        own = None if is_nested else _about_the_grid(rule, target)
        cells = list(getattr(rule, "cells", ()))
        # Within an Or, ISS does not see that a Rellik cage's cells differ, and refuses it.
        is_unfit = is_nested and isinstance(rule, SpecialCage) and rule.kind == "rellik"
        # ISS's own types may count on different cells.
        if (
            own is None
            and not is_unfit
            and (isinstance(rule, Regex) or len(set(cells)) == len(cells))
        ):
            own = _line(rule, target) or _sum(rule, target) or _outside(rule, target)
        if own is not None:
            return [own]
    groups = (target.named(group) for group in rule.groups(geometry) if len(group) > 1)
    items = [target.item("AllDifferent", cells=group) for group in groups]
    for condition in rule.conditions(geometry):
        if (general := _condition(condition, target)) is None:
            return None
        items.append(general)
    return items


def _alternatives(rule: Or, target: Target) -> list[Item] | None:
    children = []
    for alternative in rule.rules:
        rules = writing.flattened([alternative], target.geometry)
        parts = [items_of(each, target, is_nested=True) for each in rules]
        if None in parts:
            return None
        items = [each for part in parts for each in part or ()]
        # Each in an And of its own, so that none replaces another.
        apart = tuple(Item("And", children=(each,)) for each in items)
        children.append(items[0] if len(items) == 1 else Item("And", children=apart))
    return [Item("Or", children=tuple(children))]


def _condition(condition: Condition, target: Target) -> Item | None:
    values, cells = target.geometry.values, target.named(condition.cells)
    distinct = list(dict.fromkeys(cells))
    if len(distinct) < 2:
        allowed = [value for value in values if condition.accepts([value] * len(cells))]
        if not cells or not allowed:
            return Item("And" if allowed else "Or")
        return item("Given", "_".join(map(str, [target.names[cells[0]], *allowed])))
    if len(cells) == 2:
        bits = [condition.accepts([one, other]) for one in values for other in values]
        sixes = (
            sum(bit << at for at, bit in enumerate(bits[s : s + 6])) for s in range(0, len(bits), 6)
        )
        return target.item("Pair", "".join(KEY_ALPHABET[each] for each in sixes), "_", cells=cells)
    if condition.linear and max(map(abs, condition.linear[0])) <= _LARGEST_WEIGHT:
        weights = dict.fromkeys(cells, 0)
        for cell, weight in zip(cells, condition.linear[0], strict=True):
            weights[cell] += weight
        if all(0 < abs(weight) <= _LARGEST_WEIGHT for weight in weights.values()):
            terms = "_".join(map(str, weights.values()))
            return target.item("Sum", f"{condition.linear[1]}_=_{terms}", cells=weights)
    machine = machine_for(condition, cells, values)
    return None if machine is None else _machine(machine, target)


def _machine(rule: Nfa, target: Target) -> Item | None:
    code = machine_code(rule, target.geometry.values) if all(rule.parts) else None
    return None if code is None else target.item("NFA", code, "_", cells=_parted(rule.parts))


def _parted(parts: Iterable[Sequence[str]]) -> list[str]:
    return [cell for part in parts for cell in ("-", *part)][1:]


def _about_the_grid(rule: Rule, target: Target) -> Item | None:
    geometry = target.geometry
    is_usual = geometry.values == range(1, 10)
    match rule:
        case ConnectedValues(digits, size, rows) if (group := _group(rows, target)) is not None:
            return item("ConnectedValues", group, "_".join(map(str, digits)), *filter(None, [size]))
        case _ if target.is_raw:
            return None
        case Diagonal(direction):
            return item("Diagonal", 1 if direction == "rising" else -1)
        case AntiMove(piece) if piece != "taxicab" or geometry.is_plain:
            return item(f"Anti{piece.capitalize()}")
        case BoxPattern(kind, box) if target.has_full_lines and geometry.rows == target.region_size:
            is_same = box == str(tiling_box(geometry, geometry.rows))
            return item("Windoku" if kind == "windoku" else "DisjointSets") if is_same else None
        case Jigsaw() | Boxes() if target.has_full_lines and geometry.rows == target.region_size:
            groups = rule.groups(geometry)
            symbols = {cell: f"{at:x}" for at, group in enumerate(groups) for cell in group}
            is_whole = list(map(len, groups)) == [geometry.rows] * geometry.rows
            return (
                item("Jigsaw", "".join(map(symbols.__getitem__, geometry.grid_cells)))
                if is_whole
                else None
            )
        case NoDots("difference", (1,), ()):
            return item("AntiConsecutive")
        case BandSquares(None | 3) if is_usual:
            return item("GlobalMod" if rule.modulus else "GlobalEntropy")
        case Flatmates():
            return item("DutchFlatmates")
        case ChaosConstruction() if rule.region_size(geometry) == target.region_size:
            return item("ChaosConstruction")
        case Doppelganger() if rule.box == (target.box and str(target.box)):
            return item("Doppelganger")
        case ChaosArrow(cell, arms, 0 | 1) if "CC1" in target.names.values():
            labels = _parted([f"CC{geometry.parse(each) + 1}" for each in arm] for arm in arms)
            return item("ChaosArrow", target.names[cell], rule.offset, *labels)
        case ChaosCount(cell, cells, 0 | 1) if "CC1" in target.names.values():
            labels = [f"CC{geometry.parse(each) + 1}" for each in cells]
            return item("ChaosCount", target.names[cell], rule.offset, *labels)
    return None


def _group(rows: Sequence[Sequence[str]], target: Target) -> str | None:
    """The prefix of the extra cells that are just these, and laid out like them."""
    if not rows:
        return ""
    names = [target.names[cell] for cell in chain(*rows)]
    prefix = names[0].rstrip("0123456789")
    members = [name for name in target.names.values() if name.rstrip("0123456789") == prefix]
    widths = list(map(len, rows))
    is_block = len(set(widths)) == 1 and prefix.startswith("V")
    wraps = {*widths[:-1]} <= {target.geometry.columns} and widths[-1] <= target.geometry.columns
    return prefix if names == members and (is_block or (wraps and prefix != "DGB")) else None


def _line(rule: Rule, target: Target) -> Item | None:
    geometry, on = target.geometry, target.item
    if type(rule) in _ON_CELLS and len(cells := vars(rule)["cells"]) > 1:
        return on(_ON_CELLS[type(rule)], cells=cells)
    match rule:
        case Dot(cells, kind, value) if writing.is_edge(cells, geometry):
            name = "GreaterThan" if value is None else _DOTS.get((kind, value))
            return None if name is None else on(name, cells=cells)
        case Thermometer(cells, False):
            return on("Thermo", cells=cells)
        case Whisper(cells, gap, False):
            return on("Whisper", gap, cells=cells)
        case Between(cells, None) if len(cells) > 2:
            return on("Between", cells=cells)
        case Between(cells, int(gap)) if gap > 0:
            return on("Lockout", gap, cells=cells)
        case BandLine(cells, None) if geometry.values == range(1, 10):
            return on("Entropic", cells=cells)
        case BandLine(cells, int(modulus)):
            return on("Modular", modulus, cells=cells)
        case Regex(cells, pattern):
            return on("Regex", encoded(pattern.encode()), cells=cells)
        case Nfa():
            return _machine(rule, target)
        case Contains(cells, digits, False, ()) if writing.is_square(cells, geometry):
            return item("Quad", target.names[min(cells, key=geometry.parse)], *digits)
        case Contains(cells, digits, exact, ()) if len(digits) <= len(cells):
            kind = "ContainExact" if exact else "ContainAtLeast"
            return on(kind, "_".join(map(str, digits)), cells=cells)
        case Clone(parts, any_order) if any_order or len(parts[0]) == 1:
            return on("SameValues", len(parts), cells=chain(*parts))
        case Indexer(cell, "row" | "column") if target.has_full_lines and geometry.offset == 0:
            return on("Indexing", rule.kind[0].upper(), cells=[cell])
    return None


def _sum(rule: Rule, target: Target) -> Item | None:
    on, is_from_one = target.item, target.geometry.offset == 0
    match rule:
        case Cage(cells, total) if total != 0:
            return on("Cage", total or 0, cells=cells)
        # Where values start at 0, ISS misses solutions of lunchboxes and sandwiches.
        case SpecialCage(cells, "lunchbox", value) if is_from_one:
            return on("Lunchbox", value, cells=cells)
        case SpecialCage(cells, "rellik", value):
            return on("RellikCage", value, cells=cells)
        case SpecialCage(cells, "equality") if len(cells) % 2 == 0:
            return on("EqualityCage", cells=cells)
        case Sum(cells, total, ()):
            return on("Sum", total, cells=cells)
        case Arrow(bulb, cells, double) if set(bulb).isdisjoint(cells):
            if double and bulb[0] != bulb[1]:
                return on("DoubleArrow", cells=[bulb[0], *cells, bulb[1]])
            return on("Arrow", cells=[*bulb, *cells]) if len(bulb) == 1 else None
        case EqualSums(parts) if len(parts) > 1 and len({*chain(*parts)}) == sum(map(len, parts)):
            return on("EqualSum", cells=_parted(parts))
        case SumLine(cells, total, loop) if is_from_one or not loop:
            return on("SumLine", total, cells=[*cells, *["LOOP"] * loop])
    return None


def _outside(rule: Rule, target: Target) -> Item | None:
    geometry = target.geometry

    def two_ended(type: str, side: str, line: int, value: int) -> Item:
        name = f"{'R' if side in ('left', 'right') else 'C'}{line}"
        return item(type, name, *([value, ""] if side in ("left", "top") else ["", value]))

    match rule:
        case LittleKiller(_, _, total) if not target.is_raw:
            cells = rule.at(geometry)
            for start, end in (cells[0], cells[-1]), (cells[-1], cells[0]):
                direction = diagonal_from(*geometry.position(start), geometry)
                own = direction and LittleKiller(geometry.name(start), direction, total)
                if (
                    own
                    and geometry.rows == geometry.columns
                    and start != end == own.at(geometry)[-1]
                ):
                    return target.item("LittleKiller", total, cells=[geometry.name(start)])
        case _ if not target.has_full_lines:
            return None
        case Outside("sandwich", _, line, value) if geometry.offset == 0:
            return item("Sandwich", value, f"{'R' if rule.reads_row else 'C'}{line}")
        case Outside(kind, side, line, value) if kind in _OUTSIDE and value > 0:
            return two_ended(_OUTSIDE[kind], side, line, value)
        case FullRank(side, line, rank, may_tie) if may_tie == target.ranks_may_tie:
            return two_ended("FullRank", side, line, rank)
    return None
