"""Standard output and error that can be closed, full, or not UTF-8."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from satdoku.errors import Exit, UsageError
from satdoku.escaping import printable


class Finished(BaseException):
    """Carries an exit status past Typer and Rich, which turn some endings into a status of 1."""

    def __init__(self, status: int) -> None:
        self.status = status


class _GuardedStream(io.TextIOWrapper):
    def __init__(self, stream: io.TextIOWrapper, on_error: Callable[[OSError], None]) -> None:
        at_once = {"line_buffering": stream.line_buffering, "write_through": stream.write_through}
        super().__init__(stream.buffer, stream.encoding, "backslashreplace", **at_once)  # type: ignore[arg-type]
        # The original would close the buffer if it were collected.
        self._original, self._on_error = stream, on_error

    def write(self, text: str, /) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        # Python would try again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        self._on_error(error)


def _end_the_run(error: OSError) -> None:
    # Windows reports a closed pipe as an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        raise Finished(Exit.PIPE_CLOSED)
    cause = "it is closed" if error.errno == errno.EBADF else error.strerror
    raise UsageError(f"cannot write to standard output: {cause}")


def guard_standard_streams() -> None:
    """Results that cannot be written end the run. Messages that cannot be written do not."""
    for name, on_error in (("stdout", _end_the_run), ("stderr", lambda error: None)):
        # A closed one becomes a stream that fails when written to.
        stream = getattr(sys, name) or open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
        if type(stream) is io.TextIOWrapper:
            setattr(sys, name, _GuardedStream(stream, on_error))
    with suppress(AttributeError):
        # A thread may still wait on it at exit, which Python cannot survive if it is buffered.
        sys.stdin = io.TextIOWrapper(sys.stdin.buffer.raw)  # type: ignore[union-attr]


def utf8_output() -> None:
    """For output that is a file's content: redirected, it must equal what `-o` writes."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")


def tell(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr)
