"""The pieces that ISS constraints are written with."""

import re
from collections.abc import Callable, Iterable, Sequence
from reprlib import repr as brief
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.sites.draft import number
from satdoku.formats.sites.iss.layout import CellGroups
from satdoku.formats.sites.tables import Template
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Group, Rule

Arguments = Sequence[str]

_COORDINATES = "123456789abcdefg"
KEY_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "-_"

NO_ARGUMENT = "takes no argument: ISS applies it whatever follows, until it is deleted"


class Scope(NamedTuple):
    """What a constraint may need to know of the rest of the puzzle."""

    layout: CellGroups
    # The boxes, or else the jigsaw pieces.
    regions: list[Group]
    # Marks the constraint as not understood, and says why.
    doubt: Callable[[str], None]
    # What RegionSize and FullRankTies say.
    stated_size: int | None = None
    ties: str = "only-unclued"
    # That of the constraint which is being read.
    rule: Template = Template("and")

    @property
    def geometry(self) -> Geometry:
        return self.layout.geometry

    @property
    def region_size(self) -> int:
        return self.stated_size or max(self.geometry.rows, self.geometry.columns)

    def cell_of(self, argument: str) -> str:
        if argument in self.geometry.extras:
            return argument
        match = re.fullmatch(r"r([0-9a-z])c([0-9a-z])", argument.lower())
        if not match and re.fullmatch(r"(?:V[A-Z]+|CC|DG[A-Z])[0-9]*", argument):
            raise InputError(f"the puzzle has no extra cell {argument[:30]}")
        if not match:
            form = "a cell such as R1C2, with a-g for rows and columns 10-16"
            raise InputError(f"{brief(argument)} is not {form}")
        row, column = int(match[1], 36), int(match[2], 36)
        if not self.geometry.contains(row - 1, column - 1):
            raise InputError(f"cell {argument} is outside the {self.geometry} grid")
        return f"r{row}c{column}"

    def cells_of(self, arguments: Arguments) -> list[str]:
        return [self.cell_of(argument) for argument in arguments]

    def first_and_cells(self, arguments: Arguments) -> tuple[str, list[str]]:
        first, rest = first_and_rest(arguments)
        return first, self.cells_of(rest)

    def line_of(self, argument: str) -> tuple[tuple[str, str], int]:
        """The near and the far side of a row or column such as R3, and its number."""
        match = re.fullmatch(r"([RC])([0-9]{1,2})", argument.upper())
        if not match:
            raise InputError(f"{brief(argument)} is not a row or column such as R3 or C7")
        is_row, line, geometry = match[1] == "R", int(match[2]), self.geometry
        if not 1 <= line <= (geometry.rows if is_row else geometry.columns):
            raise InputError(f"{argument} is outside the {geometry} grid")
        return ("left", "right") if is_row else ("top", "bottom"), line

    def split_at(self, arguments: Arguments, separator: str) -> list[list[str]]:
        """The cell lists between the arguments that match the separator."""
        lists: list[list[str]] = [[]]
        for argument in arguments:
            if re.fullmatch(separator, argument):
                lists.append([])
            else:
                lists[-1].append(self.cell_of(argument))
        return lists

    def ignore(self, arguments: Arguments) -> None:
        if any(arguments):
            self.doubt(NO_ARGUMENT)


Reader = Callable[[Arguments, Scope], Iterable[Rule]]


def integer(argument: str) -> int:
    """As in JavaScript, an empty one is 0."""
    return number(argument or 0)


def iss_name(row: int, column: int) -> str:
    return f"R{_COORDINATES[row]}C{_COORDINATES[column]}"


def first_and_rest(arguments: Arguments) -> tuple[str, Arguments]:
    if len(arguments) < 2:
        raise InputError("it has too few arguments")
    return arguments[0], arguments[1:]


def set_bits(key: str) -> list[int]:
    """Six bits a character, low bit first."""
    if not set(key) <= set(KEY_ALPHABET):
        raise InputError(f"{brief(key)} is not a key")
    sixes = enumerate(map(KEY_ALPHABET.index, key))
    return [6 * index + bit for index, six in sixes for bit in range(6) if six >> bit & 1]
