"""A file's own solutions and counts, compared with the verdicts and graded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from satdoku.engine.batch.run import run
from satdoku.engine.question import Question
from satdoku.engine.rule_check import fault_in, faults_in
from satdoku.model.arrays import BLANK_9X9, ResultArray, ResultGroup
from satdoku.model.grading import RIGHT, WRONG, GradedResult
from satdoku.model.puzzle import Claim, Puzzle
from satdoku.model.result import CountResult, Result, Status
from satdoku.plugins import Batch

_LARGEST_RECOUNT = 10_000


def with_claims_compared(
    bunch: Sequence[Result], question: Question, graded: bool
) -> Sequence[Result]:
    """`graded` also makes each result a GradedResult."""
    if isinstance(bunch, ResultArray):
        return _array_with_warnings(bunch, graded)
    return [
        _with_claims_compared(each, question, graded)
        if graded or (each.puzzle is not None and each.puzzle.claim is not None)
        else each
        for each in bunch
    ]


def _with_claims_compared(result: Result, question: Question, graded: bool) -> Result:
    puzzle, fault = result.puzzle, None
    solution, count, _ = (puzzle and puzzle.claim) or Claim()
    if (
        puzzle
        and solution is not None
        and (not result.solution or result.solution.cells != solution)
    ):
        fault = fault_in(puzzle, solution)
    result = _with_answer(result, solution is not None, fault, graded)
    if puzzle is None or count is None or result.status is Status.ERROR or result.withheld:
        return result
    warnings = tuple(_count_faults(result, puzzle, count, question))
    return replace(result, warnings=result.warnings + warnings) if warnings else result


def _with_answer(result: Result, is_given: bool, fault: str | None, graded: bool) -> Result:
    if fault is not None and result.status is not Status.ERROR and not result.withheld:
        warning = f"the file's own solution is wrong: it {fault}"
        result = replace(result, warnings=(*result.warnings, warning))
    if not graded:
        return result
    return GradedResult.extending(result, answer=(WRONG if fault else RIGHT) if is_given else None)


def _array_with_warnings(results: ResultArray, graded: bool) -> ResultArray:
    """Each group is split by what is wrong with the file's own solutions."""
    puzzles, claims, groups = results.puzzles, results.puzzles.claims, []
    for like, positions, solutions in results.groups:
        if claims is None:
            groups.append(
                ResultGroup(_with_answer(like, False, None, graded), positions, solutions)
            )
            continue
        (unknown,) = np.nonzero(~(solutions == claims[positions, None]).all(axis=2).any(axis=1))
        givens, claimed = puzzles.givens[positions[unknown]], claims[positions[unknown]]
        batch = Batch(BLANK_9X9.geometry, BLANK_9X9.rules, givens, [None] * len(givens))
        faults = faults_in(batch, claimed, np.arange(len(batch))) if len(batch) else {}
        kinds = [None, *dict.fromkeys(faults.values())]
        numbers = np.zeros(len(positions), int)
        numbers[unknown[list(faults)]] = list(map(kinds.index, faults.values()))
        for number, fault in enumerate(kinds):
            if (members := numbers == number).any():
                own = _with_answer(like, True, fault, graded)
                groups.append(ResultGroup(own, positions[members], solutions[members]))
    return ResultArray(puzzles, groups)


def _count_faults(
    result: Result, puzzle: Puzzle, claimed: int, question: Question
) -> Iterator[str]:
    found, exact = _solution_count(result)
    if not exact and found <= claimed and result.status is Status.MULTIPLE:
        if claimed <= _LARGEST_RECOUNT and not result.trouble:
            recount = replace(
                question, limit=claimed + 2, cross_check="none", seconds=question.further_seconds
            )
            ((again,),) = run([puzzle], recount, counting=True)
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
