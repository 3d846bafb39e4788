"""The kept columns that a shuffle, or other symbols for the digits, would make untrue."""

import json
import re
from collections.abc import Callable

from satdoku.formats.datasets.table_writers import as_json, as_text
from satdoku.formats.listings.embedded import grids_in
from satdoku.formats.structured.answers import names_answer
from satdoku.formats.structured.field_names import ID_NAMES, simplified
from satdoku.formats.unread.fields import is_fact_key
from satdoku.model.puzzle import Puzzle

# Given what a shuffle does to a grid, the field's new value.
Respelling = Callable[[Callable[[bytes], bytes]], object]


def grid_fields(puzzle: Puzzle, as_numbers: bool = False) -> dict[str, Respelling | None]:
    """None for a field that is about the cells, and is no plain grid of the puzzle's digits.

    With `as_numbers`, a grid in the puzzle's alphabet is respelled without it.
    """
    found: dict[str, Respelling | None] = {}
    if (row := puzzle.reading.row) is None:
        return found
    numbers = [".", *map(str, puzzle.geometry.values)]
    own = [".", *(puzzle.reading.alphabet or numbers[1:])]
    for name, value in row.fields.items():
        if name == row.puzzle or simplified(name) in ID_NAMES or not (text := as_text(value)):
            continue
        if len(text) >= len(puzzle.givens) and (
            respelling := _respelling(
                name, as_json(value), puzzle, own, numbers if as_numbers else own
            )
            or _respelling(name, as_json(value), puzzle, numbers, numbers)
        ):
            found[name] = respelling
        elif _is_about_cells(name, text, puzzle, len(row.fields)):
            found[name] = None
    return found


def _respelling(
    name: str, value: object, puzzle: Puzzle, symbols: list[str], new: list[str]
) -> Respelling | None:
    """Whatever stands between the cells stays, so the field keeps its form."""
    is_text = isinstance(value, str)
    text = value if isinstance(value, str) else json.dumps(value).replace(".0", "")
    cell = r"\d+|[._]" if len(symbols[-1]) > 1 else rf"[\d_{re.escape(''.join(symbols))}]"
    parts = re.split(rf"(null|\B-1|{cell})", text)
    words, digits = parts[1::2], {symbol: digit for digit, symbol in enumerate(symbols)}
    cells, blanks = bytes(digits.get(word, 0) for word in words), set(words) - set(symbols[1:])
    # A grid of two symbols is a mask, whose 1 is no digit.
    if len(cells) != len(puzzle.givens) or len(blanks) > 1 or len(set(cells)) < 3:
        return None
    is_fuller = all(given in (0, own) for given, own in zip(puzzle.givens, cells, strict=True))
    is_answer = names_answer(name) or (is_fuller and any(puzzle.givens))
    if not is_answer or not blanks <= {"null", "-1", "0", ".", "_"}:
        return None
    spelled = [blanks.pop() if blanks else "", *new[1:]]
    if len(new[-1]) > 1:
        parts[2:-1:2] = [between or " " for between in parts[2:-1:2]]

    def respell(shuffled: Callable[[bytes], bytes]) -> object:
        parts[1::2] = [spelled[digit] for digit in shuffled(cells)]
        return "".join(parts) if is_text else json.loads("".join(parts))

    return respell


def _is_about_cells(name: str, text: str, puzzle: Puzzle, columns: int) -> bool:
    count = len(puzzle.geometry.grid_cells)
    # A grid may have a column for each cell.
    if re.search(r"(?i)\br\d+c\d", text) or (columns > count and name[-1:].isdigit()):
        return True
    if len(text) < count:
        return False
    has_no_words = len(text) == count or re.fullmatch(r"(?i)(?:[\W\d]|true|false|null)++", text)
    is_grid = has_no_words and (text[0] == "[" or not is_fact_key(name))
    return bool(is_grid or names_answer(name) or grids_in(text, count, puzzle.reading.alphabet))
