"""Worker processes. Solvers run in them, since most cannot be stopped and any can crash.

A worker is a new interpreter in a session of its own. So the caller needs no `__main__`
guard, its signal handlers stay as they are, and one kill also ends the programs that it started.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from weakref import WeakSet

from satdoku.engine.workers.main import HEADER, framed
from satdoku.engine.workers.retry import Crashed

_START = (
    "import sys; sys.path[:] = sys.argv[4:]; "
    "from satdoku.engine.workers.main import serve; serve(*map(int, sys.argv[1:4]))"
)


def _pickled(job: object) -> bytes:
    with suppress(pickle.PicklingError, AttributeError):
        payload = pickle.dumps(job)
        if b"__main__" not in payload:
            return payload
    # A class from a script or a notebook cannot be imported, so it must travel whole.
    import cloudpickle

    return bytes(cloudpickle.dumps(job))


class Worker:
    def __init__(self) -> None:
        their_jobs, jobs = os.pipe()
        replies, their_replies = os.pipe()
        their_lifeline, lifeline = os.pipe()
        theirs = (their_jobs, their_replies, their_lifeline)
        self._jobs = open(jobs, "wb", buffering=0)  # noqa: SIM115
        self._replies = open(replies, "rb", buffering=0)  # noqa: SIM115
        self._lifeline = open(lifeline, "wb", buffering=0)  # noqa: SIM115
        self._log = TemporaryFile(buffering=0)  # noqa: SIM115
        self._received = bytearray()
        self._context: object = None
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, *map(str, theirs), *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                pass_fds=theirs,
                start_new_session=True,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
        finally:
            for pipe in theirs:
                os.close(pipe)
        _all_workers.add(self)

    def fileno(self) -> int:
        return self._replies.fileno()

    def send(self, job: object) -> None:
        # An idle worker may be older than a change of folder or of PATH.
        now = os.getcwd(), list(sys.path), dict(os.environ)
        payload = pickle.dumps((None if now == self._context else now, _pickled(job)))
        self._context = now
        unsent = memoryview(framed(payload))
        # If it has died, the next read says so.
        with suppress(BrokenPipeError):
            while unsent:
                unsent = unsent[self._jobs.write(unsent) :]

    def read(self) -> list[object]:
        """The messages that are complete. Call it only when the pipe is readable."""
        data = self._replies.read(1 << 16)
        if not data:
            raise Crashed(self._cause_of_death())
        received = self._received
        received += data
        messages = []
        while len(received) >= HEADER.size:
            end = HEADER.size + HEADER.unpack_from(received)[0]
            if len(received) < end:
                break
            messages.append(pickle.loads(received[HEADER.size : end]))
            del received[:end]
        return messages

    def _cause_of_death(self) -> str:
        self.kill()
        code = self._process.wait()
        self._log.seek(max(self._log.seek(0, os.SEEK_END) - 300, 0))
        last_line = self._log.readall().decode(errors="replace").strip().rpartition("\n")[2]
        cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        return f"the solver's process died ({cause})" + (f": {last_line}" if last_line else "")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        """Safe from any thread. The thread that uses the worker sees a crash."""
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self.close_pipes()

    def close_pipes(self) -> None:
        for stream in (self._jobs, self._replies, self._lifeline, self._log):
            stream.close()


_all_workers: WeakSet[Worker] = WeakSet()
# Starting one takes far longer than an ordinary puzzle, so they are kept between calls.
_idle: list[Worker] = []


def acquire() -> Worker:
    with suppress(IndexError):
        while not (worker := _idle.pop()).is_alive():
            worker.close()
        return worker
    return Worker()


def release(worker: Worker) -> None:
    if len(_idle) < (os.cpu_count() or 1):
        _idle.append(worker)
    else:
        worker.close()


@atexit.register
def close_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


def _disown_all() -> None:
    """A forked child must not talk to its parent's workers, nor keep them alive."""
    for worker in list(_all_workers):
        worker.close_pipes()
    _idle.clear()


os.register_at_fork(after_in_child=_disown_all)
