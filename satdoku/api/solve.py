"""solve, check and count."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import Any, Unpack, cast

from satdoku.api.read import ReadKeywords, entries_of, puzzle_of, read_options, takes_keywords
from satdoku.arguments import integer_argument, require_jobs
from satdoku.contracts.registry import BackendLike, EncoderLike
from satdoku.engine import (
    Entry,
    OnSolutions,
    Question,
    counts,
    estimates,
    is_in_doubt,
    make_question,
    run,
    with_claims_compared,
    with_other_boxes_tried,
)
from satdoku.errors import UsageError
from satdoku.files import PathLike
from satdoku.formats import ReadOptions
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import CountResult, Result


class SolverKeywords(ReadKeywords, total=False):
    """The keywords of every function that asks a solver about a puzzle."""

    encoding: EncoderLike | None
    backend: BackendLike | None
    timeout: float | None
    cross_check: str


def asked(
    keywords: SolverKeywords, limit: int | None, presolve: bool, **further: Any
) -> tuple[Question, ReadOptions]:
    """The question that the keywords ask, and their options for reading, with `further` ones."""
    rest: Any = dict(keywords)
    encoding, backend, timeout = (rest.pop(key, None) for key in ("encoding", "backend", "timeout"))
    cross_check = rest.pop("cross_check", "auto")
    question = make_question(limit, encoding, backend, timeout, presolve, cross_check)
    return question, read_options(rest, **further)


def search_limit(limit: int | None) -> int | None:
    """One past a count's limit, which shows whether the count is exact."""
    return None if limit in (None, inf) else integer_argument("the limit", limit, least=1) + 1


def seed_for_estimate(estimate: bool, seed: int | None, limited_or_listed: bool) -> int | None:
    """The seed of an estimate; None if no estimate is wanted."""
    if estimate and limited_or_listed:
        raise UsageError("an estimate takes no limit, and lists no solutions")
    if seed is not None and not estimate:
        raise UsageError("a seed is for an estimate; an exact count needs none")
    return integer_argument("the seed", seed or 0) if estimate else None


def answer(
    entries: Iterable[Entry | None],
    question: Question,
    jobs: int | None,
    executor: Any = None,
    *,
    compare_claims: bool = False,
    graded: bool = False,
    first: int = 0,
    on_solutions: OnSolutions | None = None,
    estimate_seed: int | None = None,
) -> Generator[Sequence[Result], None, None]:
    """The results of solve, check or count, in bunches, for Python and for the command line."""
    jobs = require_jobs(jobs)
    # A puzzle in doubt is asked only for its verdict, which may be all that can be said of it.
    is_verdict = question.limit == 2
    for doubted, alike in [(False, entries)] if is_verdict else groupby(entries, is_in_doubt):
        own = replace(question, limit=2) if doubted else question
        if estimate_seed is not None:
            singles = cast(Iterable[Puzzle | Unreadable | None], alike)
            bunches = estimates(singles, question, jobs, estimate_seed)
        elif question.counting:
            bunches = counts(alike, own, jobs, executor, first, on_solutions)
        else:
            bunches = run(
                alike, own, jobs=jobs, executor=executor, first=first, on_solutions=on_solutions
            )
        with closing(bunches):
            for results in bunches:
                first += len(results)
                results = with_other_boxes_tried(results, question)
                yield with_claims_compared(results, question, graded) if compare_claims else results


@takes_keywords
def solve(
    puzzle: object,
    *,
    any: bool = False,
    presolve: bool = True,
    jobs: int | None = None,
    **keywords: Unpack[SolverKeywords],
) -> Result:
    """Find a solution and whether it is the only one; `any=True` skips that question.

    `puzzle` is text, nested lists, a NumPy array, a path or a Puzzle. One that cannot be read
    raises InputError. A timeout or a failing backend is a status of the result.
    """
    question, reading = asked(keywords, 1 if any else 2, presolve)
    ((result,),) = answer([puzzle_of(puzzle, reading)], question, jobs)
    return result


@takes_keywords
def check(
    puzzle: object,
    *,
    presolve: bool = True,
    jobs: int | None = None,
    strict: bool = False,
    answer_column: str | None = None,
    **keywords: Unpack[SolverKeywords],
) -> Result:
    """Like `solve`, and warns if the solution or count that came with the puzzle is wrong.

    With `strict`, the result's `answer` grades that solution: "right", "wrong" or None.
    """
    question, reading = asked(keywords, 2, presolve, answer_column=answer_column)
    entries = [puzzle_of(puzzle, reading)]
    ((result,),) = answer(entries, question, jobs, compare_claims=True, graded=strict)
    return result


@takes_keywords
def count(
    puzzle: object,
    *,
    limit: int | None = None,
    list: bool = False,
    presolve: bool = True,
    jobs: int | None = None,
    estimate: bool = False,
    seed: int | None = None,
    **keywords: Unpack[SolverKeywords],
) -> CountResult:
    """Count solutions, up to `limit`. `list=True` keeps them in the result's `solutions`.

    With `estimate`, a count that would be long gives way to the result's `estimate` and
    `interval`, after about two seconds or after `timeout`.
    """
    seed = seed_for_estimate(estimate, seed, list or limit is not None)
    question, reading = asked(keywords, search_limit(limit), presolve)
    question = replace(question, keep_all=list, counting=True)
    entries = [puzzle_of(puzzle, reading)]
    ((result,),) = answer(entries, question, jobs, compare_claims=True, estimate_seed=seed)
    return cast(CountResult, result)


@takes_keywords
def check_many(
    puzzles: Iterable[object] | PathLike,
    *,
    presolve: bool = True,
    jobs: int | None = None,
    executor: Any = None,
    strict: bool = False,
    answer_column: str | None = None,
    **keywords: Unpack[SolverKeywords],
) -> Iterator[Result]:
    """Check puzzles as a stream, in order. One that cannot be read is an `error` result.

    `puzzles` is an iterable of whatever `solve` takes, a file, a folder, a text of puzzles, or a
    frame or column of pandas or Polars. `column` names the one with the puzzles.
    `executor` is a `concurrent.futures.Executor` or a Dask client.
    """
    question, reading = asked(keywords, 2, presolve, arrays=True, answer_column=answer_column)
    require_jobs(jobs)
    entries = entries_of(puzzles, reading)
    bunches = answer(entries, question, jobs, executor, compare_claims=True, graded=strict)
    return _one_by_one(bunches)


@takes_keywords
def solve_many(
    puzzles: Iterable[object] | PathLike,
    *,
    any: bool = False,
    presolve: bool = True,
    jobs: int | None = None,
    executor: Any = None,
    **keywords: Unpack[SolverKeywords],
) -> Iterator[Result]:
    """`solve` as a stream, with the arguments of `check_many`."""
    question, reading = asked(keywords, 1 if any else 2, presolve, arrays=True)
    require_jobs(jobs)
    return _one_by_one(answer(entries_of(puzzles, reading), question, jobs, executor))


def _one_by_one(bunches: Generator[Sequence[Result], None, None]) -> Iterator[Result]:
    with closing(bunches):
        for results in bunches:
            yield from results
