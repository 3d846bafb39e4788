"""What the columns of a table and the keys of a JSON object are called."""

import re
from functools import lru_cache
from typing import Literal

from satdoku.formats.common.characters import plain

_PUZZLE = (
    "puzzle|quiz|quizze|question|task|problem|sudoku|board|grid|given|clue|value|mission|cell"
    "|unsolved|initial|start|input|data|game|original|prompt|hint"
)
_SOLUTION = "solution|answer|solved|output|target|label|result|final|ideal"
_COUNT = "count|solutioncount|numsolution|nsolution|numberofsolution"
# Sudoku-Bench keeps the whole puzzle here, and repeats parts of it in other fields.
ENCODED = "encoded_puzzle"
# The first that a record has is its id.
ID_NAMES = ("id", "puzzleid", "title", "name", "uid", "uuid", "no", "number")


@lru_cache(maxsize=1024)
def simplified(name: str) -> str:
    """Without case, spacing, a plural or a remark in brackets: `Puzzles (9x9)` is `puzzle`."""
    name = re.sub(r"\(.*|[\W_]", "", plain(name[:100]).lower())
    return name.removesuffix("s")


@lru_cache(maxsize=1024)
def role_of(name: str) -> Literal["puzzle", "solution", "count"] | None:
    word = simplified(name)
    if re.fullmatch(_COUNT, word):
        return "count"
    # As in puzzle_string and solved_board.
    bare = re.sub(r"(?<=.)s?(?:str|string|text|line|grid|board|puzzle|data|state)$", "", word)
    bare = re.sub(r"^sudoku(?=.)", "", bare)
    if re.fullmatch(_SOLUTION, bare):
        return "solution"
    return "puzzle" if re.fullmatch(_PUZZLE, bare) else None
