"""Input that may keep its reader waiting, and how a pause in it is noticed."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain
from threading import Thread
from typing import Generic, TypeVar

from satdoku.formats.common.document import Document, split_lines
from satdoku.formats.common.kept_columns import saved_lines
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import PAUSE_MILLISECONDS

T = TypeVar("T")


class Lookahead(Generic[T]):
    """Items that a thread fetches, a round at a time, since Windows cannot poll a pipe.

    A round ends when the `share`s of its items make 1.
    """

    def __init__(self, items: Iterator[T], share: Callable[[T], float] = lambda item: 1) -> None:
        self._items, self._share = items, share
        self.held: deque[T] = deque()
        self.is_over = False
        self._ending: Exception | None = None
        self._thread: Thread | None = None

    def __iter__(self) -> Iterator[T]:
        while self.held or not self.is_over:
            if self.held:
                yield self.held.popleft()
            else:
                self.fetch(None)
        if self._ending is not None and not isinstance(self._ending, StopIteration):
            raise self._ending

    def fetch(self, seconds: float | None) -> bool:
        """Start a round, unless one is under way. False if it outlasts `seconds`."""
        if self._thread is None:
            self._thread = Thread(target=self._round, daemon=True)
            self._thread.start()
        self._thread.join(seconds)
        if self._thread.is_alive():
            return False
        self._thread, self.is_over = None, self._ending is not None
        return True

    def has_paused(self) -> bool:
        """Whether every item has been taken, and no other comes within a moment."""
        # A round may have ended unseen, after its items were taken.
        while not (self.held or self.is_over):
            if not self.fetch(0 if self._thread else PAUSE_MILLISECONDS / 1000):
                return True
        return False

    def _round(self) -> None:
        room = 1.0
        try:
            while room > 0:
                self.held.append(item := next(self._items))
                room -= self._share(item)
        except Exception as error:
            self._ending = error


class StreamDocument(Document):
    """A document that arrives as texts of whole lines."""

    def __init__(self, texts: Iterator[str], name: str, options: ReadOptions, is_file: bool):
        self._pipe, self._is_at_end_of_text = Lookahead(texts), False
        lines = chain.from_iterable(map(self._lines_of, texts if is_file else self._pipe))
        super().__init__(lines, name, options)
        self.may_pause = not is_file

    def has_paused(self, line: int) -> bool:
        is_last = self.may_pause and line >= len(self._seen) and self._is_at_end_of_text
        return is_last and self._pipe.has_paused()

    def _lines_of(self, text: str) -> Iterator[str]:
        self._is_at_end_of_text = False
        *lines, last = (saved_lines if self.options.keep_columns else split_lines)(text)
        yield from lines
        self._is_at_end_of_text = True
        yield last
