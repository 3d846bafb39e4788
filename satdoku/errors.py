"""Everything that satdoku raises on purpose, and the exit statuses."""

from enum import IntEnum


class Exit(IntEnum):
    """When a run earns several, the highest wins."""

    DONE = 0
    NEGATIVE = 1
    BAD_INPUT = 2
    LIMIT = 3
    FAILURE = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


class SatdokuError(Exception):
    """Its message is complete: the command line prints it and nothing more."""

    exit_status = Exit.FAILURE


class InputError(SatdokuError, ValueError):
    """A puzzle or file cannot be read."""

    exit_status = Exit.BAD_INPUT


class UsageError(SatdokuError, ValueError):
    """The options are wrong, or cannot work together."""

    exit_status = Exit.BAD_INPUT


class NoSolution(SatdokuError):
    """Raised only where a solution was needed to go on. Elsewhere that is the status `none`."""

    exit_status = Exit.NEGATIVE


class LimitError(SatdokuError):
    """A limit was hit before the answer."""

    exit_status = Exit.LIMIT


class UnreadError(SatdokuError):
    """The input holds something that was not read, and there is no status to say so."""

    exit_status = Exit.LIMIT


class BackendError(SatdokuError):
    """An encoder or backend failed, or its answer did not pass a check."""


def as_own_error(error: Exception) -> SatdokuError:
    if isinstance(error, SatdokuError):
        return error
    if isinstance(error, MemoryError):
        return LimitError("out of memory")
    return BackendError(f"{type(error).__name__}: {error}")


class TimedOut(LimitError):
    def __init__(self, message: str = "the time limit was reached") -> None:
        super().__init__(message)


class Crashed(BackendError):
    """A worker died."""
