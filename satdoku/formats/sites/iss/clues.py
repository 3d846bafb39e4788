"""The ISS constraint types that are rules of their own."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations, product
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import number, once_each, split_by_region
from satdoku.formats.sites.iss.arguments import (
    NO_ARGUMENT,
    Arguments,
    Reader,
    Setting,
    allowed_pairs,
    cell_of,
    cells_of,
    first_and_rest,
    integer,
    line_of,
    split_at,
)
from satdoku.model.geometry import Geometry
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.clue import repeats
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, Diagonal, Region
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.marks import Dot, Flatmates, NoDots
from satdoku.rules.outside import FullRank, Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper


def ignore_arguments(arguments: Arguments, setting: Setting) -> None:
    if any(arguments):
        setting.doubt(NO_ARGUMENT)


def _switch(make: Callable[[Geometry], Rule]) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        ignore_arguments(arguments, setting)
        yield make(setting.geometry)

    return read


def _on_line(make: Callable[[list[str]], Rule]) -> Reader:
    """For a rule that compares cells, and so says nothing of fewer than two."""

    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        if len(cells := cells_of(arguments, setting.geometry)) > 1:
            yield make(cells)

    return read


def _on_cells(make: Callable[[list[str]], Rule]) -> Reader:
    return lambda arguments, setting: [make(cells_of(arguments, setting.geometry))]


def _with_text(make: Callable[[list[str], str], Rule]) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        first, rest = first_and_rest(arguments)
        yield make(cells_of(rest, setting.geometry), first)

    return read


def _with_number(make: Callable[[list[str], int], Rule]) -> Reader:
    return _with_text(lambda cells, text: make(cells, integer(text)))


def _givens(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    for argument in filter(None, arguments):
        name, *values = argument.split("_")
        if not values:
            raise InputError(f"{name} has no value")
        yield Given(cell_of(name, setting.geometry), list(map(number, values)))


def _diagonal(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    directions = [integer(argument) for argument in arguments if argument]
    if directions not in ([1], [-1]) or not arguments[0]:
        raise InputError("the direction is 1 or -1")
    yield Diagonal("rising" if directions == [1] else "falling")


def _dots(kind: str, value: int | None = None) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> list[Dot]:
        # Only a cell's first mention counts, which decides who is greater on a loop.
        cells = once_each(cells_of(arguments, setting.geometry))
        edges = [each for each in combinations(cells, 2) if setting.layout.are_neighbours(*each)]
        if not edges:
            raise InputError("it binds no cells")
        return [Dot(edge, kind, value) for edge in edges]

    return read


def _cage(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    text, rest = first_and_rest(arguments)
    cells, total = cells_of(rest, setting.geometry), integer(text) or None
    if cells == once_each(cells):
        yield Cage(cells, total)
        return
    # Setters list a cell twice to make it count double.
    yield Cage(once_each(cells))
    if total is not None:
        yield Sum(cells, total)


def _whisper(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    has_gap = bool(arguments) and not arguments[0][:1].isalpha()
    gap = integer(arguments[0]) if has_gap else 5
    if len(cells := cells_of(arguments[has_gap:], setting.geometry)) > 1 and gap > 0:
        yield Whisper(cells, gap)


def _lockout(cells: list[str], gap: int) -> Rule:
    """The ends differ even with a gap of 0."""
    if gap == 0 and cells[0] == cells[-1]:
        raise InputError("with a gap of 0, its ends must be two cells")
    return Between(cells, gap or 1)


def _modular(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    text, rest = first_and_rest(arguments)
    if (modulus := integer(text)) < 1:
        raise InputError("the modulus must be 1 or more")
    if len(cells := cells_of(rest, setting.geometry)) > 1 and modulus > 1:
        yield BandLine(cells, modulus)


def diagonal_from(row: int, column: int, geometry: Geometry) -> str | None:
    """The direction of the little killer that starts in this cell."""
    bottom, right = geometry.rows - 1, geometry.columns - 1
    if column == 0 and row < bottom:
        return "down-right"
    if row == 0:
        return "down-left"
    if column == right and row < bottom:
        return "up-left"
    return "up-right" if row == bottom and 0 < column < right else None


def _little_killer(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    if len(arguments) != 2:
        raise InputError("it takes a total and a cell")
    geometry, start = setting.geometry, cell_of(arguments[1], setting.geometry)
    if (direction := diagonal_from(*geometry.position(geometry.parse(start)), geometry)) is None:
        raise InputError(f"no diagonal starts at {arguments[1]}")
    rule = LittleKiller(start, direction, _clue_value(arguments[0]))
    can_be_met = rule.total >= geometry.values[0]
    yield rule if can_be_met else _never_met(rule.at(geometry), setting)


def _clue_value(argument: str) -> int:
    if not argument:
        raise InputError("it has no value")
    return integer(argument)


def _never_met(cells: Group, setting: Setting) -> Rule:
    """ISS applies a clue of 0, which is for grids that have the digit 0."""
    lowest = setting.geometry.values[0]
    setting.doubt(f"no digits from {lowest} can meet")
    return Sum(list(map(setting.geometry.name, cells)), lowest - 1)


def _outside(kind: str) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        name, *values = arguments or [""]
        if len(values) > 2:
            raise InputError("a line has only two ends")
        sides, line = line_of(name, setting.geometry)
        for side, value in zip(sides, values, strict=False):
            if not value:
                continue
            if kind == "rank":
                yield FullRank(side, line, integer(value), may_tie=setting.ties == "any")
                continue
            rule = Outside(kind, side, line, integer(value))
            if rule.value == 0 and kind in ("skyscraper", "x-sum"):
                raise InputError("the value must be 1 or more")
            never = rule.value == 0 < setting.geometry.values[0]
            yield _never_met(rule.at(setting.geometry), setting) if never else rule

    return read


def _sandwich(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    if len(arguments) != 2:
        raise InputError("it takes a total and a row or column")
    sides, line = line_of(arguments[1], setting.geometry)
    rule, geometry = (
        Outside("sandwich", sides[0], line, _clue_value(arguments[0])),
        setting.geometry,
    )
    cells = list(map(geometry.name, rule.at(geometry)))
    # In a line that lacks some value, the crusts are the least and the greatest that it has.
    yield rule if len(cells) == geometry.digit_count else SpecialCage(cells, "lunchbox", rule.value)


def _sum(cells: list[str], text: str) -> Rule:
    total, weighted, weights = text.partition("_=_")
    return Sum(cells, _clue_value(total), _numbers(weights) if weighted else ())


def _numbers(text: str) -> list[int]:
    return [integer(each) for each in text.split("_")]


def _pill_arrow(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    text, rest = first_and_rest(arguments)
    if (length := integer(text)) not in (2, 3):
        raise InputError("a pill has 2 or 3 cells")
    cells, values = cells_of(rest, setting.geometry), setting.geometry.values
    pill, shaft = sorted(cells[:length], key=setting.geometry.parse), cells[length:]
    if values[-1] <= 9 or not shaft:
        yield Arrow(pill, shaft)
        return
    # Only the first cell of the pill may hold a value of two digits.
    yield Sum([*pill, *shaft], 0, [*(100, 10, 1)[-length:], *[-1] * len(shaft)])
    yield from (Given(cell, range(values[0], 10)) for cell in pill[1:])


def _sum_line(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    total, rest = first_and_rest(arguments)
    loop = rest[-1] == "LOOP"
    yield SumLine(cells_of(rest[:-1] if loop else rest, setting.geometry), integer(total), loop)


def _region_sum_line(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    if len(cells := cells_of(arguments, setting.geometry)) > 1:
        yield EqualSums(split_by_region(cells, setting.regions, setting.geometry))


def _same_values(cells: list[str], count: int) -> Rule:
    if count < 2 or len(cells) % count:
        raise InputError(f"{len(cells)} cells do not make {count} equal sets")
    length = len(cells) // count
    parts = [cells[start : start + length] for start in range(0, len(cells), length)]
    return Clone(parts, any_order=length > 1)


def _indexing(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    kind, rest = first_and_rest(arguments)
    if kind not in ("C", "R"):
        setting.doubt(f"has {brief(kind)}, neither C nor R; ISS reads that as C")
    for cell in cells_of(rest, setting.geometry):
        yield Indexer(cell, "row" if kind == "R" else "column")


def _look_and_say(cells: list[str], clue: str) -> Rule:
    if not re.fullmatch("(?:[0-9]{2})+", clue):
        raise InputError(f"{brief(clue)} is not pairs of a count and a digit")
    counts = {int(digit): int(count) for count, digit in zip(clue[::2], clue[1::2], strict=True)}
    if 2 * len(counts) != len(clue):
        raise InputError("it counts one digit twice")
    present = [digit for digit, count in counts.items() for _ in range(count)]
    return Contains(cells, present, True, [digit for digit in counts if not counts[digit]])


def _quad(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
    name, *values = arguments or [""]
    corner, moves = cell_of(name, setting.geometry), product((0, 1), (0, 1))
    square = list(filter(None, (setting.layout.moved(corner, *move) for move in moves)))
    if len(square) < 4:
        raise InputError(f"the square at {name} reaches outside the grid")
    if values:
        yield Contains(square, [integer(value) for value in values])


def _pair_tables(all_pairs: bool, old_key: bool = False) -> Reader:
    def read(arguments: Arguments, setting: Setting) -> Iterator[Rule]:
        key, rest = first_and_rest(arguments)
        key = key.translate(str.maketrans("-_", "_-")) if old_key else key
        allowed = allowed_pairs(key, setting.geometry.values)
        if all_pairs and {(b, a) for a, b in allowed} != set(allowed):
            raise InputError("a key for all pairs must allow each pair both ways round")
        for cells in split_at(rest, "(?:_.*)?", setting.geometry):
            if all_pairs and (fault := next(repeats(cells), None)):
                raise InputError(fault)
            if len(cells) > 1:
                yield PairTable(cells, allowed, all_pairs)

    return read


READERS: dict[str, Reader] = {
    "AllDifferent": _on_line(lambda cells: Region(once_each(cells))),
    "AntiConsecutive": _switch(lambda geometry: NoDots("difference", [1])),
    "AntiKing": _switch(lambda geometry: AntiMove("king")),
    "AntiKnight": _switch(lambda geometry: AntiMove("knight")),
    "AntiTaxicab": _switch(lambda geometry: AntiMove("taxicab")),
    "Arrow": _on_cells(lambda cells: Arrow(cells[:1], cells[1:])),
    "Between": _on_line(Between),
    "Binary": _pair_tables(all_pairs=False, old_key=True),
    "BinaryX": _pair_tables(all_pairs=True, old_key=True),
    "BlackDot": _dots("ratio", 2),
    "Cage": _cage,
    "ContainAtLeast": _with_text(lambda cells, text: Contains(cells, _numbers(text))),
    "ContainExact": _with_text(lambda cells, text: Contains(cells, _numbers(text), exact=True)),
    "CountDistinct": _on_cells(CountDistinct),
    "CountingCircles": _on_cells(CountingCircles),
    "Diagonal": _diagonal,
    "DoubleArrow": _on_cells(lambda cells: Arrow(cells[:1] + cells[-1:], cells[1:-1], double=True)),
    "DutchFlatmates": _switch(lambda geometry: Flatmates()),
    "Entropic": _on_line(BandLine),
    "EqualityCage": _on_cells(lambda cells: SpecialCage(cells, "equality")),
    "EqualSum": lambda arguments, setting: [EqualSums(split_at(arguments, "-", setting.geometry))],
    "FullRank": _outside("rank"),
    "Given": _givens,
    "GlobalEntropy": _switch(lambda geometry: BandSquares()),
    "GlobalMod": _switch(lambda geometry: BandSquares(3)),
    "GreaterThan": _dots("greater"),
    "HiddenSkyscraper": _outside("hidden-skyscraper"),
    "Indexing": _indexing,
    "LittleKiller": _little_killer,
    "Lockout": _with_number(_lockout),
    "LookAndSay": _with_text(_look_and_say),
    "Lunchbox": _with_number(lambda cells, total: SpecialCage(cells, "lunchbox", total)),
    "Modular": _modular,
    "NumberedRoom": _outside("numbered-room"),
    "Pair": _pair_tables(all_pairs=False),
    "PairX": _pair_tables(all_pairs=True),
    "Palindrome": _on_line(Palindrome),
    "PillArrow": _pill_arrow,
    "Quad": _quad,
    "RegionSumLine": _region_sum_line,
    "RellikCage": _with_number(lambda cells, total: SpecialCage(cells, "rellik", total)),
    "Renban": _on_line(Renban),
    "SameValues": _with_number(_same_values),
    "Sandwich": _sandwich,
    "Skyscraper": _outside("skyscraper"),
    "Sum": _with_text(_sum),
    "SumLine": _sum_line,
    "Thermo": _on_line(Thermometer),
    "V": _dots("sum", 5),
    "ValueIndexing": _on_cells(ValueIndexer),
    "Whisper": _whisper,
    "WhiteDot": _dots("difference", 1),
    "X": _dots("sum", 10),
    "XSum": _outside("x-sum"),
    "Zipper": _on_line(Zipper),
}
