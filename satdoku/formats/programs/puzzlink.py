"""puzz.link's links, and its saved games."""

import json
import re
from urllib.parse import unquote

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.formats.sites.draft import Draft
from satdoku.formats.unread.words import require_harmless
from satdoku.model.geometry import mask_of, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import house_rules
from satdoku.rules.names import names_in_parameters, rule_names

_SIZES = ("4", "6", "9", "16", "25")
_ITEM = re.compile(r"(?P<given>[1-9a-f]|-[0-9a-f]{2})|(?P<run>[g-z])|(?P<unknown>\.)|.", re.DOTALL)
_SAVED_CELL = r"(?:[-.+]|\d\d?)?(?:\[[\d,]*\])?"
_EXTRAS = ("info:", "history:")
CUT_LINK = "the rest of the link"
_VARIANT = "this puzzle is marked as a variant, whose rules puzz.link does not store"


def decode(text: str, builder: Builder) -> Puzzle:
    if text.startswith("pzprv3"):
        one_line = "\n" not in text
        return _saved_game(text.replace("_", " ").split("/") if one_line else text.split("\n"))
    query, *parameters = unquote(text.rpartition("?")[2]).split("&")
    require_harmless(parameters)
    kind, *parts = query.removesuffix("=").split("/")
    _require_sudoku(re.sub("_(?:edit|play)$", "", kind))
    if parts and parts[0].startswith("v:"):
        raise InputError(_VARIANT)
    if len(parts) < 2 or parts[0] != parts[1] or any(parts[3:]):
        raise InputError("a puzz.link link ends in sudoku/9/9/ and the cells")
    puzzle = _from_body(_draft(parts[0]), "".join(parts[2:]))
    return with_remarks(puzzle, names=names_in_parameters(parameters))


def _require_sudoku(kind: str) -> None:
    if kind != "sudoku":
        raise InputError(f"this puzz.link puzzle is a {shown(kind)}, not a sudoku")


def _draft(size: str) -> Draft:
    if size not in _SIZES:
        raise InputError(f"puzz.link has the sizes {', '.join(_SIZES)}, and not {shown(size)}")
    return Draft(int(size))


def _puzzle(draft: Draft, has_unknowns: bool) -> Puzzle:
    puzzle = draft.puzzle(house_rules(draft.geometry, usual_box(draft.geometry)))
    return with_remarks(puzzle, ["cells that show ? are read as blanks"] if has_unknowns else [])


def _from_body(draft: Draft, body: str) -> Puzzle:
    cell, count = 0, len(draft.geometry.cells)
    for item in _ITEM.finditer(body):
        if item.lastgroup is None:
            raise InputError(f"{item[0]!r} is no cell of a puzz.link sudoku")
        cell += int(item[0], 36) - 15 if item["run"] else 1
        if cell > count:
            raise InputError(f"the link has more than the {count} cells of its grid")
        if item["given"]:
            draft.give(cell - 1, int(item[0].lstrip("-"), 16))
    if cell < count:
        draft.unread.append(f"{CUT_LINK}, which ends after {cell} of {count} cells")
    return _puzzle(draft, "." in body)


def goes_on(saved: list[str], line: str) -> bool:
    """After the kind and the size come two grids, and perhaps JSON about the play."""
    if len(saved) < 3 or not line.strip():
        return bool(line.strip())
    in_extras = saved[-1].startswith((*_EXTRAS, " ", "\t")) and not _is_row(saved[-1])
    if line.startswith(_EXTRAS) or (in_extras and line.startswith((" ", "\t", "}"))):
        return True
    size = saved[2].strip()
    if size not in _SIZES or len(saved) < 3 + 2 * int(size):
        return True
    # A row too many may have been doubled anywhere, so it is a fault of the game.
    return _is_row(line) and len(line.split()) == int(size)


def _is_row(line: str) -> bool:
    return all(re.fullmatch(_SAVED_CELL, word) for word in line.split())


def _saved_game(lines: list[str]) -> Puzzle:
    _, kind, side, *rest = [*map(str.strip, lines), "", ""]
    _require_sudoku(kind)
    draft, size = _draft(side), int(side)
    rows = [*rest, *[""] * size][: 2 * size]
    for at, row in enumerate(rows):
        is_played = at >= size
        if (row or not is_played) and not (_is_row(row) and len(row.split()) == size):
            whose = "the player's digits" if is_played else "the givens"
            raise InputError(f"row {at % size + 1} of {whose} is {shown(row)}, not {size} cells")
    words = " ".join(rows[:size]).split()
    for cell, word in enumerate(words):
        if word.isdecimal():
            draft.give(cell, int(word))
        elif word not in (".", "-"):
            raise InputError(f"{shown(word)} at {draft.geometry.name(cell)} is no given")
    for cell, word in enumerate(
        word for row in rows[size:] for word in row.split() or ["."] * size
    ):
        digit, _, notes = word.partition("[")
        if digit.isdecimal():
            draft.played[cell] = int(digit)
        elif marks := re.findall("[1-9][0-9]?", notes):
            draft.marked[cell] = mask_of(map(int, marks))
    _check_extras("".join(rest[2 * size :]), draft)
    return _puzzle(draft, "-" in words)


def _check_extras(text: str, draft: Draft) -> None:
    while text:
        name, _, text = text.partition(":")
        if _is_row(name):
            raise InputError("the saved game has more rows than its two grids")
        try:
            value, end = json.JSONDecoder().raw_decode(text)
        except (ValueError, RecursionError):
            raise InputError(f"{shown(name)} in the saved game cannot be read") from None
        if name == "info" and isinstance(value, dict) and value.get("variant"):
            raise InputError(_VARIANT)
        if name != "history":
            draft.names += rule_names(text[:end])
        text = text[end:]
