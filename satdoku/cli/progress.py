"""A line on the terminal that shows a long run is moving."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Self

_QUIET_SECONDS = 0.5


class Progress:
    """Does nothing unless standard error is a terminal."""

    def __init__(self, noun: str, total: int | None = None) -> None:
        self.done = 0
        self.total = total
        self._noun = noun
        self._started = monotonic()
        # Spaces erase it, since older Windows consoles know no escape codes.
        self._width = 0
        self._lock = threading.RLock()
        self._stop = threading.Event()

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def update(self, done: int, total: int) -> None:
        self.done, self.total = done, total

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            threading.Thread(target=self._keep_drawing, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self.hidden():
            self._stop.set()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Anything else that is printed must be printed inside this."""
        with self._lock:
            if self._width:
                print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
                self._width = 0
            yield

    def _keep_drawing(self) -> None:
        pause = _QUIET_SECONDS
        while not self._stop.wait(pause):
            pause = 0.1
            with self._lock:
                if not self._stop.is_set():
                    text = self._text().ljust(self._width)
                    print(f"\r{text}", end="", file=sys.stderr, flush=True)
                    self._width = len(text)

    def _text(self) -> str:
        if not self.done:
            return f"working, {self.seconds:.1f} s"
        of = "" if self.total is None else f" of {self.total:,}"
        rate = self.done / self.seconds
        pace = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"
        return f"{self.done:,}{of} {self._noun} in {self.seconds:.1f} s, {pace} a second"
