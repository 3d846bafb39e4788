"""Doing something useful while this process waits for a worker, or a worker for it."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Background(Generic[T]):
    """Only for work that saves time, and can be done again: if it fails, the result is None."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._result: T | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        with suppress(Exception):
            self._result = work()

    def result(self) -> T | None:
        self._thread.join()
        return self._result
