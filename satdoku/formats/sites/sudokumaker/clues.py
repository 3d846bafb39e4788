"""Reading the entries of a SudokuMaker puzzle's constraints that are rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise, product, zip_longest
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Names, box_tiling, counted_digits, naming, number, once_each
from satdoku.formats.sites.json_documents import as_list
from satdoku.formats.sites.sudokumaker.entries import (
    Element,
    corner_at,
    edge_at,
    flag,
    outside_at,
    required,
    set_at,
)
from satdoku.formats.sites.sudokumaker.table import (
    DIFFERENCE,
    EDGE_KINDS,
    NONCONSECUTIVE,
    OVERRIDES,
    RATIO,
    TYPES,
    XV,
)
from satdoku.model.geometry import Geometry, Position
from satdoku.rules.bands import SQUARE_CELLS, BandLine, BandSquares, SetLine, SetSquares, band_sets
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.counts import Clone, Contains
from satdoku.rules.houses import Columns, Rows
from satdoku.rules.layouts import BoxPattern, Region
from satdoku.rules.lines import Thermometer, Whisper
from satdoku.rules.marks import Dot, NoDots
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, Arrow, DiagonalXSum, EqualSums, LittleKiller, Sum


def rules_of(entry: Element) -> Iterable[Rule]:
    rule, fields = entry.rule, TYPES[entry.type].fields
    if rule.name in _IRREGULAR:
        return _IRREGULAR[rule.name](entry)
    if fields == "lines":
        return map(rule, entry.lines(2))
    if rule.open_fields == ["cell"]:
        return map(rule, entry.cells())
    if fields == "cells":
        return [rule(entry.cells())] if entry.cells() else []
    return [rule()]


def _rows_and_columns(entry: Element) -> Iterator[Rule]:
    geometry = entry.geometry
    if entry.fields.get("areas") is None:
        yield from (Rows(), Columns())
    elif not entry.items("areas"):
        entry.doubt((), "applies to no area")
    for area in entry.objects("areas", "x y width height"):
        left, top, width, height = (
            number(required(area, key)) for key in ("x", "y", "width", "height")
        )
        corners = (top, left), (top + height - 1, left + width - 1)
        if min(width, height) < 1 or not all(geometry.contains(*each) for each in corners):
            raise InputError(f"the area {brief(area)} is not within the {geometry} grid")
        rows = [geometry.block(top + step, left, 1, width) for step in range(height)]
        for house in chain(rows, zip(*rows, strict=True)):
            yield Region(list(map(geometry.name, house)))


def _disjoint_groups(entry: Element) -> Iterator[Rule]:
    geometry, regions = entry.geometry, entry.regions()
    if geometry.is_plain and (box := box_tiling(regions, geometry)):
        yield BoxPattern("disjoint", str(box))
        return
    for cells in zip_longest(*regions):
        yield Region([geometry.name(cell) for cell in cells if cell is not None])


def _sets(entry: Element) -> list[list[int]]:
    if not (sets := sorted(set_at(each, entry.geometry) for each in entry.items("groups"))):
        entry.doubt((), "has no sets of digits")
    return sets


def _set_squares(entry: Element) -> Iterator[Rule]:
    geometry, sets = entry.geometry, _sets(entry)
    if len(sets) > SQUARE_CELLS and sorted(chain(*sets)) != list(geometry.values):
        entry.doubt((), "has digits in no set or in two")
    if sets == band_sets(geometry, None):
        yield BandSquares()
    elif len(sets) in (2, 3, 4) and sets == band_sets(geometry, len(sets)):
        yield BandSquares(len(sets))
    elif sets:
        yield SetSquares(sets)


def _set_lines(entry: Element) -> Iterator[Rule]:
    """Entropic and modular lines get their own rule, for which other programs have a name."""
    geometry, sets = entry.geometry, _sets(entry)
    for line in entry.lines(1):
        if len(line) > 1 and sets == band_sets(geometry, None):
            yield BandLine(line)
        elif len(line) > 1 and len(sets) > 1 and sets == band_sets(geometry, len(sets)):
            yield BandLine(line, len(sets))
        elif sets:
            yield SetLine(line, sets)


def _extremes(entry: Element) -> Iterator[Rule]:
    geometry, marked = entry.geometry, entry.cells()
    for cell in marked:
        around = map(geometry.name, geometry.neighbours(geometry.parse(cell)))
        yield entry.rule(cell, [other for other in around if other in marked])


def _thermometers(entry: Element) -> Iterator[Rule]:
    slow = flag(entry.fields, "slow")
    return (Thermometer(line, slow) for line in entry.lines(2, "thermometers"))


def _cages(entry: Element) -> Iterator[Rule]:
    for cage in entry.objects("cages", "cells value"):
        yield Cage(entry.names(cage.get("cells")), number(cage.get("value") or 0) or None)


def _clones(entry: Element) -> Iterator[Rule]:
    return (Clone([[cell] for cell in group]) for group in entry.lines(2, "groups"))


def _contents(entry: Element) -> Iterator[Rule]:
    """An entry has look-and-say cages, or else quadruples."""
    for cage in entry.objects("cages", "cells value"):
        cells = entry.names(cage.get("cells"))
        if cage.get("value"):
            yield counted_digits(cells, str(cage["value"]))
        else:
            entry.doubt(cells)
    for clue in entry.objects("clues", "corner digits"):
        cells = corner_at(required(clue, "corner"), entry.geometry)
        if digits := as_list(clue.get("digits")):
            yield Contains(cells, list(map(number, digits)))
        else:
            entry.doubt(cells)


def _betweens(entry: Element) -> Iterable[Rule]:
    if "lockout" in entry.rule.fixed:
        return map(entry.rule, entry.lines(3))
    return (entry.rule(line, entry.geometry.digit_count // 2) for line in entry.lines(2))


def _arrows(entry: Element) -> Iterator[Rule]:
    """An entry has the lines of double arrows, or else bulbs."""
    yield from (entry.rule([line[0], line[-1]], line[1:-1]) for line in entry.lines(3))
    for clue in entry.objects("bulbsWithArrows", "bulbCells arrows"):
        bulb = sorted(entry.names(clue.get("bulbCells")), key=entry.geometry.parse)
        for line in list(map(entry.names, as_list(clue.get("arrows")))) or [[]]:
            if line and line[0] not in bulb:
                raise InputError(f"the line from {line[0]} does not start in its bulb")
            if len(line) > 1:
                yield Arrow(bulb, line[1:])
            else:
                entry.doubt(bulb)


def _joined(lists: Iterable[Names]) -> list[list[str]]:
    """Lists that share a cell become one."""
    joined: list[list[str]] = []
    for cells in lists:
        touching = [each for each in joined if not set(cells).isdisjoint(each)]
        place = joined.index(touching[0]) if touching else len(joined)
        joined = [each for each in joined if each not in touching]
        joined.insert(place, once_each([*chain(*touching), *cells]))
    return joined


def _whispers(entry: Element) -> Iterator[Rule]:
    stated = entry.fields.get("minDifference")
    gap = 5 if stated is None else number(stated)
    for line in entry.lines(2):
        if gap > 0:
            yield Whisper(line, gap)
        else:
            entry.doubt(line, "has no gap above 0")


def _region_sums(entry: Element) -> Iterator[Rule]:
    lines, name = list(entry.lines(2)), entry.geometry.name
    region_of = {name(cell): region for region in entry.regions() for cell in region}
    if stray := [cell for cell in chain(*lines) if cell not in region_of]:
        raise InputError(f"{stray[0]} lies in no region")
    steps = {step for line in lines for step in pairwise(line)}
    whole_regions = flag(entry.fields, "singleRegionTotals")
    for cells in _joined(lines):
        links = [
            (one, other)
            for one, other in product(cells, cells)
            if region_of[one] is region_of[other]
            and (whole_regions or one == other or (one, other) in steps)
        ]
        yield EqualSums(_joined(links))


def _outside(entry: Element) -> Iterator[Rule]:
    geometry, kind = entry.geometry, str(entry.rule.fixed.get("kind", entry.rule.name))
    for clue in entry.objects("clues", "outerCell value diagonal"):
        row, column = place = outside_at(required(clue, "outerCell"), geometry)
        where = [f"r{row + 1}c{column + 1}"]
        if clue.get("value") is None:
            entry.doubt(where)
            continue
        rule = _clue(kind, place, clue.get("diagonal"), number(clue["value"]), geometry)
        cells, value = list(map(geometry.name, rule.at(geometry))), number(clue["value"])
        is_short = len(cells) < geometry.digit_count
        if kind == "sandwich" and is_short and Rows() in entry.draft.rules:
            # Both crusts must be there, though the line has no room for every digit.
            yield Contains(cells, [geometry.values[0], geometry.values[-1]])
            yield SpecialCage(cells, "lunchbox", value)
        elif kind != "sandwich" and value == 0 < geometry.values[0]:
            entry.doubt(where, "is 0, which no digits from 1 can meet")
            yield Sum(cells, 0)
        else:
            yield rule


def _clue(
    kind: str, place: Position, slope: object, value: int, geometry: Geometry
) -> Outside | LittleKiller | DiagonalXSum:
    if kind == "little-killer" or slope:
        if kind not in ("little-killer", "x-sum"):
            raise InputError("it cannot run along a diagonal")
        return (DiagonalXSum if kind == "x-sum" else LittleKiller)(
            *_way_in(place, slope, geometry), value
        )
    row, column = place
    if 0 <= row < geometry.rows:
        return Outside(kind, "left" if column < 0 else "right", row + 1, value)
    if 0 <= column < geometry.columns:
        return Outside(kind, "top" if row < 0 else "bottom", column + 1, value)
    raise InputError("a clue at a corner faces no row or column")


def _way_in(place: Position, slope: object, geometry: Geometry) -> tuple[str, str]:
    """The first cell of the diagonal, and its direction."""
    if slope not in (1, -1):
        raise InputError(f"the diagonal is 1 or -1, not {brief(slope)}")
    for direction, (down, right) in DIRECTIONS.items():
        start = place[0] + down, place[1] + right
        if -down * right == slope and geometry.contains(*start):
            return geometry.name(geometry.cell(*start)), direction
    raise InputError(f"the diagonal from r{place[0] + 1}c{place[1] + 1} misses the grid")


def _marks(entry: Element) -> Iterator[tuple[tuple[str, str], int]]:
    for clue in entry.objects("clues", "edge value"):
        edge = edge_at(required(clue, "edge"), entry.geometry)
        value = clue.get("value") or 0 if entry.type == XV else required(clue, "value")
        if entry.type != XV or number(value) in (5, 10):
            yield edge, number(value)
        else:
            entry.doubt(edge, "is neither X nor V")


def _dots(entry: Element) -> Iterator[Dot]:
    for edge, value in _marks(entry):
        is_equality = entry.type == DIFFERENCE and value == 0
        yield Dot(edge, "ratio", 1) if is_equality else Dot(edge, EDGE_KINDS[entry.type], value)


def bans(entries: Sequence[Element]) -> Iterator[NoDots]:
    """The rules on edges without a mark, which dots of other entries can lift."""
    marked = [entry for entry in entries if entry.type in EDGE_KINDS]
    for entry in marked:
        with naming(str(entry)):
            listed = [1] if entry.type == NONCONSECUTIVE else entry.items("negative")
            if not (values := sorted(set(map(number, listed)))):
                continue
            exempt = {
                edge: None
                for other in marked
                for edge, value in _marks(other)
                if other is entry or _lifts(other, value, EDGE_KINDS[entry.type], values)
            }
            if entry.type == DIFFERENCE and 0 in values:
                values.remove(0)
                yield NoDots("ratio", [1], list(exempt))
            if values:
                yield NoDots(EDGE_KINDS[entry.type], values, list(exempt))


def _lifts(entry: Element, value: int, kind: str, banned: Sequence[int]) -> bool:
    """Whether a dot of this entry and value frees its edge from another entry's ban."""
    if entry.type == DIFFERENCE and kind == "difference":
        return value == 1 and 1 in banned
    if (entry.type, kind) not in ((DIFFERENCE, "ratio"), (RATIO, "difference")):
        return False
    if not flag(entry.fields, OVERRIDES[entry.type], True):
        return False
    pairs = combinations(filter(None, entry.geometry.values), 2)
    return kind == "ratio" or any(
        high == value * low and high - low in banned for low, high in pairs
    )


# By the name of the rule, for the types that are no plain switch, cell or line.
_IRREGULAR: dict[str, Callable[[Element], Iterable[Rule]]] = {
    "arrow": _arrows,
    "between": _betweens,
    "box-pattern": _disjoint_groups,
    "cage": _cages,
    "clone": _clones,
    "contains": _contents,
    "dot": _dots,
    "equal-sums": _region_sums,
    "extreme": _extremes,
    "little-killer": _outside,
    # It is read with the other bans.
    "no-dots": lambda entry: (),
    "outside": _outside,
    "renban": lambda entry: map(entry.rule, _joined(entry.lines(2))),
    "rows": _rows_and_columns,
    "set-line": _set_lines,
    "set-squares": _set_squares,
    "thermometer": _thermometers,
    "whisper": _whispers,
}
