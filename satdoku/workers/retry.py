"""A worker can die of a cause that lies elsewhere, so its work gets a second try."""

from collections.abc import Hashable

from satdoku.errors import BackendError


class Crashed(BackendError):
    """The worker died."""


class Retries:
    def __init__(self) -> None:
        self._tried: set[Hashable] = set()

    def allow(self, work: Hashable, error: Exception | None) -> bool:
        """True the first time that this work ends in a crash."""
        if not isinstance(error, Crashed) or work in self._tried:
            return False
        self._tried.add(work)
        return True
