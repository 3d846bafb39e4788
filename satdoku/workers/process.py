"""Worker processes. Solvers run in them, since most cannot be stopped and any can crash.

A worker is a new interpreter in a process group of its own. So the caller needs no `__main__`
guard, its signal handlers stay as they are, and one kill also ends the programs that it started.
"""

import atexit
import io
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from subprocess import PIPE, TimeoutExpired
from tempfile import TemporaryFile
from threading import Condition, Thread
from time import sleep
from typing import Any, cast
from weakref import WeakSet

from satdoku.errors import BackendError, Crashed
from satdoku.system import ProcessGroup
from satdoku.workers.imports import Context
from satdoku.workers.main import GREETING
from satdoku.workers.pickling import ReplyUnpickler, pickled_job

_START = "import sys; sys.path[:0] = sys.argv[1:]; import satdoku.workers.main as m; m.serve()"
_PIPE_BYTES = 1 << 16
_CLOSED = object()
_arrival = Condition()


def _announce() -> None:
    with _arrival:
        _arrival.notify_all()


class _Napping(io.RawIOBase):
    def __init__(self, worker: "Worker", pipe: io.FileIO) -> None:
        self._worker, self._pipe, self._was_full = worker, pipe, False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        # Once for all the replies that the last read brought.
        _announce()
        if self._worker.nap and not self._was_full:
            sleep(self._worker.nap)
        count = self._pipe.readinto(buffer)
        self._was_full = (count or 0) >= _PIPE_BYTES // 2
        return count

    def close(self) -> None:
        self._pipe.close()
        super().close()


class Worker:
    def __init__(self) -> None:
        self.inbox: deque[object] = deque()
        # The seconds to wait before each read, so that many small replies are taken together.
        self.nap = 0.0
        self._context: Context | None = None
        self._lent: list[object] = []
        here = Context.here()
        environment = here.environment | {"OPENBLAS_NUM_THREADS": "1"}
        listed = environment.get("PYTHONPATH", "").split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(filter(os.path.isabs, listed))
        try:
            self._log = TemporaryFile(buffering=0)  # noqa: SIM115
            self._group = ProcessGroup(
                [sys.executable, "-P", "-c", _START, *here.path],
                environment,
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._log,
                bufsize=0,
                cwd=sys.prefix,
            )
        except OSError as error:
            raise BackendError(f"cannot start a process for the solver: {error}") from None
        self._process = self._group.process
        self._jobs = cast(io.FileIO, self._process.stdin)
        self._replies = cast(io.FileIO, self._process.stdout)
        _all_workers.add(self)
        Thread(target=self._receive, daemon=True).start()

    def send(self, job: object) -> None:
        # An idle worker may be older than a change of folder or of PATH.
        now = Context.here()
        now.environment.update(self._group.variables)
        payload, self._lent = pickled_job(job)
        unsent = memoryview(pickle.dumps((None if now == self._context else now, payload)))
        self._context, self.nap = now, 0
        # If it has died, `messages` says so.
        with suppress(OSError):
            while unsent:
                unsent = unsent[self._jobs.write(unsent) :]

    def _receive(self) -> None:
        """A thread, because Windows cannot wait for a pipe with a timeout."""
        try:
            with io.BufferedReader(_Napping(self, self._replies), _PIPE_BYTES) as replies:
                any(line.endswith(GREETING) for line in replies)
                while True:
                    self.inbox.append(ReplyUnpickler(replies, lambda at: self._lent[at]).load())
        except (EOFError, OSError, pickle.UnpicklingError):
            self.inbox.append(_CLOSED)
        except Exception as error:
            self.inbox.append(BackendError(f"the solver's answer cannot be read: {error!r}"))
        _announce()

    def messages(self) -> list[object]:
        """Those that have arrived. A dead worker's last one is Crashed."""
        taken = [self.inbox.popleft() for _ in range(len(self.inbox))]
        return [Crashed(self._cause_of_death()) if each is _CLOSED else each for each in taken]

    def _cause_of_death(self) -> str:
        with suppress(TimeoutExpired):
            # On Windows a kill would replace the status of a process that is already ending.
            self._process.wait(0.1)
        self.kill()
        code = self._process.wait()
        self._log.seek(max(self._log.seek(0, os.SEEK_END) - 300, 0))
        last_line = self._log.readall().decode(errors="replace").strip().rpartition("\n")[2]
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return f"the solver's process died ({cause})" + (f": {last_line}" if last_line else "")

    def cpu_time(self) -> float:
        return self._group.cpu_time()

    def is_alive(self) -> bool:
        return not self.inbox and self._process.poll() is None

    def kill(self) -> None:
        """Safe from any thread. The thread that uses the worker sees a crash."""
        self._group.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self.close_pipes()

    def close_pipes(self) -> None:
        for held in (self._jobs, self._log, self._group):
            held.close()

    def disown(self) -> None:
        self.close_pipes()
        self._replies.close()


def wait_for_any(workers: Collection[Worker], seconds: float) -> None:
    with _arrival:
        _arrival.wait_for(lambda: any(worker.inbox for worker in workers), seconds)


_all_workers: WeakSet[Worker] = WeakSet()
# Starting one takes far longer than an ordinary puzzle, so they are kept between calls.
_idle: list[Worker] = []


def acquire(idle: list[Worker] | None = None) -> Worker:
    with suppress(IndexError):
        while not (worker := (_idle if idle is None else idle).pop()).is_alive():
            worker.close()
        return worker
    return Worker()


def release(worker: Worker, idle: list[Worker] | None = None) -> None:
    if len(idle := _idle if idle is None else idle) < (os.cpu_count() or 1):
        idle.append(worker)
    else:
        worker.close()


@atexit.register
def close_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


def _disown_all() -> None:
    """A forked child must not talk to its parent's workers, nor keep them alive."""
    global _arrival
    _arrival = Condition()
    for worker in list(_all_workers):
        worker.disown()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
