"""Getting the kernel as a function: from the cache, or else from Numba in another process.

Numba's own cache would cost every run the import of Numba, which is ten times that of llvmlite. A
compiler in this process could not be interrupted, and would stay in memory.
"""

import atexit
import ctypes
import hashlib
import os
import re
import stat
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from satdoku.plugins import BackendError

ENTRY_POINT = "advance"
# It sets the code apart from whatever else the compiler's process prints.
HEADING = "object file: "
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 10)
_PACKAGE = Path(__file__).parent
_DIGEST_BYTES = hashlib.sha256().digest_size
# Another run's compiler that takes longer may have been suspended.
_LOCK_SECONDS = 120

Kernel = Callable[..., int]


def _cpu() -> tuple[str, str]:
    """Its name and features. Numba's variables choose another, as they do for Numba."""
    import llvmlite.binding as llvm

    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _cpu()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)


def link(code: bytes) -> Kernel:
    import llvmlite.binding as llvm

    # Where executable memory is forbidden, linking would succeed and the first call crash.
    llvm.check_jit_execution()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    function = _PROTOTYPE(engine.get_function_address(ENTRY_POINT))
    # The code lives as long as its engine does.
    vars(function)["engine"] = engine
    return function


def _cache_files() -> list[Path]:
    """Where the code may be kept, best first. The name changes with all that the code rests on."""
    import llvmlite

    numba = find_spec("numba")
    digest = hashlib.sha256(repr((llvmlite.__version__, numba and numba.origin, _cpu())).encode())
    for source in [_PACKAGE / "layout.py", *sorted((_PACKAGE / "kernel").glob("*.py"))]:
        digest.update(source.read_bytes())
    own = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folders = [
        Path(os.environ.get("NUMBA_CACHE_DIR") or _PACKAGE / "__pycache__"),
        Path(own or os.path.expanduser("~/.cache"), "satdoku"),
    ]
    return [folder.absolute() / f"bulk-{digest.hexdigest()[:20]}.bin" for folder in folders]


def _is_trusted(status: os.stat_result) -> bool:
    """Whether only the user, or someone who could change the package anyway, can write the file."""
    if sys.platform == "win32":
        return True
    owners = os.geteuid(), _PACKAGE.stat().st_uid, 0
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return stat.S_ISREG(status.st_mode) and status.st_uid in owners and not is_shared


def _cached(path: Path) -> bytes | None:
    """A file starts with the digest of the rest, so that half of one is never run."""
    with suppress(OSError):
        if _is_trusted(status := path.lstat()):
            with path.open("rb") as stream:
                if os.path.samestat(status, os.fstat(stream.fileno())):
                    digest, code = stream.read(_DIGEST_BYTES), stream.read()
                    return code if hashlib.sha256(code).digest() == digest else None
    return None


def _store(code: bytes, path: Path) -> None:
    """In a new file, since one that is there may be another's, or a link."""
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=partial(os.open, mode=0o644)) as stream:
        stream.write(hashlib.sha256(code).digest() + code)


def _writable_files() -> list[Path]:
    for path in (paths := _cache_files()):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
    return [path for path in paths if path.parent.is_dir() and os.access(path.parent, os.W_OK)]


def build_once(build: Callable[[], bytes], paths: list[Path]) -> bytes:
    """The compiler's work. Of several at once, one builds and the others find its file."""
    with ExitStack() as stack:
        # SQLite has a lock for every system, with a timeout, which a killed holder gives up.
        with suppress(Exception):
            import sqlite3

            lock = sqlite3.connect(paths[0].with_name("bulk.lock"), _LOCK_SECONDS)
            stack.enter_context(closing(lock))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        if code := next(filter(None, map(_cached, paths)), None):
            return code
        code = build()
        for path in paths:
            with suppress(OSError):
                _store(code, path)
                break
        return code


class _Compiler:
    """A process that holds none of the user's streams. It ends with this one, unless released."""

    def __init__(self) -> None:
        import subprocess
        from tempfile import TemporaryFile

        self._paths, self._printed = _writable_files(), TemporaryFile()  # noqa: SIM115
        theirs, self._lifeline = os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.kernel", *map(str, self._paths)],
            stdin=theirs,
            stdout=self._printed,
            stderr=self._printed,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "NUMBA_DISABLE_JIT": "0"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def release(self) -> None:
        if self._paths:
            atexit.register(os.write, self._lifeline, b".")

    def code(self) -> bytes:
        status = self.process.wait()
        self._printed.seek(0)
        said = self._printed.read().decode(errors="replace").strip()
        if status or not (printed := re.search(rf"{HEADING}([0-9a-f]+)\.", said)):
            raise BackendError(said.rpartition("\n")[2] or f"the compiler's status was {status}")
        return bytes.fromhex(printed[1])


@cache
def _compiler(parent: int) -> _Compiler:
    """A forked process needs its own, since it cannot wait for its parent's."""
    return _Compiler()


def start_compiling(only_to_keep: bool) -> Callable[[], None] | None:
    return _compiler(os.getpid()).release if not only_to_keep or _writable_files() else None


def is_compiled() -> bool:
    """Whether `kernel` returns, or raises, without a wait."""
    if kernel.cache_info().currsize or any(map(_cached, _cache_files())):
        return True
    is_started = _compiler.cache_info().currsize > 0
    return is_started and _compiler(os.getpid()).process.poll() is not None


@cache
def kernel() -> Kernel:
    """Raises BackendError if it cannot be compiled, and OSError if it may not be run."""
    cached = next(filter(None, map(_cached, _cache_files())), None)
    return link(cached or _compiler(os.getpid()).code())
