"""The answer that a record gives for its puzzle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from satdoku.formats.common.cells import solution_cells, with_claim
from satdoku.formats.common.characters import plain, shown, spelled
from satdoku.formats.common.document import Entry
from satdoku.formats.common.line_kinds import words_of
from satdoku.formats.listings.embedded import grids_in, holds_puzzle_in_prose
from satdoku.formats.structured.field_names import role_of, simplified
from satdoku.formats.unread.fields import is_answer_key, is_fact_key
from satdoku.model.puzzle import Claim, Puzzle

# These may as well hold a remark, so they are answers only where they hold a grid.
_VAGUE_NAMES = ("label", "result", "final", "solved")
# A longer text is more than a grid, however that is framed or indented.
_CHARACTERS_A_CELL = 20


def _cells_alone(value: object, puzzle: Puzzle) -> bytes | None:
    if isinstance(value, str) and len(value) == len(puzzle.givens):
        return solution_cells(plain(value), puzzle)
    if isinstance(value, str) and len(value) > _CHARACTERS_A_CELL * len(puzzle.givens):
        return None
    geometry, words = puzzle.geometry, []
    for row in value if isinstance(value, list) else [value]:
        if isinstance(row, list):
            words += [plain(str(cell)).strip() for cell in row]
        else:
            words += words_of(plain(str(row))) or [""]
    if not geometry.is_plain and len(words) == geometry.rows * geometry.columns:
        # Holes are null or blank.
        words = [word for word in words if word not in ("None", "", ".")]
    return solution_cells(words, puzzle) or solution_cells("".join(words), puzzle)


def solution_in(value: object, puzzle: Puzzle) -> bytes | None:
    """The cells of an answer, or of the last whole grid in it that is not the puzzle again."""
    cells = None if isinstance(value, dict) else _cells_alone(value, puzzle)
    if cells is not None and 0 not in cells:
        return cells
    alphabet, text = puzzle.reading.alphabet, spelled(value)
    # What stands before a reply's own answer is only its working.
    start = text.rfind("<answer>", 0, max(text.rfind("</answer>"), 0))
    if start > 0 and not text.startswith("<answer></", start):
        text = text[start:]
    for words in reversed(grids_in(text, len(puzzle.givens), alphabet)):
        if (found := solution_cells(words, puzzle)) != puzzle.givens:
            return found
    # Words may be as many as the cells by chance.
    return cells if cells and 2 * cells.count(0) < len(cells) else None


@lru_cache(maxsize=1024)
def names_answer(name: str) -> bool:
    is_plain = role_of(name) == "solution" and simplified(name) not in _VAGUE_NAMES
    return is_plain or (is_answer_key(name) and role_of(name) is None)


def may_be_answer(name: str, value: object, puzzle: Puzzle) -> bool:
    """By its name, or because it holds a finished grid."""
    if isinstance(value, bool | float | int) and abs(value) < 10**15:
        return type(value) is not bool and simplified(name).endswith("answer")
    if names_answer(name):
        return True
    if not value or is_fact_key(name) or (isinstance(value, str) and len(value) < 16):
        return False
    cells = solution_in(value, puzzle)
    return cells is not None and cells.count(0) < min(puzzle.givens.count(0), puzzle.size)


def obstacle_among(candidates: Sequence[str], is_known: bool) -> str | None:
    """Why none can be graded. `is_known` says whether one of them is surely an answer."""
    if not candidates or (is_known and len(candidates) == 1):
        return None
    listed = " and ".join(map(shown, candidates[:8]))
    if len(candidates) > 1:
        return f"{listed} may each hold the answers; name one with --answer-column"
    return f"if {listed} holds the answers, name it with --answer-column"


def with_answer(puzzle: Puzzle, value: object, obstacle: str | None) -> Puzzle:
    """The record's claim takes the place of any in the puzzle's own text."""
    is_given = value is not None and value != [] and not (type(value) is str and not value.strip())
    solution = solution_in(value, puzzle) if is_given else None
    count = None if puzzle.claim is None else puzzle.claim.count
    is_malformed = is_given and solution is None and not _lacks_only_extras(value, puzzle)
    claim = Claim(solution, count, obstacle, is_malformed)
    return replace(puzzle, claim=None if claim == Claim() else claim)


def _lacks_only_extras(value: object, puzzle: Puzzle) -> bool:
    """A grid without the cells outside it, as in our records, is neither right nor wrong."""
    geometry = puzzle.geometry
    if len(geometry.grid_cells) == len(puzzle.givens):
        return False
    sizes = len(geometry.grid_cells), geometry.rows * geometry.columns
    return isinstance(value, str | list) and len(value) in sizes


def with_lasting_obstacle(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A record that lacks one of two answers must not be graded by the other."""
    obstacle = None
    for entry in entries:
        if isinstance(entry, Puzzle) and entry.claim is not None:
            obstacle = entry.claim.obstacle or obstacle
            if obstacle != entry.claim.obstacle:
                entry = with_claim(entry, obstacle=obstacle)
        yield entry


def with_answer_among(
    puzzle: Puzzle, fields: Mapping[str, object], wanted: str | None, is_inside: bool
) -> Puzzle:
    """For a JSON object's other keys. An object that `is_inside` may have an answer too."""
    if wanted is not None:
        alike = (key for key in fields if simplified(key) == simplified(wanted))
        key = wanted if wanted in fields else next(alike, wanted)
        return with_answer(puzzle, fields.get(key), None)
    candidates = [key for key, value in fields.items() if may_be_answer(key, value, puzzle)]
    if not candidates:
        return puzzle
    # Some services call the solution `grid`.
    known = [key for key in candidates if role_of(key) == "solution"]
    known += [key for key in candidates if role_of(key) == "puzzle"]
    if is_inside and puzzle.claim and (puzzle.claim.solution or puzzle.claim.is_malformed):
        return with_claim(puzzle, obstacle=obstacle_among([*candidates, "an inner key"], True))
    obstacle = obstacle_among(candidates, bool(known))
    if known:
        return with_answer(puzzle, fields[known[0]], obstacle)
    return with_claim(puzzle, obstacle=obstacle)


def doubt_of_full_grid(puzzle: Puzzle, key: str, beside: Iterable[tuple[str, object]]) -> list[str]:
    """A full grid is unique, whatever its puzzle was."""
    if 0 in puzzle.givens or simplified(key) == "puzzle":
        return []
    texts = [spelled(value) for name, value in beside if not is_fact_key(name)]
    is_named = role_of(key) == "puzzle"
    is_answer = role_of(key) == "solution" or is_answer_key(key)
    if is_answer or any(holds_puzzle_in_prose(x) or (len(x) > 40 and not is_named) for x in texts):
        doubt = f"the full grid under {shown(key)}, which may be an answer to another puzzle"
        return [f"{doubt}; --column takes it for the puzzle"]
    return []
