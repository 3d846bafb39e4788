"""Lines from a stream that may keep its reader waiting."""

from collections import deque
from collections.abc import Iterator
from threading import Thread

from satdoku.formats.common.thresholds import PAUSE_MILLISECONDS


class Pipe:
    """Looking ahead takes a thread, since Windows cannot poll a pipe."""

    def __init__(self, batches: Iterator[list[str]]) -> None:
        self._batches = filter(None, batches)
        self._lines: deque[str] = deque()
        self._waiting: Thread | None = None
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[str]:
        while True:
            if self._waiting is not None:
                self._waiting.join()
                self._waiting = None
            elif not self._lines and self._error is None:
                self._fetch()
            if self._lines:
                yield self._lines.popleft()
            elif self._error is not None:
                raise self._error
            else:
                return

    def has_paused(self) -> bool:
        """Whether every line has been taken, and no other comes within a moment."""
        if self._lines or self._error is not None:
            return False
        if self._waiting is None:
            self._waiting = Thread(target=self._fetch, daemon=True)
            self._waiting.start()
            self._waiting.join(PAUSE_MILLISECONDS / 1000)
        return self._waiting.is_alive()

    def _fetch(self) -> None:
        try:
            self._lines.extend(next(self._batches, ()))
        except Exception as error:
            self._error = error
