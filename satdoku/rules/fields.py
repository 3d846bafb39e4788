"""The kinds of field that a clue has. Each is annotated with what checks and freezes a value."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import Field
from functools import partial
from reprlib import repr as brief
from typing import Annotated, Any

from satdoku.errors import InputError, UsageError
from satdoku.model.geometry import EXTRA_NAME, parse_box, row_and_column, whole_number

# Keeps every total and weight far inside a solver's 64-bit arithmetic.
_LARGEST = 10**9


def _items(value: object, expected: str) -> list[object]:
    # Sets are left out because they have no order, and most lists of cells need one.
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping | Set):
        raise InputError(f"{brief(value)} is not {expected}")
    return list(value)


def as_cell(value: object) -> str:
    if isinstance(value, str) and EXTRA_NAME.fullmatch(value):
        # Whether there is such an extra cell shows when the rule meets a grid.
        return value
    row, column = row_and_column(value)
    return f"r{row}c{column}"


def as_cells(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    return tuple(map(as_cell, _items(value, "a list of cells")))


def as_cell_lists(value: object) -> tuple[tuple[str, ...], ...]:
    return tuple(map(as_cells, _items(value, "a list of lists of cells")))


def as_number(value: object) -> int:
    if abs(number := whole_number(value)) > _LARGEST:
        raise InputError(f"a number may not exceed {_LARGEST:,}")
    return number


def as_numbers(value: object) -> tuple[int, ...]:
    return tuple(map(as_number, _items(value, "a list of whole numbers")))


def as_optional_number(value: object) -> int | None:
    return None if value is None else as_number(value)


def _as_number_pairs(value: object) -> tuple[tuple[int, ...], ...]:
    pairs = {as_numbers(pair) for pair in _items(value, "a list of pairs of digits")}
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("each pair needs two digits")
    return tuple(sorted(pairs))


def rows_of(*columns: str) -> Callable[[object], tuple[tuple[int, ...], ...]]:
    """For a table of numbers, in which the order of the rows is nothing."""

    def as_rows(value: object) -> tuple[tuple[int, ...], ...]:
        rows = {as_numbers(row) for row in _items(value, "a list of lists of numbers")}
        if any(len(row) != len(columns) for row in rows):
            raise InputError(f"each entry is [{', '.join(columns)}]")
        return tuple(sorted(rows))

    return as_rows


def _as_number_sets(value: object) -> tuple[tuple[int, ...], ...]:
    sets = _items(value, "a list of lists of digits")
    listed = (list(each) if isinstance(each, Set) else each for each in sets)
    return tuple(tuple(sorted(set(as_numbers(each)))) for each in listed)


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{brief(value)} is not true or false")
    return value


def as_box(value: object) -> str:
    try:
        return str(parse_box(value if isinstance(value, str | tuple) else repr(value)))
    except UsageError as error:
        raise InputError(str(error)) from None


def as_layout(value: object) -> tuple[int, ...]:
    """Regions numbered from 1 in order of appearance, so that equal layouts compare equal."""
    labels: Sequence[object]
    if isinstance(value, str):
        words = value.split()
        rows = value.strip().splitlines()
        one_word_a_cell = len(rows) > 1 and len(words) == len(rows) ** 2
        labels = [
            0 if each == "." else each for each in (words if one_word_a_cell else "".join(words))
        ]
    else:
        labels = as_numbers(value)
    if not labels:
        raise InputError("it is empty")
    numbers: dict[object, int] = {0: 0}
    return tuple(numbers.setdefault(label, len(numbers)) for label in labels)


def key_for(field: Field[Any]) -> str:
    """What TOML, the page and the constructor call it."""
    return str(field.metadata.get("key", field.name))


def one_of(*choices: str) -> Callable[[object], str]:
    def as_choice(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise InputError(f"{brief(value)} is not one of {', '.join(filter(None, choices))}")
        return value

    vars(as_choice)["choices"] = choices
    return as_choice


Cell = Annotated[str, as_cell]
# A list of names, or one string of them with spaces between.
Cells = Annotated[Sequence[str], as_cells]
CellLists = Annotated[Sequence[Sequence[str]], as_cell_lists]
Number = Annotated[int, as_number]
OptionalNumber = Annotated[int | None, as_optional_number]
# A number that is not written in the grid, and so is never taken for a slip: a line's gap, say.
Setting = Annotated[int, partial(as_number)]
OptionalSetting = Annotated[int | None, partial(as_optional_number)]
Numbers = Annotated[Sequence[int], as_numbers]
NumberPairs = Annotated[Sequence[Sequence[int]], _as_number_pairs]
NumberSets = Annotated[Sequence[Sequence[int]], _as_number_sets]
Flag = Annotated[bool, as_flag]
BoxShape = Annotated[str, as_box]
# A symbol for each cell, `.` for none; or a number for each cell, 0 for none.
Layout = Annotated[str | Sequence[int], as_layout]
