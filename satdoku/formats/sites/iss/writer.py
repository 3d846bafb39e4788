"""Links for Interactive Sudoku Solver (ISS).

A rule is written as its own type where there is one, and else as tables and machines.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, groupby
from string import ascii_uppercase
from typing import NamedTuple
from urllib.parse import quote

from satdoku.formats.sites import writing
from satdoku.formats.sites.iss import clues
from satdoku.formats.sites.iss.arguments import KEY_ALPHABET, iss_name
from satdoku.formats.sites.iss.composites import place_of
from satdoku.formats.sites.iss.items import Item
from satdoku.formats.sites.iss.layout import LARGEST, MOST_CELLS, numbered, tiling_box
from satdoku.formats.sites.iss.machines import encoded, machine_code, machine_for
from satdoku.formats.sites.iss.reader import read
from satdoku.formats.sites.iss.table import QUAD, TYPES
from satdoku.formats.sites.regions import region_numbers
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.geometry import Box, Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.chaos import (
    ChaosArrow,
    ChaosConstruction,
    ChaosCount,
    ConnectedValues,
    label_names,
)
from satdoku.rules.counts import Clone, Contains, Indexer
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw
from satdoku.rules.lines import Between, Whisper
from satdoku.rules.logic import Or
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.marks import Dot
from satdoku.rules.outside import FullRank, NoRankTies, Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine

_SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"
_LARGEST_WEIGHT = 100


class IssGrid(NamedTuple):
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


def link(puzzle: Puzzle) -> str:
    if puzzle.reading.fog is not None:
        raise Unwritable("fog")
    text = "".join(map(_spelled, _items(writing.without_formulas(puzzle))))
    writing.require_understood(read(text, is_one_puzzle=True))
    return f"{_SITE}?q={quote(text, safe='')}"


def _spelled(each: Item) -> str:
    head = "~".join(["." + ("" if each.type == "Given" else each.type), *each.arguments])
    ending = ".End" if each.type in ("And", "Or") else ""
    return head + "".join(map(_spelled, each.children)) + ending


def _items(puzzle: Puzzle) -> Iterator[Item]:
    geometry = puzzle.geometry
    side, values = max(geometry.rows, geometry.columns), geometry.values
    is_too_large = max(side, len(values)) > LARGEST or len(geometry.cells) > MOST_CELLS
    if geometry.holes or is_too_large or values[0] > 1:
        raise Unwritable(geometry.describe())
    rules = list(dict.fromkeys(writing.flattened(puzzle.rules, geometry)))
    # With more values than cells in a row, ISS misses solutions unless the grid is Raw.
    needs_houses = any(isinstance(r, ChaosConstruction | Doppelganger) for r in rules)
    is_raw = not {Rows(), Columns()} <= set(rules) or (len(values) > side and not needs_houses)
    span = "" if values == range(1, side + 1) else geometry.span
    yield item("Shape", geometry, *([span, "Raw"] if is_raw else filter(None, [span])))
    sizes = (rule.region_size(geometry) for rule in rules if type(rule) is ChaosConstruction)
    if (region_size := next(sizes, side)) != side and not is_raw:
        yield item("RegionSize", region_size)
    box = None if is_raw else tiling_box(geometry, region_size)
    if box is not None and Boxes(*box) not in rules:
        box = None
        yield item("NoBoxes")
    names = {geometry.name(c): iss_name(*geometry.position(c)) for c in geometry.grid_cells}
    yield from _extra_cells(geometry, rules, names)
    ranks = [rule for rule in rules if isinstance(rule, FullRank)]
    may_tie = bool(ranks) and ranks[0].may_tie and NoRankTies() not in rules
    target = IssGrid(geometry, names, is_raw, box, region_size, may_tie)
    implied: list[Rule] = [] if is_raw else [Rows(), Columns(), *([Boxes(*box)] if box else [])]
    if target.has_full_lines and (NoRankTies() in rules or may_tie):
        implied.append(NoRankTies())
        yield item("FullRankTies", "any" if may_tie else "none")
    written = {rule: _items_of(rule, target) for rule in rules if rule not in implied}
    if refused := [rule for rule, items in written.items() if items is None]:
        raise Unwritable.rules(refused)
    places = set()
    for each in dict.fromkeys(each for items in written.values() for each in items or ()):
        # A second clue in one place would replace the first, but not from within an And.
        yield Item("And", children=(each,)) if place_of(each) in places else each
        places.add(place_of(each))
    yield from _givens(puzzle, names)


def _givens(puzzle: Puzzle, names: dict[str, str]) -> Iterator[Item]:
    geometry = puzzle.geometry
    stated = [
        (names[geometry.name(cell)], geometry.values_of(mask))
        for cell, mask in enumerate(puzzle.domains())
        if mask != geometry.full_mask
    ]
    if stated and all(values for _, values in stated):
        yield item("Given", *("_".join(map(str, (name, *values))) for name, values in stated))
    elif stated:
        yield Item("Or")


def _extra_cells(geometry: Geometry, rules: list[Rule], names: dict[str, str]) -> Iterator[Item]:
    """Adds their names. ISS has them only in numbered groups, so others are renamed."""
    prefixes: set[str] = set()

    def declared(cells: Sequence[str], width: int = 0) -> Item:
        own = re.fullmatch("V([A-Z]{1,19})[0-9]*", cells[0])
        spare = ("X" * (n // 26) + ascii_uppercase[n % 26] for n in count())
        prefix = next(p for p in chain(own.groups() if own else (), spare) if p not in prefixes)
        prefixes.add(prefix)
        names.update(zip(cells, numbered(f"V{prefix}", len(cells)), strict=True))
        return item("Var", prefix, "", f"{len(cells) // width}x{width}" if width else len(cells))

    for rule in rules:
        if type(rule) is ChaosConstruction:
            names.update({label: label for label in label_names(len(geometry.grid_cells))})
        elif type(rule) is Doppelganger:
            for prefix, cells in ("DGC", rule.rows), ("DGR", rule.columns), ("DGB", rule.boxes):
                names.update(zip(cells, numbered(prefix, len(cells)), strict=True))
    for rule in rules:
        if type(rule) is ConnectedValues and rule.rows:
            cells, widths = list(rule.named_cells()), set(map(len, rule.rows))
            if names.keys().isdisjoint(cells):
                yield declared(cells, widths.pop() if len(widths) == 1 else 0)
    others = [name for name in geometry.extras if name not in names]
    for _, group in groupby(others, lambda name: re.sub("[0-9]|^[^V].*", "", name)):
        yield declared(list(group))


def _items_of(rule: Rule, target: IssGrid, is_nested: bool = False) -> list[Item] | None:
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


def _alternatives(rule: Or, target: IssGrid) -> list[Item] | None:
    children = []
    for alternative in rule.rules:
        rules = writing.flattened([alternative], target.geometry)
        parts = [_items_of(each, target, is_nested=True) for each in rules]
        if None in parts:
            return None
        items = [each for part in parts for each in part or ()]
        # Each in an And of its own, so that none replaces another.
        apart = tuple(Item("And", children=(each,)) for each in items)
        children.append(items[0] if len(items) == 1 else Item("And", children=apart))
    return [Item("Or", children=tuple(children))]


def _condition(condition: Condition, target: IssGrid) -> Item | None:
    values, cells = target.geometry.values, target.named(condition.cells)
    distinct = list(dict.fromkeys(cells))
    if len(distinct) < 2:
        allowed = [value for value in values if condition.accepts([value] * len(cells))]
        if not cells or not allowed:
            return Item("And" if allowed else "Or")
        return item("Given", "_".join(map(str, [target.names[cells[0]], *allowed])))
    if len(cells) == 2:
        bits = [condition.accepts([one, other]) for one in values for other in values]
        number = sum(bit << at for at, bit in enumerate(bits))
        key = "".join(KEY_ALPHABET[number >> at & 63] for at in range(0, len(bits), 6))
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


def _machine(rule: Nfa, target: IssGrid) -> Item | None:
    code = machine_code(rule, target.geometry.values) if all(rule.parts) else None
    cells = _parted(rule.parts)
    return None if code is None else target.item(TYPES.key("nfa"), code, "_", cells=cells)


def _parted(parts: Iterable[Sequence[str]]) -> list[str]:
    return [cell for part in parts for cell in ("-", *part)][1:]


def _about_the_grid(rule: Rule, name: str, target: IssGrid) -> Item | None:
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


def _group(rows: Sequence[Sequence[str]], target: IssGrid) -> str | None:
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


def _clue(rule: Rule, name: str, target: IssGrid, is_nested: bool) -> Item | None:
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


def _outside(rule: Rule, name: str, target: IssGrid) -> Item | None:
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
