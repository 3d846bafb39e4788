"""Working a puzzle by techniques alone, one step at a time."""

from collections.abc import Iterator, Mapping
from math import inf
from time import monotonic

from satdoku.errors import Exit
from satdoku.model.explanation import Explanation, Step
from satdoku.model.geometry import digits_of
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.reference.sheet import Deduction, Sheet, clashes
from satdoku.reference.techniques import FAMILIES, TECHNIQUES, Technique
from satdoku.reference.techniques.singles import working

# Up to this many digits a pass ends at its first elimination, so that no needless ones are shown.
# On larger grids, starting again after each would take too long.
_LARGEST_STEPWISE = 16


class _Impossible(Exception):
    pass


def _passes(
    sheet: Sheet, techniques: Mapping[str, Technique], focus: int | None, deadline: float
) -> Iterator[tuple[int, str, Deduction]]:
    """A pass applies the simplest technique that finds anything. The caller updates the sheet."""
    for (one, other), unit in clashes(sheet.puzzle).items():
        symbol = sheet.symbol(sheet.digits[one])
        raise _Impossible(f"{sheet.names([one, other])} are both {symbol}, in {unit.name}.")
    number = 0
    while True:
        if contradiction := sheet.contradiction():
            raise _Impossible(contradiction)
        if 0 not in sheet.digits:
            return
        number += 1
        if focus is not None and (direct := _single_for(focus, sheet, techniques)):
            yield number, *direct
            continue
        for name, technique in techniques.items():
            used = False
            for deduction in technique(sheet):
                if monotonic() > deadline:
                    raise TimeoutError
                if not (deduction.place or deduction.remove):
                    raise _Impossible(deduction.sentence)
                used = True
                yield number, name, deduction
                if deduction.remove and sheet.geometry.digit_count <= _LARGEST_STEPWISE:
                    break
                if focus is not None and sheet.masks[focus].bit_count() == 1:
                    break
            if used:
                break
            if monotonic() > deadline:
                raise TimeoutError
        else:
            return


def _single_for(
    cell: int, sheet: Sheet, techniques: Mapping[str, Technique]
) -> tuple[str, Deduction] | None:
    """The single that settles the cell asked about, which goes before any other step."""
    for name in FAMILIES["singles"]:
        for deduction in techniques[name](sheet) if name in techniques else ():
            if deduction.place[0][0] == cell:
                return name, deduction
    return None


def _step(sheet: Sheet, technique: str, deduction: Deduction, show_working: bool) -> Step:
    sentence = deduction.sentence
    if show_working and technique == "naked-single":
        ((cell, digit),) = deduction.place
        sentence = f"{sheet.name(cell)} is {sheet.symbol(digit)} because {working(sheet, cell)}."
    return Step(
        technique,
        tuple(map(sheet.name, deduction.cells)),
        tuple([(sheet.name(cell), digit) for cell, digit in deduction.place]),
        tuple([(sheet.name(cell), digit) for cell, digit in deduction.remove]),
        sentence,
    )


def deduce(
    puzzle: Puzzle,
    techniques: Mapping[str, Technique] = TECHNIQUES,
    *,
    focus: int | None = None,
    most_steps: int | None = None,
    show_working: bool = False,
    seconds: float = inf,
) -> Explanation:
    """Stops early once `focus`, a cell, is filled, or after `most_steps`."""
    deadline = monotonic() + seconds
    sheet = Sheet(puzzle)
    steps: list[Step] = []
    passes, status, trouble = 0, Status.UNKNOWN, Exit.DONE
    conclusion, stopped_early = None, False
    try:
        if focus is not None and sheet.digits[focus]:
            conclusion, stopped_early = f"{sheet.name(focus)} is a given.", True
        else:
            for passes, name, deduction in _passes(sheet, techniques, focus, deadline):  # noqa: B007
                asked_about = bool(deduction.place) and deduction.place[0][0] == focus
                steps.append(_step(sheet, name, deduction, show_working or asked_about))
                sheet.apply(deduction)
                if asked_about or len(steps) == most_steps:
                    stopped_early = True
                    break
            else:
                conclusion = _stuck(sheet, focus)
        if 0 not in sheet.digits:
            _require_rules(sheet)
            status = Status.UNIQUE
            conclusion = "Solved without guessing, so the solution is unique."
    except _Impossible as contradiction:
        status, conclusion = Status.NONE, f"{contradiction} The puzzle has no solution."
    except TimeoutError:
        trouble, conclusion = Exit.LIMIT, "The time limit was reached."
    finished = status is Status.UNIQUE
    return Explanation(
        status,
        puzzle,
        puzzle.source,
        puzzle.id,
        solution=Grid(sheet.digits) if finished else None,
        backend="reference",
        checked=("rules",) if finished else (),
        warnings=puzzle.reading.warnings,
        trouble=trouble,
        finished=finished,
        passes=passes,
        steps=tuple(steps),
        hardest=max({step.technique for step in steps}, key=list(TECHNIQUES).index, default=None),
        conclusion=conclusion,
        stopped_early=stopped_early,
        grid=Grid(sheet.digits),
        candidates={
            sheet.name(cell): tuple(digits_of(mask))
            for cell, mask in enumerate(sheet.masks)
            if not sheet.digits[cell]
        },
    )


def _require_rules(sheet: Sheet) -> None:
    """Every digit was forced, so a full grid that breaks a rule shows that there is no solution."""
    for rule in sheet.puzzle.rules:
        if not rule.holds_on(sheet.digits, sheet.geometry):
            raise _Impossible(f"The only digits left break {rule.describe()}.")
    for cell, allowed in enumerate(sheet.puzzle.domains()):
        if not allowed >> sheet.digits[cell] - 1 & 1:
            raise _Impossible(
                f"{sheet.name(cell)} holds a digit that is not one of its candidates."
            )


def _stuck(sheet: Sheet, focus: int | None) -> str:
    stuck = f"Stuck with {sheet.digits.count(0)} cells open: none of the techniques applies."
    if focus is None:
        return stuck
    options = sheet.symbols(sheet.masks[focus], "or")
    return f"{stuck} {sheet.name(focus)} can still be {options}, because {working(sheet, focus)}."
