"""The pieces that ISS constraints are written with."""

import re
from collections.abc import Callable, Sequence
from reprlib import repr as brief
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.escaping import printable
from satdoku.formats.variants.draft import number
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Group

Arguments = Sequence[str]

_COORDINATES = "123456789abcdefg"
_KEY_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "-_"


class Item(NamedTuple):
    type: str
    arguments: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = printable("~".join([f".{self.type}", *self.arguments]))
        return text if len(text) <= 48 else f"{text[:45]}..."


class Setting(NamedTuple):
    """What a constraint may need to know of the rest of the puzzle."""

    geometry: Geometry
    # The boxes, or else the jigsaw pieces.
    regions: list[Group]
    # Puts a warning that names the constraint beside the verdict.
    warn: Callable[[str], None]


def integer(argument: str) -> int:
    """As in JavaScript, an empty one is 0."""
    return number(argument or 0)


def iss_name(row: int, column: int) -> str:
    return f"R{_COORDINATES[row]}C{_COORDINATES[column]}"


def cell_of(argument: str, geometry: Geometry) -> str:
    match = re.fullmatch(r"r([0-9a-z])c([0-9a-z])", argument.lower())
    if not match:
        raise InputError(
            f"{brief(argument)} is not a cell such as R1C2, with a-g for rows and columns 10-16"
        )
    row, column = int(match[1], 36), int(match[2], 36)
    if not geometry.contains(row - 1, column - 1):
        raise InputError(f"cell {argument} is outside the {geometry} grid")
    return f"r{row}c{column}"


def cells_of(arguments: Arguments, geometry: Geometry) -> list[str]:
    return [cell_of(argument, geometry) for argument in arguments]


def first_and_rest(arguments: Arguments) -> tuple[str, Arguments]:
    if len(arguments) < 2:
        raise InputError("it has too few arguments")
    return arguments[0], arguments[1:]


def line_of(argument: str, geometry: Geometry) -> tuple[tuple[str, str], int]:
    """The near and the far side of a row or column such as R3, and its number."""
    match = re.fullmatch(r"([RC])([0-9]{1,2})", argument.upper())
    if not match:
        raise InputError(f"{brief(argument)} is not a row or column such as R3 or C7")
    if not 1 <= int(match[2]) <= (geometry.rows if match[1] == "R" else geometry.columns):
        raise InputError(f"{argument} is outside the {geometry} grid")
    return ("left", "right") if match[1] == "R" else ("top", "bottom"), int(match[2])


def split_at(arguments: Arguments, separator: str, geometry: Geometry) -> list[list[str]]:
    """The cell lists between the arguments that match the separator."""
    lists: list[list[str]] = [[]]
    for argument in arguments:
        if re.fullmatch(separator, argument):
            lists.append([])
        else:
            lists[-1].append(cell_of(argument, geometry))
    return lists


def allowed_pairs(key: str, count: int) -> list[tuple[int, int]]:
    """Six bits a character, low bit first; bit i * count + j lets i + 1 be followed by j + 1."""
    if not set(key) <= set(_KEY_ALPHABET):
        raise InputError(f"{brief(key)} is not a key")
    places = [
        6 * index + bit
        for index, symbol in enumerate(key)
        for bit in range(6)
        if _KEY_ALPHABET.index(symbol) >> bit & 1
    ]
    if places and places[-1] >= count * count:
        raise InputError(f"the key is for more than {count} values")
    return [(place // count + 1, place % count + 1) for place in places]
