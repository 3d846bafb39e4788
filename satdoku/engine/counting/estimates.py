"""A count where that is quick, and an estimate where it is not."""

from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from math import inf, log
from time import monotonic
from typing import cast

from satdoku.contracts import Ending
from satdoku.engine.counting.relabelling import exact_count, relabelling_of
from satdoku.engine.counting.sampler import Estimate, Sampler
from satdoku.engine.defaults import bulk_search_obstacle
from satdoku.engine.pipeline import judge_one
from satdoku.engine.question import Question
from satdoku.engine.tasks import Origin
from satdoku.errors import Exit
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, EstimateResult, Status

_USUAL_SECONDS = 2.0
# Effort is measured in the reference solver's units, so that a seed gives one answer everywhere.
_UNITS_A_SECOND = 5_000_000
_FIRST_COUNT = 50
# What is counted in well under a second: by a SAT solver, and by the bulk search.
_SOLUTIONS_A_SECOND, _IN_BULK = 1000, 500_000


def estimated(puzzle: Puzzle, question: Question, seed: int) -> EstimateResult:
    """`question.seconds` is the effort to spend, and also a limit."""
    deadline = monotonic() + question.seconds
    seconds = _USUAL_SECONDS if question.seconds == inf else question.seconds
    relabelling = relabelling_of(puzzle) if question.uses_bulk_search else None
    factor = 1 if relabelling is None else relabelling.factor

    def counted(limit: int | None) -> CountResult:
        allowed = max(min(seconds / 2, deadline - monotonic()), 0.01)
        return exact_count(puzzle, replace(question, limit=limit, seconds=allowed))

    started = monotonic()
    known = counted(_FIRST_COUNT + 1)
    if known.exact or known.withheld or known.status is Status.ERROR:
        return _with(known, None)
    is_quick = not known.trouble and monotonic() - started < seconds / 4
    in_bulk = question.uses_bulk_search and puzzle.is_classic and puzzle.box == (3, 3)
    pace = _IN_BULK if in_bulk and bulk_search_obstacle() is None else _SOLUTIONS_A_SECOND
    countable = int(pace * seconds) * factor
    # With the free digits in order there is less to draw, and so less spread.
    pinned = relabelling if relabelling and relabelling.case_count == 1 else None
    sampler, estimate = Sampler(next(pinned.cases()) if pinned else puzzle, seed, deadline), None
    for estimate in sampler.estimates(_UNITS_A_SECOND * seconds * (0.5 if known.trouble else 1)):
        if pinned and estimate is not None:
            estimate = Estimate(*(each + log(factor) for each in estimate))
        if is_quick and estimate is not None and estimate.middle < log(countable):
            is_quick, longer = False, counted(2 * countable)
            if longer.exact or longer.status is Status.ERROR:
                return _with(longer, None)
            known = max(known, longer, key=lambda each: each.count or 0)
    if len(sampler.solutions) > (known.count or 0):
        origin = Origin(None, "reference")
        sampled = judge_one(puzzle, Ending.ENOUGH, sampler.solutions, origin, question=question)
        known = cast(CountResult, sampled)
    if known.status is Status.ERROR:
        return _with(known, None)
    warnings, trouble = puzzle.reading.warnings, Exit.DONE
    if estimate is None:
        tried = f"{sampler.successes} of {sampler.descents} random descents reached a solution"
        advice = "too few for their spread; a longer timeout makes more"
        warnings += (f"there is no estimate: {tried}, {advice}",)
        trouble = Exit.LIMIT
    return _with(replace(known, warnings=warnings, trouble=trouble), estimate)


def _with(known: CountResult, estimate: Estimate | None) -> EstimateResult:
    result = EstimateResult.extending(known, count=known.count, exact=known.exact)
    least = known.count or 0
    if known.exact:
        return replace(result, estimate=least, interval=(least, least))
    if estimate is None:
        return result
    roundings = zip(estimate, (ROUND_HALF_EVEN, ROUND_FLOOR, ROUND_CEILING), strict=True)
    middle, low, high = (max(least, _rounded(*each)) for each in roundings)
    return replace(result, estimate=middle, interval=(low, high))


def _rounded(logarithm: float, rounding: str) -> int:
    """To three significant digits."""
    number = Context(prec=3, rounding=rounding).plus(Decimal(logarithm).exp())
    return int(number.to_integral_value(rounding))
