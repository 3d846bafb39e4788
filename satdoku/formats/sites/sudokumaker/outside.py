"""SudokuMaker's clues outside the grid."""

from collections.abc import Callable, Iterator
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.sites.draft import number
from satdoku.formats.sites.sudokumaker.entries import Entry, required
from satdoku.formats.sites.sudokumaker.positions import outside_at
from satdoku.model.geometry import Geometry, Position
from satdoku.rules.base import Rule
from satdoku.rules.cages import SpecialCage
from satdoku.rules.counts import Contains
from satdoku.rules.houses import Rows
from satdoku.rules.outside import Outside
from satdoku.rules.sums import DIRECTIONS, DiagonalXSum, LittleKiller, Sum

_ON_DIAGONAL: dict[str, type[LittleKiller | DiagonalXSum]] = {
    "little-killer": LittleKiller,
    "x-sum": DiagonalXSum,
}


def clues(kind: str) -> Callable[[Entry], Iterator[Rule]]:
    def read(entry: Entry) -> Iterator[Rule]:
        geometry = entry.geometry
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

    return read


def _clue(
    kind: str, place: Position, slope: object, value: int, geometry: Geometry
) -> Outside | LittleKiller | DiagonalXSum:
    if kind == "little-killer" or slope:
        if kind not in _ON_DIAGONAL:
            raise InputError("it cannot run along a diagonal")
        return _ON_DIAGONAL[kind](*_way_in(place, slope, geometry), value)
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
