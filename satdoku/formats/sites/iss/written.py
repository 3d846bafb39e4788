"""Each rule as ISS constraints: its own type where there is one, and else tables and machines."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from satdoku.formats.sites import writing
from satdoku.formats.sites.iss import clues
from satdoku.formats.sites.iss.arguments import KEY_ALPHABET
from satdoku.formats.sites.iss.automata import machine_for
from satdoku.formats.sites.iss.items import Item
from satdoku.formats.sites.iss.layout import tiling_box
from satdoku.formats.sites.iss.machines import encoded, machine_code
from satdoku.formats.sites.iss.table import QUAD, TYPES
from satdoku.formats.sites.regions import region_numbers
from satdoku.model.geometry import Box, Geometry
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.counts import Clone, Contains, Indexer
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw
from satdoku.rules.lines import Between, Whisper
from satdoku.rules.logic import Or
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.marks import Dot
from satdoku.rules.outside import FullRank, Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine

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
        if name := TYPES.key("jigsaw") if type(rule) is Boxes else TYPES.key_of(rule):
            own = None if is_nested else _about_the_grid(rule, name, target)
            if own := own or _clue(rule, name, target, is_nested) or _outside(rule, name, target):
                return [own]
    groups = (target.named(group) for group in rule.groups(geometry) if len(group) > 1)
    items = [target.item(TYPES.key("region"), cells=group) for group in groups]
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
        key = "".join(KEY_ALPHABET[each] for each in sixes)
        return target.item(TYPES.key("pair-table", all_pairs=False), key, "_", cells=cells)
    if condition.linear and max(map(abs, condition.linear[0])) <= _LARGEST_WEIGHT:
        weights = dict.fromkeys(cells, 0)
        for cell, weight in zip(cells, condition.linear[0], strict=True):
            weights[cell] += weight
        if all(0 < abs(weight) <= _LARGEST_WEIGHT for weight in weights.values()):
            terms = "_".join(map(str, weights.values()))
            return target.item(TYPES.key("sum"), f"{condition.linear[1]}_=_{terms}", cells=weights)
    machine = machine_for(condition, cells, values)
    return None if machine is None else _machine(machine, target)


def _machine(rule: Nfa, target: Target) -> Item | None:
    code = machine_code(rule, target.geometry.values) if all(rule.parts) else None
    cells = _parted(rule.parts)
    return None if code is None else target.item(TYPES.key("nfa"), code, "_", cells=cells)


def _parted(parts: Iterable[Sequence[str]]) -> list[str]:
    return [cell for part in parts for cell in ("-", *part)][1:]


def _about_the_grid(rule: Rule, name: str, target: Target) -> Item | None:
    geometry, own = target.geometry, partial(item, name)
    has_full_regions = target.has_full_lines and geometry.rows == target.region_size
    match rule:
        case ConnectedValues(digits, size, rows) if (group := _group(rows, target)) is not None:
            return own(group, "_".join(map(str, digits)), *filter(None, [size]))
        case _ if target.is_raw:
            return None
        case Diagonal(direction):
            return own(1 if direction == "rising" else -1)
        case AntiMove("taxicab") if not geometry.is_plain:
            return None
        case BandSquares() if geometry.values != range(1, 10):
            return None
        case BoxPattern(_, box) if has_full_regions:
            return own() if box == str(tiling_box(geometry, geometry.rows)) else None
        case Jigsaw() | Boxes() if has_full_regions:
            if list(map(len, groups := rule.groups(geometry))) == [geometry.rows] * geometry.rows:
                return own("".join(f"{at:x}" for _, at in sorted(region_numbers(groups).items())))
        case ChaosConstruction() if rule.region_size(geometry) == target.region_size:
            return own()
        case Doppelganger() if rule.box == (target.box and str(target.box)):
            return own()
        case ChaosArrow(cell, arms, 0 | 1) if "CC1" in target.names.values():
            labels = _parted([f"CC{geometry.parse(each) + 1}" for each in arm] for arm in arms)
            return own(target.names[cell], rule.offset, *labels)
        case ChaosCount(cell, cells, 0 | 1) if "CC1" in target.names.values():
            labels = [f"CC{geometry.parse(each) + 1}" for each in cells]
            return own(target.names[cell], rule.offset, *labels)
    return own() if TYPES[name].read is clues.switch else None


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


def _clue(rule: Rule, name: str, target: Target, is_nested: bool) -> Item | None:
    geometry, on, read = target.geometry, partial(target.item, name), TYPES[name].read
    cells, is_from_one = vars(rule).get("cells", ()), geometry.offset == 0
    match rule:
        case Regex(_, pattern):
            return on(encoded(pattern.encode()), cells=cells)
        # ISS's own types may count on different cells.
        case _ if len(set(cells)) < len(cells):
            return None
        case Dot() if writing.is_edge(cells, geometry):
            return on(cells=cells)
        case Between((_, _), None) | Between(_, 0):
            return None
        case BandLine(_, None) if geometry.values != range(1, 10):
            return None
        case Whisper(_, int(value)) | Between(_, int(value)) | BandLine(_, int(value)):
            return on(value, cells=cells)
        case Nfa():
            return _machine(rule, target)
        case Contains(_, digits, False, ()) if writing.is_square(cells, geometry):
            return item(QUAD, target.names[min(cells, key=geometry.parse)], *digits)
        case Contains(_, digits, _, ()) if len(digits) <= len(cells):
            return on("_".join(map(str, digits)), cells=cells)
        case Clone(parts, any_order) if any_order or len(parts[0]) == 1:
            return on(len(parts), cells=chain(*parts))
        case Indexer(cell, "row" | "column") if target.has_full_lines and is_from_one:
            return on(rule.kind[0].upper(), cells=[cell])
        case Cage(_, total) if total != 0:
            return on(total or 0, cells=cells)
        # Where values start at 0, ISS misses solutions of lunchboxes and sandwiches.
        case SpecialCage(_, "lunchbox") if not is_from_one:
            return None
        # Within an Or, ISS does not see that a Rellik cage's cells differ, and refuses it.
        case SpecialCage(_, "rellik") if is_nested:
            return None
        case SpecialCage(_, "equality") if len(cells) % 2:
            return None
        case Sum(_, total, ()):
            return on(total, cells=cells)
        case Arrow(bulb, _, double) if set(bulb).isdisjoint(cells):
            if double and bulb[0] != bulb[1]:
                return on(cells=[bulb[0], *cells, bulb[1]])
            return on(cells=[*bulb, *cells]) if len(bulb) == 1 else None
        case EqualSums(parts) if len(parts) > 1 and len({*chain(*parts)}) == sum(map(len, parts)):
            return on(cells=_parted(parts))
        case SumLine(_, total, loop) if is_from_one or not loop:
            return on(total, cells=[*cells, "LOOP"] if loop else cells)
        case _ if read is clues.with_number:
            return on(vars(rule)[TYPES[name].rule.open_fields[1]], cells=cells)
    return on(cells=cells) if read in (clues.on_line, clues.on_cells) and len(cells) > 1 else None


def _outside(rule: Rule, name: str, target: Target) -> Item | None:
    geometry = target.geometry

    def two_ended(side: str, line: int, value: int) -> Item:
        place = f"{'R' if side in ('left', 'right') else 'C'}{line}"
        return item(name, place, *([value, ""] if side in ("left", "top") else ["", value]))

    match rule:
        case LittleKiller(_, _, total) if not target.is_raw and geometry.rows == geometry.columns:
            cells = rule.at(geometry)
            for start, end in (cells[0], cells[-1]), (cells[-1], cells[0]):
                direction = clues.diagonal_from(*geometry.position(start), geometry)
                own = direction and LittleKiller(geometry.name(start), direction, total)
                if own and start != end == own.at(geometry)[-1]:
                    return target.item(name, total, cells=[geometry.name(start)])
        case _ if not target.has_full_lines:
            return None
        case Outside("sandwich", _, line, value):
            place = f"{'R' if rule.reads_row else 'C'}{line}"
            return item(name, value, place) if geometry.offset == 0 else None
        case Outside(_, side, line, value) if value > 0:
            return two_ended(side, line, value)
        case FullRank(side, line, rank, may_tie) if may_tie == target.ranks_may_tie:
            return two_ended(side, line, rank)
    return None
