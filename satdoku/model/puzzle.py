"""A puzzle, and what its file said about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from numbers import Integral, Real
from operator import and_
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from satdoku.errors import InputError, UsageError
from satdoku.model import notebook
from satdoku.model.drawing import Sentence, UnreadDrawing
from satdoku.model.geometry import (
    MAX_SIZE,
    Box,
    BoxLike,
    Geometry,
    as_geometry,
    mask_of,
    means_no_boxes,
    parse_box,
    require_size,
    usual_box,
    whole_number,
)
from satdoku.model.grid import Grid
from satdoku.rules.base import Rule, validate_rules
from satdoku.rules.houses import LATIN_RULES, box_of, classic_rules, house_rules, is_classic
from satdoku.rules.names import name_entry, names_not_among

if TYPE_CHECKING:
    from satdoku.model.progress import Progress

_VALUES_UP_TO = [bytes(range(size + 1)) for size in range(MAX_SIZE + 1)]


class InputRow(NamedTuple):
    """A table's row or a JSON object, as it was read."""

    fields: Mapping[str, object]
    # The field that holds the puzzle and nothing else.
    puzzle: str | None
    # The Arrow type of each field, where the file has them.
    types: Mapping[str, object] | None = None


class Trigger(NamedTuple):
    """Once all of `cells` are filled rightly, the fog leaves `clears`."""

    cells: tuple[str, ...]
    clears: tuple[str, ...]


class Fog(NamedTuple):
    """Fog of war, which hides clues from a player and changes no solution."""

    # The names of the cells that are clear at the start.
    clear: tuple[str, ...] = ()
    # Without any, a right digit clears the cells round it.
    triggers: tuple[Trigger, ...] = ()
    # As JSON, SudokuMaker's further settings, which only that app has.
    sudokumaker: str = ""


class Reading(NamedTuple):
    """How a text was understood. Puzzles that were read alike share one."""

    # The symbol of each value from 1; None where values are written as numbers.
    alphabet: str | None = None
    # Choices that the text left open. Each is told once in a run.
    notes: tuple[str, ...] = ()
    # Oddities that cannot change the solutions. They stand beside the verdict, and in its record.
    warnings: tuple[str, ...] = ()
    # Neither the text nor the user chose among several box shapes.
    box_assumed: bool = False
    # What the setter wrote, for people. The title is the puzzle's `id`.
    author: str | None = None
    rules_text: str | None = None
    # Only with --keep-columns.
    row: InputRow | None = None
    # Whatever could change the solutions, and was not understood. Each withholds the verdict.
    unread: tuple[str, ...] = ()
    # The kinds of rule that a title or comment names, such as "Anti-king", read or not.
    names: tuple[str, ...] = ()
    # The user has asked for a verdict on the rules that were read.
    as_read: bool = False
    fog: Fog | None = None
    # The play of a saved game.
    progress: "Progress | None" = None
    # The sentences of rules that were understood, and the drawings that none of them explains.
    sentences: tuple[Sentence, ...] = ()
    drawings: tuple[UnreadDrawing, ...] = ()
    # The givens were recognised in a picture, so the user is shown them.
    from_picture: bool = False
    # Its rules came packed in a link or a code, where the user cannot see them.
    is_packed: bool = False

    def __repr__(self) -> str:
        # The setter's prose can run to pages.
        told = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields[:4])
        return f"Reading({told})"


class Claim(NamedTuple):
    """The answer that a file gives for its own puzzle. It is compared, never trusted."""

    solution: bytes | None = None
    count: int | None = None  # type: ignore[assignment]
    # Why no answer can be graded, such as two columns that may hold it.
    obstacle: str | None = None
    # An answer is there, but it holds no whole grid.
    is_malformed: bool = False


class Unreadable(NamedTuple):
    """Takes the place of a puzzle that could not be read, so that a batch can go on."""

    source: str
    # Complete in itself: it names the place and the cause.
    message: str
    id: str | int | None = None
    # What --keep-columns passes on.
    row: InputRow | None = None


class Withheld(Unreadable):
    """Takes the place of a puzzle that holds something that was not read."""


_PLAIN_READING = Reading()


@dataclass(frozen=True, slots=True)
class Puzzle:
    """Givens, candidate restrictions and rules. Equality ignores where it came from.

    `givens` has a byte for each cell in row-major order, 0 for a blank. `candidates`, if any,
    has a mask for each cell, in which bit 0 allows the digit 1. Both follow `geometry`: they
    skip its holes, end with its extra cells, and call its lowest value 1.
    """

    geometry: Geometry
    givens: bytes
    rules: tuple[Rule, ...]
    candidates: tuple[int, ...] | None = None
    source: str | None = field(default=None, compare=False)
    id: str | int | None = field(default=None, compare=False)
    reading: Reading = field(default=_PLAIN_READING, compare=False, repr=False)
    claim: Claim | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if type(self.rules) is not tuple:
            object.__setattr__(self, "rules", tuple(self.rules))
        geometry = self.geometry
        cell_count, digit_count = len(geometry.cells), geometry.digit_count
        givens = self.givens
        if type(givens) is not bytes or givens.translate(None, _VALUES_UP_TO[digit_count]):
            object.__setattr__(self, "givens", _as_bytes(givens, geometry))
        if len(self.givens) != cell_count:
            raise InputError(f"a {geometry} grid has {cell_count} cells, not {len(self.givens)}")
        if self.candidates is not None:
            masks = tuple(whole_number(mask, "candidates") for mask in self.candidates)
            if len(masks) != cell_count or any(mask >> digit_count for mask in masks):
                raise InputError(f"candidates need a mask of {digit_count} bits for each cell")
            object.__setattr__(self, "candidates", masks)
        if self.id is not None and isinstance(self.id, Integral):
            object.__setattr__(self, "id", int(self.id))
        last_rules, last_geometry = _last_valid[0]
        # A puzzle is copied several times on its way to a solver, with the very same rules.
        if self.rules is not last_rules or geometry is not last_geometry:
            if geometry.layers or geometry.houses or any(r.has_formula for r in self.rules):
                self._furnish()
            validate_rules(self.rules, self.geometry)
            _last_valid[0] = self.rules, self.geometry
        if self.geometry.layers:
            own = self.geometry.masks
            object.__setattr__(self, "candidates", tuple(map(and_, own, self.candidates or own)))

    def _furnish(self) -> None:
        """Make the geometry follow the rules. A layer's cells come and go with it."""
        from satdoku.rules.layers import furnished

        old, (new, rules) = self.geometry, furnished(self.geometry, self.rules)
        changes: dict[str, object] = {"geometry": new, "rules": rules}
        if new.layers != old.layers:
            known = {(old.name(cell), old.values_at(cell)): cell for cell in old.cells}
            sources = [known.get((new.name(cell), new.values_at(cell))) for cell in new.cells]
            masks = self.candidates or old.masks
            kept = tuple(new.full_mask if at is None else masks[at] for at in sources)
            changes["givens"] = bytes(0 if at is None else self.givens[at] for at in sources)
            changes["candidates"] = None if set(kept) == {new.full_mask} else kept
        for name, value in changes.items():
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # Several times quicker than what a frozen dataclass does by itself.
        told = self.source, self.id, self.reading, self.claim
        return type(self), (self.geometry, self.givens, self.rules, self.candidates, *told)

    @classmethod
    def blank(
        cls,
        size: int | Geometry = 9,
        box: BoxLike | None = None,
        *,
        rules: Iterable[Rule] | None = None,
    ) -> Self:
        """An empty classic grid, or with `box="none"` a Latin square, to build on.

        A `Geometry` gets rows, columns and, if any tile it, boxes. `rules` replaces all three.
        """
        if rules is None and means_no_boxes(box):
            return cls.blank(as_geometry(size), rules=LATIN_RULES)
        geometry = size if isinstance(size, Geometry) else Geometry.square(require_size(size))
        shape = None if box is None else parse_box(box)
        if rules is None and isinstance(size, Geometry):
            rules = house_rules(geometry, shape or usual_box(geometry))
        elif rules is None:
            rules = classic_rules(geometry.side, shape)
        elif shape:
            raise UsageError("give either a box or the rules")
        return cls(geometry, bytes(len(geometry.cells)), tuple(rules))

    @property
    def size(self) -> int:
        """The longer side."""
        return self.geometry.size

    @property
    def box(self) -> Box | None:
        return box_of(self.rules)

    @property
    def is_classic(self) -> bool:
        """A plain square whose only rules are rows, columns and boxes."""
        return self.geometry.is_plain and is_classic(self.rules)

    @property
    def is_latin(self) -> bool:
        """A Latin square: of any order, with values from 1, and no rules but rows and columns."""
        rules = self.rules
        return len(rules) == 2 and (rules, self.geometry) == (LATIN_RULES, as_geometry(self.size))

    @property
    def is_bare(self) -> bool:
        """A classic puzzle or a Latin square."""
        return self.is_classic or self.is_latin

    @property
    def unread(self) -> tuple[str, ...]:
        """What its input holds or names beyond these rules, and could change its solutions."""
        names = names_not_among(self.reading.names, self.rules)
        return (*self.reading.unread, *map(name_entry, names))

    @property
    def read(self) -> str | None:
        """The givens as one line, if they were read from a picture."""
        if not self.reading.from_picture:
            return None
        return "".join(map(str, self.givens)).replace("0", ".")

    def vouched(self) -> Self:
        """The puzzle whose whole truth is the rules that were read."""
        if not (self.reading.unread or self.reading.names):
            return self
        return replace(self, reading=self.reading._replace(unread=(), names=(), drawings=()))

    def with_rules(self, *rules: Rule) -> Self:
        return replace(self, rules=self.rules + rules, claim=None)

    def with_givens(self, givens: Mapping[str, int | None]) -> Self:
        """Set cells by name, as in `{"r1c2": 9}`. A 0 clears one, or None where 0 is a value."""
        geometry, cells = self.geometry, bytearray(self.givens)
        for name, given in givens.items():
            cell = geometry.parse(name)
            blank = None if 0 in geometry.values_at(cell) else 0
            value = (
                None if given is None and blank is None else _as_digit(given, geometry.name(cell))
            )
            cells[cell] = 0 if value is None or value == blank else geometry.digit_for(value, cell)
        return replace(self, givens=bytes(cells), claim=None)

    def with_candidates(self, candidates: Mapping[str, Iterable[int]]) -> Self:
        """Narrow cells by name, as in `{"r1c2": [1, 9]}`."""
        geometry = self.geometry
        masks = list(self.candidates or [geometry.full_mask] * len(geometry.cells))
        for name, values in candidates.items():
            allowed = {_as_digit(value, name) for value in _listed(values, name)}
            cell = geometry.parse(name)
            masks[cell] &= mask_of(geometry.digit_for(value, cell) for value in allowed)
        return replace(self, candidates=tuple(masks), claim=None)

    def domains(self) -> list[int]:
        """For each cell, the mask that its own given and candidates leave."""
        anything = self.geometry.full_mask
        masks = [1 << given - 1 if given else anything for given in self.givens]
        if self.candidates is None:
            return masks
        return [mask & allowed for mask, allowed in zip(masks, self.candidates, strict=True)]

    def __str__(self) -> str:
        clues = (rule.describe() for rule in self.rules if not rule.is_house)
        return "\n".join([str(Grid(self.givens, self.geometry)), *clues])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return import_module("numpy").array(Grid(self.givens, self.geometry).tolist(), dtype)

    def _repr_svg_(self) -> str:
        return notebook.draw(self)


_last_valid: list[tuple[object, object]] = [(None, None)]


def _as_bytes(givens: Iterable[int], geometry: Geometry) -> bytes:
    values, highest = _listed(givens, "givens"), geometry.digit_count
    if len(values) > (count := len(geometry.cells)):
        raise InputError(f"a {geometry} grid has {count} cells, not {len(values)}")
    for cell, value in enumerate(values):
        if type(value) is not int:
            values[cell] = value = _as_digit(value, geometry.name(cell))
        if not 0 <= value <= highest:
            raise InputError(f"{geometry.name(cell)}: {value} is outside 1-{highest}")
    return bytes(values)


def _listed(digits: Iterable[int], place: str) -> list[int]:
    if not isinstance(digits, Iterable):
        raise InputError(f"{place}: {brief(digits)} is not a list of digits")
    return list(digits)


def _as_digit(value: object, place: str) -> int:
    # A table with gaps holds its digits as floats, and 5.0 can only mean 5.
    if isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer():
        return int(float(value))
    return whole_number(value, place)
