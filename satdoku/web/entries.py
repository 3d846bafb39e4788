"""What a solver writes in the grid. It never touches a clue."""

from collections.abc import Callable

from satdoku.errors import InputError
from satdoku.model.puzzle import Puzzle
from satdoku.web.limits import MAX_PENCIL_MARKS
from satdoku.web.request import Entries, PageState, Request

LOCKED = "the clues are locked in Solve; choose Set to change them"


def fitting(entries: Entries, puzzle: Puzzle) -> Entries:
    """Those that are left once the clues have changed."""
    geometry = puzzle.geometry
    free = {geometry.name(cell) for cell in geometry.cells if not puzzle.givens[cell]}
    return {name: own for name, own in entries.items() if name in free and own != []}


def _free_cells(puzzle: Puzzle, change: Request) -> list[str]:
    geometry = puzzle.geometry
    cells = geometry.parse_all(change.listed("cells", str))
    if not cells:
        raise InputError("select a cell first")
    if all(puzzle.givens[cell] for cell in cells):
        raise InputError(f"{geometry.name(cells[0])} is a given, and {LOCKED}")
    return [geometry.name(cell) for cell in cells if not puzzle.givens[cell]]


def _value(puzzle: Puzzle, change: Request, name: str) -> int:
    puzzle.geometry.digit_for(value := change.get("value", int), puzzle.geometry.parse(name))
    return value


def _write(state: PageState, change: Request) -> tuple[Entries, str]:
    names = _free_cells(state.puzzle, change)
    value = _value(state.puzzle, change, names[0])
    return {**state.entries, **dict.fromkeys(names, value)}, f"Wrote {value} in {' '.join(names)}."


def _pencil(state: PageState, change: Request) -> tuple[Entries, str]:
    """The mark goes if all the cells have it. A cell's own candidates are its first marks."""
    puzzle, geometry = state.puzzle, state.puzzle.geometry
    if geometry.digit_count > MAX_PENCIL_MARKS:
        raise InputError(f"pencil marks are for grids of up to {MAX_PENCIL_MARKS} values")
    names, marks = _free_cells(puzzle, change), {}
    value = _value(puzzle, change, names[0])
    for name in names:
        mask = puzzle.candidates[geometry.parse(name)] if puzzle.candidates else 0
        stated = [] if mask == geometry.full_mask else list(geometry.values_of(mask))
        if isinstance(own := state.entries.get(name, stated), list):
            marks[name] = set(own)
    if not marks:
        raise InputError(f"{names[0]} has your digit; delete it to make room for pencil marks")
    is_there = all(value in own for own in marks.values())
    changed = {
        name: sorted(own - {value} if is_there else own | {value}) for name, own in marks.items()
    }
    said = f"{'Unmarked' if is_there else 'Marked'} {value} in {' '.join(marks)}."
    return {**state.entries, **changed}, said


def _erase(state: PageState, change: Request) -> tuple[Entries, str]:
    names = _free_cells(state.puzzle, change)
    rest = {name: own for name, own in state.entries.items() if name not in names}
    return rest, f"Erased {' '.join(names)}."


ENTERING: dict[str, Callable[[PageState, Request], tuple[Entries, str]]] = {
    "write": _write,
    "pencil": _pencil,
    "erase": _erase,
    "restart": lambda state, change: (
        {},
        "Erased all your digits and marks. Undo brings them back.",
    ),
}
