"""HoDoKu's library lines: a position of givens, placed digits and deleted candidates."""

import re
from dataclasses import replace

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title

_PLACED = (
    "digits marked + were placed by the player, and count as givens except in explain and diagnose"
)
_ANY_DIGIT = 0b111111111
_TRIPLE = "[1-9]{3}"
# After the deletions come the next step's eliminations and placements, and a chain's length.
_STEP = rf"(?::(?: *{_TRIPLE})* *){{0,2}}(?::[\d ]*)?:?"


def decode(text: str, builder: Builder) -> Puzzle:
    position = re.sub(r"^:[^:]*:[^:]*:|\s*#.*", "", text)
    grid, _, rest = position.partition(":")
    deleted = rest.partition(":")[0]
    if not re.fullmatch(_STEP, step := rest[len(deleted) :]):
        raise InputError(f"{shown(step)} is no step of a HoDoKu line")
    cells = re.sub(r"\+(?=[1-9])", "", grid)
    if not re.fullmatch(r"[0-9.]{81}", cells):
        raise InputError(f"{shown(grid)} is not the 81 cells of a HoDoKu line")
    puzzle = builder.from_symbols(cells.replace("0", "."), None)
    marks: dict[int, int] = {}
    for triple in deleted.split():
        if not re.fullmatch(_TRIPLE, triple):
            raise InputError(f"{shown(triple)} is not a deleted candidate's digit, row and column")
        digit, row, column = (int(symbol) - 1 for symbol in triple)
        marks[9 * row + column] = marks.get(9 * row + column, _ANY_DIGIT) & ~(1 << digit)
    if marks:
        puzzle = replace(puzzle, candidates=tuple(marks.get(at, _ANY_DIGIT) for at in range(81)))
    items = enumerate(re.findall(r"\+?.", grid))
    placed = {cell: int(item) for cell, item in items if item.startswith("+")}
    puzzle = with_progress(puzzle, placed, marks, in_puzzle=True)
    names = names_in_title(text.partition("#")[2])
    return with_remarks(puzzle, [_PLACED] if "+" in grid else [], names=names)
