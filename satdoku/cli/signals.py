"""What the program does when it is told to end, or to pause. The library leaves signals alone."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_ENDING = ("SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def handling_signals() -> Iterator[None]:
    """A signal that ends the program first unwinds it as Ctrl-C does, and then takes effect."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        # `timeout` sends its signal twice, and the second must not cut the cleaning up short.
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    for name, handler in (dict.fromkeys(_ENDING, interrupt) | {"SIGTSTP": _suspend}).items():
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), handler)
    try:
        yield
    finally:
        if received:
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])


def _suspend(number: int, frame: object) -> None:
    """Workers are in process groups of their own, which the terminal's Ctrl-Z does not reach."""
    import psutil

    workers = psutil.Process().children(recursive=True)
    for worker in workers:
        with suppress(psutil.Error):
            worker.suspend()
    try:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    finally:
        signal.signal(number, _suspend)
        for worker in workers:
            with suppress(psutil.Error):
                worker.resume()
