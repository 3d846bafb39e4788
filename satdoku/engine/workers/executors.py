"""Places to run work: this machine's cores, or a Dask cluster. Both are standard executors."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

from satdoku.engine.workers.jobs import Job
from satdoku.engine.workers.main import once
from satdoku.engine.workers.process import Worker, close_idle
from satdoku.engine.workers.retry import Crashed
from satdoku.errors import BackendError, SatdokuError, UsageError

T = TypeVar("T")

_CONNECT_SECONDS = 10


class LocalPool(Executor):
    """Worker processes, each served by a thread. Unlike a process pool, it outlives a crash."""

    def __init__(self, jobs: int) -> None:
        self._threads = ThreadPoolExecutor(jobs, thread_name_prefix="satdoku")
        self._busy: set[Worker] = set()
        self._lock = Lock()
        self._stopped = False

    def submit(self, function: Callable[..., T], /, *arguments: Any, **none: Any) -> Future[T]:
        return self._threads.submit(self._run, function, arguments)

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
        with self._lock:
            self._stopped = True
            for worker in self._busy:
                worker.kill()
        self._threads.shutdown(wait, cancel_futures=True)
        close_idle()


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    """A Dask client, connected to the scheduler at this address."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            'a scheduler needs the extra "cluster": pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach the scheduler at {address}: {error}") from None
    with client:
        yield client


def standard_executor(executor: Any) -> tuple[Executor, int]:
    """An executor or a Dask client as an executor, with the number of tasks it runs at once."""
    cores = os.cpu_count() or 1
    if hasattr(executor, "get_executor"):
        return executor.get_executor(pure=False), sum(executor.nthreads().values()) or cores
    if not hasattr(executor, "submit"):
        raise UsageError("the executor must be a concurrent.futures.Executor or a Dask client")
    return executor, cores


def submit(executor: Executor, function: Callable[..., T], *arguments: object) -> Future[T]:
    try:
        return executor.submit(function, *arguments)
    except Exception as error:
        raise BackendError(f"the executor takes no more work: {error}") from error


def outcome_of(future: Future[T]) -> T:
    """Raises Crashed if the task took its worker with it, which is worth another try."""
    while not wait([future], timeout=0.25).done and not future.cancelled():
        pass
    try:
        return future.result()
    except SatdokuError:
        raise
    except Exception as error:
        if type(error).__name__ == "KilledWorker":
            raise Crashed("it killed every worker that it was given to") from error
        raise BackendError(f"the executor failed: {type(error).__name__}: {error}") from error
