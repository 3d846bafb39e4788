"""One section of an ISS text, in any of its layouts, as constraints."""

import re
from collections import Counter
from math import isqrt
from reprlib import repr as brief
from string import ascii_uppercase, digits

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted
from satdoku.formats.sites import detect
from satdoku.formats.sites.iss.arguments import iss_name
from satdoku.formats.sites.iss.items import Item, nested
from satdoku.model.geometry import cell_name

_SIZES = range(4, 17)
_TOTALS = digits + ascii_uppercase + "abcdefghij"
_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}


def section_items(section: str, unread: list[str]) -> list[Item]:
    compact = "".join(section.split())
    if compact.startswith(".") and detect.has_constraints(compact):
        return _constraints(compact)
    if detect.has_constraints(section):
        raise InputError("a blank line must separate a grid from the constraints")
    if compact.startswith("="):
        items = _plain(compact[1:])
    elif detect.long_killer(compact):
        items = _long_killer(compact)
    elif detect.short_killer(compact) or (len(compact) == 81 and re.search("[<>^v]", compact)):
        items = _short_killer(compact)
    else:
        items = _jigsaw(compact, unread) or _plain(compact)
        items = items or _grid(section) or _pencilmarks(compact)
    if items is None and compact.startswith(".") and re.search("[A-Za-z]", compact):
        return _constraints(compact)
    if items is None:
        raise InputError(f"{brief(compact)} is no grid, killer, jigsaw or list of ISS constraints")
    return items


def _constraints(compact: str) -> list[Item]:
    pieces = (piece.split("~") for piece in compact.split(".") if piece)
    return nested(Item(kind or "Given", tuple(arguments)) for kind, *arguments in pieces)


def _shape(size: int) -> Item:
    return Item("Shape", (f"{size}x{size}",))


def _side(cells: int) -> int | None:
    size = isqrt(cells)
    return size if size * size == cells and size in _SIZES else None


def _cages(cages: dict[int, tuple[int, list[int]]]) -> list[Item]:
    return [_shape(9)] + [
        Item("Cage", (str(total), *(iss_name(*divmod(cell, 9)) for cell in cells)))
        for total, cells in cages.values()
    ]


def _short_killer(compact: str) -> list[Item]:
    if len(compact) != 81:
        raise InputError(f"a killer in the short form has 81 characters, not {len(compact)}")
    cages: dict[int, tuple[int, list[int]]] = {}
    for cell in range(81):
        head = _head_of(cell, compact)
        if compact[head] not in _TOTALS:
            raise InputError(f"killer: {compact[head]!r} at {cell_name(head, 9)} is not a total")
        cages.setdefault(head, (_TOTALS.index(compact[head]), []))[1].append(cell)
    # A lone cell without a total is just in no cage.
    return _cages({head: cage for head, cage in cages.items() if cage != (0, [head])})


def _head_of(start: int, compact: str) -> int:
    cell = start
    for _ in compact:
        if compact[cell] not in _POINTERS:
            return cell
        down, right = _POINTERS[compact[cell]]
        if not (0 <= cell // 9 + down < 9 and 0 <= cell % 9 + right < 9):
            raise InputError(f"killer: {cell_name(cell, 9)} points out of the grid")
        cell += 9 * down + right
    raise InputError(f"killer: the pointers from {cell_name(start, 9)} run in a circle")


def _long_killer(compact: str) -> list[Item]:
    match = re.fullmatch(r"3x3:(d?):k:((?:[0-9]{1,6}:){80}[0-9]{1,6}):?", compact)
    if not match:
        raise InputError("a killer in the long form is 3x3::k: or 3x3:d:k: and then 81 numbers")
    cages: dict[int, tuple[int, list[int]]] = {}
    for cell, code in enumerate(match[2].split(":")):
        total, cage = divmod(int(code), 256)
        if total:
            if cages.setdefault(cage, (total, []))[0] != total:
                raise InputError(f"killer: the cage at {cell_name(cell, 9)} has two totals")
            cages[cage][1].append(cell)
    diagonals = [Item("Diagonal", ("1",)), Item("Diagonal", ("-1",))] if match[1] else []
    return _cages(cages) + diagonals


def _jigsaw(compact: str, unread: list[str]) -> list[Item] | None:
    half = len(compact) // 2
    if len(compact) % 2 == 0 and (size := _side(half)):
        givens, layout = _plain(compact[:half]), compact[half:]
        if givens is None or not detect.is_packed_layout(layout, slack=2):
            return None
    elif (size := _side(len(compact))) and set(Counter(compact).values()) == {size}:
        givens, layout = [_shape(size)], compact
        if not detect.is_packed_layout(layout):
            unread.append(
                f"the full grid {quoted(compact)}, which ISS takes for jigsaw regions; "
                "an = before it makes it givens"
            )
            return None
    else:
        return None
    if set(Counter(layout).values()) != {size}:
        raise InputError(f"jigsaw: the layout needs {size} regions of {size} cells")
    return [*givens, Item("NoBoxes"), Item("Jigsaw", (layout,))]


def _givens(values: list[list[int]], size: int) -> list[Item]:
    stated = (
        "_".join([iss_name(*divmod(cell, size)), *map(str, allowed)])
        for cell, allowed in enumerate(values)
        if allowed and len(set(allowed)) < size
    )
    return [_shape(size), Item("Given", tuple(stated))]


def _alphabet(size: int) -> str:
    return digits[1 : size + 1] if size <= 9 else ascii_uppercase[:size]


def _plain(compact: str) -> list[Item] | None:
    if not (size := _side(len(compact))):
        return None
    alphabet = _alphabet(size)
    blanks = set(compact) - set(alphabet)
    # A digit that is too large is a fault, not a blank.
    if len(blanks) > 1 or blanks & set(digits[1:]):
        return None
    return _givens([[alphabet.index(c) + 1] if c in alphabet else [] for c in compact], size)


def _grid(section: str) -> list[Item] | None:
    if not re.fullmatch(r"[-0-9.|_+\s]*", section):
        return None
    words = re.findall(r"[0-9]+|\.", section)
    if not (size := _side(len(words))) or max(map(len, words)) > 2:
        return None
    return _givens([[int(word)] if word.strip(".0") else [] for word in words], size)


def _pencilmarks(compact: str) -> list[Item] | None:
    size = round(len(compact) ** (1 / 3))
    if size not in _SIZES or size**3 != len(compact) or set(compact) - {".", *_alphabet(size)}:
        return None
    alphabet = _alphabet(size)
    marks = [compact[start : start + size].replace(".", "") for start in range(0, size**3, size)]
    if not all(marks):
        raise InputError(f"pencil marks: {cell_name(marks.index(''), size)} allows no digit")
    return _givens([[alphabet.index(mark) + 1 for mark in cell] for cell in marks], size)
