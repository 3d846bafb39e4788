"""Linux and macOS."""

import os
import signal
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import process_time
from typing import Any

assert sys.platform != "win32"

_LIFELINE = "SATDOKU_LIFELINE"
_LOW_PRIORITY = 10


class ProcessGroup:
    """A process that Ctrl-C does not reach, and that ends together with all that it starts."""

    def __init__(self, command: list[str], environment: dict[str, str], **options: Any) -> None:
        from subprocess import Popen

        theirs, ours = os.pipe()
        self._lifeline = open(ours, "wb", buffering=0)  # noqa: SIM115
        # What the process must keep, whatever else changes in its environment.
        self.variables: dict[str, str] = {}
        try:
            environment = environment | {_LIFELINE: str(theirs)}
            self.process: Popen[bytes] = Popen(
                command, env=environment, pass_fds=[theirs], start_new_session=True, **options
            )
        finally:
            os.close(theirs)
        _renice_session(self.process.pid)

    def kill(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._lifeline.close()

    def cpu_time(self) -> float:
        """What `cpu_time` would give in the process, to the nearest tick; 0 once it has died."""
        return sum(_family_cpu_times(self.process.pid))


def _family_cpu_times(pid: int) -> Iterator[float]:
    """Of a process, and then of each descendant that it has not yet waited for."""
    import psutil

    with suppress(psutil.Error):
        for member in (process := psutil.Process(pid), *process.children(recursive=True)):
            with suppress(psutil.Error):
                yield sum(member.cpu_times()[:4])


def cpu_time() -> float:
    """Called in a ProcessGroup: the seconds of all its threads and programs so far."""
    import resource

    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = process_time() + ended.ru_utime + ended.ru_stime
    with suppress(ChildProcessError, AttributeError):
        # Listing the programs that still run is slow, and this raises if there are none.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        seconds += sum(list(_family_cpu_times(os.getpid()))[1:])
    return seconds


def _renice_session(leader: int) -> None:
    """Linux shares the CPU out among sessions, each with a niceness that is not inherited.

    It may refuse: a user can set only one in every 0.1 s.
    """
    with suppress(OSError):
        if (niceness := os.getpriority(os.PRIO_PROCESS, leader)) > 0:
            Path(f"/proc/{leader}/autogroup").write_text(str(niceness))


def lower_priority() -> None:
    """Called in a ProcessGroup. It holds for all that the process starts from then on."""
    if (step := _LOW_PRIORITY - os.nice(0)) > 0:
        os.nice(step)
        _renice_session(os.getpid())


def die_with_parent() -> None:
    """Called in a ProcessGroup. Its lifeline is a pipe that stirs only when the parent is gone.

    A thread could not watch it, since a solver may hold the GIL for hours.
    """
    lifeline = int(os.environ.pop(_LIFELINE))
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):
            import fcntl

            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
            return
    _start_watchdog(lifeline)


def _start_watchdog(lifeline: int) -> None:
    """The second fork leaves it nobody's descendant, so that Ctrl-Z does not suspend it."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        if not os.fork():
            # The parent learns of the worker's death from these pipes closing.
            os.closerange(0, 2)
            os.read(lifeline, 1)
            os.killpg(0, signal.SIGKILL)
    finally:
        os._exit(0)


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Raises BlockingIOError if it is held. The system frees it when its holder is killed."""
    for tries_left in (2, 1, 0):
        with path.open("ab") as stream:
            try:
                import fcntl

                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise
            except (ImportError, OSError):
                # Some network file systems have no locks, which must not stop every run.
                pass
            # The last holder may have removed the file since it was opened here.
            if os.fstat(stream.fileno()).st_nlink or not tries_left:
                try:
                    yield
                finally:
                    path.unlink(missing_ok=True)
                return


def make_private(folder: Path) -> bool:
    """Whether it was so already. Raises PermissionError if others have or could take it."""
    own, parent = folder.lstat(), folder.parent.stat()
    is_replaceable = parent.st_mode & stat.S_IWOTH and not parent.st_mode & stat.S_ISVTX
    if own.st_uid != os.geteuid() or is_replaceable:
        raise PermissionError(f"others can write to {folder}")
    folder.chmod(stat.S_IRWXU)
    return not own.st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


replace_file = os.replace
