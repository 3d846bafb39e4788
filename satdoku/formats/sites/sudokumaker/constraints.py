"""The SudokuMaker constraint types that are rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise, product, zip_longest
from reprlib import repr as brief
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Names, box_tiling, number, once_each
from satdoku.formats.sites.json_documents import as_list
from satdoku.formats.sites.sudokumaker import edges, outside
from satdoku.formats.sites.sudokumaker.entries import Entry, flag, required
from satdoku.formats.sites.sudokumaker.positions import corner_at, set_at
from satdoku.model.geometry import Geometry
from satdoku.rules.bands import SQUARE_CELLS, BandLine, BandSquares, SetLine, SetSquares, band_sets
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains, CountingCircles
from satdoku.rules.houses import Columns, Rows
from satdoku.rules.indexing import Indexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Region
from satdoku.rules.lines import Between, Palindrome, Renban, SequenceLine, Thermometer, Whisper
from satdoku.rules.marks import Extreme, Parity
from satdoku.rules.sums import Arrow, EqualSums

Reader = Callable[[Entry], Iterable[Rule]]


class Type(NamedTuple):
    noun: str
    fields: str
    read: Reader


def _rows_and_columns(entry: Entry) -> Iterator[Rule]:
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


def _disjoint_groups(entry: Entry) -> Iterator[Rule]:
    geometry, regions = entry.geometry, entry.regions()
    if geometry.is_plain and (box := box_tiling(regions, geometry)):
        yield BoxPattern("disjoint", str(box))
        return
    for cells in zip_longest(*regions):
        yield Region([geometry.name(cell) for cell in cells if cell is not None])


def _sets(entry: Entry) -> list[list[int]]:
    if not (sets := sorted(set_at(each, entry.geometry) for each in entry.items("groups"))):
        entry.doubt((), "has no sets of digits")
    return sets


def _set_squares(entry: Entry) -> Iterator[Rule]:
    geometry, sets = entry.geometry, _sets(entry)
    if len(sets) > SQUARE_CELLS and sorted(chain(*sets)) != list(geometry.values):
        entry.doubt((), "has digits in no set or in two")
    if sets == band_sets(geometry, None):
        yield BandSquares()
    elif len(sets) in (2, 3, 4) and sets == band_sets(geometry, len(sets)):
        yield BandSquares(len(sets))
    elif sets:
        yield SetSquares(sets)


def _set_lines(entry: Entry) -> Iterator[Rule]:
    """Entropic and modular lines get their own rule, for which other programs have a name."""
    geometry, sets = entry.geometry, _sets(entry)
    for line in entry.lines(1):
        if len(line) > 1 and sets == band_sets(geometry, None):
            yield BandLine(line)
        elif len(line) > 1 and len(sets) > 1 and sets == band_sets(geometry, len(sets)):
            yield BandLine(line, len(sets))
        elif sets:
            yield SetLine(line, sets)


def _each_cell(make: Callable[[str, str], Rule], kind: str) -> Reader:
    return lambda entry: [make(cell, kind) for cell in entry.cells()]


def _all_cells(make: Callable[[Names], Rule]) -> Reader:
    return lambda entry: [make(entry.cells())] if entry.cells() else []


def _extremes(kind: str) -> Reader:
    def read(entry: Entry) -> Iterator[Rule]:
        geometry, marked = entry.geometry, entry.cells()
        for cell in marked:
            around = map(geometry.name, geometry.neighbours(geometry.parse(cell)))
            yield Extreme(cell, kind, [other for other in around if other in marked])

    return read


def _thermometers(entry: Entry) -> Iterator[Rule]:
    slow = flag(entry.fields, "slow")
    return (Thermometer(line, slow) for line in entry.lines(2, "thermometers"))


def _cages(entry: Entry) -> Iterator[Rule]:
    for cage in entry.objects("cages", "cells value"):
        yield Cage(entry.names(cage.get("cells")), number(cage.get("value") or 0) or None)


def _clones(entry: Entry) -> Iterator[Rule]:
    return (Clone([[cell] for cell in group]) for group in entry.lines(2, "groups"))


def _quadruples(entry: Entry) -> Iterator[Rule]:
    for clue in entry.objects("clues", "corner digits"):
        cells = corner_at(required(clue, "corner"), entry.geometry)
        if digits := as_list(clue.get("digits")):
            yield Contains(cells, list(map(number, digits)))
        else:
            entry.doubt(cells)


def _look_and_say(entry: Entry) -> Iterator[Rule]:
    for cage in entry.objects("cages", "cells value"):
        cells, clue = entry.names(cage.get("cells")), str(cage.get("value") or "")
        if not re.fullmatch("(?:[0-9]{2})*", clue):
            raise InputError(f"{brief(clue)} is not pairs of a count and a digit")
        counts = {int(digit): int(count) for count, digit in re.findall("(.)(.)", clue)}
        if 2 * len(counts) != len(clue):
            raise InputError(f"{clue} counts one digit twice")
        present = [digit for digit, count in counts.items() for _ in range(count)]
        if counts:
            yield Contains(cells, present, True, [digit for digit in counts if not counts[digit]])
        else:
            entry.doubt(cells)


def _arrows(entry: Entry) -> Iterator[Rule]:
    for clue in entry.objects("bulbsWithArrows", "bulbCells arrows"):
        bulb = sorted(entry.names(clue.get("bulbCells")), key=entry.geometry.parse)
        for line in list(map(entry.names, as_list(clue.get("arrows")))) or [[]]:
            if line and line[0] not in bulb:
                raise InputError(f"the line from {line[0]} does not start in its bulb")
            if len(line) > 1:
                yield Arrow(bulb, line[1:])
            else:
                entry.doubt(bulb)


def _lines(fewest: int, make: Callable[[Names, Geometry], Rule]) -> Reader:
    return lambda entry: [make(line, entry.geometry) for line in entry.lines(fewest)]


def _joined(lists: Iterable[Names]) -> list[list[str]]:
    """Lists that share a cell become one."""
    joined: list[list[str]] = []
    for cells in lists:
        touching = [each for each in joined if not set(cells).isdisjoint(each)]
        place = joined.index(touching[0]) if touching else len(joined)
        joined = [each for each in joined if each not in touching]
        joined.insert(place, once_each([*chain(*touching), *cells]))
    return joined


def _renbans(entry: Entry) -> Iterable[Rule]:
    return map(Renban, _joined(entry.lines(2)))


def _whispers(entry: Entry) -> Iterator[Rule]:
    stated = entry.fields.get("minDifference")
    gap = 5 if stated is None else number(stated)
    for line in entry.lines(2):
        if gap > 0:
            yield Whisper(line, gap)
        else:
            entry.doubt(line, "has no gap above 0")


def _region_sums(entry: Entry) -> Iterator[Rule]:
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


def _double_arrow(line: Names, geometry: Geometry) -> Rule:
    return Arrow([line[0], line[-1]], line[1:-1], double=True)


TYPES = {
    10: Type("falling diagonal", "", lambda entry: [Diagonal("falling")]),
    11: Type("rising diagonal", "", lambda entry: [Diagonal("rising")]),
    12: Type("anti-king rule", "", lambda entry: [AntiMove("king")]),
    13: Type("anti-knight rule", "", lambda entry: [AntiMove("knight")]),
    14: Type("disjoint groups rule", "", _disjoint_groups),
    # What it bans is read with the other bans.
    15: Type("non-consecutive rule", "", lambda entry: []),
    16: Type("rule on 2x2 squares", "groups", _set_squares),
    100: Type("even mark", "cells", _each_cell(Parity, "even")),
    101: Type("odd mark", "cells", _each_cell(Parity, "odd")),
    102: Type("maximum", "cells", _extremes("maximum")),
    103: Type("minimum", "cells", _extremes("minimum")),
    200: Type("difference dot", "clues negative overrideNegativeRatios", edges.dots),
    201: Type("ratio dot", "clues negative overrideNegativeDifferences", edges.dots),
    202: Type("XV mark", "clues negative", edges.dots),
    300: Type("thermometer", "thermometers slow", _thermometers),
    301: Type("killer cage", "cages", _cages),
    302: Type("clone", "groups", _clones),
    303: Type("quadruple", "clues", _quadruples),
    304: Type("look-and-say cage", "cages", _look_and_say),
    305: Type("extra region", "cells", _all_cells(Region)),
    306: Type("counting circles", "cells", _all_cells(CountingCircles)),
    400: Type("renban line", "lines", _renbans),
    401: Type("whisper line", "lines minDifference", _whispers),
    402: Type("palindrome", "lines", _lines(2, lambda line, _: Palindrome(line))),
    403: Type("between line", "lines", _lines(3, lambda line, _: Between(line))),
    404: Type("region sum line", "lines singleRegionTotals", _region_sums),
    405: Type("sequence line", "lines", _lines(2, lambda line, _: SequenceLine(line))),
    406: Type("line of digit sets", "lines groups", _set_lines),
    407: Type(
        "lockout line", "lines", _lines(2, lambda line, grid: Between(line, grid.digit_count // 2))
    ),
    408: Type("arrow", "bulbsWithArrows", _arrows),
    409: Type("double arrow", "lines", _lines(3, _double_arrow)),
    500: Type("little killer", "clues", outside.clues("little-killer")),
    501: Type("sandwich clue", "clues", outside.clues("sandwich")),
    502: Type("X-sum", "clues", outside.clues("x-sum")),
    503: Type("skyscraper clue", "clues", outside.clues("skyscraper")),
    504: Type("numbered room", "clues", outside.clues("numbered-room")),
    600: Type("row indexer", "cells", _each_cell(Indexer, "row")),
    601: Type("column indexer", "cells", _each_cell(Indexer, "column")),
    2003: Type("rule on rows and columns", "areas", _rows_and_columns),
}
