"""A file's own solutions and counts, compared with the verdicts and graded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from satdoku.contracts import Batch
from satdoku.engine.checks import fault_in, faults_in
from satdoku.engine.question import Question
from satdoku.engine.runs import run
from satdoku.engine.verdicts import Alike, Verdicts
from satdoku.model.arrays import BLANK_9X9
from satdoku.model.grading import RIGHT, WRONG, GradedResult
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result, Status

_LARGEST_RECOUNT = 10_000


def with_claims_compared(
    bunch: Sequence[Result], question: Question, graded: bool
) -> Sequence[Result]:
    """`graded` also makes each result a GradedResult."""
    if isinstance(bunch, Verdicts):
        return _array_with_warnings(bunch, graded)
    return [
        _with_claims_compared(each, question, graded)
        if graded or (each.puzzle is not None and each.puzzle.claim is not None)
        else each
        for each in bunch
    ]


def _with_claims_compared(result: Result, question: Question, graded: bool) -> Result:
    puzzle = result.puzzle
    if puzzle is None or puzzle.claim is None or result.status is Status.ERROR or result.withheld:
        return GradedResult.extending(result) if graded else result
    claim = puzzle.claim
    fault, share = "holds no whole grid" if claim.is_malformed else None, 0.0
    if claim.solution is not None:
        if puzzle.geometry.layers and len(claim.solution) == len(puzzle.geometry.digit_cells):
            fault = _fault_with_layers(result, puzzle, claim.solution, question)
        elif not result.solution or result.solution.cells != claim.solution:
            fault = fault_in(puzzle, claim.solution)
        share = _share(result, puzzle, claim.solution) if fault and graded else 1.0
    is_given = claim.is_malformed or claim.solution is not None
    result = _with_answer(result, is_given and not claim.obstacle, fault, graded, share)
    if claim.count is None:
        return result
    warnings = tuple(_count_faults(result, puzzle, claim.count, question))
    return replace(result, warnings=result.warnings + warnings) if warnings else result


def _fault_with_layers(
    result: Result, puzzle: Puzzle, digits: bytes, question: Question
) -> str | None:
    """A file's solution has only the digits, so a solver must say whether any layers fit them."""
    if result.solution and result.solution.cells.startswith(digits):
        return None
    if any(given not in (0, digit) for given, digit in zip(puzzle.givens, digits, strict=False)):
        return "changes a given"
    filled = replace(puzzle, givens=digits + puzzle.givens[len(digits) :], claim=None)
    ((again,),) = run([filled], replace(question, seconds=question.further_seconds))
    return "breaks a rule, whatever the layers hold" if again.status is Status.NONE else None


def _with_answer(
    result: Result, is_gradable: bool, fault: str | None, graded: bool, share: float = 0.0
) -> Result:
    has_verdict = result.status is not Status.ERROR
    if fault is not None and has_verdict:
        warning = f"the file's own solution is wrong: it {fault}"
        result = replace(result, warnings=(*result.warnings, warning))
    if not (graded and is_gradable and has_verdict):
        return GradedResult.extending(result) if graded else result
    # After a timeout there is no solution to compare a wrong answer with.
    is_known = not fault or result.status is not Status.UNKNOWN
    answer = WRONG if fault else RIGHT
    return GradedResult.extending(result, answer=answer, cells_right=share if is_known else None)


def _share(result: Result, puzzle: Puzzle, answer: bytes) -> float:
    """Of the blanks, those that agree with the nearer of the result's solutions."""
    blanks = [at for at, given in enumerate(puzzle.givens[: len(answer)]) if not given]
    solutions = [grid.cells for grid in (result.solution, result.other_solution) if grid]
    right = max((sum(answer[at] == cells[at] for at in blanks) for cells in solutions), default=0)
    return right / max(puzzle.givens.count(0), 1)


def _array_with_warnings(results: Verdicts, graded: bool) -> Verdicts:
    """Each group is split by what is wrong with the file's own solutions."""
    puzzles, claims, groups = results.puzzles, results.puzzles.claims, []
    shares = np.ones(len(puzzles))
    for like, positions, solutions in results.groups:
        if claims is None:
            groups.append(Alike(_with_answer(like, False, None, graded), positions, solutions))
            continue
        agrees = solutions == claims[positions, None]
        (unknown,) = np.nonzero(~agrees.all(axis=2).any(axis=1))
        givens, claimed = puzzles.givens[positions[unknown]], claims[positions[unknown]]
        batch = Batch(BLANK_9X9.geometry, BLANK_9X9.rules, givens, [None] * len(givens))
        faults = faults_in(batch, claimed, np.arange(len(batch))) if len(batch) else {}
        kinds = [None, *dict.fromkeys(faults.values())]
        numbers, wrong = np.zeros(len(positions), int), unknown[list(faults)]
        numbers[wrong] = list(map(kinds.index, faults.values()))
        if graded:
            blanks = puzzles.givens[positions[wrong]] == 0
            right = (agrees[wrong] & blanks[:, None]).sum(axis=2).max(axis=1, initial=0)
            shares[positions[wrong]] = right / np.maximum(blanks.sum(axis=1), 1)
        for number, fault in enumerate(kinds):
            if (members := numbers == number).any():
                own = _with_answer(like, not puzzles.obstacle, fault, graded, 1.0)
                groups.append(Alike(own, positions[members], solutions[members]))
    return Verdicts(groups, puzzles, shares if graded else None)


def _count_faults(
    result: Result, puzzle: Puzzle, claimed: int, question: Question
) -> Iterator[str]:
    found, exact = _solution_count(result)
    if not exact and found <= claimed and result.status is Status.MULTIPLE:
        if claimed <= _LARGEST_RECOUNT and not result.trouble:
            recount = replace(
                question,
                counting=True,
                limit=claimed + 2,
                cross_check="none",
                seconds=question.further_seconds,
            )
            ((again,),) = run([puzzle], recount)
            found, exact = max((found, exact), _solution_count(again))
        if not exact and found <= claimed:
            yield f"the file's own count of {claimed} was not confirmed"
    if found > claimed or (exact and found != claimed):
        truth = f"{found}" if exact else f"at least {found}"
        yield f"the file's own count of {claimed} is wrong: the puzzle has {truth}"


def _solution_count(result: Result) -> tuple[int, bool]:
    if isinstance(result, CountResult) and result.count is not None:
        return result.count, result.exact
    found = (result.solution is not None) + (result.other_solution is not None)
    return found, result.status in (Status.UNIQUE, Status.NONE)
