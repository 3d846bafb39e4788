"""The game ids and saved games of Solo, in Simon Tatham's puzzle collection."""

import re
from urllib.parse import unquote

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder
from satdoku.formats.common.characters import counted, shown
from satdoku.formats.sites.draft import Draft, naming
from satdoku.formats.sites.regions import DIAGONALS, cages, connected, jigsaw
from satdoku.model.geometry import Box, Geometry
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group
from satdoku.rules.houses import house_rules

# Symmetry and difficulty say how the puzzle was made, and are no rules.
_PARAMETERS = re.compile(
    r"(?P<rows>\d\d?)(?:x(?P<columns>\d\d?)|(?!x))"
    r"(?P<flags>(?:[jxka]|r[24]|md?[248]|d[tbiaeu])*)"
)
_SAVED_LINE = re.compile(r"([A-Z]{2,8}) *:(\d{1,9}):(.*)")
_SAVED_KEYS = {
    *("SAVEFILE", "VERSION", "GAME", "PARAMS", "CPARAMS", "SEED", "HEXSEED", "DESC", "AUXINFO"),
    *("UI", "TIME", "NSTATES", "STATEPOS", "MOVE", "SOLVE", "RESTART"),
}


def decode(text: str, builder: Builder) -> Puzzle:
    if text.startswith("SAVEFILE"):
        return _with_moves(decode(_saved_id(text), builder), text)
    id = text.rpartition(".html#")[2]
    parameters, _, description = unquote(id).partition(":")
    if "#" in parameters:
        raise InputError("this is Solo's random seed, which holds no puzzle; copy the game ID")
    shape = _PARAMETERS.fullmatch(parameters)
    if shape is None:
        raise InputError(f"{shown(parameters)} is not the type of a Solo game, such as 3x3 or 9jk")
    flags, rows = shape["flags"], int(shape["rows"])
    box = Box(rows, int(shape["columns"] or (1 if "j" in flags else rows)))
    draft = Draft(box.rows * box.columns)
    geometry, parts = draft.geometry, description.split(",")
    if len(parts) != (needed := (3 if "k" in flags else 1) + (1 if "j" in flags else 0)):
        have = counted(len(parts), "part")
        raise InputError(f"the game ID has {have} between commas, where {parameters} has {needed}")
    with naming("givens"):
        for cell, digit in enumerate(_numbers(parts[0], geometry)):
            if digit:
                draft.give(cell, digit)
    if "j" in flags:
        with naming("regions"):
            draft.add([jigsaw(_areas(parts[1], geometry), geometry)])
    if "x" in flags:
        draft.add(DIAGONALS)
    if "k" in flags:
        with naming("cages"):
            draft.add(cages(_areas(parts[-2], geometry), _numbers(parts[-1], geometry), geometry))
    return draft.puzzle(house_rules(geometry, None if "j" in flags or min(box) == 1 else box))


def _numbers(text: str, geometry: Geometry) -> list[int]:
    """A letter is a run of blanks, and _ parts two numbers."""
    if stranger := re.search(r"[^0-9a-z_]|[0-9]{4}", text):
        raise InputError(f"{stranger[0]!r} is no cell")
    numbers: list[int] = []
    for item in re.findall("[0-9]+|[a-z]", text):
        numbers += [int(item)] if item.isdigit() else [0] * (int(item, 36) - 9)
    if len(numbers) != len(geometry.cells):
        raise InputError(f"{len(numbers)} cells, where a {geometry} has {len(geometry.cells)}")
    return numbers


def _areas(text: str, geometry: Geometry) -> list[Group]:
    """A letter is a run of open edges before a wall, and _ is a wall alone."""
    size, cell = geometry.side, geometry.cell
    places = [(line, step) for line in range(size) for step in range(size - 1)]
    edges = [(cell(row, step), cell(row, step + 1)) for row, step in places]
    edges += [(cell(step, column), cell(step + 1, column)) for column, step in places]
    if stranger := re.search(r"[^a-z_]", text):
        raise InputError(f"{stranger[0]!r} is no wall")
    # Solo writes z for 25 open edges without a wall, and reads it as 26. Only one of them fits.
    for longest in (25, 26):
        runs = {"_": "|", "z": " " * longest}
        walls = "".join(runs.get(item) or " " * (int(item, 36) - 9) + "|" for item in text)
        if len(walls) == len(edges) + 1 and walls.endswith("|"):
            pairs = (edge for edge, wall in zip(edges, walls, strict=False) if wall == " ")
            return connected(pairs, geometry)
    raise InputError(f"the walls do not fit a {geometry} grid")


def goes_on(saved: list[str], line: str) -> bool:
    return _SAVED_LINE.fullmatch(line.strip()) is not None


def _saved_id(text: str) -> str:
    fields: dict[str, str] = {}
    for key, length, value in _SAVED_LINE.findall(text):
        if key not in _SAVED_KEYS:
            raise InputError(f"the saved game has the unknown key {key!r}")
        if key in ("CPARAMS", "DESC") and (key in fields or len(value.strip()) != int(length)):
            raise InputError(f"the saved game's {key} is damaged")
        fields[key] = value.strip()
    if (game := fields.get("GAME", "Solo")) != "Solo":
        raise InputError(f"this is a saved game of {shown(game)}, not of Solo")
    if missing := {"CPARAMS", "DESC"} - fields.keys():
        raise InputError(f"the saved game has no {min(missing)}")
    if fields["CPARAMS"].startswith("SAVEFILE"):
        raise InputError("the saved game's CPARAMS is damaged")
    return f"{fields['CPARAMS']}:{fields['DESC']}"


def _with_moves(puzzle: Puzzle, text: str) -> Puzzle:
    """R sets a digit, P switches a pencil mark, M sets them all, and S solves the puzzle."""
    lines, geometry = _SAVED_LINE.findall(text), puzzle.geometry
    moves = [(key, move.strip()) for key, _, move in lines if key in ("MOVE", "SOLVE", "RESTART")]
    # The moves after the present state were undone.
    for state in re.findall(r"STATEPOS:\d+:([1-9]\d{0,8})", text):
        del moves[int(state) - 1 :]
    digits: dict[int, int] = {}
    marks: dict[int, int] = {}
    for key, move in moves:
        kind, numbers = move[:1], [int(each) for each in re.findall("[0-9]{1,3}", move)]
        if key == "RESTART":
            digits, marks = {}, {}
        elif kind == "M":
            marks = dict.fromkeys(geometry.cells, geometry.full_mask)
        elif kind == "S" and len(numbers) == len(geometry.cells):
            digits = dict(enumerate(numbers))
        elif kind in ("R", "P") and len(numbers) == 3 and max(numbers[:2]) < geometry.side:
            cell, digit = geometry.cell(numbers[1], numbers[0]), numbers[2]
            if kind == "P" and digit:
                marks[cell] = marks.get(cell, 0) ^ 1 << digit - 1
            else:
                digits[cell], marks[cell] = digit, 0
        else:
            return with_progress(puzzle, {}, damage=f"{shown(move)} is no move")
    digits, marks = ({cell: n for cell, n in each.items() if n} for each in (digits, marks))
    return with_progress(puzzle, digits, marks)
