"""Links for Interactive Sudoku Solver (ISS): the shape, the houses and the extra cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from string import ascii_uppercase
from urllib.parse import quote

from satdoku.formats.sites import writing
from satdoku.formats.sites.iss.arguments import iss_name
from satdoku.formats.sites.iss.composites import place_of
from satdoku.formats.sites.iss.items import Item
from satdoku.formats.sites.iss.layout import LARGEST, MOST_CELLS, numbered, tiling_box
from satdoku.formats.sites.iss.reader import read
from satdoku.formats.sites.iss.written import Target, item, items_of
from satdoku.formats.sites.writing import Unwritable
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.chaos import ChaosConstruction, ConnectedValues, label_names
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.outside import FullRank, NoRankTies

_SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"


def link(puzzle: Puzzle) -> str:
    if puzzle.reading.fog is not None:
        raise Unwritable("fog")
    text = "".join(map(_spelled, _items(puzzle)))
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
    target = Target(geometry, names, is_raw, box, region_size, may_tie)
    implied: list[Rule] = [] if is_raw else [Rows(), Columns(), *([Boxes(*box)] if box else [])]
    if target.has_full_lines and (NoRankTies() in rules or may_tie):
        implied.append(NoRankTies())
        yield item("FullRankTies", "any" if may_tie else "none")
    written = {rule: items_of(rule, target) for rule in rules if rule not in implied}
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


def _extra_cells(
    geometry: Geometry, rules: Sequence[Rule], names: dict[str, str]
) -> Iterator[Item]:
    """Adds their names. ISS has them only in numbered groups, so others are renamed."""
    prefixes: set[str] = set()

    def declared(cells: Sequence[str], width: int = 0) -> Item:
        own = re.fullmatch("V([A-Z]{1,19})[0-9]*", cells[0])
        spare = ("X" * (n // 26) + ascii_uppercase[n % 26] for n in count())
        prefix = (
            own[1]
            if own and own[1] not in prefixes
            else next(p for p in spare if p not in prefixes)
        )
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
