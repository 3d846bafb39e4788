"""Workers that are kept warm for one sort of task. To cancel a task is to kill its worker."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Condition, Event, Thread
from time import monotonic

from satdoku.errors import SatdokuError
from satdoku.system import lower_priority
from satdoku.web.tasks import SOLVING, TASKS, perform, warm_up
from satdoku.workers.jobs import Job, wait
from satdoku.workers.process import Worker

_POLL_SECONDS = 0.02
# A task that has run for so long may well be cancelled, so a spare worker is started.
_SPARE_AFTER_SECONDS = 0.4
_WARM_UP_SECONDS = 60.0


def failure(message: str) -> str:
    return json.dumps({"error": message, "failed": True})


def _work(pool: str, function: Callable[..., Iterator[str]], *arguments: object) -> Iterator[str]:
    # The slower work must not take the CPU from the browser, an edit or a verdict.
    if pool == SOLVING:
        lower_priority()
    return function(*arguments)


class WarmPool:
    def __init__(self, name: str, grace: float) -> None:
        """A cancelled task gets `grace` seconds to end by itself, which spares its worker."""
        self._name, self._grace = name, grace
        self._idle: list[Worker] = []
        self._changed = Condition()
        # Workers that will be idle sooner than a new one could start.
        self._coming = 0
        self.closed = Event()

    def keep_a_spare(self) -> None:
        with self._changed:
            if self._idle or self._coming or self.closed.is_set():
                return
            self._coming += 1
        Thread(target=self._start_spare, daemon=True).start()

    def _start_spare(self) -> None:
        fresh: list[Worker] = []
        with self._arriving(), suppress(SatdokuError):
            task = self._name, warm_up, self._name
            with Job(_work, *task, seconds=_WARM_UP_SECONDS, idle=fresh) as job:
                while not (job.finished or self.closed.is_set() or monotonic() > job.deadline):
                    wait([job], monotonic() + _POLL_SECONDS)
            self._idle += fresh

    @contextmanager
    def _arriving(self) -> Iterator[None]:
        try:
            yield
        finally:
            with self._changed:
                self._coming -= 1
                self._changed.notify_all()

    def run(self, name: str, fields: object, send: Callable[[str], None], cancelled: Event) -> None:
        """Blocks until the task has ended or is cancelled. All that time it holds a place."""
        with self._changed:
            while self._coming and not (self._idle or cancelled.is_set()):
                self._changed.wait(_POLL_SECONDS)
        if cancelled.is_set() or self.closed.is_set():
            return
        started, seconds = monotonic(), TASKS[name].seconds
        with ExitStack() as stack:
            task = self._name, perform, name, fields
            job = stack.enter_context(Job(_work, *task, seconds=seconds, idle=self._idle))
            while not (job.finished or cancelled.is_set() or self.closed.is_set()):
                if monotonic() > job.deadline:
                    send(failure(f"that takes longer than the page allows, {seconds:g} seconds"))
                    break
                if monotonic() > started + _SPARE_AFTER_SECONDS:
                    self.keep_a_spare()
                wait([job], monotonic() + _POLL_SECONDS)
                while job.items:
                    send(job.items.popleft())
            if job.error is not None:
                send(failure(str(job.error)))
            if cancelled.is_set():
                with self._changed:
                    self._coming += 1
                stack.pop_all()
                Thread(target=self._wind_up, args=[job], daemon=True).start()
        self.keep_a_spare()

    def _wind_up(self, job: Job[str]) -> None:
        with self._arriving():
            job.let_finish(self._grace)
        self.keep_a_spare()

    def close(self) -> None:
        self.closed.set()
        with self._changed:
            self._changed.wait_for(lambda: not self._coming, timeout=2)
        with suppress(IndexError):
            while True:
                self._idle.pop().close()
