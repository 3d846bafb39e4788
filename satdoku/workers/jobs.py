"""Running a function in a worker, against the clock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from time import monotonic
from typing import Any, Generic, Self, TypeVar

from satdoku.contracts import Backend
from satdoku.contracts.registry import Plugin
from satdoku.errors import SatdokuError, TimedOut
from satdoku.workers.main import Signal, once
from satdoku.workers.process import Worker, acquire, close_idle, release, wait_for_any

T = TypeVar("T")

# Start-up counts against a timeout, but always leaves this much of it, or else a short
# timeout would kill every worker before its first puzzle.
_GUARANTEED_SECONDS = 0.5
_LONGEST_START_SECONDS = 30.0


class Job(Generic[T]):
    """A generator function at work in a worker. Leaving the `with` block stops it."""

    def __init__(
        self,
        function: Callable[..., Iterable[T]],
        *arguments: object,
        seconds: float = inf,
        backends: Sequence[Plugin[Backend]] = (),
        idle: list[Worker] | None = None,
    ) -> None:
        """`idle` holds the workers to use, in place of those that all jobs share."""
        self._idle = idle
        self.items: deque[T] = deque()
        self.finished = False
        # Set, with `finished`, if the function raised or the worker died.
        self.error: SatdokuError | None = None
        self._closed = False
        self._seconds = seconds
        # When its time is up. `deadline` also allows for the worker's start.
        self.due = monotonic() + seconds
        self.deadline = self.due + _LONGEST_START_SECONDS
        # When the worker began on it.
        self.ready = inf
        self.worker = acquire(idle)
        try:
            self.worker.send((function, arguments, backends))
        except BaseException:
            self.worker.close()
            raise

    def receive(self) -> None:
        for message in self.worker.messages():
            if isinstance(message, tuple):
                self.items.append(message[0])
            elif message is Signal.READY:
                self.ready = monotonic()
                guaranteed = self.ready + min(self._seconds, _GUARANTEED_SECONDS)
                self.deadline = max(self.due, guaranteed)
            elif not self.finished:
                self.finished = True
                self.error = message if isinstance(message, SatdokuError) else None

    def __iter__(self) -> Iterator[T]:
        """Raises TimedOut at the deadline, and whatever ended the function."""
        while True:
            while self.items:
                yield self.items.popleft()
            if self.error is not None:
                raise self.error
            if self.finished:
                return
            if monotonic() >= self.deadline:
                raise TimedOut
            wait([self], self.deadline)

    def let_finish(self, seconds: float = 0.1) -> None:
        """Close it after a short wait: a worker that signs off can be used again."""
        until = monotonic() + seconds
        while not self.finished and monotonic() < until:
            wait([self], until)
        self.close()

    def __enter__(self) -> Self:
        return self

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self.finished and self.error is None:
            release(self.worker, self._idle)
        else:
            self.finished = True
            self.worker.close()

    def __exit__(self, kind: type | None, *details: object) -> None:
        self.close()
        if kind is KeyboardInterrupt:
            close_idle()


def wait(jobs: Iterable[Job[Any]], until: float) -> None:
    """Return once some job has received something, or at the monotonic time `until`."""
    running = [job for job in jobs if not job.finished]
    # Waking now and then lets Python act on Ctrl-C, which does not end a wait on every system.
    wait_for_any([job.worker for job in running], min(max(until - monotonic(), 0), 0.25))
    for job in running:
        job.receive()


def stream(function: Callable[..., Iterable[T]], *arguments: object, **options: Any) -> Iterator[T]:
    with Job(function, *arguments, **options) as job:
        yield from job


def call(function: Callable[..., T], *arguments: object, **options: Any) -> T:
    value: T
    (value,) = stream(once, function, *arguments, **options)
    return value
