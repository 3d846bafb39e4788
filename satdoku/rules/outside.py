"""Clues that stand outside the grid and read a row or a column, or rank it among all."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, product
from typing import Annotated, Any, NamedTuple

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Changes, Condition, Group, Rule
from satdoku.rules.clue import Clue, at_least, gaps, in_range, least_total
from satdoku.rules.fields import Flag, Number, Setting, one_of
from satdoku.rules.sketch import Sketch

Digits = Sequence[int]
SIDES = ("left", "right", "top", "bottom")


def _seen_from(side: str, line: int, geometry: Geometry) -> Group:
    """The cells of a row or column, which counts from 1, the nearest first."""
    cells = (geometry.row if side in ("left", "right") else geometry.column)(line - 1)
    return cells if side in ("left", "top") else cells[::-1]


def _beside(side: str, line: int) -> str:
    where = {"top": "above column", "bottom": "below column"}.get(side, f"{side} of row")
    return f"{where} {line}"


def _crusts(digits: Digits, values: range) -> list[int]:
    return [place for place, digit in enumerate(digits) if digit in (values[0], values[-1])]


def _sandwich(digits: Digits, values: range) -> int | None:
    if digits.count(values[0]) != 1 or digits.count(values[-1]) != 1:
        return None
    start, end = _crusts(digits, values)
    return sum(digits[start + 1 : end])


def _sandwich_gist(digits: Digits, values: range) -> Hashable:
    places = _crusts(digits, values)
    if digits.count(values[0]) > 1 or digits.count(values[-1]) > 1:
        return None
    if len(places) == 1:
        return "open", digits[places[0]], sum(digits[places[0] + 1 :])
    return "closed" if places else "ahead", _sandwich(digits, values)


def _x_sum(digits: Digits, values: range) -> int | None:
    return sum(digits[: digits[0]]) if digits[0] <= len(digits) else None


def _skyscrapers(digits: Digits, values: range) -> int:
    # A building of height 0 is never seen.
    return len(set(accumulate(digits, max)) - {0})


def _first_hidden(digits: Digits, values: range) -> int | None:
    tallest = accumulate(digits, max)
    return next((digit for digit, high in zip(digits, tallest, strict=True) if digit < high), None)


def _room(digits: Digits, values: range) -> int | None:
    return digits[digits[0] - 1] if 1 <= digits[0] <= len(digits) else None


def _found_or(found: int | None, pending: int) -> Hashable:
    return ("pending", pending) if found is None else found


class _OutsideKind(NamedTuple):
    # What the clue's number is.
    words: str
    # What the clue would say of these digits, given the puzzle's values.
    reads: Callable[[Digits, range], int | None]
    gist: Callable[[Digits, range], Hashable]


_KINDS = {
    "sandwich": _OutsideKind(
        "the total between the {least} and the {greatest}", _sandwich, _sandwich_gist
    ),
    "x-sum": _OutsideKind(
        "the total of the first X digits, X being the first",
        _x_sum,
        lambda d, values: (max(d[0], len(d)), sum(d[: d[0]])),
    ),
    "skyscraper": _OutsideKind(
        "how many digits are higher than all before them",
        _skyscrapers,
        lambda d, values: (max(d), _skyscrapers(d, values)),
    ),
    "hidden-skyscraper": _OutsideKind(
        "the first digit that is lower than an earlier one",
        _first_hidden,
        lambda d, values: _found_or(_first_hidden(d, values), max(d)),
    ),
    "numbered-room": _OutsideKind(
        "the X-th digit, X being the first",
        _room,
        lambda d, values: _found_or(_room(d, values), d[0]),
    ),
}


class _LineClue(Clue):
    """A number beside a row or a column."""

    drawn = "before"

    @classmethod
    def proposals(cls, sketch: Sketch, **fields: Any) -> Iterable[Rule]:
        # A sandwich is the same from both ends.
        sides = ("left", "top") if fields.get("kind") == "sandwich" else SIDES
        for side, line in product(sides, range(1, sketch.geometry.size + 1)):
            yield from super().proposals(sketch, **fields, side=side, line=line)


@dataclass(frozen=True)
class Outside(_LineClue):
    """A sandwich, X-sum, skyscraper, hidden skyscraper or numbered room clue."""

    name = "outside"
    kind: Annotated[str, one_of(*_KINDS)]
    side: Annotated[str, one_of(*SIDES)]
    # The number of the row or column, from 1.
    line: Setting
    value: Number

    @property
    def reads_row(self) -> bool:
        return self.side in ("left", "right")

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        _, reads, gist = _KINDS[self.kind]
        cells, values = self.at(geometry), geometry.values
        yield Condition(cells, lambda d: reads(d, values) == self.value, lambda d: gist(d, values))

    def faults(self, geometry: Geometry) -> Iterator[str]:
        if not 1 <= self.line <= (geometry.rows if self.reads_row else geometry.columns):
            yield f"that line is outside the {geometry} grid"
        if not (cells := self.at(geometry)):
            yield "its line has no cell"
        yield from gaps(cells, geometry)
        if self.kind == "sandwich" and len(cells) < geometry.digit_count:
            yield f"its line is too short to hold all of {geometry.span}; use a lunchbox"
        yield from at_least(
            0 if self.kind == "sandwich" else least_total(geometry), "value", self.value
        )
        if self.kind in ("hidden-skyscraper", "numbered-room"):
            yield from in_range([self.value], geometry)

    def at(self, geometry: Geometry) -> Group:
        return _seen_from(self.side, self.line, geometry)

    def placings(self, geometry: Geometry, rules: Sequence[Rule]) -> Iterator[Changes]:
        sides = ("left", "top") if self.kind == "sandwich" else ("left", "top", "right", "bottom")
        for side, line in product(sides, range(1, geometry.size + 1)):
            yield {"side": side, "line": line, "value": 1}

    def spot(self, geometry: Geometry) -> Hashable:
        # Those of other kinds stand further out.
        return self.kind, self.side, self.line

    def describe(self) -> str:
        return f"the {self.kind} clue of {self.value} {_beside(self.side, self.line)}"

    def meaning(self, geometry: Geometry) -> str:
        words = _KINDS[self.kind].words.format(
            least=geometry.values[0], greatest=geometry.values[-1]
        )
        return f"The number is {words}."


def readings(geometry: Geometry) -> dict[tuple[str, int], Group]:
    """The cells that are seen from each side of each line, which counts from 1."""
    lines = range(1, geometry.rows + 1)
    return {(side, line): _seen_from(side, line, geometry) for line in lines for side in SIDES}


def _shape_faults(geometry: Geometry) -> Iterator[str]:
    if geometry.rows != geometry.columns or geometry.holes:
        yield "ranks need a square grid without holes"


@dataclass(frozen=True)
class FullRank(_LineClue):
    """Of all the rows and columns, read from both ends, one less than the rank are smaller."""

    name = "full-rank"
    side: Annotated[str, one_of(*SIDES)]
    line: Setting
    rank: Number
    may_tie: Flag = False

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        lines = readings(geometry)

        def accepts(grid: Sequence[int]) -> bool:
            numbers = {place: [grid[cell] for cell in cells] for place, cells in lines.items()}
            own = numbers.pop((self.side, self.line))
            smaller = sum(number < own for number in numbers.values())
            return smaller + 1 == self.rank and (self.may_tie or own not in numbers.values())

        yield Condition(tuple(geometry.grid_cells), accepts)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        yield from _shape_faults(geometry)
        if not 1 <= self.line <= geometry.rows:
            yield f"that line is outside the {geometry} grid"
        yield from at_least(1, "rank", self.rank)

    def at(self, geometry: Geometry) -> Group:
        return _seen_from(self.side, self.line, geometry)

    def numbers(self, geometry: Geometry) -> Sequence[int]:
        return range(1, len(SIDES) * geometry.rows + 1)

    def describe(self) -> str:
        return f"the rank of {self.rank} {_beside(self.side, self.line)}"

    def meaning(self, geometry: Geometry) -> str:
        return (
            "The number is the place of this line among all rows and columns, read from both ends, "
            f"the smallest first; {'it may tie' if self.may_tie else 'none ties with it'}."
        )


@dataclass(frozen=True)
class NoRankTies(Clue):
    """No two of the rows and columns, read from either end, are the same number."""

    name = "no-rank-ties"

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        length = geometry.rows

        def differ(digits: Sequence[int]) -> bool:
            return digits[:length] != digits[length:]

        for one, other in combinations(readings(geometry).values(), 2):
            yield Condition(one + other, differ)

    def faults(self, geometry: Geometry) -> Iterator[str]:
        return _shape_faults(geometry)

    def describe(self) -> str:
        return "the ban on tied ranks"
