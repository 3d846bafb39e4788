"""Windows."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import wintypes
from pathlib import Path
from time import process_time, sleep
from typing import Any

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_ACCOUNTING = 1
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


def _checked(result: int | None) -> wintypes.HANDLE:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return wintypes.HANDLE(result)


class ProcessGroup:
    """A process in a job object, which ends all its members when this process ends."""

    def __init__(self, command: list[str], environment: dict[str, str], **options: Any) -> None:
        import subprocess
        from tempfile import TemporaryDirectory

        import psutil

        self._job = _checked(_kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE))
        given = _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._job, *given))
        # Files that are handed to a program need names here, and would outlast a kill.
        self._scratch = TemporaryDirectory(prefix="satdoku-", ignore_cleanup_errors=True)
        self.variables = {"TMPDIR": self._scratch.name}
        # It waits until it is in the job. Without our console, it does not get our Ctrl-C.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
        flags |= subprocess.CREATE_NEW_PROCESS_GROUP
        self.process: subprocess.Popen[bytes] = subprocess.Popen(
            command, env=environment | self.variables, creationflags=flags, **options
        )
        try:
            member = _checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, 0, self.process.pid))
            _checked(_kernel.AssignProcessToJobObject(self._job, member))
            _kernel.CloseHandle(member)
            psutil.Process(self.process.pid).resume()
        except BaseException:
            self.process.kill()
            raise

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        job, self._job = self._job, wintypes.HANDLE()
        _kernel.CloseHandle(job)
        self._scratch.cleanup()

    def cpu_time(self) -> float:
        return _job_seconds(self._job)


def _job_seconds(job: wintypes.HANDLE | None) -> float:
    # It starts with the user and kernel times, in units of 100 ns.
    account = (ctypes.c_int64 * 6)()
    _kernel.QueryInformationJobObject(job, _ACCOUNTING, account, ctypes.sizeof(account), None)
    return float(account[0] + account[1]) / 1e7


def cpu_time() -> float:
    """Of this process's job object. Wine may keep no such account."""
    return max(_job_seconds(None), process_time())


def lower_priority() -> None:
    import psutil

    if (process := psutil.Process()).nice() != psutil.IDLE_PRIORITY_CLASS:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def die_with_parent() -> None:
    """The parent's job object sees to it."""


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Raises BlockingIOError if it is held. The system frees it when its holder is killed."""
    import msvcrt

    try:
        with path.open("ab") as stream:
            try:
                msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
            except PermissionError:
                raise BlockingIOError from None
            yield
    finally:
        # This fails, as it should, while another run has the file open.
        with suppress(OSError):
            path.unlink()


def make_private(folder: Path) -> bool:
    """A folder inherits its access list, which in a user's profile admits no other user."""
    return True


def physical_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().total)


def replace_file(source: Path, target: Path) -> None:
    """Virus scanners and indexers hold new files open for a moment, which blocks a rename."""
    for _ in range(20):
        with suppress(PermissionError):
            return os.replace(source, target)
        sleep(0.05)
    return os.replace(source, target)
