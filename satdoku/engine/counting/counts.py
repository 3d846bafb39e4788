"""A run of counts, in which some puzzles take a shorter way than listing every solution."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any

from satdoku.engine.chunks import Entry
from satdoku.engine.counting.relabelling import exact_count, relabelling_of
from satdoku.engine.question import Question
from satdoku.engine.runs import OnSolutions, run, run_each
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import EstimateResult, Result

Bunches = Generator[Sequence[Result], None, None]

# So few solutions are listed sooner than cases are set up. No 4x4 has more.
_SHORT_COUNT = 1000


def counts(
    entries: Iterable[Entry | None],
    question: Question,
    jobs: int | None,
    executor: Any,
    first: int,
    on_solutions: OnSolutions | None,
) -> Bunches:
    may_be_long = question.uses_bulk_search and (question.limit or _SHORT_COUNT) >= _SHORT_COUNT

    def is_relabelled(entry: Entry | None) -> bool:
        if not (may_be_long and isinstance(entry, Puzzle) and entry.size > 4):
            return False
        return relabelling_of(entry) is not None

    for relabelled, alike in groupby(entries, is_relabelled):
        if relabelled:
            puzzles = (each for each in alike if isinstance(each, Puzzle))
            yield from (
                [exact_count(each, question, jobs, executor, on_solutions)] for each in puzzles
            )
            continue
        bunches = run(
            alike, question, jobs=jobs, executor=executor, first=first, on_solutions=on_solutions
        )
        with closing(bunches):
            for results in bunches:
                first += len(results)
                yield results


def estimates(
    entries: Iterable[Puzzle | Unreadable | None], question: Question, jobs: int | None, seed: int
) -> Bunches:
    from satdoku.engine.counting.estimates import estimated

    work = partial(estimated, question=question, seed=seed)
    with closing(run_each(EstimateResult, work, entries, jobs)) as results:
        for result in results:
            yield [result]
