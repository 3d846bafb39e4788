"""Working a puzzle by techniques alone, one step at a time."""

from collections.abc import Iterator, Mapping
from math import inf
from time import monotonic

from satdoku.errors import Exit, LimitError
from satdoku.explain.candidates import CandidateGrid, Deduction
from satdoku.explain.rating import grade_of, rating_of
from satdoku.explain.techniques import FAMILIES, TECHNIQUES, Technique
from satdoku.explain.techniques.singles import working
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.clues import clashes
from satdoku.model.explanation import SOLVER, Explanation, Step
from satdoku.model.grid import Grid
from satdoku.model.progress import clues_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status

# Up to this many digits a pass ends at its first elimination, so that no needless ones are shown.
# On larger grids, starting again after each would take too long.
_LARGEST_STEPWISE = 16


class _Impossible(Exception):
    pass


def _passes(
    grid: Worksheet, techniques: Mapping[str, Technique], focus: int | None, deadline: float
) -> Iterator[tuple[int, str, Deduction]]:
    """A pass applies the simplest technique that finds anything. The caller updates the grid."""
    for (one, other), unit in clashes(grid.puzzle).items():
        symbol = grid.symbol(grid.digits[one])
        raise _Impossible(f"{grid.names([one, other])} are both {symbol}, in {unit.name}.")
    number = 0
    while True:
        if contradiction := grid.contradiction():
            raise _Impossible(contradiction)
        if 0 not in grid.digits:
            return
        number += 1
        if focus is not None and (direct := _single_for(focus, grid, techniques)):
            yield number, *direct
            continue
        for name, technique in techniques.items():
            used = False
            for deduction in technique(grid):
                if monotonic() > deadline:
                    raise TimeoutError
                if not (deduction.place or deduction.remove):
                    raise _Impossible(deduction.sentence)
                used = True
                yield number, name, deduction
                if deduction.remove and grid.geometry.digit_count <= _LARGEST_STEPWISE:
                    break
                if focus is not None and grid.masks[focus].bit_count() == 1:
                    break
            if used:
                break
            if monotonic() > deadline:
                raise TimeoutError
        else:
            return


def _single_for(
    cell: int, grid: Worksheet, techniques: Mapping[str, Technique]
) -> tuple[str, Deduction] | None:
    """The single that settles the cell asked about, which goes before any other step."""
    for name in FAMILIES["singles"]:
        for deduction in techniques[name](grid) if name in techniques else ():
            if deduction.place[0][0] == cell:
                return name, deduction
    return None


def _step(grid: CandidateGrid, technique: str, deduction: Deduction, show_working: bool) -> Step:
    sentence, value_for = deduction.sentence, grid.geometry.value_for
    if show_working and technique == "naked-single":
        ((cell, digit),) = deduction.place
        sentence = f"{grid.name(cell)} is {grid.symbol(digit, cell)} because {working(grid, cell)}."
    return Step(
        technique,
        tuple(map(grid.name, deduction.cells)),
        tuple([(grid.name(cell), value_for(digit, cell)) for cell, digit in deduction.place]),
        tuple([(grid.name(cell), value_for(digit, cell)) for cell, digit in deduction.remove]),
        sentence,
        tuple(_step(grid, link.technique, link.deduction, False) for link in deduction.chain),
        tuple(rule.describe() for rule in dict.fromkeys(deduction.rules)),
    )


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
    deadline = monotonic() + seconds
    grid = Worksheet(puzzle, deadline)
    steps: list[Step] = []
    passes, status, trouble = 0, Status.UNKNOWN, Exit.DONE
    conclusion, stopped_early = None, False
    try:
        if focus is not None and grid.digits[focus]:
            what = "a given" if clues_of(puzzle).givens[focus] else "filled in already"
            conclusion, stopped_early = f"{grid.name(focus)} is {what}.", True
        else:
            for passes, name, deduction in _passes(grid, techniques, focus, deadline):  # noqa: B007
                asked_about = bool(deduction.place) and deduction.place[0][0] == focus
                steps.append(_step(grid, name, deduction, show_working or asked_about))
                grid.apply(deduction)
                # A solver has nowhere to write a layer's value, so a hint goes on to a digit.
                is_digit = any(cell in grid.geometry.digit_cells for cell, _ in deduction.place)
                if asked_about or (hint and is_digit):
                    stopped_early = True
                    break
            else:
                conclusion = _stuck(grid, focus)
        if 0 not in grid.digits:
            _require_rules(grid)
            status = Status.UNIQUE
            by_solver = any(step.technique == SOLVER for step in steps)
            how = "with a solver's help" if by_solver else "without guessing"
            conclusion = f"Solved {how}, so the solution is unique."
    except _Impossible as contradiction:
        status, conclusion = Status.NONE, f"{contradiction} The puzzle has no solution."
    except TimeoutError:
        trouble, conclusion = Exit.LIMIT, "The time limit was reached."
    except LimitError as limit:
        trouble, conclusion = Exit.LIMIT, f"The solver gave up: {limit}."
    is_filled, used = status is Status.UNIQUE, {step.technique for step in steps}
    rating = rating_of(puzzle, steps) if is_filled else None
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
        passes=passes,
        steps=tuple(steps),
        hardest=max(used, key=[*TECHNIQUES, SOLVER].index, default=None),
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
            raise _Impossible(f"The only digits left break {rule.describe()}.")
    for cell, allowed in enumerate(grid.puzzle.domains()):
        if not allowed >> grid.digits[cell] - 1 & 1:
            raise _Impossible(f"{grid.name(cell)} holds a digit that is not one of its candidates.")


def _stuck(grid: Worksheet, focus: int | None) -> str:
    stuck = f"Stuck with {grid.digits.count(0)} cells open: none of the techniques applies."
    if focus is None:
        return stuck
    options = grid.symbols(grid.masks[focus], "or", focus)
    return f"{stuck} {grid.name(focus)} can still be {options}, because {working(grid, focus)}."
