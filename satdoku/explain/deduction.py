"""Working a puzzle by techniques alone, one step at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic

from satdoku.errors import Exit, LimitError
from satdoku.explain.boards import cells_of
from satdoku.explain.candidates import CandidateGrid, Move, Node, written
from satdoku.explain.hints import hint_moves, where_to_look
from satdoku.explain.passes import Impossible, moves, worksheet
from satdoku.explain.rating import grade_of, rating_of
from satdoku.explain.techniques import TECHNIQUES, Technique
from satdoku.explain.techniques.singles import working
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.explanation import SOLVER, Entry, Explanation, Step, Telling
from satdoku.model.grid import Grid
from satdoku.model.progress import clues_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

_ORDER = [*TECHNIQUES, SOLVER]


def _step(grid: CandidateGrid, move: Move) -> Step:
    name, value_for, deduction = grid.name, grid.geometry.value_for, move.deduction

    def entries(nodes: Sequence[Node]) -> tuple[Entry, ...]:
        return tuple(
            (name(at), value_for(digit, at)) for digit, cells in nodes for at in cells_of(cells)
        )

    return Step(
        move.technique,
        tuple(map(name, deduction.cells)),
        tuple([(name(cell), value_for(digit, cell)) for cell, digit in deduction.place]),
        tuple([(name(cell), value_for(digit, cell)) for cell, digit in deduction.remove]),
        written(deduction.sentence),
        tuple([_step(grid, link) for link in deduction.chain]),
        tuple([rule.describe() for rule in dict.fromkeys(deduction.rules)]),
        tuple([entries([node]) for node in deduction.nodes]),
        tuple(map(entries, deduction.sets)),
    )


def _steps(
    grid: CandidateGrid, taken: Sequence[Move], places: Sequence[tuple[str, list[int]]]
) -> tuple[Step, ...]:
    steps = [_step(grid, move) for move in taken]
    for at, (words, cells) in enumerate(places):
        steps[at] = replace(steps[at], look=f"Look at {words}.", area=tuple(map(grid.name, cells)))
    return tuple(steps)


def _with_working(grid: CandidateGrid, move: Move) -> Move:
    ((cell, digit),) = move.deduction.place
    sentence = f"{grid.name(cell)} is {grid.symbol(digit, cell)} because {working(grid, cell)}."
    return Move(move.technique, move.deduction._replace(sentence=sentence))


def deduce(
    puzzle: Puzzle,
    techniques: Mapping[str, Technique] = TECHNIQUES,
    *,
    focus: int | None = None,
    hint: bool = False,
    show_working: bool = False,
    seconds: float = inf,
) -> Explanation:
    """Stops early once `focus`, a cell, is filled, or for a hint once any is."""
    grid = worksheet(puzzle, techniques, monotonic() + seconds)
    taken: list[Move] = []
    places = []
    status, trouble = Status.UNKNOWN, Exit.DONE
    conclusion, stopped_early = None, False
    try:
        if focus is not None and grid.digits[focus]:
            what = "a given" if clues_of(puzzle).givens[focus] else "filled in already"
            conclusion, stopped_early = f"{grid.name(focus)} is {what}.", True
        else:
            for move in (
                hint_moves(grid, techniques, focus) if hint else moves(grid, techniques, focus)
            ):
                place = move.deduction.place
                asked_about = bool(place) and place[0][0] == focus
                is_worked = (show_working or asked_about) and move.technique == "naked-single"
                taken.append(_with_working(grid, move) if is_worked else move)
                if hint:
                    places.append(where_to_look(grid, move))
                grid.apply(move.deduction)
                if asked_about or (hint and place):
                    stopped_early = True
                    break
            else:
                conclusion = _stuck(grid, focus)
        if 0 not in grid.digits:
            _require_rules(grid)
            status = Status.UNIQUE
            by_solver = any(move.technique == SOLVER for move in taken)
            how = "with a solver's help" if by_solver else "without guessing"
            conclusion = f"Solved {how}, so the solution is unique."
    except Impossible as contradiction:
        status, conclusion = Status.NONE, f"{contradiction} The puzzle has no solution."
    except TimeoutError:
        trouble, conclusion = Exit.LIMIT, "The time limit was reached."
    except LimitError as limit:
        trouble, conclusion = Exit.LIMIT, f"The solver gave up: {limit}."
    is_filled, used = status is Status.UNIQUE, {move.technique for move in taken}
    rating = rating_of(puzzle, taken) if is_filled else None
    # The words wait until they are asked for, unless that would keep the clues' tables alive.
    grid.remembered.clear()
    tell = partial(_steps, grid, taken, places)
    telling = Telling([move.technique for move in taken], tell if puzzle.is_classic else tell())
    return Explanation(
        status,
        puzzle,
        puzzle.source,
        puzzle.id,
        solution=Grid(grid.digits, puzzle.geometry) if is_filled else None,
        backend="reference",
        checked=("rules",) if is_filled else (),
        warnings=puzzle.reading.warnings,
        trouble=trouble,
        position=puzzle,
        finished=is_filled and SOLVER not in used,
        passes=grid.passes,
        telling=telling,
        hardest=max(used, key=_ORDER.index, default=None),
        conclusion=conclusion,
        stopped_early=stopped_early,
        grid=Grid(grid.digits, puzzle.geometry),
        candidates={
            grid.name(cell): grid.geometry.values_of(mask, cell)
            for cell, mask in enumerate(grid.masks)
            if not grid.digits[cell]
        },
        ambiguous=grid.is_ambiguous,
        rating=rating,
        grade=None if rating is None else grade_of(rating),
    )


def _require_rules(grid: CandidateGrid) -> None:
    """Every digit was forced, so a full grid that breaks a rule shows that there is no solution."""
    for rule in grid.puzzle.rules:
        if not rule.holds(grid.digits, grid.geometry):
            raise Impossible(f"The only digits left break {rule.describe()}.")
    for cell, allowed in enumerate(grid.puzzle.domains()):
        if not allowed >> grid.digits[cell] - 1 & 1:
            raise Impossible(f"{grid.name(cell)} holds a digit that is not one of its candidates.")


def _stuck(grid: Worksheet, focus: int | None) -> str:
    stuck = f"Stuck with {grid.digits.count(0)} cells open: none of the techniques applies."
    if focus is None:
        return stuck
    options = grid.symbols(grid.masks[focus], "or", focus)
    return f"{stuck} {grid.name(focus)} can still be {options}, because {working(grid, focus)}."
