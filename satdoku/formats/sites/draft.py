"""A puzzle while a reader gathers it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.common.characters import bounded, quoted
from satdoku.formats.common.limits import MAX_EDITOR_SIDE
from satdoku.model.geometry import Box, Geometry, box_shapes, mask_of, require_size
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Claim, Fog, Puzzle, Reading
from satdoku.rules.base import Group, Rule
from satdoku.rules.counts import Contains
from satdoku.rules.fields import as_number
from satdoku.rules.houses import Boxes
from satdoku.rules.layouts import Jigsaw

Names = Sequence[str]


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Say in which part of the text an InputError arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def number(value: object) -> int:
    """A whole number, which these formats often write as text. In JSON, 4.0 is 4."""
    if isinstance(value, str):
        if not re.fullmatch(r"\s*[-+]?[0-9]{1,12}\s*", value):
            raise InputError(f"{brief(value)} is not a whole number")
        value = int(value)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return as_number(value)


def editor_size(size: int) -> int:
    if size > MAX_EDITOR_SIDE:
        raise InputError(f"it has {size} cells a side, and the limit is {MAX_EDITOR_SIDE}")
    return require_size(size)


def once_each(cells: Names) -> list[str]:
    """A loop or a branch is drawn by passing a cell again, which is still one cell."""
    return list(dict.fromkeys(cells))


def counted_digits(cells: Names, clue: str) -> Contains:
    """A look-and-say cage: "2315" is exactly two 3s and one 5."""
    if not re.fullmatch("(?:[0-9]{2})+", clue):
        raise InputError(f"{brief(clue)} is not pairs of a count and a digit")
    counts = {int(digit): int(count) for count, digit in re.findall("(.)(.)", clue)}
    if 2 * len(counts) != len(clue):
        raise InputError(f"{clue} counts one digit twice")
    present = [digit for digit, count in counts.items() for _ in range(count)]
    return Contains(cells, present, True, [digit for digit in counts if not counts[digit]])


def box_tiling(regions: Iterable[Group], geometry: Geometry) -> Box | None:
    """The box shape, if the regions are just boxes."""
    wanted, shapes = set(regions), box_shapes(geometry.side)
    return next((box for box in shapes if set(Boxes(*box).groups(geometry)) == wanted), None)


def split_by_region(cells: Names, regions: Iterable[Group], geometry: Geometry) -> list[list[str]]:
    """The stretches of a line, a new one each time that it enters a region."""
    region_of = {geometry.name(cell): region for region in regions for cell in region}
    stretches: list[list[str]] = []
    for cell in cells:
        if cell not in region_of:
            raise InputError(f"{cell} lies in no region")
        if not stretches or region_of[cell] != region_of[stretches[-1][-1]]:
            stretches.append([])
        stretches[-1].append(cell)
    return stretches


def refuted(puzzle: Puzzle, solution: bytes | None) -> Iterator[str]:
    """Even the givens and the houses are only a reading of what a site shows."""
    if solution is None:
        return
    geometry = puzzle.geometry
    broken = [
        f"the given at {geometry.name(cell)}"
        for cell, given in enumerate(puzzle.givens)
        if given not in (0, solution[cell])
    ]
    broken += (rule.describe() for rule in puzzle.rules if not rule.holds(solution, geometry))
    if broken:
        yield f"the link's own solution, which breaks {broken[0]}"


class Draft:
    def __init__(self, shape: int | Geometry) -> None:
        self.geometry = (
            shape if isinstance(shape, Geometry) else Geometry.square(require_size(shape))
        )
        self.rules: list[Rule] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.unread: list[str] = []
        self.names: list[str] = []
        self.title: str | int | None = None
        self.author: str | None = None
        self.rules_text: str | None = None
        self.solution: bytes | None = None
        self.fog: Fog | None = None
        # A player's digits and masks of pencil marks, by cell.
        self.played: dict[int, int] = {}
        self.marked: dict[int, int] = {}
        self._givens = bytearray(len(self.geometry.cells))
        self._candidates: list[int] | None = None

    def add(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            rule.validate(self.geometry)
            self.rules.append(rule)

    def give(self, cell: int, value: int) -> None:
        """A second, different given leaves the cell no digit: it does not replace the first."""
        digit = self.geometry.digit_for(value, cell)
        if self._givens[cell] in (0, digit):
            self._givens[cell] = digit
        else:
            self.allow(cell, [value])

    def allow(self, cell: int, values: Iterable[int]) -> None:
        if self._candidates is None:
            self._candidates = [self.geometry.full_mask] * len(self._givens)
        self._candidates[cell] &= mask_of(self.geometry.digit_for(value, cell) for value in values)

    def mark(self, cell: int, digits: Iterable[int]) -> None:
        """A player's pencil marks. One that is no digit of the grid is left out."""
        if mask := mask_of({*digits} & {*self.geometry.digits}):
            self.marked[cell] = mask

    def pass_over(self, values: Mapping[int, int]) -> None:
        """Digits that are not marked as given: the whole answer, or a player's progress."""
        geometry = self.geometry
        if not values:
            return
        self.played = {cell: value - geometry.offset for cell, value in values.items()}
        whole = [
            given + geometry.offset if given else values.get(cell, -1)
            for cell, given in enumerate(self._givens)
        ]
        is_whole = set(whole) <= set(geometry.values)
        has_clues = any(not isinstance(rule, Jigsaw) for rule in self.rules)
        if is_whole:
            self.solution = self.solution or bytes(value - geometry.offset for value in whole)
        if not any(self._givens) and not (is_whole and has_clues):
            digits = " ".join(f"{geometry.name(cell)}={value}" for cell, value in values.items())
            self.unread.append(
                f'the digits {quoted(digits)}, which may be the givens; "given": true makes them so'
            )
        elif not is_whole:
            self.notes.append("digits not marked as given were taken for a player's")

    def puzzle(self, house_rules: tuple[Rule, ...]) -> Puzzle:
        puzzle = Puzzle(
            self.geometry,
            bytes(self._givens),
            house_rules + tuple(self.rules) if self.rules else house_rules,
            None if self._candidates is None else tuple(self._candidates),
            id=self.title,
            reading=Reading(
                notes=tuple(self.notes),
                warnings=tuple(dict.fromkeys(self.warnings)),
                unread=tuple(bounded(list(dict.fromkeys(self.unread)))),
                names=tuple(dict.fromkeys(self.names)),
                author=self.author,
                rules_text=self.rules_text,
                fog=self.fog,
            ),
            claim=None if self.solution is None else Claim(self.solution),
        )
        return with_progress(puzzle, self.played, self.marked)
