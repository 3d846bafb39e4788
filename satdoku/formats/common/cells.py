"""The step that every reader shares: from a list of cells to a Puzzle."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from typing import Any, NamedTuple, TypeVar, cast

from satdoku.errors import InputError
from satdoku.formats.common.alphabets import DIGITS, choose_alphabet, describe
from satdoku.formats.common.characters import BLANK_WORDS, BLANKS, counted, mixed_blanks, stranger
from satdoku.formats.common.options import DEFAULTS, ReadOptions
from satdoku.formats.common.samurai import ROW_LENGTHS, SIDE, build_samurai, cells_among, is_samurai
from satdoku.formats.common.shapes import overlapping_size
from satdoku.formats.common.thresholds import LONGEST_ROW, NEARLY_9X9
from satdoku.model.geometry import MAX_SIZE, MIN_SIZE, NO_BOXES, Box, Geometry, box_shapes
from satdoku.model.puzzle import Claim, Puzzle, Reading, Unreadable
from satdoku.model.trusted import trusted_constructor
from satdoku.rules.base import Rule
from satdoku.rules.houses import LATIN_RULES, classic_rules

Id = str | int | None
AnyEntry = TypeVar("AnyEntry", bound=Puzzle | Unreadable)

_STRANGER = 255
_IF_ONE_GRID = "--box reads it as one grid"
_OVERRULED = "the boxes that the input states, {}, since --box says otherwise"
_valid_puzzle = trusted_constructor(Puzzle)
# Spreadsheets and NumPy write 5 as 5.0, 5. or 5.000e+00.
NUMBER = r"-?[0-9]{1,9}(?:(?:\.[0-9]{0,20})?[eE][-+][0-9]{1,2}|\.0{0,20})?"


class _Scheme(NamedTuple):
    """All that is needed to read one more line of the same kind."""

    length: int
    size: int
    table: bytes
    solution_table: bytes
    rules: tuple[Rule, ...]
    reading: Reading


def is_grid_size(size: int, options: ReadOptions = DEFAULTS) -> bool:
    return MIN_SIZE <= size <= MAX_SIZE and (options.is_latin or bool(box_shapes(size)))


def side_of(cells: int, options: ReadOptions = DEFAULTS) -> int | None:
    size = isqrt(cells)
    return size if size * size == cells and is_grid_size(size, options) else None


def untiled(size: int) -> str:
    advice = "--box none reads a Latin square"
    return f"{size**2} cells make a {size}x{size} grid, which no boxes tile; {advice}"


def with_remarks(
    entry: AnyEntry,
    notes: Sequence[str] = (),
    warnings: Sequence[str] = (),
    unread: Sequence[str] = (),
    names: Sequence[str] = (),
) -> AnyEntry:
    """The entry with these added to the fields of its `Reading`."""
    if isinstance(entry, Unreadable) or not (notes or warnings or unread or names):
        return entry
    old = entry.reading
    new = old._replace(
        notes=(*old.notes, *notes),
        warnings=(*old.warnings, *warnings),
        unread=tuple(dict.fromkeys([*old.unread, *unread])),
        names=tuple(dict.fromkeys([*old.names, *names])),
    )
    return cast(AnyEntry, replace(entry, reading=new))


def with_claim(puzzle: Puzzle, **changes: Any) -> Puzzle:
    """The puzzle with these fields of its `Claim` set."""
    return replace(puzzle, claim=(puzzle.claim or Claim())._replace(**changes))


def with_box(puzzle: Puzzle, box: Box, certain: bool) -> Puzzle:
    """The puzzle with the boxes that its own text shows, unless they were already settled."""
    size, reading = puzzle.size, puzzle.reading
    if certain and puzzle.is_latin and box in box_shapes(size):
        return with_remarks(puzzle, unread=[_OVERRULED.format(box)])
    changes = certain or box != puzzle.box
    if not (reading.box_assumed and changes and box in box_shapes(size)):
        return puzzle
    rules, own = _frame(size, box, certain)
    settled = with_boxes_settled(reading)
    reading = settled._replace(notes=own.notes + settled.notes, box_assumed=own.box_assumed)
    if not certain:
        reading = reading._replace(unread=puzzle.reading.unread)
    return replace(puzzle, rules=rules, reading=reading)


def with_boxes_settled(reading: Reading) -> Reading:
    """Without the doubts that --box would settle."""
    notes = tuple(note for note in reading.notes if "--box" not in note)
    unread = tuple(each for each in reading.unread if not each.endswith(_IF_ONE_GRID))
    return reading._replace(notes=notes, unread=unread, box_assumed=False)


def with_box_named(puzzle: Puzzle, text: object, certain: bool) -> Puzzle:
    named = isinstance(text, str) and re.search(r"(?<![\w.])(\d\d?)[xX](\d\d?)(?!\w)", text)
    return with_box(puzzle, Box(int(named[1]), int(named[2])), certain) if named else puzzle


def placed(puzzle: Puzzle, options: ReadOptions, source: str, is_packed: bool = True) -> Puzzle:
    """The puzzle of a format that states its own boxes, with its source."""
    if options.box is not None and puzzle.box not in (None, options.box):
        raise InputError(f"the puzzle states {puzzle.box} boxes, and --box says {options.box}")
    if options.box not in (None, NO_BOXES) and puzzle.is_latin:
        raise InputError(f"the puzzle states no boxes, and --box says {options.box}")
    if is_packed and (puzzle.reading.sentences or not puzzle.is_classic):
        return replace(puzzle, source=source, reading=puzzle.reading._replace(is_packed=True))
    return replace(puzzle, source=source)


class Builder:
    """Makes the puzzles of one document. Its methods raise InputError without a place."""

    def __init__(self, options: ReadOptions) -> None:
        # The user's own, and those in force, which have no boxes while the text says so.
        self._asked = self.options = options
        # For each size, the box that the text names, and whether it says which side is which.
        self._boxes: dict[int, tuple[Box, bool]] = {}
        self._last = _Scheme(-1, 0, b"", b"", (), Reading())

    def suggest_box(self, box: Box, certain: bool) -> None:
        size = box.rows * box.columns
        if certain and self.options is not self._asked:
            self.forget_boxes()
        if min(box) >= 2 and size <= MAX_SIZE and self._boxes.get(size) != (box, certain):
            self._boxes[size] = (box, certain)
            self._last = self._last._replace(length=-1)

    def drop_boxes(self) -> None:
        """The text says that Latin squares follow."""
        self.forget_boxes()
        self.options = replace(self._asked, box=NO_BOXES)
        self._last = self._last._replace(length=-1)

    def adopt_boxes(self, other: "Builder") -> None:
        if other.options is not other._asked:
            self.drop_boxes()
        self._boxes |= other._boxes

    def knows_boxes(self, size: int) -> bool:
        return self.options.size == size or size in self._boxes or self.options is not self._asked

    def forget_boxes(self) -> None:
        if self._boxes or self.options is not self._asked:
            self._boxes, self.options = {}, self._asked
            self._last = self._last._replace(length=-1)

    def like_last(
        self,
        text: str,
        source: str | None,
        id: Id = None,
        solution: str | None = None,
        count: int | None = None,
    ) -> Puzzle | None:
        """The puzzle, if the text has the length, alphabet and blank of the one before."""
        length, size, table, answers, rules, reading = self._last
        if len(text) != length or not text.isascii():
            return None
        givens = text.encode().translate(table)
        if _STRANGER in givens or (reading.box_assumed and overlapping_size(givens, size)):
            return None
        claim = None
        if solution:
            if len(solution) != length or not solution.isascii():
                return None
            claim = Claim(solution.encode().translate(answers), count)
        # The table yields only this size's values, and the rules passed with the last puzzle.
        return _valid_puzzle(Geometry.square(size), givens, rules, None, source, id, reading, claim)

    def from_symbols(self, text: str, source: str | None, id: Id = None) -> Puzzle:
        """One character a cell."""
        if puzzle := self.like_last(text, source, id):
            return puzzle
        if self._is_samurai(text):
            return build_samurai(text, source, id)
        size = self._size(len(text))
        named = self.options.alphabet
        alphabet = named or choose_alphabet(text, size)
        values = _values_of(alphabet)
        blanks = set(text) - values.keys()
        if not blanks <= set(BLANKS + "x"):
            cell = min(map(text.index, blanks - set(BLANKS + "x")))
            raise stranger(text[cell], cell, size, describe(alphabet))
        rules, reading = self._frame(size, None if named else {each.upper() for each in blanks})
        if alphabet != DIGITS[:size] or size > 9:
            note = f"the values are taken to be {describe(alphabet)}; --alphabet changes that"
            notes = reading.notes if named else (*reading.notes, note)
            reading = reading._replace(alphabet=alphabet, notes=notes)
        values = values | dict.fromkeys(blanks, 0)
        # A guessed alphabet is guessed afresh for each puzzle, so that order does not matter.
        if (named or reading.alphabet is None) and not reading.unread and size != SIDE:
            table = _table(alphabet, frozenset(blanks))
            self._last = _Scheme(len(text), size, table, _table(alphabet, others=0), rules, reading)
        givens = bytes(map(values.__getitem__, text))
        return _classic(givens, rules, source, id, reading)

    def from_words(self, words: Sequence[str], source: str | None, id: Id = None) -> Puzzle:
        """One word a cell: a number, a symbol or a blank."""
        size = self._size(len(words)) if len(words) != SIDE**2 else SIDE
        spelled = {word: _respelled(word) for word in set(words)}
        if size == SIDE:
            if self._is_samurai(respelled := [spelled[word] for word in words]):
                return build_samurai(respelled, source, id)
            self._size(len(words))
        if any(word in DIGITS for word in spelled if len(word) == 1):
            # Among plain digits, 05 and 5. are two cells run together.
            spelled |= {word: word for word in spelled if re.fullmatch(r"0[1-9]\.?|[1-9]\.", word)}
        used = set(spelled.values())
        blanks = {word for word in used if word in BLANK_WORDS or word in BLANKS}
        lettered = any(len(word) == 1 and word.isalpha() for word in used - blanks)
        # A sheet shows where its grid lies by a 0 in the corners.
        corners = [spelled[words[at]] for at in (0, size - 1, -size, -1)]
        marks_corners = blanks == {"", "0"} and words.count("0") == corners.count("0") > 0
        from_zero = "0" in blanks and len(blanks) > 1 and str(size) not in used
        has_alphabet = self.options.alphabet or lettered or (from_zero and size <= 10)
        if has_alphabet and all(len(word) == 1 for word in used - blanks):
            symbol = {
                word: "." if value in BLANK_WORDS else word if len(word) == 1 else value
                for word, value in spelled.items()
            }
            return self.from_symbols("".join(map(symbol.__getitem__, words)), source, id)
        values = {str(value): value for value in range(1, size + 1)} | dict.fromkeys(blanks, 0)
        if strange := used - values.keys():
            if lettered and size > 9:
                strange = {word for word in strange if len(word) > 1} or strange
            cell = next(cell for cell, word in enumerate(words) if spelled[word] in strange)
            raise stranger(words[cell], cell, size, f"1-{size}")
        if from_zero:
            raise InputError(
                f"0 stands beside another blank and {size} is absent, so the values may run "
                "from 0; number them from 1, with one kind of blank"
            )
        rules, reading = self._frame(size, None if marks_corners else blanks)
        givens = bytes([values[spelled[word]] for word in words])
        return _classic(givens, rules, source, id, reading)

    def from_masks(self, masks: Sequence[int], source: str | None, id: Id = None) -> Puzzle:
        """The candidates of each cell. A single one is a given."""
        size = self._size(len(masks))
        rules, reading = self._frame(size, None)
        givens = bytes(mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks)
        narrowed = any(mask.bit_count() not in (1, size) for mask in masks)
        candidates = tuple(masks) if narrowed else None
        return Puzzle(Geometry.square(size), givens, rules, candidates, source, id, reading)

    def _is_samurai(self, words: Sequence[str]) -> bool:
        if len(words) != SIDE**2 or self.options.box not in (None, (3, 3)):
            return False
        return not self._boxes.get(SIDE, (None, False))[1] and is_samurai(words)

    def _size(self, cells: int) -> int:
        size, wanted = isqrt(cells), self.options.size
        if cells > MAX_SIZE**2:
            raise InputError(f"{cells:,} cells are more than the limit of {MAX_SIZE}x{MAX_SIZE}")
        is_latin = self.options.is_latin and size * size == cells > 0
        if size * size == cells and size > MIN_SIZE and not (is_latin or is_grid_size(size)):
            raise InputError(untiled(size))
        if not is_latin and side_of(cells) is None:
            near = min((4, 6, 9, 12, 16, 25, 36), key=lambda each: abs(each**2 - cells))
            near = wanted or (9 if LONGEST_ROW < cells <= NEARLY_9X9 else near)
            raise InputError(f"{counted(cells, 'cell')}, where a {near}x{near} has {near * near}")
        if wanted not in (None, size):
            flag = "--alphabet" if self.options.alphabet else f"--box {self.options.box}"
            raise InputError(f"{flag} is for a {wanted}x{wanted} grid, and this is {size}x{size}")
        return size

    def _frame(self, size: int, blanks: set[str] | None) -> tuple[tuple[Rule, ...], Reading]:
        stated, is_certain = self._boxes.get(size, (None, False))
        if self.options.is_latin:
            rules, reading = LATIN_RULES, Reading()
            if isinstance(self._asked.box, Box) or is_certain:
                reading = Reading(unread=(_OVERRULED.format(stated or NO_BOXES),))
        elif self.options.box is not None:
            rules, reading = _frame(size, cast(Box, self.options.box), True)
        else:
            rules, reading = _frame(size, stated, is_certain)
        if blanks and len(blanks) > 1:
            reading = reading._replace(unread=(*reading.unread, mixed_blanks(blanks)))
        return rules, reading


def _classic(
    givens: bytes, rules: tuple[Rule, ...], source: str | None, id: Id, reading: Reading
) -> Puzzle:
    size = isqrt(len(givens))
    puzzle = Puzzle(Geometry.square(size), givens, rules, None, source, id, reading)
    if not (small := reading.box_assumed and overlapping_size(givens, size)):
        return puzzle
    sign = f"digits only up to {small} in a {size}x{size}, as in overlapping {small}x{small} grids"
    return with_remarks(puzzle, unread=[f"{sign}; {_IF_ONE_GRID}"])


@lru_cache(maxsize=256)
def _frame(size: int, box: Box | None, certain: bool) -> tuple[tuple[Rule, ...], Reading]:
    shapes = box_shapes(size)
    shape = box or shapes[0]
    rules = classic_rules(size) if shape == shapes[0] else classic_rules(size, shape)
    if certain or len(shapes) == 1 or (box and box.rows == box.columns):
        return rules, Reading()
    origin = ", from the text" if box else ""
    note = (
        f"the {size}x{size} grid's boxes are taken to be {shape} ({shape.rows} rows by "
        f"{shape.columns} columns){origin}; --box changes that"
    )
    return rules, Reading(notes=(note,), box_assumed=True)


@lru_cache(maxsize=64)
def _values_of(alphabet: str) -> dict[str, int]:
    """Either letter case will do, unless the alphabet tells them apart."""
    own = {symbol: value for value, symbol in enumerate(alphabet, 1)}
    return {symbol.swapcase(): value for symbol, value in own.items()} | own


@lru_cache(maxsize=64)
def _table(alphabet: str, blanks: frozenset[str] = frozenset(), others: int = _STRANGER) -> bytes:
    known = _values_of(alphabet) | dict.fromkeys(blanks, 0)
    return bytes(known.get(chr(code), others) for code in range(256))


def _respelled(word: str) -> str:
    """One spelling for each meaning: 05 and 5.0 are 5, and -- is -."""
    if len(word) > 1 and re.fullmatch(NUMBER, word) and float(word).is_integer():
        return str(int(float(word)))
    if 1 < len(word) <= 3 and word == word[0] * len(word) and word[0].upper() in BLANKS:
        return word[0].upper()
    return word.upper()


def solution_cells(words: Sequence[str], puzzle: Puzzle) -> bytes | None:
    """A file's own solution, read in its puzzle's alphabet. None unless it has the puzzle's size.

    A symbol that is no value becomes 0, so that the comparison finds the solution wrong.
    """
    if (len(words), len(puzzle.givens), puzzle.size) == (SIDE**2, sum(ROW_LENGTHS), SIDE):
        words = [words[at] for at in cells_among(words)]
    if len(words) != len(puzzle.givens):
        return None
    alphabet = puzzle.reading.alphabet
    if isinstance(words, str) and words.isascii() and puzzle.geometry.is_plain:
        return words.encode().translate(_table(alphabet or DIGITS[: puzzle.size], others=0))
    if alphabet:
        return bytes(_values_of(alphabet).get(word, 0) for word in words)
    numbers = {str(value): at for at, value in enumerate(puzzle.geometry.values, 1)}
    return bytes(numbers.get(_respelled(word), 0) for word in words)
