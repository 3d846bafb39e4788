"""One function on many items, on several cores, with the results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from satdoku.system.machine import available_cores

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

# Starting the other cores costs about this much, so shorter runs stay on one.
ALONE_SECONDS = 0.3
# For each core, so that one slow item does not leave the others idle.
_AHEAD = 16


def in_order(
    function: Callable[[T], R], items: Iterable[T | None], jobs: int | None
) -> Generator[tuple[T, Callable[[], R]], None, None]:
    """Each item, with a call that gives its result or raises its error.

    None is a pause in the input, before which everything is answered. `jobs=None` uses every
    core once that pays.
    """
    cores, rest, started = jobs or available_cores(), iter(items), monotonic()
    if jobs is None or cores == 1:
        for item in rest:
            if item is not None:
                yield item, partial(function, item)
                if cores > 1 and monotonic() - started > ALONE_SECONDS:
                    break
        else:
            return
    yield from _on_cores(function, rest, cores)


def _on_cores(
    function: Callable[[T], R], items: Iterator[T | None], cores: int
) -> Iterator[tuple[T, Callable[[], R]]]:
    from satdoku.workers.executors import LocalPool, outcome_of

    pending: deque[tuple[T, Future[R]]] = deque()

    def answered(may_wait: int) -> Iterator[tuple[T, Callable[[], R]]]:
        while pending and (len(pending) > may_wait or pending[0][1].done()):
            item, future = pending.popleft()
            yield item, partial(outcome_of, future)

    with LocalPool(cores) as pool:
        try:
            for item in items:
                if item is not None:
                    pending.append((item, pool.submit(function, item)))
                yield from answered(0 if item is None else _AHEAD * cores)
        except Exception:
            yield from answered(0)
            raise
        yield from answered(0)
