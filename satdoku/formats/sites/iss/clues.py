"""Reading the arguments of each ISS constraint type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import counted_digits, number, once_each, split_by_region
from satdoku.formats.sites.iss.arguments import Arguments, Scope, first_and_rest, integer, set_bits
from satdoku.formats.sites.iss.layout import tiling_box
from satdoku.model.geometry import Geometry
from satdoku.rules.bands import BandLine
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.clue import repeats
from satdoku.rules.counts import Clone, Contains, Indexer
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Columns, Rows
from satdoku.rules.layouts import BoxPattern, Diagonal, Jigsaw, Region
from satdoku.rules.lines import Between, Whisper
from satdoku.rules.logic import Given
from satdoku.rules.outside import FullRank, Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine


def switch(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    scope.ignore(arguments)
    yield scope.rule()


def on_line(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    """For a rule that compares cells, and so says nothing of fewer than two."""
    if len(cells := scope.cells_of(arguments)) > 1:
        yield scope.rule(cells)


def on_cells(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    yield scope.rule(scope.cells_of(arguments))


def with_number(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    yield scope.rule(cells, integer(text))


def with_numbers(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    yield scope.rule(cells, _numbers(text))


def all_different(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    if len(cells := scope.cells_of(arguments)) > 1:
        yield Region(once_each(cells))


def arrow(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    cells = scope.cells_of(arguments)
    if scope.rule.fixed["double"]:
        yield scope.rule(cells[:1] + cells[-1:], cells[1:-1])
    else:
        yield scope.rule(cells[:1], cells[1:])


def equal_sums(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    yield EqualSums(scope.split_at(arguments, "-"))


def givens(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    for argument in filter(None, arguments):
        name, *values = argument.split("_")
        if not values:
            raise InputError(f"{name} has no value")
        yield Given(scope.cell_of(name), list(map(number, values)))


def diagonal(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    directions = [integer(argument) for argument in arguments if argument]
    if directions not in ([1], [-1]) or not arguments[0]:
        raise InputError("the direction is 1 or -1")
    yield Diagonal("rising" if directions == [1] else "falling")


def dots(arguments: Arguments, scope: Scope) -> list[Rule]:
    # Only a cell's first mention counts, which decides who is greater on a loop.
    cells = once_each(scope.cells_of(arguments))
    edges = [each for each in combinations(cells, 2) if scope.layout.are_neighbours(*each)]
    if not edges:
        raise InputError("it binds no cells")
    return [scope.rule(edge) for edge in edges]


def cage(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    total = integer(text) or None
    if cells == once_each(cells):
        yield Cage(cells, total)
        return
    # Setters list a cell twice to make it count double.
    yield Cage(once_each(cells))
    if total is not None:
        yield Sum(cells, total)


def whisper(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    has_gap = bool(arguments) and not arguments[0][:1].isalpha()
    gap = integer(arguments[0]) if has_gap else 5
    if len(cells := scope.cells_of(arguments[has_gap:])) > 1 and gap > 0:
        yield Whisper(cells, gap)


def lockout(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    """The ends differ even with a gap of 0."""
    text, cells = scope.first_and_cells(arguments)
    if integer(text) == 0 and cells[0] == cells[-1]:
        raise InputError("with a gap of 0, its ends must be two cells")
    yield Between(cells, integer(text) or 1)


def modular(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, rest = first_and_rest(arguments)
    if (modulus := integer(text)) < 1:
        raise InputError("the modulus must be 1 or more")
    if len(cells := scope.cells_of(rest)) > 1 and modulus > 1:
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


def little_killer(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    if len(arguments) != 2:
        raise InputError("it takes a total and a cell")
    geometry, start = scope.geometry, scope.cell_of(arguments[1])
    if (direction := diagonal_from(*geometry.position(geometry.parse(start)), geometry)) is None:
        raise InputError(f"no diagonal starts at {arguments[1]}")
    rule = LittleKiller(start, direction, _clue_value(arguments[0]))
    can_be_met = rule.total >= geometry.values[0]
    yield rule if can_be_met else _never_met(rule.at(geometry), scope)


def _clue_value(argument: str) -> int:
    if not argument:
        raise InputError("it has no value")
    return integer(argument)


def _never_met(cells: Group, scope: Scope) -> Rule:
    """ISS applies a clue of 0, which is for grids that have the digit 0."""
    lowest = scope.geometry.values[0]
    scope.doubt(f"no digits from {lowest} can meet")
    return Sum(list(map(scope.geometry.name, cells)), lowest - 1)


def outside(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    name, *values = arguments or [""]
    if len(values) > 2:
        raise InputError("a line has only two ends")
    sides, line = scope.line_of(name)
    kind = str(scope.rule.fixed.get("kind"))
    for side, value in zip(sides, values, strict=False):
        if not value:
            continue
        if scope.rule.name == FullRank.name:
            yield FullRank(side, line, integer(value), may_tie=scope.ties == "any")
            continue
        rule = Outside(kind, side, line, integer(value))
        if rule.value == 0 and kind in ("skyscraper", "x-sum"):
            raise InputError("the value must be 1 or more")
        never = rule.value == 0 < scope.geometry.values[0]
        yield _never_met(rule.at(scope.geometry), scope) if never else rule


def sandwich(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    if len(arguments) != 2:
        raise InputError("it takes a total and a row or column")
    sides, line = scope.line_of(arguments[1])
    geometry = scope.geometry
    rule = Outside("sandwich", sides[0], line, _clue_value(arguments[0]))
    cells = list(map(geometry.name, rule.at(geometry)))
    # In a line that lacks some value, the crusts are the least and the greatest that it has.
    yield rule if len(cells) == geometry.digit_count else SpecialCage(cells, "lunchbox", rule.value)


def weighted_sum(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    total, weighted, weights = text.partition("_=_")
    yield Sum(cells, _clue_value(total), _numbers(weights) if weighted else ())


def _numbers(text: str) -> list[int]:
    return [integer(each) for each in text.split("_")]


def pill_arrow(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, rest = first_and_rest(arguments)
    if (length := integer(text)) not in (2, 3):
        raise InputError("a pill has 2 or 3 cells")
    cells, values = scope.cells_of(rest), scope.geometry.values
    pill, shaft = sorted(cells[:length], key=scope.geometry.parse), cells[length:]
    if values[-1] <= 9 or not shaft:
        yield Arrow(pill, shaft)
        return
    # Only the first cell of the pill may hold a value of two digits.
    yield Sum([*pill, *shaft], 0, [*(100, 10, 1)[-length:], *[-1] * len(shaft)])
    yield from (Given(cell, range(values[0], 10)) for cell in pill[1:])


def sum_line(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    total, rest = first_and_rest(arguments)
    loop = rest[-1] == "LOOP"
    yield SumLine(scope.cells_of(rest[:-1] if loop else rest), integer(total), loop)


def region_sum_line(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    if len(cells := scope.cells_of(arguments)) > 1:
        yield EqualSums(split_by_region(cells, scope.regions, scope.geometry))


def same_values(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    if (count := integer(text)) < 2 or len(cells) % count:
        raise InputError(f"{len(cells)} cells do not make {count} equal sets")
    length = len(cells) // count
    parts = [cells[start : start + length] for start in range(0, len(cells), length)]
    yield Clone(parts, any_order=length > 1)


def indexing(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    kind, rest = first_and_rest(arguments)
    if kind not in ("C", "R"):
        scope.doubt(f"has {brief(kind)}, neither C nor R; ISS reads that as C")
    for cell in scope.cells_of(rest):
        yield Indexer(cell, "row" if kind == "R" else "column")


def look_and_say(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    text, cells = scope.first_and_cells(arguments)
    yield counted_digits(cells, text)


def quad(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    name, *values = arguments or [""]
    corner, moves = scope.cell_of(name), product((0, 1), (0, 1))
    square = list(filter(None, (scope.layout.moved(corner, *move) for move in moves)))
    if len(square) < 4:
        raise InputError(f"the square at {name} reaches outside the grid")
    if values:
        yield Contains(square, [integer(value) for value in values])


def pair_tables(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    key, rest = first_and_rest(arguments)
    all_pairs = scope.rule.fixed["all_pairs"]
    # With K values, bit i * K + j lets the i-th be followed by the j-th.
    places, pairs = set_bits(key), list(product(scope.geometry.values, repeat=2))
    if places and places[-1] >= len(pairs):
        raise InputError(f"the key is for more than {scope.geometry.digit_count} values")
    allowed = [pairs[place] for place in places]
    if all_pairs and {(b, a) for a, b in allowed} != set(allowed):
        raise InputError("a key for all pairs must allow each pair both ways round")
    for cells in scope.split_at(rest, "(?:_.*)?"):
        if all_pairs and (fault := next(repeats(cells), None)):
            raise InputError(fault)
        if len(cells) > 1:
            yield scope.rule(cells, allowed)


def old_pair_tables(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    key, rest = first_and_rest(arguments)
    return pair_tables([key.translate(str.maketrans("-_", "_-")), *rest], scope)


def jigsaw(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    geometry, size = scope.geometry, scope.region_size
    if len(arguments) == 2 and re.fullmatch("[0-9]+x[0-9]+", arguments[0]):
        arguments = arguments[1:]
    if len(arguments) != 1 or len(arguments[0]) != len(geometry.grid_cells):
        raise InputError(f"the layout needs {len(geometry.grid_cells)} symbols")
    areas = Counter(arguments[0])
    usual = range(max(geometry.rows, geometry.columns), geometry.digit_count + 1)
    free = [symbol for symbol, area in areas.items() if area not in usual]
    if len(free) > 1 or {areas[symbol] for symbol in areas.keys() - free} != {size}:
        raise InputError(f"all regions but one at most need {size} cells")
    yield Jigsaw([0 if symbol in free else ord(symbol) + 1 for symbol in arguments[0]])


def box_pattern(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    scope.ignore(arguments)
    geometry, size = scope.geometry, scope.region_size
    kind = str(scope.rule.fixed["kind"])
    if kind == "windoku":
        size = scope.stated_size or geometry.digit_count
    if (box := tiling_box(geometry, size)) is None:
        raise InputError(f"a {geometry} grid has no boxes of {size} cells")
    rule = BoxPattern(kind, str(box))
    if size == geometry.rows or not geometry.is_plain:
        yield rule
    else:
        yield from (Region(list(map(geometry.name, g))) for g in rule.groups(geometry))


def same_in_houses(regions: Sequence[Group], scope: Scope) -> Iterator[Rule]:
    """The largest of the rows, the columns and these."""
    geometry = scope.geometry
    houses = [*Rows().groups(geometry), *Columns().groups(geometry), *regions]
    most = max(map(len, houses))
    parts = [list(map(geometry.name, house)) for house in houses if len(house) == most]
    if most < geometry.digit_count and len(parts) > 1:
        yield Clone(parts, any_order=True)


def chaos(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    scope.ignore(arguments)
    yield ChaosConstruction(scope.stated_size)


def _chaos_clue(arguments: Arguments, scope: Scope) -> tuple[str, list[list[str]], int]:
    """Its cell, its lists of labels as cells of the grid, and its offset."""
    name, offset, *labels = *arguments, *[""] * (2 - len(arguments))
    if integer(offset) not in (0, 1):
        raise InputError("the offset is 0 or 1")
    cells = dict(zip(scope.layout.cells_of("CC"), scope.layout.cells_of(""), strict=False))
    lists = scope.split_at(labels, "-") if labels else []
    if strays := [label for each in lists for label in each if label not in cells]:
        raise InputError(f"{strays[0]} is not one of chaos construction's cells, such as CC1")
    return scope.cell_of(name), [[cells[c] for c in each] for each in lists], integer(offset)


def chaos_arrow(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    yield ChaosArrow(*_chaos_clue(arguments, scope))


def chaos_count(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    cell, lists, offset = _chaos_clue(arguments, scope)
    if len(lists) > 1:
        raise InputError("it takes one list of cells")
    yield ChaosCount(cell, lists[0] if lists else (), offset)


def connected_values(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    if len(arguments) not in (2, 3):
        raise InputError("it takes a group of cells, values and perhaps a size")
    prefix, values, size, *_ = *arguments, ""
    if prefix not in scope.layout.groups:
        raise InputError(f"the puzzle has no group of cells {brief(prefix)}")
    digits = sorted({integer(each) for each in re.split("[_,]", values)})
    rows = scope.layout.groups[prefix] if prefix else ()
    yield ConnectedValues(digits, integer(size) if size else None, rows)


def doppelganger(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    scope.ignore(arguments)
    geometry, cells = scope.geometry, scope.layout.cells_of
    if scope.region_size != geometry.rows:
        raise InputError(f"it needs regions of {geometry.rows} cells")
    box = str(tiling_box(geometry, geometry.rows)) if cells("DGB") else None
    # ISS names the cells after how they are drawn: those of the rows form a column.
    yield Doppelganger(cells("DGC"), cells("DGR"), cells("DGB"), box)
