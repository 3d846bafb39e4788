"""A puzzle and its finding, as the result that users get."""

from collections.abc import Callable
from typing import Any, cast

from satdoku.engine.question import Finding, Question
from satdoku.engine.verdicts import Findings
from satdoku.engine.withholding import vetted
from satdoku.errors import Exit
from satdoku.model.arrays import PuzzleArray, ResultArray, ResultGroup
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Result, Status
from satdoku.model.trusted import trusted_constructor

Build = Callable[[Puzzle, Finding], Result]
_plain_result = trusted_constructor(Result)


def result_of(
    puzzle: Puzzle,
    finding: Finding,
    kind: Callable[..., Result] = _plain_result,
    *more: Any,
) -> Result:
    (status, encoding, backend, _, _, checked, message, trouble), solutions = finding
    warnings, error = puzzle.reading.warnings, None
    if message is not None:
        if status is not Status.ERROR:
            warnings += (message,)
        else:
            if trouble is Exit.FAILURE and (encoding or backend):
                by = "" if backend is None else f", backend {backend}"
                message += f" (encoding {encoding or 'none'}{by})"
            error = message if puzzle.source is None else f"{puzzle.source}: {message}"
    result = kind(
        status,
        puzzle,
        puzzle.source,
        puzzle.id,
        Grid(solutions[0], puzzle.layout) if solutions else None,
        Grid(solutions[1], puzzle.layout) if len(solutions) > 1 else None,
        encoding,
        backend,
        checked,
        error,
        warnings,
        trouble,
        None,
        *more,
    )
    return vetted(result) if puzzle.reading.unread or puzzle.reading.names else result


def count_result(puzzle: Puzzle, finding: Finding, question: Question) -> CountResult:
    """The search looks one past the user's limit, to learn whether the count is exact."""
    outcome, solutions = finding
    count = None
    if outcome.trouble in (Exit.DONE, Exit.LIMIT):
        count = outcome.found if question.limit is None else min(outcome.found, question.limit - 1)
    grids = (Grid(cells, puzzle.layout) for cells in solutions[:count])
    listed = tuple(grids) if question.keep_all else None
    result = result_of(puzzle, finding, CountResult, count, outcome.exhausted, listed)
    return cast(CountResult, result)


def result_array(puzzles: PuzzleArray, findings: Findings, build: Build) -> ResultArray:
    """Only each group's first result is built. One with an error, which names it, stands alone."""
    groups = []
    for outcome, positions, solutions in findings.keeping(2).groups:
        like = build(puzzles.puzzle(int(positions[0])), (outcome, (*map(bytes, solutions[0]),)))
        groups.append(ResultGroup(like, positions, solutions))
    return ResultArray(puzzles, groups)
