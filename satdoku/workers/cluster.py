"""A Dask cluster, named by its scheduler's address."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

from satdoku.errors import BackendError, UsageError

_CONNECT_SECONDS = 10
_WATCH_SECONDS = 1


@contextmanager
def cluster(address: str, tell: Callable[[str], None]) -> Iterator[Any]:
    """A connected client. `tell` is told whenever the cluster is left without workers."""
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            'a scheduler needs the extra "cluster": pip install ".[cluster]"'
        ) from None
    # Dask logs tracebacks when a connection breaks, which is reported here in one line.
    logging.disable(logging.ERROR)
    warnings.filterwarnings("ignore", "satdoku is waiting")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach the scheduler at {address}: {error}") from None
    ended = Event()
    note = f"note: waiting for workers; start one with: dask worker {address}"
    Thread(target=_watch_workers, args=(client, ended, lambda: tell(note)), daemon=True).start()
    try:
        yield client
    except Exception:
        if _answers(client):
            raise
        raise BackendError(f"the scheduler at {address} was lost") from None
    finally:
        ended.set()
        with suppress(Exception):
            client.close(timeout=1)  # type: ignore[no-untyped-call]


def _answers(client: Any) -> bool:
    """A request can fail before the client has noticed that its connection is broken."""
    with suppress(Exception):
        return client.status == "running" and client.nthreads() is not None
    return False


def _watch_workers(client: Any, ended: Event, on_none: Callable[[], None]) -> None:
    had_workers = True
    with suppress(Exception):
        while not ended.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                on_none()
            had_workers = has_workers
            ended.wait(_WATCH_SECONDS)
