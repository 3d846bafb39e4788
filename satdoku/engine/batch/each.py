"""A run in which each puzzle is worked on by itself, since it takes several questions."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from typing import TypeVar

from satdoku.errors import BackendError, InputError
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.model.result import Result
from satdoku.workers.pool import in_order

R = TypeVar("R", bound=Result)


def results_of_each(
    kind: type[R],
    work: Callable[[Puzzle], R],
    entries: Iterable[Puzzle | Unreadable | None],
    jobs: int | None,
) -> Generator[R, None, None]:
    with closing(in_order(partial(_result_of, kind, work), entries, jobs)) as outcomes:
        for entry, outcome in outcomes:
            try:
                yield outcome()
            except (InputError, BackendError) as error:
                yield kind.failed(entry, error)


def _result_of(kind: type[R], work: Callable[[Puzzle], R], entry: Puzzle | Unreadable) -> R:
    return kind.unreadable(entry) if isinstance(entry, Unreadable) else work(entry)
