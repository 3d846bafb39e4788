"""SudokuWiki's links, also when pasted without their address."""

import re
from urllib.parse import unquote

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.formats.sites.draft import Draft
from satdoku.formats.sites.regions import DIAGONALS, by_label, cages, connected, jigsaw
from satdoku.formats.unread.words import require_harmless
from satdoku.model.geometry import Box, Geometry, digits_of
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import house_rules
from satdoku.rules.names import names_in_parameters, rule_names

_GRID = Geometry.square(9)
_ANY_DIGIT = 0b111111111
_POSITION = (
    "the link holds a position: only explain and diagnose take its play apart from the givens"
)


def decode(text: str, builder: Builder) -> Puzzle:
    address, _, query = unquote(text).replace("&amp;", "&").partition("#")[0].rpartition("?")
    fields = _fields(query)
    board, draft = fields.get("bd", ""), Draft(9)
    layout: list[object] = list(fields.get("jigmap", ""))
    if layout and not re.fullmatch("[1-9]{81}", fields["jigmap"]):
        raise InputError("the jigmap is not 81 region numbers")
    if "," in board:
        _read_killer(board, draft)
    elif re.match("[A-Z]9B", board):
        layout = _read_packed(board, draft) or layout
    else:
        _read_board(board, draft)
    draft.names += names_in_parameters(query.split("&"))
    kinds = _kinds(address, draft)
    if not layout and ("shape" in fields or "jigsaw" in kinds):
        raise InputError(
            "the jigsaw's layout is stored only on SudokuWiki's site; "
            "add it as &jigmap= and 81 region numbers"
        )
    if "killer" in kinds and "," not in board:
        raise InputError("the link is to a killer, but holds no cages")
    if layout:
        draft.add([jigsaw(by_label(layout), _GRID)])
    if "x" in kinds or board.startswith("X9B"):
        draft.add(DIAGONALS)
    puzzle = draft.puzzle(house_rules(_GRID, None if layout else Box(3, 3)))
    masks = {cell: mask for cell, mask in enumerate(puzzle.candidates or ()) if mask != _ANY_DIGIT}
    puzzle = with_progress(puzzle, draft.played, masks, in_puzzle=True)
    return with_remarks(puzzle, [] if puzzle.candidates is None else [_POSITION])


def _fields(query: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    for at, parameter in enumerate(query.split("&")):
        key, _, value = (parameter if at or "=" in parameter else f"bd={parameter}").partition("=")
        if key not in ("bd", "shape", "jigmap"):
            require_harmless([parameter])
        elif fields.setdefault(key, value) != value:
            raise InputError(f"the link gives {key!r} twice")
    return fields


def _kinds(address: str, draft: Draft) -> list[str]:
    """The rules that the page's name stands for."""
    page = address.rpartition("/")[2].partition(".")[0].lower()
    words = re.findall(r"sudoku|solver|print|jigsaw|killer|x|[^\W_]+", page)
    if set(words) - {"sudoku", "solver", "print", "jigsaw", "killer", "x"}:
        if rule_names(page) or "colour" in page:
            raise InputError(f"the rules of SudokuWiki's page {shown(page)} cannot be read")
        draft.unread.append(f"SudokuWiki's page {shown(page)}, which may add rules")
    return words


def _numbers(text: str, width: int, base: int) -> list[int]:
    """One for each cell."""
    symbols = "0123456789abcdefghijklmnopqrstuvwxyz"[:base]
    if stranger := re.search(f"[^{symbols}]", text.lower()):
        raise InputError(f"{stranger[0]!r} is no cell of a SudokuWiki board")
    if len(text) != 81 * width:
        raise InputError(f"the SudokuWiki board has {len(text)} characters, not {81 * width}")
    return [int(text[at : at + width], base) for at in range(0, len(text), width)]


def _narrow(draft: Draft, cell: int, mask: int) -> None:
    if mask not in (0, _ANY_DIGIT):
        draft.allow(cell, digits_of(mask))


def _read_board(board: str, draft: Draft) -> None:
    """Plain digits, or the old packed form: twice the mask, and 1 more for a given."""
    if abs(len(board) - 81) < abs(len(board) - 162):
        digits = _numbers(re.sub(r"[._*-]", "0", board), 1, 10)
        codes = [1 << digit | 1 if digit else 0 for digit in digits]
    else:
        codes = _numbers(board, 2, 32)
    for cell, code in enumerate(codes):
        mask, is_given = divmod(code, 2)
        if not is_given:
            _narrow(draft, cell, mask)
            if mask.bit_count() == 1:
                draft.played[cell] = mask.bit_length()
        elif mask.bit_count() == 1:
            draft.give(cell, mask.bit_length())
        else:
            raise InputError(f"the given at {_GRID.name(cell)} is not one digit")


def _read_packed(board: str, draft: Draft) -> list[object]:
    """Returns the region of each cell, if the form has them."""
    header = board[:3]
    if header not in ("S9B", "X9B", "J9B"):
        raise InputError(f"SudokuWiki's {header} form is not supported; write the puzzle as TOML")
    codes = _numbers(board[3:], 3 if header == "J9B" else 2, 36)
    for cell, code in enumerate(codes):
        code %= 1024 if header == "J9B" else 36**2
        if code > 18:
            _narrow(draft, cell, code - 18)
        elif code > 9:
            draft.allow(cell, [code - 9])
            draft.played[cell] = code - 9
        elif code:
            draft.give(cell, code)
    return [code // 1024 for code in codes] if header == "J9B" else []


def _read_killer(board: str, draft: Draft) -> None:
    first, _, second = board.partition(",")
    if len(first) == 162:
        codes = _numbers(first, 2, 32)
        colours, totals = [code % 8 for code in codes], [code // 8 for code in codes]
        _read_board(second, draft)
    else:
        colours, totals = _numbers(first, 1, 10), _numbers(second, 2, 10)
    edges = ((cell, other) for cell in _GRID.cells for other in _GRID.neighbours(cell))
    pairs = ((cell, other) for cell, other in edges if colours[cell] == colours[other])
    draft.add(cages(connected(pairs, _GRID), totals, _GRID))
