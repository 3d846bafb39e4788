"""What this machine has. Where only Linux can tell, the other systems go without."""

import gc
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from satdoku.system import physical_memory


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def usable_memory() -> int:
    """The bytes that the machine, or this container, has."""
    with suppress(OSError, ValueError):
        return min(physical_memory(), int(Path("/sys/fs/cgroup/memory.max").read_bytes()))
    return physical_memory()


@cache
def describe_machine() -> str:
    import platform

    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        listed = Path("/proc/cpuinfo").read_text(encoding="utf-8").split("model name", 2)[1]
        processor = listed.partition(":")[2].partition("\n")[0].strip()
    memory = physical_memory() / 2**30
    return f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}"


class MemoryGauge:
    """How far the process's resident memory rises."""

    def __init__(self) -> None:
        self._start: tuple[int, int] | None = None
        gc.collect()
        if sys.platform == "linux":
            import ctypes

            with suppress(OSError, AttributeError):
                # Memory that earlier runs freed would otherwise hide this run's need.
                ctypes.CDLL(None).malloc_trim(0)
            with suppress(OSError):
                Path("/proc/self/clear_refs").write_bytes(b"5")
                self._start = self._read(b"VmRSS:")

    @staticmethod
    def _read(field: bytes) -> tuple[int, int]:
        """Kilobytes, and the page faults of the programs that this process has run."""
        kilobytes = Path("/proc/self/status").read_bytes().partition(field)[2].split()[0]
        faults = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()[8]
        return int(kilobytes), int(faults)

    def megabytes(self) -> float | None:
        """None if it cannot be told, as for an outside program."""
        if self._start is None:
            return None
        (before, faults), (peak, faults_now) = self._start, self._read(b"VmHWM:")
        return round(max(peak - before, 0) / 1024, 2) if faults == faults_now else None
