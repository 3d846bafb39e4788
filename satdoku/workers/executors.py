"""Places to run work: this machine's cores, or an executor of the user's."""

import os
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, wait
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from traceback import walk_tb
from typing import Any, TypeVar

from satdoku.errors import BackendError, Crashed, SatdokuError, UsageError
from satdoku.workers.jobs import Job
from satdoku.workers.main import once
from satdoku.workers.process import Worker, close_idle

T = TypeVar("T")


class LocalPool(Executor):
    """Worker processes, each served by a thread. Unlike a process pool, it outlives a crash.

    The threads are daemons, so that a program never waits at its end for results that it left.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads: list[Thread] = []
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._busy: set[Worker] = set()
        self._lock = Lock()
        self._stopped = False

    def submit(self, function: Callable[..., T], /, *arguments: Any, **none: Any) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((future, partial(self._run, function, arguments)))
        if len(self._threads) < self._jobs:
            self._threads.append(Thread(target=self._serve, daemon=True))
            self._threads[-1].start()
        return future

    def _serve(self) -> None:
        for future, work in iter(self._queue.get, None):
            if self._stopped:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

    def _run(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        value: T
        with Job(once, function, *arguments) as job:
            with self._lock:
                self._busy.add(job.worker)
                if self._stopped:
                    job.worker.kill()
            try:
                (value,) = job
            finally:
                with self._lock:
                    self._busy.remove(job.worker)
        return value

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Work that is under way is killed, not waited for."""
        if sys.is_finalizing():
            # The threads are frozen, and the workers end with this process.
            return
        with self._lock:
            self._stopped = True
            for worker in self._busy:
                worker.kill()
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            thread.join()
        close_idle()


def standard_executor(executor: Any) -> tuple[Executor, int]:
    """An executor or a Dask client as an executor, with the number of tasks it runs at once."""
    cores = os.cpu_count() or 1
    if hasattr(executor, "get_executor"):
        if not (threads := sum(executor.nthreads().values())):
            warnings.warn("satdoku is waiting: the cluster has no workers", stacklevel=1)
        return executor.get_executor(pure=False), threads or cores
    if not hasattr(executor, "submit"):
        raise UsageError("the executor must be a concurrent.futures.Executor or a Dask client")
    return executor, cores


def submit(executor: Executor, function: Callable[..., T], *arguments: object) -> Future[T]:
    try:
        return executor.submit(function, *arguments)
    except Exception as error:
        raise BackendError(f"the executor takes no more work: {error}") from error


def _is_lost_result(error: Exception) -> bool:
    """If a worker dies just after its result was fetched, Dask unpacks that as an exception."""
    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(error.__traceback__)]
    is_mishandled = isinstance(error, ValueError | TypeError | AttributeError)
    return is_mishandled and modules[-1:] == ["distributed.cfexecutor"]


def outcome_of(future: Future[T]) -> T:
    """Raises Crashed if the task took its worker with it, which is worth another try."""
    while not wait([future], timeout=0.25).done and not future.cancelled():
        pass
    try:
        return future.result()
    except SatdokuError:
        raise
    except Exception as error:
        if type(error).__name__ == "KilledWorker" or _is_lost_result(error):
            raise Crashed("it killed every worker that it was given to") from error
        if isinstance(error, CancelledError):
            raise BackendError("the executor cancelled the work; it may have stopped") from error
        raise BackendError(f"the executor failed: {type(error).__name__}: {error}") from error
