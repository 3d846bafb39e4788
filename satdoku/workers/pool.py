"""One function on many items, on several cores or on a cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import chain
from time import monotonic
from typing import Any, TypeVar

from satdoku.errors import Crashed
from satdoku.system.machine import available_cores

T = TypeVar("T")
R = TypeVar("R")

# Starting the other cores costs about this much, so shorter runs stay on one.
ALONE_SECONDS = 0.3
# The weight in flight for each core, so that one slow item does not leave the others idle.
WINDOW = 16


def pool_map(
    function: Callable[[T], R],
    items: Iterable[T | None],
    jobs: int | None,
    executor: Any = None,
    *,
    ordered: bool = True,
    weight: Callable[[T], int] = lambda item: 1,
    here: Callable[[T], R] | None = None,
    needs_pool: Callable[[T, bool], bool] = lambda item, is_due: is_due,
) -> Generator[tuple[T, Callable[[], R]], None, None]:
    """Each item, with a call that gives its result or raises its error. A crash gets one retry.

    None is a pause in the input, before which everything is answered. Items go to `here`, or to
    `function` in this process, until the pool is due: at once, or with `jobs=None` once it pays.
    """
    cores, rest, started = jobs or available_cores(), iter(items), monotonic()
    if executor is None:
        for item in rest:
            if item is not None:
                is_due = jobs is not None or monotonic() - started > ALONE_SECONDS
                if cores > 1 and needs_pool(item, is_due):
                    rest = chain([item], rest)
                    break
                yield item, partial(here or function, item)
        else:
            return
    from concurrent.futures import FIRST_COMPLETED, Future, wait

    from satdoku.workers.executors import LocalPool, outcome_of, standard_executor, submit

    pending: dict[Future[R], T] = {}

    def result(item: T, future: Future[R]) -> R:
        try:
            return outcome_of(future)
        except Crashed:
            # A worker can die of a cause that lies elsewhere.
            return outcome_of(submit(executor, function, item))

    def answered(window: int) -> Iterator[tuple[T, Callable[[], R]]]:
        while pending:
            awaited = [next(iter(pending))] if ordered else list(pending)
            if future := next(filter(Future.done, awaited), None):
                yield (item := pending.pop(future)), partial(result, item, future)
            elif sum(map(weight, pending.values())) > window:
                wait(awaited, 0.25, FIRST_COMPLETED)
            else:
                return

    with LocalPool(cores) as pool:
        executor, width = (pool, cores) if executor is None else standard_executor(executor)
        try:
            try:
                for item in rest:
                    if item is not None:
                        pending[submit(executor, function, item)] = item
                    yield from answered(0 if item is None else WINDOW * (jobs or width))
            except Exception:
                yield from answered(0)
                raise
            yield from answered(0)
        finally:
            for future in pending:
                future.cancel()
